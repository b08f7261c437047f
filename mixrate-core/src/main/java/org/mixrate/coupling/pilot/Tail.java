package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.mixrate.chain.Mass;
import org.mixrate.coupling.walk.Density;
import org.mixrate.numerics.Numbers;
import org.mixrate.numerics.Statistics;

/**
 * A tail that falls off more slowly than an exponential.
 *
 * @param index α, where the mass beyond r is about r^−α; moments of order α and above do not exist. It is infinite
 *     for a tail that is lighter than any power, such as exp(−√r)
 * @param drawn whether it was read from draws, so that the index is only a lower limit
 */
public record Tail(String coordinate, double index, boolean drawn) {
    /** How far a measured index may be off. */
    static final double MARGIN = 0.02;

    /** A stationary run of 10¹³ steps, longer than any that is made, is unlikely to enter a tail with less mass. */
    private static final double LOG_UNSEEN_MASS = -30;

    /** The widths of ridges are measured in about so many directions in all, but for at least four ridges. */
    private static final int MOST_DIRECTIONS = 1024;

    /**
     * The heaviest that a run may enter, from the ridges of log π.
     *
     * @param level the typical value of log π
     */
    static Optional<Tail> find(Density density, Spheres spheres, List<Ridge> ridges, double level) {
        int d = density.dimension();
        // This is the log of the whole mass if the law is normal and the whitening exact.
        double logMass = level + d * Math.log(2 * Math.PI * Math.E) / 2;
        Optional<Tail> heaviest = Optional.empty();
        for (Ridge ridge : unlike(ridges, Math.max(4, MOST_DIRECTIONS / d))) {
            double index = index(density, spheres, ridge);
            if (heaviest.isPresent() && !(index < heaviest.get().index - MARGIN / 2)) continue;
            Ridge.Point onset = ridge.onset();
            if (logShell(density, spheres, onset) - logMass > LOG_UNSEEN_MASS)
                heaviest = Optional.of(new Tail(coordinate(density, spheres, ridge), index, false));
        }
        return heaviest;
    }

    /** Up to so many subexponential ridges, with those first whose power no earlier one has. */
    private static List<Ridge> unlike(List<Ridge> ridges, int most) {
        Set<Long> powers = new HashSet<>();
        List<Ridge> first = new ArrayList<>();
        List<Ridge> later = new ArrayList<>();
        for (Ridge ridge : ridges) {
            if (!ridge.isSubexponential()) continue;
            long power = Math.round(ridge.power().orElse(Double.POSITIVE_INFINITY) / MARGIN);
            (powers.add(power) ? first : later).add(ridge);
        }
        first.addAll(later);
        return first.subList(0, Math.min(most, first.size()));
    }

    /** The α for which the mass about a ridge, in each doubling of the radius, falls like r^−α. */
    private static double index(Density density, Spheres spheres, Ridge ridge) {
        if (ridge.power().isEmpty()) return Double.POSITIVE_INFINITY;
        double fall = logShell(density, spheres, ridge.fromEnd(Ridge.SPAN)) - logShell(density, spheres, ridge.end());
        return fall / (Ridge.SPAN * Math.log(2));
    }

    /** The log of the mass about a point of a ridge, for each unit of log r. */
    private static double logShell(Density density, Spheres spheres, Ridge.Point point) {
        return point.value() + RidgeWidth.logArea(density, spheres, point) + Math.log(point.radius());
    }

    /** The coordinate that moves farthest along a ridge, in its own scale. */
    private static String coordinate(Density density, Spheres spheres, Ridge ridge) {
        Mass.Given spread = spheres.whitening().mass();
        double[] moves = spheres.whitening().coloured(ridge.end().offset());
        Arrays.setAll(moves, k -> Math.abs(moves[k]) / Math.sqrt(spread.inverse(k, k)));
        return density.model().coordinates().get(Statistics.largest(moves));
    }

    /** Whether the density cannot be integrated. */
    public boolean isImproper() {
        return index < MARGIN && !drawn;
    }

    /** As a clause that can follow "because". */
    @Override
    public String toString() {
        if (isImproper())
            return "the density does not fall off along " + coordinate + ", which suggests an improper posterior";
        if (Double.isInfinite(index)) return "the tail of " + coordinate + " falls off more slowly than an exponential";
        return "the tail of " + coordinate + " falls off only like a power, with "
                + (drawn ? "an index that may be as low as " : "the index ") + Numbers.text(index, 2);
    }
}
