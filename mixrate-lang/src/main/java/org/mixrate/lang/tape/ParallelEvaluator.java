package org.mixrate.lang.tape;

import java.util.List;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Workers;

/** Evaluates the parts of a {@link Job} on several threads, and adds their results in order. Not thread-safe. */
public final class ParallelEvaluator {
    private final TapeEvaluator[] evaluators;

    /** The results of each part but the first, which writes to the caller's arrays. */
    private final double[][][] shares;

    public ParallelEvaluator(List<Job> parts, int lanes, boolean dual) {
        evaluators =
                parts.stream().map(part -> new TapeEvaluator(part, lanes, dual)).toArray(TapeEvaluator[]::new);
        shares = new double[evaluators.length][0][];
    }

    /** With several parts, no result may be the same array as an input. */
    public void run(int lanes, double[][] inputs, double[][] results, Workers workers) {
        if (evaluators.length == 1) {
            evaluators[0].run(lanes, inputs, results);
            return;
        }
        for (int part = 1; part < evaluators.length; part++) {
            if (shares[part].length == 0 || shares[part][0].length < lanes)
                shares[part] = new double[results.length][lanes];
        }
        workers.together(
                evaluators.length, part -> evaluators[part].run(lanes, inputs, part == 0 ? results : shares[part]));
        for (int part = 1; part < evaluators.length; part++) add(lanes, shares[part], results);
    }

    /** The first row is the target. A lane that one part rejects stays at −∞, whatever another makes of it. */
    private static void add(int lanes, double[][] share, double[][] sum) {
        for (int i = 0; i < lanes; i++) {
            boolean rejected = sum[0][i] == Double.NEGATIVE_INFINITY || share[0][i] == Double.NEGATIVE_INFINITY;
            sum[0][i] = rejected ? Double.NEGATIVE_INFINITY : sum[0][i] + share[0][i];
        }
        for (int k = 1; k < sum.length; k++) Lanes.plusScaled(lanes, sum[k], 1, share[k], sum[k]);
    }
}
