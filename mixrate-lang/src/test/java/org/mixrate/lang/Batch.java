package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import org.mixrate.chain.Model;

/** A model's log density and gradient at some points, which are the lanes of one batch. */
@SuppressWarnings("ArrayRecordComponent")
record Batch(double[] logDensity, double[][] gradient) {
    /** {@code x} is by coordinate, then by lane. */
    static Batch of(Model model, double[][] x) {
        Batch batch = of(model.evaluator(x[0].length), x);
        model.singlePoints()
                .ifPresent(points -> batch.assertSameFrom(points.evaluators().get(), x));
        return batch;
    }

    /** So every test of a program's figures is also one of its evaluation at single points. */
    private void assertSameFrom(Model.LogDensity single, double[][] x) {
        double[] slopes = new double[x.length];
        for (int i = 0; i < logDensity.length; i++) {
            double value = single.at(lane(x, i), slopes);
            assertThat(Double.isFinite(value)).isEqualTo(Double.isFinite(logDensity[i]));
            if (!Double.isFinite(value)) continue;
            assertThat(value).isCloseTo(logDensity[i], within(1e-10 * (1 + Math.abs(value))));
            double[] expected = lane(gradient, i);
            double size = Arrays.stream(expected).map(Math::abs).sum();
            if (Double.isFinite(size)) assertThat(slopes).containsExactly(expected, within(1e-9 * (1 + size)));
        }
    }

    static Batch of(Model.Evaluator evaluator, double[][] x) {
        Batch batch = new Batch(new double[x[0].length], new double[x.length][x[0].length]);
        evaluator.evaluate(x[0].length, x, batch.logDensity, batch.gradient);
        return batch;
    }

    static Batch at(Model model, double... point) {
        return of(model, column(point));
    }

    static double[][] column(double... point) {
        double[][] x = new double[point.length][];
        for (int k = 0; k < x.length; k++) x[k] = new double[] {point[k]};
        return x;
    }

    static double[] lane(double[][] rows, int lane) {
        double[] values = new double[rows.length];
        for (int k = 0; k < values.length; k++) values[k] = rows[k][lane];
        return values;
    }
}
