package org.mixrate.lang.tape;

import java.util.Arrays;
import java.util.List;
import org.mixrate.lang.run.Calls;
import org.mixrate.lang.tape.LinearForms.Form;

/** Writes a tape from some calls of another, in their order, and from new ones that read those. */
final class TapeCopy {
    final Tape tape = new Tape();
    private final Tape original;
    /** For each slot of the original that is kept, the new one. */
    private final int[] images;

    TapeCopy(Tape original) {
        this.original = original;
        images = new int[original.size];
        tape.inputs = original.inputs;
        tape.constant = original.constant;
    }

    void keep(int call) {
        int[] slots = slots(
                Arrays.copyOfRange(original.operands, original.firstOperands[call], original.firstOperands[call + 1]));
        double[] data =
                Arrays.copyOfRange(original.numbers, original.firstNumbers[call], original.firstNumbers[call + 1]);
        images[call] =
                tape.add(original.operations[call], original.places[call], slots, slots.length, data, data.length);
    }

    /** Where some slots of the original are. */
    int[] slots(int[] originals) {
        int[] slots = new int[originals.length];
        for (int k = 0; k < slots.length; k++) slots[k] = images[originals[k]];
        return slots;
    }

    /** The slots of the rows of a triangular matrix, without their constants; 0 for a row that has nothing else. */
    int[] multiply(List<Form> rows, int place) {
        int[] results = new int[rows.size()];
        for (int top = 0, count; top < results.length; top += count) {
            int[] columns = rows.get(top).slots();
            count = 1;
            if (columns.length == 0) continue;
            while (count < Calls.COLUMNS && top + count < results.length && isTail(rows.get(top + count), columns))
                count++;
            double[] weights = new double[count * columns.length];
            for (int r = 0; r < count; r++) {
                double[] row = rows.get(top + r).weights();
                System.arraycopy(row, 0, weights, (r + 1) * columns.length - row.length, row.length);
            }
            int first = tape.multiply(count, place, weights, slots(columns));
            for (int r = 0; r < count; r++) results[top + r] = first + r;
        }
        return results;
    }

    /** Whether a row reads the last of these columns, and no others. */
    private static boolean isTail(Form row, int[] columns) {
        int length = row.slots().length;
        return length > 0
                && length <= columns.length
                && Arrays.equals(row.slots(), 0, length, columns, columns.length - length, columns.length);
    }
}
