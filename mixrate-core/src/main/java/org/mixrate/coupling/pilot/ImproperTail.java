package org.mixrate.coupling.pilot;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mixrate.chain.Model;
import org.mixrate.coupling.walk.PooledModel;

/**
 * Finds a tail with no finite mass, however faint it is where it begins. No draw bears such a tail out, so its ridge must
 * reach as far as can be read, must not steepen there, and must have a width that rounding does not hide.
 *
 * <p>On a narrow, curved ridge the search can lag far below the crest, and catch up over several spheres. That looks like a
 * rising density. So a rise counts only if it is a steady power, or has come to hold more mass than the draws cover.
 */
final class ImproperTail {
    /** The doublings over which the mass is compared. A log scale overflows too soon after its density levels off for more. */
    private static final int SPAN = 2;

    /** One or two doublings beyond this, the square of a transformed coordinate's exponential overflows. */
    private static final double NEAR_OVERFLOW = 150;

    /** A larger growth of the fall from one doubling to the next shows a wide prior. It is chosen by judgement. */
    private static final double STEEPENING = 0.003;

    /** A rise of log π, or a change in it from one doubling to the next, that is too small to be a climb, by judgement. */
    private static final double LEVEL = 0.05;

    /** The widths are dear, so only so many ridges are measured. */
    private static final int MOST_RIDGES = 8;

    private ImproperTail() {}

    /** {@code logMass} is the log of the mass that the draws cover. */
    static Optional<HeavyTail> find(PooledModel density, List<Ridge> ridges, double logMass) {
        return ridges.stream()
                .filter(ridge -> ridge.points().size() > SPAN && reachesTheLimit(density.model(), ridge))
                .filter(ridge -> fall(ridge, 0) < fall(ridge, 1) + STEEPENING)
                // A ridge is at most as wide as its sphere, so a power above d leaves a finite mass.
                .filter(ridge -> fall(ridge, 0) / Math.log(2) < density.dimension() + HeavyTail.MARGIN)
                .sorted(Comparator.comparingDouble(ridge -> fall(ridge, 0)))
                .limit(MOST_RIDGES)
                .flatMap(ridge -> measured(density, ridge, logMass).stream())
                .findFirst();
    }

    private static boolean reachesTheLimit(Model model, Ridge ridge) {
        double[] x = ridge.end().x();
        List<String> labels = model.labels();
        List<String> names = model.coordinates();
        return ridge.end().radius() >= Math.scalb(1.0, RidgeSearch.SPHERES)
                || IntStream.range(0, x.length)
                        .anyMatch(k ->
                                Math.abs(x[k]) > NEAR_OVERFLOW && !labels.get(k).equals(names.get(k)));
    }

    /** Of log π, over the doubling that ends so many before the last point. */
    private static double fall(Ridge ridge, int back) {
        return ridge.fromEnd(back + 1).value() - ridge.fromEnd(back).value();
    }

    private static Optional<HeavyTail> measured(PooledModel density, Ridge ridge, double logMass) {
        RidgeWidth far = new RidgeWidth(density, density::at, ridge.spheres(), ridge.end());
        boolean climbing = fall(ridge, 0) < Math.min(0, fall(ridge, 1)) - LEVEL;
        if (!far.isResolved() || (climbing && far.logShell() < logMass)) return Optional.empty();
        RidgeWidth near = new RidgeWidth(density, density::at, ridge.spheres(), ridge.fromEnd(SPAN));
        double index = (near.logShell() - far.logShell()) / (SPAN * Math.log(2));
        return Optional.of(new HeavyTail(HeavyTail.coordinate(density, ridge.spheres(), ridge), index, false))
                .filter(tail -> near.isResolved() && tail.isImproper());
    }
}
