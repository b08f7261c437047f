package org.mixrate.lang.tape;

import java.util.BitSet;
import java.util.stream.IntStream;

/** What the slots of a tape are computed from. */
public record Sources(Tape tape) {

    /** The slots that depend on some input from this index on. */
    public BitSet readersFrom(int firstInput) {
        BitSet readers = new BitSet();
        for (int call = 1; call < tape.size; call++) {
            boolean reads = tape.operations[call] instanceof Operation.Input
                    ? tape.number(call, 0) >= firstInput
                    : readers.get(tape.owner(call));
            for (int k = 0; k < tape.arity(call); k++) reads |= readers.get(tape.operand(call, k));
            readers.set(call, reads);
        }
        return readers;
    }

    /** The indices of the inputs on which a slot depends, in ascending order. */
    public IntStream inputsOf(int slot) {
        return needs(slot).stream()
                .filter(call -> tape.operations[call] instanceof Operation.Input)
                .map(call -> (int) tape.number(call, 0));
    }

    /** Whether a slot depends on a {@link Procedure}. */
    public boolean isSolved(int slot) {
        return needs(slot).stream().anyMatch(call -> tape.operations[call] instanceof Operation.Solve);
    }

    private BitSet needs(int slot) {
        BitSet needed = new BitSet();
        needed.set(slot);
        for (int call = slot; call > 0; call = needed.previousSetBit(call - 1)) {
            needed.set(tape.owner(call));
            for (int k = 0; k < tape.arity(call); k++) needed.set(tape.operand(call, k));
        }
        return needed;
    }
}
