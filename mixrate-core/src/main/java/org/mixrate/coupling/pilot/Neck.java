package org.mixrate.coupling.pilot;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.mixrate.chain.States;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/**
 * The axis of a funnel's neck: the points at which the effects equal their means, so that shrinking their scale gains most. In a
 * hierarchy it passes through the origin. Where the scale is that of a measurement, it passes through the data.
 */
final class Neck {
    /** In units of log scale: e⁴⁰ is past the precision of a double. */
    static final int DEEPEST = 40;

    /** A neck's slope is that of its effects, and the prior changes it by less than this share. */
    private static final double STEADY = 0.25;

    /** An axis is read only as deep as this share of the effects' size, as an error in them, moves log π by less than the next. */
    private static final double ROUNDING = 1e-12;

    private static final double UNMOVED = 0.1;

    /** The widths are a power of the coordinate's exponential: 1 for a scale, and 1/2 for a variance or a precision. */
    static final double[] POWERS = {1, 0.5};

    /** The shape is compared where the neck has narrowed by e to this power, and to twice that. It must agree to the next share. */
    private static final double NARROWING = 3;

    private static final double SAME_SHAPE = 0.01;

    /** The slope is read where the neck has narrowed by e to these powers. At the first it is good to the next share. */
    private static final double FAR = 8;

    private static final double FARTHEST = 22;
    private static final double SLOPE_ERROR = 1e-8;

    /** In the direction in which they shrink, and together. */
    final List<LogScale> scales;

    private final PooledModel density;

    /** The point of the axis that has the draws' scales. */
    private final double[] centre;

    /** For each effect, about its distance from the draws. It is 0 for other coordinates, and for all at the origin. */
    private final double[] sizes;

    private Neck(PooledModel density, List<LogScale> scales, double[] centre, double[] sizes) {
        this.density = density;
        this.scales = scales;
        this.centre = centre;
        this.sizes = sizes;
    }

    /** Through the origin. The {@code held} scales, which include its own, keep their values in the middle of the draws. */
    static Neck atOrigin(PooledModel density, List<LogScale> scales, List<LogScale> held, double[] middle) {
        double[] origin = new double[middle.length];
        for (LogScale scale : held) origin[scale.coordinate()] = middle[scale.coordinate()];
        return new Neck(density, scales, origin, new double[middle.length]);
    }

    /** The same, unless an {@link EffectSearch} finds a neck along which the density rises clearly faster. */
    static Neck of(PooledModel density, List<LogScale> scales, List<LogScale> held, double[] middle, double[] spreads) {
        Neck origin = atOrigin(density, scales, held, middle);
        EffectSearch search = new EffectSearch(density, scales, middle);
        if (search.isLevelAt(origin.centre)) return origin;
        return search.run(spreads)
                .map(x -> new Neck(density, scales, x, search.sizes(x, spreads)))
                .filter(found -> found.power().isPresent())
                .filter(found -> !(found.rise(LogScale.REACH) < origin.rise(LogScale.REACH) + UNMOVED))
                .orElse(origin);
    }

    private double[] at(double depth) {
        return LogScale.moved(scales, centre, depth);
    }

    /** The slope of log π along the axis. */
    private double rise(double depth) {
        return rise(at(depth));
    }

    private double rise(double[] x) {
        States point = density.at(Lanes.single(x));
        return scales.stream()
                .mapToDouble(scale -> scale.unit() * point.gradient[scale.coordinate()][0])
                .sum();
    }

    /** Of the width, for each unit of depth. It is empty unless the density has a peak that keeps its shape while the effects narrow so. */
    private OptionalDouble power() {
        return Arrays.stream(POWERS)
                .map(power -> power * Math.abs(scales.get(0).unit()))
                .filter(power -> IntStream.of(-1, 1).allMatch(side -> {
                    double near = shape(NARROWING, power, side);
                    return near < 0 && Math.abs(shape(2 * NARROWING, power, side) / near - 1) < SAME_SHAPE;
                }))
                .findFirst();
    }

    /** How much less the density rises beside the axis, at an offset that has narrowed with the scale. */
    private double shape(double narrowing, double power, int side) {
        Streams streams = Streams.of(0);
        double[] x = at(narrowing / power);
        double[] offset = Vectors.map(sizes, size -> size * streams.normal(0));
        return rise(Vectors.plus(x, side * Math.exp(-narrowing), offset)) - rise(x);
    }

    /** Whether the density rises steadily from this depth, by at least 1 a unit. */
    boolean risesFrom(double depth) {
        double rise = rise(depth);
        return rise >= 1 && Math.abs(rise(depth + 2) / rise - 1) < STEADY;
    }

    /** Whether it is a neck at all, and no prior keeps the scales from being far larger. */
    boolean opens() {
        return risesFrom(-LogScale.REACH);
    }

    /** Where a prior ends the neck, if that is beyond the draws' scales. */
    Optional<double[]> peak() {
        double[] heights = heights();
        int peak = Statistics.largestNumber(heights, 0, heights.length);
        return peak > 0 && peak < heights.length - 1 ? Optional.of(at(peak)) : Optional.empty();
    }

    /** Its {@link #peak}, or a point well inside if it has none. Empty if the density does not rise along it. */
    Optional<double[]> inside() {
        return peak().or(() -> Optional.of(at(LogScale.REACH)).filter(any -> risesFrom(LogScale.REACH - 2)));
    }

    private double[] heights() {
        List<double[]> axis =
                IntStream.rangeClosed(0, DEEPEST).mapToObj(this::at).toList();
        double[] heights = density.at(Lanes.of(axis)).logDensity;
        double[] errors = Vectors.of(sizes.length, k -> sizes[k] == 0 ? 0 : sizes[k] + Math.abs(centre[k]));
        double[] beside = density.at(Lanes.of(axis.stream()
                        .map(x -> Vectors.plus(x, ROUNDING, errors))
                        .toList()))
                .logDensity;
        int readable = 1;
        while (readable < heights.length && !(Math.abs(heights[readable] - beside[readable]) > UNMOVED)) readable++;
        return Arrays.copyOf(heights, readable);
    }

    /** The test of {@link ImproperNeck} away from the origin, as far as the digits allow: it rises steadily, and as fast as its volume falls. */
    boolean isImproper() {
        long effects = Arrays.stream(sizes).filter(size -> size > 0).count();
        return effects > 0
                && power().stream().anyMatch(power -> {
                    double rise = rise(FAR / power);
                    return rise >= (double) effects * power * (1 - SLOPE_ERROR)
                            && Math.abs(rise(FARTHEST / power) / rise - 1) < SAME_SHAPE;
                });
    }
}
