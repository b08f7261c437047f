package org.mixrate.coupling.rate;

import java.util.List;
import java.util.Optional;
import org.mixrate.coupling.pilot.HeavyTail;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.Ridge;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.reason.Reason;
import org.mixrate.reason.SpaceRateReason;

/**
 * What a geometric rate demands of the target's tails. Let −log π grow like r^β. A sampler with local moves needs β ≥ 1,
 * and one that follows the gradient also β ≤ 2 (Jarner and Hansen 2000; Livingstone and others 2019).
 */
final class TailConditions {
    /** A power that is so near 1 or 2 is taken for it. The margin is chosen by judgement. */
    private static final double MARGIN = 0.005;

    /** Terms of a lower order fade by half or more between two spans, and a power's excess stays within this share. */
    private static final double STEADY = 0.2;

    /** Four points give three slopes, and so two estimates of β. */
    private static final int POINTS = 4;

    private TailConditions() {}

    /** Checks the tails that the pilot run found. Any other chain needs only a mean, for W1 to be finite. */
    static Optional<Refusal> heavyTail(SpaceChain chain) {
        Reference reference = chain.reference();
        if (!dependsOnState(chain)) return reference.lacksMoment(1).flatMap(Refusal::undecided);
        Optional<Reason> ridge = reference.ridges().stream()
                .filter(Ridge::isSubexponential)
                .findFirst()
                .map(found -> SpaceRateReason.SUBEXPONENTIAL_RIDGE.of(
                        chain.describe(found.end().x())));
        return reference
                .tail()
                .map(HeavyTail::reason)
                .or(() -> ridge)
                .flatMap(tail -> chain.traits().local()
                        ? Refusal.notGeometric(SpaceRateReason.NO_DRIFT_IN_HEAVY_TAIL.of(tail))
                        : Refusal.undecided(tail));
    }

    /** Checks β at the ends of the paths. Just outside its range, a chain fails only farther out than any path reaches. */
    static Optional<Refusal> power(SpaceChain chain, Mahalanobis scale, List<TailPath> paths) {
        if (!dependsOnState(chain)) return Optional.empty();
        for (TailPath path : paths) {
            if (path.points().size() < POINTS) continue;
            double[] powers = powers(chain.kernel().target().orElseThrow(), scale, path.points());
            if (isSteady(1 - powers[0], 1 - powers[1]))
                return Refusal.undecided(SpaceRateReason.BARELY_SUBEXPONENTIAL.of(chain.describe(path.end())));
            if (chain.traits().followsGradient() && isSteady(powers[0] - 2, powers[1] - 2))
                return Refusal.undecided(SpaceRateReason.BARELY_SUPERLINEAR_GRADIENT.of(chain.describe(path.end())));
        }
        return Optional.empty();
    }

    private static boolean dependsOnState(SpaceChain chain) {
        return chain.hasTarget() && !chain.traits().independent();
    }

    /** Two estimates of β from the last points, the inner one first. The slope of −log π grows like r^(β − 1). */
    private static double[] powers(PooledModel density, Mahalanobis scale, List<double[]> points) {
        double[][] x = Lanes.of(points.subList(points.size() - POINTS, points.size()));
        double[] radii = scale.radii(x);
        double[] values = density.at(x).logDensity;
        double[] slopes = Vectors.of(POINTS - 1, j -> (values[j] - values[j + 1]) / (radii[j + 1] - radii[j]));
        return Vectors.of(
                POINTS - 2, j -> 1 + 2 * Math.log(slopes[j + 1] / slopes[j]) / Math.log(radii[j + 2] / radii[j]));
    }

    private static boolean isSteady(double innerExcess, double outerExcess) {
        return outerExcess > MARGIN && Math.abs(outerExcess - innerExcess) < STEADY * outerExcess;
    }
}
