package org.mixrate.lang.landmarks;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;

/**
 * What a node of an update depends on.
 *
 * @param draws the draws that it contains, as bits
 * @param onX whether it contains x
 * @param noisy whether a continuous draw moves it smoothly, in some branch
 * @param calm whether none does, in some branch
 * @param calmInX whether x moves it in such a branch
 */
record Dependence(long draws, boolean onX, boolean noisy, boolean calm, boolean calmInX) {
    /** For each node of a schedule. {@code continuous} has a bit for each continuous draw. */
    static Map<Node, Dependence> of(List<Node> schedule, long continuous) {
        Map<Node, Dependence> all = new HashMap<>();
        for (Node node : schedule) all.put(node, node.op() == Op.INPUT ? input(node, continuous) : derived(node, all));
        return all;
    }

    static Dependence get(Map<Node, Dependence> all, Node node) {
        return Objects.requireNonNull(all.get(node));
    }

    /** That of the arguments of a node, taken together. */
    static Dependence ofArguments(Node node, Map<Node, Dependence> all) {
        Dependence joint = new Dependence(0, false, false, true, false);
        for (int k = 0; k < node.arity(); k++) {
            Dependence next = get(all, node.argument(k));
            boolean calm = joint.calm && next.calm;
            joint = new Dependence(
                    joint.draws | next.draws,
                    joint.onX || next.onX,
                    joint.noisy || next.noisy,
                    calm,
                    calm && (joint.calmInX || next.calmInX));
        }
        return joint;
    }

    private static Dependence input(Node node, long continuous) {
        if (node.immediate() == 0) return new Dependence(0, true, false, true, true);
        long bit = 1L << ((int) node.immediate() - 1);
        boolean noisy = (continuous & bit) != 0;
        return new Dependence(bit, false, noisy, !noisy, false);
    }

    private static Dependence derived(Node node, Map<Node, Dependence> all) {
        Dependence joint = ofArguments(node, all);
        return switch (node.op()) {
            case LESS, LESS_EQUAL, EQUAL, SIGN, FLOOR, ROUND ->
                new Dependence(joint.draws, joint.onX, false, true, false);
            case SELECT, MAX, MIN -> {
                Dependence a = get(all, node.argument(node.arity() - 2));
                Dependence b = get(all, node.argument(node.arity() - 1));
                yield new Dependence(
                        joint.draws, joint.onX, a.noisy || b.noisy, a.calm || b.calm, a.calmInX || b.calmInX);
            }
            default -> joint;
        };
    }
}
