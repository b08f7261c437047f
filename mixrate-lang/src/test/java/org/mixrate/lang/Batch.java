package org.mixrate.lang;

import org.mixrate.chain.Model;

/** A model's log density and gradient at some points, which are the lanes of one batch. */
@SuppressWarnings("ArrayRecordComponent")
record Batch(double[] logDensity, double[][] gradient) {
    /** {@code x} is by coordinate, then by lane. */
    static Batch of(Model model, double[][] x) {
        return of(model.evaluator(x[0].length), x);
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
