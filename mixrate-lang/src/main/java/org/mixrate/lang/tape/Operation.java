package org.mixrate.lang.tape;

/** What a call on a {@link Tape} does. Calls that do the same share one object. */
public sealed interface Operation permits TapeFunction, Check, Operation.Input, Operation.Rows, Operation.Row {
    /** Reads the input whose index is the call's one number. */
    final class Input implements Operation {}

    /** A block of a matrix of data times the operands. Its numbers are the rows, and its result is the first row's. */
    final class Rows implements Operation {
        final int count;

        Rows(int count) {
            this.count = count;
        }
    }

    /** The result of a later row of the {@link Rows} that stands {@code index} calls before it. */
    final class Row implements Operation {
        final int index;

        Row(int index) {
            this.index = index;
        }
    }
}
