package org.mixrate.coupling.pilot;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.Function;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * A closer {@link Marginal} of one scale, after Rue, Martino and Chopin (2009). A joint mode misplaces the other scales, since
 * the width of the effects depends on them. So Laplace's method integrates the effects first, and then each other scale in turn.
 */
final class NestedMarginal {
    private static final int MOST_STEPS = 12;

    /** Newton's step is at most so many times the spacing of its three points, and the search ends below one. */
    private static final double LONGEST_STEP = 4;

    /** The second difference of points that are one standard deviation apart is 1. Above this they are too far apart for a parabola. */
    private static final double SHARPEST = 2;

    /** The trapezoidal rule in asinh of the distance has so many points on each side, out to 200 standard deviations. */
    private static final int POINTS = 15;

    private static final double SPACING = 0.4;

    private final PooledModel density;
    private final BitSet others = new BitSet();
    private final BitSet scales;
    private final double[] spreads;

    /** The marginal of all the scales together, from a start. */
    private final Function<double[], Optional<Marginal>> laplace;

    NestedMarginal(
            PooledModel density,
            int coordinate,
            BitSet scales,
            double[] spreads,
            Function<double[], Optional<Marginal>> laplace) {
        this.laplace = laplace;
        this.density = density;
        this.scales = scales;
        this.spreads = spreads;
        others.or(scales);
        others.clear(coordinate);
    }

    /** At the value that {@code start} has in the coordinate, up to a constant of its own. */
    Optional<Marginal> at(double[] start) {
        Optional<Marginal> first = laplace.apply(start);
        if (first.isEmpty()) return first;
        Marginal point = first.get();
        double gain = 0;
        for (int k = others.nextSetBit(0); k >= 0; k = others.nextSetBit(k + 1)) {
            double spacing = spreads[k];
            for (int step = 0; step < MOST_STEPS; step++) {
                double below = fall(point, k, -spacing);
                double above = fall(point, k, spacing);
                double bend = below + above;
                double move = bend > 0 ? (below - above) / (2 * bend) : Math.signum(below - above) * LONGEST_STEP;
                if (Math.abs(move) < 1 && bend > 0 && bend < SHARPEST) {
                    gain += (bend * move * move - Math.log(bend)) / 2 + Math.log(spacing / spreads[k]);
                    break;
                }
                Optional<Marginal> next =
                        moved(point, k, spacing * Math.max(-LONGEST_STEP, Math.min(LONGEST_STEP, move)));
                if (next.isEmpty()) break;
                point = next.get();
                if (bend > 1 && Math.abs(move) < LONGEST_STEP) spacing /= Math.sqrt(bend);
            }
        }
        return Optional.of(point.raised(gain + excessVolume(point)));
    }

    /** The point x, with the other scales of {@code source}. */
    double[] withOtherScales(double[] x, double[] source) {
        return Vectors.of(x.length, k -> others.get(k) ? source[k] : x[k]);
    }

    private Optional<Marginal> moved(Marginal from, int k, double distance) {
        return laplace.apply(Lanes.with(from.x(), k, from.x()[k] + distance));
    }

    private double fall(Marginal from, int k, double distance) {
        return from.logDensity()
                - moved(from, k, distance).map(Marginal::logDensity).orElse(Double.NaN);
    }

    /**
     * The log of the factor by which the effects' law is wider than the normal one, from quadrature along each conjugate
     * direction. A thousand Student effects would else be missed by e¹⁷⁰. A direction that curves off the ridge is left as it is.
     */
    private double excessVolume(Marginal point) {
        double[] distances = Vectors.of(2 * POINTS + 1, i -> Math.sinh(SPACING * (i - POINTS)));
        double excess = 0;
        for (int k = scales.nextClearBit(0); k < spreads.length; k = scales.nextClearBit(k + 1)) {
            double[] offset = point.conjugate(k);
            double[] heights = density.at(Lanes.of(Arrays.stream(distances)
                            .mapToObj(t -> Vectors.plus(point.x(), t, offset))
                            .toList()))
                    .logDensity;
            double integral = 0;
            for (int i = 0; i < heights.length; i++)
                integral += Math.exp(heights[i] - heights[POINTS]) * Math.hypot(1, distances[i]) * SPACING;
            double ratio = integral / Math.sqrt(2 * Math.PI);
            if (ratio > 1 && Double.isFinite(ratio)) excess += Math.log(ratio);
        }
        return excess;
    }
}
