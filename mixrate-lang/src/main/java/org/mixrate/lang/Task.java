package org.mixrate.lang;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.tape.Job;
import org.mixrate.lang.tape.ParallelEvaluator;
import org.mixrate.numerics.Workers;

/**
 * Gathers a caller's arrays as the inputs and results of a {@link Job}, whose evaluator is made on first use. Not
 * thread-safe.
 */
final class Task {
    private final Job job;
    private final int lanes;
    private final boolean dual;
    private final Rows inputs = new Rows();
    private final Rows results = new Rows();
    private @Nullable ParallelEvaluator evaluator;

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
        if (evaluator == null) evaluator = new ParallelEvaluator(job.parts(), lanes, dual);
        evaluator.run(count, inputs.rows, results.rows, workers);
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
