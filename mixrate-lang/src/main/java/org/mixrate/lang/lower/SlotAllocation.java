package org.mixrate.lang.lower;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.mixrate.lang.ir.Node;

/**
 * Assigns each draw that affects the new state to a slot, which is one input of the update. A draw comes after those
 * that it depends on. Draws share a slot if they are both discrete or both continuous, and no run makes both.
 */
final class SlotAllocation {
    private SlotAllocation() {}

    static List<List<DrawSite>> of(Node state, List<DrawSite> sites) {
        List<List<DrawSite>> slots = new ArrayList<>();
        Map<Node, Integer> slotOf = new HashMap<>();
        Map<Node, DrawSite> siteAt = byNode(sites);
        for (DrawSite site : needed(List.of(state), siteAt)) {
            int slot = 0;
            for (DrawSite earlier : needed(site.inputs(), siteAt))
                slot = Math.max(slot, slotOf.getOrDefault(earlier.node(), -1) + 1);
            while (slot < slots.size() && !fits(site, slots.get(slot))) slot++;
            if (slot == slots.size()) slots.add(new ArrayList<>());
            slots.get(slot).add(site);
            slotOf.put(site.node(), slot);
        }
        return slots;
    }

    private static boolean fits(DrawSite site, List<DrawSite> slot) {
        return slot.stream()
                .allMatch(other ->
                        other.discrete() == site.discrete() && other.place().excludes(site.place()));
    }

    static Map<Node, DrawSite> byNode(List<DrawSite> sites) {
        Map<Node, DrawSite> siteAt = new HashMap<>();
        for (DrawSite site : sites) siteAt.put(site.node(), site);
        return siteAt;
    }

    /** The draws on which some nodes depend, each after those on which it depends itself. */
    static List<DrawSite> needed(List<Node> roots, Map<Node, DrawSite> siteAt) {
        List<DrawSite> needed = new ArrayList<>();
        Set<Node> seen = new HashSet<>();
        Deque<Node> pending = new ArrayDeque<>(roots);
        while (!pending.isEmpty()) {
            Node node = pending.pop();
            if (!seen.add(node)) continue;
            DrawSite site = siteAt.get(node);
            if (site == null) {
                for (int k = 0; k < node.arity(); k++) pending.push(node.argument(k));
            } else {
                needed.add(site);
                pending.addAll(site.inputs());
            }
        }
        // Nodes are numbered as they are built, which is in the order of the run.
        needed.sort(Comparator.comparingInt(site -> site.node().id()));
        return needed;
    }
}
