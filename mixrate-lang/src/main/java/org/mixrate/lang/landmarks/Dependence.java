package org.mixrate.lang.landmarks;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;

/**
 * What a node of an update depends on.
 *
 * @param random whether it contains any draw
 * @param firstDiscrete the first of the discrete draws that it contains, or {@link #NONE}
 * @param onX whether it contains x
 * @param movedByNoise whether it varies smoothly with a continuous draw in some branch
 * @param noiseFree whether it varies with no continuous draw in some branch
 * @param noiseFreeInX whether it varies with x in such a branch
 */
record Dependence(
        boolean random, int firstDiscrete, boolean onX, boolean movedByNoise, boolean noiseFree, boolean noiseFreeInX) {
    static final int NONE = Integer.MAX_VALUE;

    /** For each node of a schedule. {@code continuous} has a bit for each continuous draw. */
    static Map<Node, Dependence> of(List<Node> schedule, BitSet continuous) {
        Map<Node, Dependence> all = new HashMap<>();
        for (Node node : schedule) all.put(node, node.op() == Op.INPUT ? input(node, continuous) : derived(node, all));
        return all;
    }

    static Dependence get(Map<Node, Dependence> all, Node node) {
        return Objects.requireNonNull(all.get(node));
    }

    /** That of the arguments of a node, taken together. */
    static Dependence ofArguments(Node node, Map<Node, Dependence> all) {
        Dependence joint = new Dependence(false, NONE, false, false, true, false);
        for (int k = 0; k < node.arity(); k++) {
            Dependence next = get(all, node.argument(k));
            boolean noiseFree = joint.noiseFree && next.noiseFree;
            joint = new Dependence(
                    joint.random || next.random,
                    Math.min(joint.firstDiscrete, next.firstDiscrete),
                    joint.onX || next.onX,
                    joint.movedByNoise || next.movedByNoise,
                    noiseFree,
                    noiseFree && (joint.noiseFreeInX || next.noiseFreeInX));
        }
        return joint;
    }

    private static Dependence input(Node node, BitSet continuous) {
        if (node.immediate() == 0) return new Dependence(false, NONE, true, false, true, true);
        int draw = (int) node.immediate() - 1;
        boolean movedByNoise = continuous.get(draw);
        return new Dependence(true, movedByNoise ? NONE : draw, false, movedByNoise, !movedByNoise, false);
    }

    private static Dependence derived(Node node, Map<Node, Dependence> all) {
        Dependence joint = ofArguments(node, all);
        return switch (node.op()) {
            case LESS, LESS_EQUAL, EQUAL, SIGN, FLOOR, ROUND ->
                new Dependence(joint.random, joint.firstDiscrete, joint.onX, false, true, false);
            case SELECT, MAX, MIN -> {
                Dependence a = get(all, node.argument(node.arity() - 2));
                Dependence b = get(all, node.argument(node.arity() - 1));
                yield new Dependence(
                        joint.random,
                        joint.firstDiscrete,
                        joint.onX,
                        a.movedByNoise || b.movedByNoise,
                        a.noiseFree || b.noiseFree,
                        a.noiseFreeInX || b.noiseFreeInX);
            }
            default -> joint;
        };
    }
}
