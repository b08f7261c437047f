package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.result.Interval;

/**
 * Finds a spike or a slab with the same centre as the draws. It has no peak of its own, so no climb shows it. Scaling by c about
 * a centre maps a draw x to a point y that stands for r = cᵈ π(y) / π(x) times its mass. If half the draws have r ≥ t, and
 * go nearer or farther than any draw lies, then at least t / 2 as much mass as the draws cover lies where none of them does.
 * The same holds within a {@link Subspace}, with its own Jacobian and distances, for a spike or slab in only some directions.
 */
final class ScaledDraws {
    private static final int DRAWS = 32;

    /** The first factors are the powers of √2 up to this one, which is 4,096, and their inverses. */
    private static final int MOST_POWERS = 24;

    private static final double SPACING = Math.log(2) / 2;

    /**
     * The least t that counts. Chains that agree are worth some 800 independent draws, which leave about a thousandth of the
     * mass beyond them. By Markov's inequality one draw in twenty can then reach this t, and not half of them.
     */
    private static final double LEAST_RATIO = 0.02;

    /** A draw that is scaled by this has left a normal spike of any width within reach, so a slab's curvature shows there. */
    private static final double BEYOND_A_SPIKE = 16;

    private ScaledDraws() {}

    /** The heaviest such part. A spike is sought about the main peak, since the draws' median could miss it. */
    static Optional<OtherMode> missed(PooledModel density, Reference known) {
        Spheres spheres = known.spheres();
        Spheres peak =
                known.modes().isEmpty() ? spheres : new Spheres(known.modes().get(0), spheres.whitening());
        double[][] offset = spheres.offsets(known.draws().pick(1));
        double[] far = Lanes.column(spheres.points(Matrices.blend(BEYOND_A_SPIKE, offset, 0, offset)), 0);
        return Stream.concat(
                        onOneSide(density, known, peak, peak.centre(), -1), onOneSide(density, known, spheres, far, 1))
                .max(Comparator.comparingDouble(OtherMode::share));
    }

    /**
     * {@code side} is −1 for the parts that are narrower than the draws, and 1 for the wider ones. The curvature at
     * {@code inside}, a point that would lie in such a part, suggests its directions. So do the declared arrays.
     */
    private static Stream<OtherMode> onOneSide(
            PooledModel density, Reference known, Spheres spheres, double[] inside, int side) {
        Whitening whitening = spheres.whitening();
        List<Subspace> whitened = new ArrayList<>(List.of(Subspace.whole(inside.length)));
        if (inside.length > 1 && inside.length <= Pilot.MOST_DENSE)
            whitened.addAll(
                    Subspace.unlikeTheDraws(Hessian.matrix(density, whitening, whitening.whitened(inside)), side));
        // A dense whitening would mix an array with the other coordinates.
        Spheres unrotated = new Spheres(spheres.centre(), Whitening.ofScales(known.moments().sd));
        return Stream.concat(
                whitened.stream().flatMap(subspace -> parts(density, known.draws(), spheres, subspace, side)),
                Subspace.arrays(density.model().coordinates()).stream()
                        .flatMap(array -> parts(density, known.draws(), unrotated, array, side)));
    }

    private static Stream<OtherMode> parts(
            PooledModel density, Snapshots draws, Spheres spheres, Subspace subspace, int side) {
        double[] all = Matrices.columnNorms(subspace.components(spheres.offsets(draws.x)));
        Interval seen = new Interval(Statistics.quantile(all, 0), Statistics.quantile(all, 1));
        Interval unseen =
                side < 0 ? new Interval(0, seen.lower()) : new Interval(seen.upper(), Double.POSITIVE_INFINITY);
        double[][] x = draws.pick(DRAWS);
        Scaling scaling = new Scaling(density, spheres, subspace, spheres.offsets(x), density.at(x).logDensity, unseen);
        List<Scaled> grid = IntStream.rangeClosed(1, MOST_POWERS)
                .mapToObj(power -> scaling.by(side * power * SPACING))
                .toList();
        return IntStream.range(0, grid.size())
                .filter(j -> Double.isFinite(grid.get(j).logRatio)
                        && grid.get(j).logRatio >= grid.get(Math.max(0, j - 1)).logRatio
                        && grid.get(j).logRatio >= grid.get(Math.min(grid.size() - 1, j + 1)).logRatio)
                .mapToObj(j -> scaling.bestNear(grid.get(j)))
                .filter(best -> best.logRatio >= Math.log(LEAST_RATIO))
                .map(best -> new OtherMode(
                        best.y,
                        1 / (1 + Math.exp(-best.logRatio)),
                        Lanes.column(x, best.draw),
                        spheres.whitening(),
                        shell(spheres, subspace, unseen),
                        shell(spheres, subspace, seen)));
    }

    /** The draw with the median log r under one factor, and the point that it goes to. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Scaled(double logFactor, double logRatio, int draw, double[] y) {}

    /** Some draws as offsets from the centre, with their log densities. Only the radii in {@code unseen} count. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Scaling(
            PooledModel density,
            Spheres spheres,
            Subspace subspace,
            double[][] offsets,
            double[] heights,
            Interval unseen) {
        Scaled by(double logFactor) {
            double[][] scaled = subspace.scaled(offsets, logFactor);
            double[] radii = Matrices.columnNorms(subspace.components(scaled));
            // The median is −∞ unless half the draws leave the radii that were seen, and then no density is needed.
            if (Arrays.stream(radii).filter(this::isUnseen).count() < DRAWS / 2)
                return new Scaled(logFactor, Double.NEGATIVE_INFINITY, 0, spheres.centre());
            double[][] y = spheres.points(scaled);
            double[] there = density.at(y).logDensity;
            double[] logRatios = Vectors.of(
                    DRAWS,
                    i -> Double.isFinite(there[i]) && isUnseen(radii[i])
                            ? there[i] - heights[i] + subspace.power() * logFactor
                            : Double.NEGATIVE_INFINITY);
            int median = Statistics.order(logRatios)[DRAWS / 2];
            return new Scaled(logFactor, logRatios[median], median, Lanes.column(y, median));
        }

        private boolean isUnseen(double radius) {
            return radius > unseen.lower() && radius < unseen.upper();
        }

        /** An error δ in log c takes about d δ² from log r, so the step is halved until that is below 1/4. */
        Scaled bestNear(Scaled start) {
            Scaled best = start;
            for (double step = SPACING / 2; 4 * subspace.power() * step * step > 1; step /= 2) {
                best = Stream.of(best, by(best.logFactor - step), by(best.logFactor + step))
                        .max(Comparator.comparingDouble(Scaled::logRatio))
                        .orElseThrow();
            }
            return best;
        }
    }

    private static OtherMode.Extent shell(Spheres spheres, Subspace subspace, Interval radii) {
        return new OtherMode.Extent(
                spheres.whitening(),
                spheres.whitening().whitened(spheres.centre()),
                List.of(),
                subspace::components,
                radii);
    }
}
