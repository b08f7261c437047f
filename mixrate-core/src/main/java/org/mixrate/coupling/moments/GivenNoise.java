package org.mixrate.coupling.moments;

import java.util.List;
import java.util.stream.IntStream;
import org.mixrate.chain.Sweep;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Pool;
import org.mixrate.numerics.Lanes;

/** Steps a written update with normal scores that the caller chooses, such as some far out in a tail. Safe to share. */
public final class GivenNoise {
    private final int width;
    private final Pool<Sweep.Evaluator> evaluators;

    public GivenNoise(Sweep sweep) {
        int lanes = SpaceKernel.widthFor(sweep.dimension(), sweep.lanes());
        width = lanes;
        evaluators = new Pool<>(() -> sweep.evaluator(lanes));
    }

    /** The states that follow x under each vector of scores, as {@code [coordinate][vector]}. */
    public double[][] from(double[] x, List<double[]> noises) {
        double[][] next = new double[x.length][noises.size()];
        for (int first = 0; first < noises.size(); first += width) {
            int lanes = Math.min(width, noises.size() - first);
            double[][] part = new double[x.length][lanes];
            step(Lanes.repeated(x, lanes), Lanes.of(noises.subList(first, first + lanes)), part);
            Lanes.copy(part, 0, next, first, lanes);
        }
        return next;
    }

    /** One step in every lane, of which there are no more than the kernel's batches have. */
    void step(double[][] x, double[][] noise, double[][] next) {
        Sweep.Evaluator evaluator = evaluators.take();
        try {
            evaluator.step(x[0].length, x, noise, next);
        } finally {
            evaluators.release(evaluator);
        }
    }

    /** Each score in turn is set to +score and then to −score, while the others are as in {@code base}. */
    public static List<double[]> eachPushed(double[] base, double score) {
        return IntStream.range(0, 2 * base.length)
                .mapToObj(i -> Lanes.with(base, i / 2, i % 2 == 0 ? score : -score))
                .toList();
    }
}
