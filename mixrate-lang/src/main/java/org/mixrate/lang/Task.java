package org.mixrate.lang;

import java.util.Arrays;
import org.mixrate.lang.tape.Job;
import org.mixrate.lang.tape.TapeEvaluator;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Workers;

/**
 * Evaluates a {@link Job} from and into a caller's arrays. If the job has several parts, threads share them, and their
 * results are added in order; a result must then not be the same array as an input. Not thread-safe.
 */
final class Task {
    private final Job job;
    private final int lanes;
    private final boolean dual;
    private final Rows inputs = new Rows();
    private final Rows results = new Rows();

    /** One for each part, made on first use. */
    private TapeEvaluator[] evaluators = {};

    /** The results of each part but the first, which writes to the caller's arrays. */
    private double[][][] shares = {};

    Task(Job job, int lanes, boolean dual) {
        this.job = job;
        this.lanes = lanes;
        this.dual = dual;
    }

    Task from(double[][] rows) {
        inputs.add(rows);
        return this;
    }

    Task into(double[][] rows) {
        results.add(rows);
        return this;
    }

    void run(int count) {
        run(count, Workers.ONE);
    }

    void run(int count, Workers workers) {
        inputs.count = 0;
        results.count = 0;
        if (evaluators.length == 0) {
            evaluators = job.parts().stream()
                    .map(part -> new TapeEvaluator(part, lanes, dual))
                    .toArray(TapeEvaluator[]::new);
            shares = new double[evaluators.length][0][];
        }
        if (evaluators.length == 1) evaluators[0].run(count, inputs.rows, results.rows);
        else runParts(count, workers);
    }

    private void runParts(int count, Workers workers) {
        for (int part = 1; part < evaluators.length; part++) {
            if (shares[part].length == 0 || shares[part][0].length < count)
                shares[part] = new double[results.rows.length][count];
        }
        workers.together(
                evaluators.length,
                part -> evaluators[part].run(count, inputs.rows, part == 0 ? results.rows : shares[part]));
        for (int part = 1; part < evaluators.length; part++) add(count, shares[part], results.rows);
    }

    /** The first row is the target. A lane that one part rejects stays at −∞, whatever another makes of it. */
    private static void add(int lanes, double[][] share, double[][] sum) {
        for (int i = 0; i < lanes; i++) {
            boolean rejected = sum[0][i] == Double.NEGATIVE_INFINITY || share[0][i] == Double.NEGATIVE_INFINITY;
            sum[0][i] = rejected ? Double.NEGATIVE_INFINITY : sum[0][i] + share[0][i];
        }
        for (int k = 1; k < sum.length; k++) Lanes.plusScaled(lanes, sum[k], 1, share[k], sum[k]);
    }

    /** Every run has as many rows as the first. */
    private static final class Rows {
        double[][] rows = new double[0][];
        int count;

        void add(double[][] more) {
            if (rows.length < count + more.length) rows = Arrays.copyOf(rows, count + more.length);
            System.arraycopy(more, 0, rows, count, more.length);
            count += more.length;
        }
    }
}
