package org.mixrate.coupling.rate;

import java.util.List;
import java.util.Optional;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.result.Estimate;

/**
 * Finds a tail in which a written update's drift dies away like a power of the radius, however small that power is.
 * Let the radius fall by δ on average over some steps, with the standard deviation σ. Where δ / σ is small, the region
 * holds chains at about the rate exp(−δ² / 2σ²), so a geometric rate needs δ / σ to stay away from 0.
 *
 * <p>The chains at three radii share their draws, which leaves almost no noise in the differences of log(δ / σ). Toward
 * a positive limit those differences shrink outward, as the terms of a lower order do. They grow if another coordinate is still on
 * its way back. Under a power they stay the same.
 * The sizes here are chosen by judgement.
 */
final class FadingDrift {
    /** The other coordinates settle for so many steps, and the fall is measured over as many again. */
    private static final int STEPS = 8;

    /** Every path is tried with between so many chains, and the few that look worst with so many times more. */
    private static final int FEWEST_CHAINS = 16;

    private static final int MOST_CHAINS = 256;
    private static final int SUSPECTS = 3;
    private static final int CLOSER = 64;

    /** Each of the two stages takes at most about one part in so many of the budget. */
    private static final int BUDGET_SHARE = 32;

    /** In standard errors. Chance passes it once in three million. */
    private static final double SIGNIFICANT = 5;

    /** A smaller loss may come from rounding, or from a term that falls like the inverse of the radius. */
    private static final double LEAST_LOSS = 1e-4;

    /** Two losses are alike if each has this share of the other. A term in 1 / r or in r gives a quarter. */
    private static final double STEADY = 0.6;

    /** Above this δ / σ the noise may be no more than rounding. */
    private static final double DETERMINISTIC = 100;

    private final SpaceChain chain;
    private final Mahalanobis scale;
    private final Budget budget;

    /**
     * The figure log(δ / σ) at one start; NaN if the chains do not drift steadily toward the bulk.
     *
     * @param influences what each chain adds to it, by the delta method
     */
    @SuppressWarnings("ArrayRecordComponent")
    private record Strength(double log, double[] influences) {
        /** By how much it is weaker farther out, with the standard error. */
        Estimate lossTo(Strength outer) {
            return new Estimate(
                    log - outer.log, Statistics.standardError(Vectors.plus(influences, -1, outer.influences)));
        }
    }

    FadingDrift(SpaceChain chain, Mahalanobis scale, Budget budget) {
        this.chain = chain;
        this.scale = scale;
        this.budget = budget;
    }

    /** The end of a path along which the drift fades. */
    Optional<double[]> find(List<TailPath> all) {
        List<TailPath> paths = all.stream()
                .filter(path -> path.points().size() >= TailPath.FEWEST_SETTLED)
                .toList();
        if (paths.isEmpty()) return Optional.empty();
        long affordable = budget.evaluations() / BUDGET_SHARE / (2 * STEPS);
        int chains = (int) Math.max(FEWEST_CHAINS, Math.min(MOST_CHAINS, affordable / (3L * paths.size())));
        double[] scores = Vectors.of(paths.size(), j -> fading(paths.get(j), chains, budget.branch(j)));
        int more = (int) Math.max(chains, Math.min(CLOSER * (long) chains, affordable / (3 * SUSPECTS)));
        return Statistics.descending(scores)
                .filter(j -> scores[j] > 0)
                .limit(SUSPECTS)
                .filter(j -> fading(paths.get(j), more, budget.branch(-1 - j)) > SIGNIFICANT)
                .mapToObj(j -> paths.get(j).end())
                .findFirst();
    }

    /** The last loss in standard errors, if it is like the one before; else 0. One budget gives all three starts the same draws. */
    private double fading(TailPath path, int chains, Budget own) {
        int last = path.points().size() - 1;
        Strength middle = strength(path.points().get(last - 1), chains, own);
        if (Double.isNaN(middle.log)) return 0;
        Estimate outer = middle.lossTo(strength(path.end(), chains, own));
        if (!(outer.value() > LEAST_LOSS)) return 0;
        Estimate inner = strength(path.points().get(last - 2), chains, own).lossTo(middle);
        return keeps(outer, inner) && keeps(inner, outer) ? outer.value() / outer.error() : 0;
    }

    private static boolean keeps(Estimate loss, Estimate other) {
        return loss.value() + loss.error() > STEADY * (other.value() - other.error());
    }

    private Strength strength(double[] start, int chains, Budget own) {
        Ensemble ensemble = new Ensemble(Lanes.repeated(start, chains), own);
        ensemble.run(chain.kernel(), STEPS);
        double[] before = scale.radii(ensemble.x);
        ensemble.run(chain.kernel(), STEPS);
        double[] after = scale.radii(ensemble.x);
        double[] falls = Vectors.plus(before, -1, after);
        double mean = Statistics.mean(falls);
        double variance = Statistics.variance(falls);
        double ratio = mean / Math.sqrt(variance);
        boolean drifts = ratio < DETERMINISTIC && Statistics.mean(after) > scale.bulk;
        return new Strength(
                drifts ? Math.log(ratio) : Double.NaN,
                Vectors.map(falls, fall -> fall / mean - (fall - mean) * (fall - mean) / (2 * variance)));
    }
}
