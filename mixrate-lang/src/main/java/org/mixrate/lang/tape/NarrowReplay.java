package org.mixrate.lang.tape;

import static org.mixrate.lang.run.NarrowCode.LANES;

import org.mixrate.lang.run.Frame;

/** Runs a {@link NarrowPlan}. Not thread-safe. */
final class NarrowReplay implements Batches {
    private final Plan plan;
    private final NarrowPlan narrow;
    private final double[] values;
    private final Frame frame;
    private final Margins margins = new Margins(LANES);

    NarrowReplay(Plan plan, NarrowPlan narrow) {
        this.plan = plan;
        this.narrow = narrow;
        values = narrow.code.newValues();
        frame = narrow.code.newFrame();
    }

    @Override
    public int width() {
        return LANES;
    }

    /** Spare lanes repeat the last, so that they meet no case that is slower. */
    @Override
    public void run(int start, int lanes, double[][] inputs, int[] rows, double[][] results) {
        int second = Math.min(1, lanes - 1);
        int third = Math.min(2, lanes - 1);
        for (int k : plan.inputRows) {
            for (int row = k; row < inputs.length; row += plan.tape.inputs) {
                double[] input = inputs[row];
                int at = narrow.inputs[row];
                values[at] = input[start];
                values[at + 1] = input[start + second];
                values[at + 2] = input[start + third];
                values[at + 3] = input[start + lanes - 1];
            }
        }
        narrow.code.run(values, frame);
        for (int row : rows) {
            double[] result = results[row];
            int at = narrow.results[row];
            result[start] = values[at];
            result[start + second] = values[at + second];
            result[start + third] = values[at + third];
            result[start + lanes - 1] = values[at + lanes - 1];
        }
        if (plan.hasChecks) check();
    }

    @Override
    public Margins margins() {
        return margins;
    }

    @Override
    public void flagNotFinite(int lanes, int[] rows, double[] flags) {
        for (int row : rows) {
            int at = narrow.results[row];
            if (Double.isFinite((values[at] + values[at + 1]) + (values[at + 2] + values[at + 3]))) continue;
            for (int lane = 0; lane < lanes; lane++) flags[lane] += 0 * values[at + lane];
        }
    }

    @Override
    public void copyInput(int row, int[] lanes, double[] into) {
        for (int j = 0; j < lanes.length; j++) into[j] = values[narrow.inputs[row] + lanes[j]];
    }

    /** Only the signs of the margins count, so those that are positive are passed over. */
    private void check() {
        margins.reset(LANES);
        for (int k = 0; k < narrow.margins.length; k++) {
            int at = narrow.margins[k];
            if (values[at] > 0 && values[at + 1] > 0 && values[at + 2] > 0 && values[at + 3] > 0) continue;
            double[] least = margins.of((Check) plan.tape.operations[narrow.checks[k]]);
            for (int lane = 0; lane < LANES; lane++) least[lane] = Math.min(least[lane], values[at + lane]);
        }
    }
}
