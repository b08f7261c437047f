package org.mixrate.lang.run;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Support;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.quantile.Quantiles;
import org.mixrate.numerics.LaneFlags;

/**
 * Runs {@link FormulaCode} on a {@link Frame} of its own, and serves one thread.
 *
 * <p>The loops use plain doubles. A lane inside the support that ends up infinite or NaN, or that left the range
 * of doubles on the way, is done again by a {@link WideEvaluator}. That choice depends on the lane alone.
 */
public final class FormulaEvaluator {
    private static final int WIDEST = 512;
    private static final int NARROWEST = 16;
    /** Batches narrow so that the registers hold about this many numbers at most. */
    private static final int MOST_CELLS = 1 << 18;

    private final FormulaCode program;
    private final Support support;
    private final int width;
    private final Routine routine;
    private final Frame frame;
    /** Each position is bound to the register of its own number. */
    private final int[] bindings;

    private final double[] flags;
    /** The outputs that are not constants. */
    private final double[][] varying;

    private final Quantiles quantiles;
    private final double[][] onlyX = new double[1][];
    private final double[] point;
    private long redone;
    private @Nullable WideEvaluator wide;

    public FormulaEvaluator(FormulaCode program, Support support) {
        this(program, support, new Quantiles(false));
    }

    public FormulaEvaluator(FormulaCode program, Support support, Quantiles quantiles) {
        this.quantiles = quantiles;
        this.program = program;
        this.support = support;
        routine = program.routine();
        bindings = new int[Transcription.flags(program) / 2 + 1];
        for (int position = 0; position < bindings.length; position++) bindings[position] = 2 * position;
        width = Math.max(NARROWEST, Math.min(WIDEST, MOST_CELLS / (bindings.length + routine.temporaries)));
        frame = new Frame(width, bindings.length, false, new Routine[] {routine}, quantiles);
        flags = frame.register(Transcription.flags(program));
        List<double[]> rows = new ArrayList<>();
        for (int k = 0; k < program.outputs.length; k++) {
            if (program.outputs[k].op != Op.CONSTANT) rows.add(output(k));
        }
        varying = rows.toArray(new double[0][]);
        point = new double[program.inputs];
    }

    /** Fills the first {@code lanes} entries of one array for each of the program's outputs. */
    public void run(int lanes, double[] x, double[][] outputs) {
        onlyX[0] = x;
        run(lanes, onlyX, outputs);
    }

    /** The same, with one array for each input. */
    public void run(int lanes, double[][] inputs, double[][] outputs) {
        for (int start = 0; start < lanes; start += width) {
            int count = Math.min(width, lanes - start);
            for (int k : program.read) System.arraycopy(inputs[k], start, frame.register(2 * k), 0, count);
            LaneFlags.clear(count, flags);
            frame.begin(count, false);
            frame.run(routine, bindings, 0, point, 0);
            LaneFlags.addNotFinite(count, varying, flags);
            for (int i = LaneFlags.next(0, count, flags); i < count; i = LaneFlags.next(i + 1, count, flags))
                redo(inputs, start, i);
            for (int k = 0; k < program.outputs.length; k++) System.arraycopy(output(k), 0, outputs[k], start, count);
        }
    }

    /** How many lanes it has done again so far, which take far longer than the others. */
    public long redone() {
        return redone;
    }

    private double[] output(int k) {
        return frame.register(Transcription.output(program, k));
    }

    private void redo(double[][] inputs, int start, int lane) {
        if (!support.contains(inputs[0][start + lane])) return;
        if (wide == null) wide = new WideEvaluator(program, quantiles);
        for (int k = 0; k < point.length; k++) point[k] = inputs[k][start + lane];
        wide.run(point);
        redone++;
        for (int k = 0; k < program.outputs.length; k++) output(k)[lane] = wide.output(k);
    }
}
