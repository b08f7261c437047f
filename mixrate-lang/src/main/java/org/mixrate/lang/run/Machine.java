package org.mixrate.lang.run;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Support;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.quantile.Quantiles;
import org.mixrate.lang.run.RegisterCode.Step;

/**
 * Runs {@link RegisterCode} on lanes. It owns its registers and serves one thread.
 *
 * <p>The loops use plain doubles. A lane inside the support that ends up infinite or NaN, or that left the range
 * of doubles on the way, is done again by a {@link WideMachine}. That choice depends on the lane alone.
 */
public final class Machine {
    private static final int WIDEST = 512;
    private static final int NARROWEST = 16;
    /** Batches narrow so that the registers hold about this many numbers at most. */
    private static final int MOST_CELLS = 1 << 18;

    private final RegisterCode program;
    private final Support support;
    private final int width;
    private final double[][] registers;
    private final boolean[] suspect;
    private final PrimitiveLoops primitives;
    private final Quantiles quantiles;
    private final double[][] onlyX = new double[1][];
    private final double[] point;
    private boolean anySuspect;
    private long redone;
    private @Nullable WideMachine wide;

    public Machine(RegisterCode program, Support support) {
        this(program, support, new Quantiles(false));
    }

    public Machine(RegisterCode program, Support support, Quantiles quantiles) {
        this.quantiles = quantiles;
        this.program = program;
        this.support = support;
        width = Math.max(NARROWEST, Math.min(WIDEST, MOST_CELLS / program.registers));
        registers = new double[program.registers][width];
        suspect = new boolean[width];
        primitives = new PrimitiveLoops(width, quantiles);
        point = new double[program.inputs];
        for (Step step : program.steps) {
            if (step.op == Op.CONSTANT && step.register != RegisterCode.NO_REGISTER) {
                Arrays.fill(registers[step.register], step.immediate);
            }
        }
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
            for (Step step : program.steps) {
                if (step.op == Op.CONSTANT) continue;
                double[] result = registers[step.register];
                if (step.op == Op.INPUT) System.arraycopy(inputs[(int) step.immediate], start, result, 0, count);
                else primitives.run(step, count, registers, result);
                if (step.mustBeFinite) flagOutOfRange(count, result, step.mustNotVanish ? Double.MIN_NORMAL : 0);
            }
            for (Step output : program.outputs) {
                if (output.op != Op.CONSTANT) flagNotFinite(count, registers[output.register]);
            }
            if (anySuspect) redoSuspects(count, inputs, start);
            for (int k = 0; k < program.outputs.length; k++) {
                System.arraycopy(registers[program.outputs[k].register], 0, outputs[k], start, count);
            }
        }
    }

    /** How many lanes it has done again so far, which take far longer than the others. */
    public long redone() {
        return redone;
    }

    /** NaN passes: it either reaches an output or lies in a branch not taken. */
    private void flagOutOfRange(int lanes, double[] values, double least) {
        for (int i = 0; i < lanes; i++) {
            double size = Math.abs(values[i]);
            if (size < least || size > Double.MAX_VALUE) anySuspect = suspect[i] = true;
        }
    }

    private void flagNotFinite(int lanes, double[] values) {
        for (int i = 0; i < lanes; i++) {
            if (!Double.isFinite(values[i])) anySuspect = suspect[i] = true;
        }
    }

    private void redoSuspects(int lanes, double[][] inputs, int start) {
        for (int i = 0; i < lanes; i++) {
            if (!suspect[i]) continue;
            suspect[i] = false;
            if (!support.contains(inputs[0][start + i])) continue;
            if (wide == null) wide = new WideMachine(program, quantiles);
            for (int k = 0; k < point.length; k++) point[k] = inputs[k][start + i];
            wide.run(point);
            redone++;
            for (int k = 0; k < program.outputs.length; k++) registers[program.outputs[k].register][i] = wide.output(k);
        }
        anySuspect = false;
    }
}
