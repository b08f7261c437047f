package org.mixrate.coupling.local;

import org.apache.commons.numbers.gamma.InverseErfc;
import org.mixrate.chain.Sweep;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.coupling.walk.StateNorm;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/**
 * What outcomes of a written update that are too rare for n draws add to a mean distance. Each of its normals in turn is
 * put on a grid far out in both tails, while the others are drawn, and the distance's excess is integrated.
 */
final class RareDraws {
    /**
     * An event that n draws have not shown has a probability below this over n, with 97.5% confidence: it is −log
     * 0.025.
     */
    static final double UNSEEN = 3.7;

    /** The grid's spacing and its points on each side. It ends where the normal density is below 10⁻³⁰. */
    private static final double SPACING = 0.25;

    private static final int POINTS = 40;

    /** Fills the vector whose length is the distance, for this noise. */
    @FunctionalInterface
    private interface Gap {
        void fill(Sweep.Evaluator evaluator, int lanes, double[][] noise, double[][] gap);
    }

    private RareDraws() {}

    /** For E|T(x) − T(y)|, whose estimate from n draws is {@code mean}; 0 for a sampler. */
    static double between(SpaceKernel kernel, double[] x, double[] y, double mean, int n, Budget budget) {
        return excess(kernel, mean, n, budget, (evaluator, lanes, noise, gap) -> {
            double[][] other = new double[x.length][lanes];
            evaluator.step(lanes, repeated(x, lanes), noise, gap);
            evaluator.step(lanes, repeated(y, lanes), noise, other);
            for (int k = 0; k < x.length; k++) Lanes.difference(lanes, gap[k], other[k], gap[k]);
        });
    }

    /** The same for E|Jv|, where J is the Jacobian of T at x. */
    static double along(SpaceKernel kernel, double[] x, double[] v, double mean, int n, Budget budget) {
        return excess(
                kernel,
                mean,
                n,
                budget,
                (evaluator, lanes, noise, gap) -> evaluator.stepAlong(
                        lanes, repeated(x, lanes), noise, repeated(v, lanes), new double[x.length][lanes], gap));
    }

    private static double[][] repeated(double[] x, int lanes) {
        double[][] rows = new double[x.length][lanes];
        Tangents.fill(rows, x);
        return rows;
    }

    private static double excess(SpaceKernel kernel, double mean, int n, Budget budget, Gap reader) {
        if (kernel.sweep().isEmpty()) return 0;
        Sweep sweep = kernel.sweep().get();
        int normals = sweep.draws();
        int total = 2 * POINTS * normals;
        int width = Math.min(kernel.lanes(), 2 * POINTS);
        Sweep.Evaluator evaluator = sweep.evaluator(width);
        double from = Math.sqrt(2) * InverseErfc.value(2 * UNSEEN / n);
        Streams streams = new Streams(width);
        System.arraycopy(budget.branch(-1).streams(0, width), 0, streams.states, 0, width);
        double[][] noise = new double[normals][width];
        double[][] gap = new double[kernel.dimension()][width];
        double[] weights = new double[width];
        double[] lengths = new double[width];
        StateNorm norm = StateNorm.of(kernel);
        double sum = 0;
        for (int first = 0; first < total; first += width) {
            budget.checkpoint();
            int lanes = Math.min(width, total - first);
            streams.normals(lanes, noise);
            for (int i = 0; i < lanes; i++) {
                int place = first + i;
                double score = from + SPACING * (place / 2 % POINTS + 0.5);
                // A cell is read at its outer edge, so that the sum bounds a distance that grows with the draw.
                noise[place / (2 * POINTS)][i] = (place % 2 == 0 ? 1 : -1) * (score + SPACING / 2);
                weights[i] = SPACING * Math.exp(-score * score / 2) / Math.sqrt(2 * Math.PI);
            }
            reader.fill(evaluator, lanes, noise, gap);
            norm.lengths(lanes, gap, lengths);
            for (int i = 0; i < lanes; i++) {
                double over = lengths[i] - mean;
                if (over > 0 && Double.isFinite(over)) sum += weights[i] * over;
            }
        }
        return sum;
    }
}
