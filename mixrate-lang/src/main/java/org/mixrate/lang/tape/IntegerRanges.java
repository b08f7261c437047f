package org.mixrate.lang.tape;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.run.Routine;

/**
 * Bounds the slots of a tape that are made of comparisons and whole numbers, such as labels and spins, so that a check
 * which cannot fail need not be made. Small whole numbers are exact in any order of operations, and by Stan's rules a
 * comparison is never NaN.
 */
final class IntegerRanges {
    /** The product of two numbers of this size is exact. */
    private static final double LARGEST = 0x1p26;

    private record Range(double least, double most) {}

    private static final Range TRUTH = new Range(0, 1);

    private final Tape tape;
    private final @Nullable Range[] ranges;

    IntegerRanges(Tape tape) {
        this.tape = tape;
        ranges = new Range[tape.size];
        Map<TapeFunction, List<Node>> schedules = new HashMap<>();
        for (int call = 1; call < tape.size; call++) {
            if (!(tape.operations[call] instanceof TapeFunction function) || function.isTerm) continue;
            List<Node> nodes = schedules.computeIfAbsent(function, key -> Node.schedule(key.node));
            if (readsRange(call) || nodes.stream().anyMatch(node -> node.op().compares()))
                ranges[call] = of(call, nodes);
        }
    }

    /** Whether a call is a check that passes whatever the inputs. */
    boolean alwaysPasses(int call) {
        if (!(tape.operations[call] instanceof Check check)) return false;
        Range margin = ranges[tape.operand(call, 0)];
        return margin != null && check.passes(margin.least);
    }

    /** Whether a slot has a range. In a plain run it is then NaN only if a comparison is. */
    boolean isKnown(int slot) {
        return ranges[slot] != null;
    }

    private boolean readsRange(int call) {
        for (int k = 0; k < tape.arity(call); k++) {
            if (ranges[tape.operand(call, k)] != null) return true;
        }
        return false;
    }

    private @Nullable Range of(int call, List<Node> nodes) {
        Map<Node, Range> known = new HashMap<>();
        Range range = null;
        for (Node node : nodes) {
            range = node.arity() == 0 ? leaf(call, node) : node.op().compares() ? TRUTH : combined(node, known);
            if (range != null) known.put(node, range);
        }
        return range;
    }

    private @Nullable Range leaf(int call, Node node) {
        if (!node.isConstant() && Routine.readsLanes(node)) return ranges[tape.operand(call, Routine.index(node))];
        double value = node.isConstant() ? node.immediate() : tape.number(call, Routine.index(node));
        return value == Math.rint(value) ? hull(value) : null;
    }

    private static @Nullable Range combined(Node node, Map<Node, Range> known) {
        Range a = known.get(node.argument(Math.max(0, node.arity() - 2)));
        Range b = known.get(node.argument(node.arity() - 1));
        if (a == null || b == null) return null;
        return switch (node.op()) {
            case ADD -> hull(a.least + b.least, a.most + b.most);
            case SUB -> hull(a.least - b.most, a.most - b.least);
            case MUL -> hull(a.least * b.least, a.least * b.most, a.most * b.least, a.most * b.most);
            case SELECT -> TRUTH.equals(known.get(node.argument(0))) ? hull(a.least, a.most, b.least, b.most) : null;
            default -> null;
        };
    }

    private static @Nullable Range hull(double... values) {
        double least = values[0];
        double most = values[0];
        for (double value : values) {
            least = Math.min(least, value);
            most = Math.max(most, value);
        }
        return least >= -LARGEST && most <= LARGEST ? new Range(least, most) : null;
    }
}
