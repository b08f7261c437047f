package org.mixrate.lang.tape;

/** What a call on a {@link Tape} does. Calls that do the same share one object. */
public sealed interface Operation
        permits TapeFunction, Check, Operation.Input, Operation.Rows, Operation.Solve, Operation.Row {
    /** Reads the input whose index is the call's one number. */
    final class Input implements Operation {}

    /** A block of a matrix of data times the operands. Its numbers are the rows, and its result is the first row's. */
    final class Rows implements Operation {
        final int count;

        Rows(int count) {
            this.count = count;
        }
    }

    /** A {@link Procedure}. Its own result is a margin, which is negative where it fails, and its results follow as rows. */
    final class Solve implements Operation {
        final Procedure procedure;

        Solve(Procedure procedure) {
            this.procedure = procedure;
        }
    }

    /** The result of a later row of the {@link Rows} or {@link Solve} that stands {@code index} calls before it. */
    final class Row implements Operation {
        final int index;

        Row(int index) {
            this.index = index;
        }
    }
}
