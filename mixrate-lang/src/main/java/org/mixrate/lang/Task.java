package org.mixrate.lang;

import java.util.Arrays;
import java.util.List;
import org.mixrate.lang.tape.Job;
import org.mixrate.lang.tape.TapeEvaluator;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Workers;

/**
 * Evaluates a {@link Job} from and into a caller's arrays. If the job has several parts, threads share them, and their
 * results are added in order; a result must then not be the same array as an input. Not thread-safe.
 */
final class Task {
    /** Fewer operations than this, some 50 µs, are done before a second thread would be of use. */
    private static final long WORTH_SHARING = 500_000;

    private final Job job;
    private final int lanes;
    private final boolean dual;
    private final Rows inputs = new Rows();
    private final Rows results = new Rows();

    /** One for each part, made on first use. */
    private TapeEvaluator[] evaluators = {};

    /** The results of each part but the first, which writes to the caller's arrays. */
    private double[][][] shares = {};
    /** The rows that each of those parts fills. */
    private int[][] filled = {};

    private long cost;
    private boolean borrows;

    Task(Job job, int lanes, boolean dual) {
        this.job = job;
        this.lanes = lanes;
        this.dual = dual;
    }

    /** See {@link TapeEvaluator#borrowRows}. */
    Task borrowingRows() {
        borrows = true;
        return this;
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
        if (evaluators.length == 0) prepare();
        if (evaluators.length == 1) evaluators[0].run(count, inputs.rows, results.rows);
        else runParts(count, workers);
    }

    private void prepare() {
        List<Job> parts = job.parts();
        TapeEvaluator[] made = new TapeEvaluator[parts.size()];
        shares = new double[made.length][results.rows.length][0];
        filled = new int[made.length][];
        for (int part = 0; part < made.length; part++) {
            made[part] = new TapeEvaluator(parts.get(part), lanes, dual);
            if (borrows) made[part].borrowRows();
            if (part > 0) filled[part] = made[part].skipZeros();
            if (made.length > 1) cost += parts.get(part).plan(0).cost();
        }
        evaluators = made;
    }

    private void runParts(int count, Workers workers) {
        for (int part = 1; part < evaluators.length; part++) {
            if (shares[part][0].length >= count) continue;
            for (int row : filled[part]) shares[part][row] = new double[count];
        }
        if (workers.threads() > 1 && cost * count >= WORTH_SHARING)
            workers.together(evaluators.length, part -> runPart(part, count));
        else for (int part = 0; part < evaluators.length; part++) runPart(part, count);
        for (int part = 1; part < evaluators.length; part++) add(count, filled[part], shares[part], results.rows);
    }

    private void runPart(int part, int count) {
        evaluators[part].run(count, inputs.rows, part == 0 ? results.rows : shares[part]);
    }

    /** The first row is the target. A lane that one part rejects stays at −∞, whatever another makes of it. */
    private static void add(int lanes, int[] rows, double[][] share, double[][] sum) {
        for (int k = 1; k < rows.length; k++) Lanes.plusScaled(lanes, sum[rows[k]], 1, share[rows[k]], sum[rows[k]]);
        for (int i = 0; i < lanes; i++) {
            boolean rejects = share[0][i] == Double.NEGATIVE_INFINITY;
            for (int k = 1; rejects && k < sum.length; k++) sum[k][i] = Double.NaN;
            if (rejects) sum[0][i] = Double.NEGATIVE_INFINITY;
            else if (sum[0][i] != Double.NEGATIVE_INFINITY) sum[0][i] += share[0][i];
        }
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
