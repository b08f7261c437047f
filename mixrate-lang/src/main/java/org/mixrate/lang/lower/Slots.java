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

/** Gives each draw that matters a slot, after those it depends on. Draws of one kind that exclude each other share. */
final class Slots {
    private Slots() {}

    static List<List<Site>> of(Node state, List<Site> sites) {
        List<List<Site>> slots = new ArrayList<>();
        Map<Node, Integer> slotOf = new HashMap<>();
        Map<Node, Site> siteAt = byNode(sites);
        for (Site site : needed(List.of(state), siteAt)) {
            int slot = 0;
            for (Site earlier : needed(site.inputs(), siteAt))
                slot = Math.max(slot, slotOf.getOrDefault(earlier.node(), -1) + 1);
            while (slot < slots.size() && !fits(site, slots.get(slot))) slot++;
            if (slot == slots.size()) slots.add(new ArrayList<>());
            slots.get(slot).add(site);
            slotOf.put(site.node(), slot);
        }
        return slots;
    }

    private static boolean fits(Site site, List<Site> slot) {
        return slot.stream()
                .allMatch(other ->
                        other.discrete() == site.discrete() && other.place().excludes(site.place()));
    }

    static Map<Node, Site> byNode(List<Site> sites) {
        Map<Node, Site> siteAt = new HashMap<>();
        for (Site site : sites) siteAt.put(site.node(), site);
        return siteAt;
    }

    /** The draws on which some nodes depend, each after those on which it depends itself. */
    static List<Site> needed(List<Node> roots, Map<Node, Site> siteAt) {
        List<Site> needed = new ArrayList<>();
        Set<Node> seen = new HashSet<>();
        Deque<Node> pending = new ArrayDeque<>(roots);
        while (!pending.isEmpty()) {
            Node node = pending.pop();
            if (!seen.add(node)) continue;
            Site site = siteAt.get(node);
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
