package org.mixrate.lang.tape;

import java.util.List;
import java.util.function.IntPredicate;

/**
 * How often each call of a tape is used, found in one backward sweep. The {@link Planner} counts the uses down, and
 * frees a register at its last use.
 */
final class UseCounts {
    /** For each slot, how often its value is read, forward and in the reverse pass. */
    final int[] reads;
    /** For each call, how many contributions its adjoints get. A call with none is skipped in the reverse pass. */
    final int[] contributions;
    /** For each call, a check that can be made once it has run; for a check, the next such check. */
    final int[] followers;

    private final Tape tape;

    /** The roots are the slots, and those terms and checks that are {@code wanted}. */
    UseCounts(Tape tape, List<Integer> slots, IntPredicate wanted, boolean gradient) {
        this.tape = tape;
        reads = new int[tape.size];
        contributions = new int[tape.size];
        followers = new int[tape.size];
        boolean[] needed = new boolean[tape.size];
        for (int slot : slots) {
            reads[slot]++;
            needed[tape.owner(slot)] = true;
        }
        for (int call = tape.size - 1; call > 0; call--) {
            boolean term = tape.isTerm(call);
            boolean check = tape.operations[call] instanceof Check;
            if (!(needed[call] || ((term || check) && wanted.test(call)))) continue;
            for (int k = 0; k < tape.arity(call); k++) {
                reads[tape.operand(call, k)]++;
                needed[tape.owner(tape.operand(call, k))] = true;
            }
            if (gradient && (term || contributions[call] > 0)) goBack(call);
        }
        for (int call = tape.size - 1; call > 0; call--) {
            if (tape.operations[call] instanceof Check && wanted.test(call)) anchor(call);
        }
    }

    private void goBack(int call) {
        TapeFunction function = tape.operations[call] instanceof TapeFunction known ? known : null;
        if (function != null) function.differentiate();
        for (int k = 0; k < tape.arity(call); k++) {
            int slot = tape.operand(call, k);
            if (function == null || function.hasSlope(k)) contributions[tape.owner(slot)]++;
            if (function != null && function.isReadBackward(k)) reads[slot]++;
        }
        if (function != null && function.isReadBackward(function.arity)) reads[call]++;
    }

    /** A check follows the last value that it shares with others, so that it keeps no register waiting. */
    private void anchor(int check) {
        int slot = tape.operand(check, 0);
        int last = slot;
        if (reads[slot] == 1 && tape.operations[slot] instanceof TapeFunction) {
            last = 0;
            for (int k = 0; k < tape.arity(slot); k++) last = Math.max(last, tape.operand(slot, k));
        }
        followers[check] = followers[tape.owner(last)];
        followers[tape.owner(last)] = check;
    }
}
