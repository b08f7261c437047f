package org.mixrate.coupling.pilot;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.result.Interval;

/**
 * Finds a spike or a slab with the same centre as the draws. It has no peak of its own, so no climb shows it. Scaling by c about
 * a centre maps a draw x to a point y that stands for r = cᵈ π(y) / π(x) times its mass. If half the draws have r ≥ t, and
 * go nearer or farther than any draw lies, then at least t / 2 as much mass as the draws cover lies where none of them does.
 */
final class ScaledDraws {
    private static final int DRAWS = 32;

    /** The factors are the powers of √2 up to this one, which is 4,096, and their inverses. */
    private static final int MOST_POWERS = 24;

    /**
     * The least t that counts. Chains that agree are worth some 800 independent draws, which leave about a thousandth of the
     * mass beyond them. By Markov's inequality one draw in twenty can then reach this t, and not half of them.
     */
    private static final double LEAST_RATIO = 0.02;

    private ScaledDraws() {}

    /** The heaviest such part. A spike is sought about the main peak, since the draws' median could miss it. */
    static Optional<OtherMode> missed(PooledModel density, Reference known) {
        Spheres spheres = known.spheres();
        Spheres peak =
                known.modes().isEmpty() ? spheres : new Spheres(known.modes().get(0), spheres.whitening());
        return Stream.concat(parts(density, known.draws(), peak, -1), parts(density, known.draws(), spheres, 1))
                .max(Comparator.comparingDouble(OtherMode::share));
    }

    /** {@code side} is −1 for the parts that are narrower than the draws, and 1 for the wider ones. */
    private static Stream<OtherMode> parts(PooledModel density, Snapshots draws, Spheres spheres, int side) {
        double[] all = Matrices.columnNorms(spheres.offsets(draws.x));
        Interval seen = new Interval(Statistics.quantile(all, 0), Statistics.quantile(all, 1));
        Interval unseen =
                side < 0 ? new Interval(0, seen.lower()) : new Interval(seen.upper(), Double.POSITIVE_INFINITY);
        double[][] x = draws.pick(DRAWS);
        double[] heights = density.at(x).logDensity;
        double[][] offsets = spheres.offsets(x);
        double[] radii = Matrices.columnNorms(offsets);
        return IntStream.rangeClosed(1, MOST_POWERS).boxed().flatMap(power -> {
            double c = Math.pow(2, side * power / 2.0);
            double[][] y = spheres.points(Matrices.blend(c, offsets, 0, offsets));
            double[] there = density.at(y).logDensity;
            double[] logRatios = Vectors.of(
                    DRAWS,
                    i -> Double.isFinite(there[i]) && c * radii[i] > unseen.lower() && c * radii[i] < unseen.upper()
                            ? there[i] - heights[i] + x.length * Math.log(c)
                            : Double.NEGATIVE_INFINITY);
            int median = Statistics.order(logRatios)[DRAWS / 2];
            if (logRatios[median] < Math.log(LEAST_RATIO)) return Stream.empty();
            return Stream.of(new OtherMode(
                    Lanes.column(y, median),
                    1 / (1 + Math.exp(-logRatios[median])),
                    Lanes.column(x, median),
                    spheres.whitening(),
                    shell(spheres, unseen),
                    shell(spheres, seen)));
        });
    }

    private static OtherMode.Extent shell(Spheres spheres, Interval radii) {
        return new OtherMode.Extent(
                spheres.whitening(), spheres.whitening().whitened(spheres.centre()), List.of(), radii);
    }
}
