package org.mixrate.lang.tape;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.quantile.QuantileFamily;
import org.mixrate.lang.run.Routine;

/** Finds whether some results of a tape can be discontinuous in its first inputs. */
public final class ContinuityAnalysis {
    private static final byte STILL = 0;
    private static final byte MOVES = 1;
    private static final byte JUMPS = 2;

    private ContinuityAnalysis() {}

    public static boolean canOccur(Tape tape, int moving, List<Integer> results) {
        byte[] states = new byte[tape.size];
        for (int call = 1; call < tape.size; call++) {
            int owner = tape.owner(call);
            if (tape.operations[call] instanceof Operation.Input)
                states[call] = tape.number(call, 0) < moving ? MOVES : STILL;
            for (int k = 0; k < tape.arity(owner); k++)
                states[call] = (byte) Math.max(states[call], states[tape.operand(owner, k)]);
            if (states[call] == MOVES
                    && tape.operations[call] instanceof TapeFunction function
                    && jumps(function, tape, call, states)) {
                states[call] = JUMPS;
            }
        }
        return results.stream().anyMatch(slot -> states[slot] == JUMPS);
    }

    private static boolean jumps(TapeFunction function, Tape tape, int call, byte[] states) {
        Set<Node> moving = new HashSet<>();
        for (Node node : Node.schedule(function.node)) {
            boolean moves = node.op() == Op.INPUT
                    && Routine.readsLanes(node)
                    && states[tape.operand(call, Routine.index(node))] != STILL;
            for (int k = 0; k < node.arity(); k++) moves |= moving.contains(node.argument(k));
            if (!moves) continue;
            moving.add(node);
            boolean steps = switch (node.op()) {
                case LESS, LESS_EQUAL, EQUAL, SIGN, FLOOR, ROUND, ATAN2 -> true;
                case QUANTILE -> QuantileFamily.of((int) node.immediate()).isDiscrete();
                default -> false;
            };
            if (steps) return true;
        }
        return false;
    }
}
