package org.mixrate.coupling.pilot;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Mass;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Statistics;
import org.mixrate.reason.PilotReason;
import org.mixrate.reason.Reason;

/**
 * A tail that falls off more slowly than an exponential.
 *
 * @param index α, where the mass beyond r is about r^−α; moments of order α and above do not exist. It is infinite
 *     for a tail that is lighter than any power, such as exp(−√r)
 * @param drawn whether it was read from draws, so that the index is only a lower limit
 */
public record HeavyTail(String coordinate, double index, boolean drawn) {
    /** How far a measured index may be off. */
    static final double MARGIN = 0.02;

    /** A stationary run of 10¹³ steps, longer than any that is made, is unlikely to enter a tail with less mass. */
    private static final double LOG_UNSEEN_MASS = -30;

    /** The widths of ridges are measured in about so many directions in all, but for at least four ridges. */
    private static final int MOST_DIRECTIONS = 1024;

    /** The heaviest tail that a run may enter, from the ridges of log π and the log of its whole mass. */
    static Optional<HeavyTail> find(PooledModel density, Spheres spheres, List<Ridge> ridges, double logMass) {
        int d = density.dimension();
        Optional<HeavyTail> heaviest = Optional.empty();
        List<Ridge> heavy = Ridge.unlike(ridges, Math.max(4, MOST_DIRECTIONS / d));
        if (heavy.isEmpty()) return heaviest;
        // In many dimensions the errors of the widths add up. They are much the same on the first sphere, so they
        // cancel if the mass of a tail is taken relative to the mass there.
        Ridge.Point nearest = ridges.stream()
                .map(ridge -> ridge.points().get(0))
                .min(Comparator.comparingDouble(Ridge.Point::radius))
                .orElseThrow();
        double logBulk = Math.min(logMass, logShell(density, spheres, nearest));
        for (Ridge ridge : heavy) {
            double index = index(density, spheres, ridge);
            if (heaviest.isPresent() && !(index < heaviest.get().index - MARGIN / 2)) continue;
            Ridge.Point onset = ridge.onset();
            if (logShell(density, spheres, onset) - logBulk > LOG_UNSEEN_MASS)
                heaviest = Optional.of(new HeavyTail(coordinate(density, spheres, ridge), index, false));
        }
        return heaviest;
    }

    /** The α for which the mass about a ridge, in each doubling of the radius, falls like r^−α. */
    private static double index(PooledModel density, Spheres spheres, Ridge ridge) {
        if (ridge.power().isEmpty()) return Double.POSITIVE_INFINITY;
        double fall = logShell(density, spheres, ridge.fromEnd(Ridge.SPAN)) - logShell(density, spheres, ridge.end());
        return fall / (Ridge.SPAN * Math.log(2));
    }

    private static double logShell(PooledModel density, Spheres spheres, Ridge.Point point) {
        return new RidgeWidth(density, density::at, spheres, point).logShell();
    }

    /** The coordinate that moves farthest along a ridge, in its own scale. */
    static String coordinate(PooledModel density, Spheres spheres, Ridge ridge) {
        Mass.Given spread = spheres.whitening().mass();
        double[] moves = spheres.whitening().coloured(ridge.end().offset());
        Arrays.setAll(moves, k -> Math.abs(moves[k]) / Math.sqrt(spread.inverse(k, k)));
        return density.model().labels().get(Statistics.largest(moves));
    }

    /** Whether the density cannot be integrated. */
    public boolean isImproper() {
        return index < MARGIN && !drawn;
    }

    public Reason reason() {
        if (isImproper()) return PilotReason.IMPROPER_DIRECTION.of(coordinate);
        if (Double.isInfinite(index)) return PilotReason.SUBEXPONENTIAL_COORDINATE.of(coordinate);
        return (drawn ? PilotReason.POWER_TAIL_OF_PILOT_DRAWS : PilotReason.POWER_TAIL_OF_DENSITY)
                .of(coordinate, index);
    }
}
