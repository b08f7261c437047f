package org.mixrate.coupling.decay;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * How a chain without a density moves far out, beyond one of its draws. If it has no drift there, as a Metropolis step
 * in a power tail has none, it leaves the distances from r / 2 to 2r after about r² steps. The tail's index α then
 * follows from where it leaves them, since the distance to the power α + 2 is a martingale.
 */
final class ExcursionLengths {
    /** The nearer start, in multiples of the draw's offset from the mean; the other is so many times farther again. */
    static final double FARTHER = 4;

    /** A time that grows faster than this power of the distance is nearer to a diffusion's than to a steady drift's. */
    private static final double DIFFUSIVE = 1.5;

    /** The chains that time a passage. */
    private static final int TIMERS = 64;

    /** About 16 of so many leave at the far end if α = 6, which gives α to within a half. */
    private static final int CHAINS = 4096;

    /** Each passage takes at most one part in so many of the budget. */
    private static final int BUDGET_SHARE = 64;

    private static final int LOOKS = 16;

    /** An index above this is as good as none. */
    private static final double LIGHTEST = 30;

    /** The index is rounded up to a multiple of this. */
    private static final double INDEX_STEP = 0.1;

    private final SpaceChain chain;
    private final TraceMoments moments;
    private final double[] draw;
    private final Budget budget;

    /** For each chain, its steps and its distance over the start's, when it left the interval or the budget ended. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Passages(double[] steps, double[] ratios) {
        /** The median; infinite if the budget ended first. */
        double typicalSteps() {
            return IntStream.range(0, steps.length)
                    .mapToDouble(i -> isInside(ratios[i]) ? Double.POSITIVE_INFINITY : steps[i])
                    .sorted()
                    .toArray()[steps.length / 2];
        }
    }

    ExcursionLengths(SpaceChain chain, double[] draw, Budget budget) {
        this.chain = chain;
        this.draw = draw;
        this.budget = budget;
        moments = chain.reference().moments();
    }

    /** The point at this multiple of the draw's offset from the mean. */
    double[] point(double multiple) {
        return Vectors.of(
                draw.length, k -> chain.kernel().reflect(k, moments.mean[k] + multiple * (draw[k] - moments.mean[k])));
    }

    /** The index; empty if the chain drifts back, or the tail is light. */
    OptionalDouble index() {
        double near = passages(FARTHER, TIMERS).typicalSteps();
        double far = passages(FARTHER * FARTHER, TIMERS).typicalSteps();
        if (far < Math.pow(FARTHER, DIFFUSIVE) * near) return OptionalDouble.empty();
        double[] ratios = passages(FARTHER, CHAINS).ratios;
        for (double index = 0; index < LIGHTEST; index += INDEX_STEP) {
            double power = index + 2;
            if (Arrays.stream(ratios).map(ratio -> Math.pow(ratio, power)).sum() > ratios.length)
                return OptionalDouble.of(index);
        }
        return OptionalDouble.empty();
    }

    private Passages passages(double multiple, int count) {
        double[] start = point(multiple);
        double[] weights =
                Vectors.of(start.length, k -> (start[k] - moments.mean[k]) / (moments.sd[k] * moments.sd[k]));
        double origin = Matrices.dot(weights, moments.mean);
        double length = Matrices.dot(weights, start) - origin;
        Passages passages = new Passages(new double[count], new double[count]);
        Arrays.fill(passages.ratios, 1);
        double[][] states = new double[count][];
        Arrays.fill(states, start);
        long left = budget.evaluations() / BUDGET_SHARE;
        int[] inside = IntStream.range(0, count).toArray();
        for (int stride = 1; inside.length > 0 && left > 0; stride = Math.min(2 * stride, 1 << 20)) {
            int[] own = inside;
            int between = stride;
            left -= (long) LOOKS * stride * own.length;
            Ensemble ensemble = new Ensemble(
                    Lanes.of(Arrays.stream(own).mapToObj(i -> states[i]).toList()), budget.branch(left));
            ensemble.run(chain.kernel(), LOOKS, stride, (look, batch, first, lanes) -> {
                double[] along = new double[lanes];
                Lanes.combine(lanes, weights, batch.positions(lanes), 0, weights.length, along);
                for (int lane = 0; lane < lanes; lane++) {
                    int i = own[first + lane];
                    if (!isInside(passages.ratios[i])) continue;
                    double ratio = (along[lane] - origin) / length;
                    passages.ratios[i] = ratio > 0 ? ratio : 0;
                    passages.steps[i] += between;
                }
            });
            for (int lane = 0; lane < own.length; lane++) states[own[lane]] = Lanes.column(ensemble.x, lane);
            inside =
                    Arrays.stream(own).filter(i -> isInside(passages.ratios[i])).toArray();
        }
        return passages;
    }

    private static boolean isInside(double ratio) {
        return ratio > 0.5 && ratio < 2;
    }
}
