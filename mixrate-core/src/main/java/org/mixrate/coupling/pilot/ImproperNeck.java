package org.mixrate.coupling.pilot;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mixrate.chain.States;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/**
 * Finds a funnel's neck with no finite mass, whatever the law of its effects. As a scale τ tends to 0 at the origin, the density
 * rises like τ^−p, and keeps its shape if J directions shrink with τ. The mass for each unit of log τ is then a multiple of
 * τ^(J − p), so p ≥ J is improper. No maximum is needed, and about the origin no digit is lost however small τ is.
 */
final class ImproperNeck {
    /** The neck is read where a log scale is this far from 0, and twice as far. */
    private static final double DEPTH = 100;

    /** Slopes that differ by less than this share are equal but for rounding. */
    private static final double ROUNDING = 1e-10;

    /** The same for a slope from two heights, which may be large. */
    private static final double HEIGHT_ROUNDING = 1e-6;

    /** A direction does not shrink if a move of so many widths along it leaves the slope in log τ within the next figure. */
    private static final double FAR = 1e10;

    private static final double UNMOVED = 0.1;

    /** Directions that do not shrink are sought among at most so many coordinates, which takes their number cubed. */
    private static final int MOST_DECOMPOSED = 512;

    /** So many more random gradients than coordinates span the shrinking directions, even if they hold only signs. */
    private static final int SPARE = 16;

    private final PooledModel density;
    private final int scale;
    private final int side;
    private final double power;
    private final Streams streams = Streams.of(0);

    private ImproperNeck(PooledModel density, int scale, int side, double power) {
        this.density = density;
        this.scale = scale;
        this.side = side;
        this.power = power;
    }

    /** Also finds the neck of a non-centred form, where J is 0, on the lines through a draw. */
    static Optional<HeavyTail> find(PooledModel density, double[] draw) {
        List<String> labels = density.model().labels();
        List<String> names = density.model().coordinates();
        double[] origin = new double[draw.length];
        double[] necks = rises(density, origin);
        double[] lines = rises(density, draw);
        for (int way = 0; way < necks.length; way++) {
            int k = way / 2;
            int side = side(way);
            double rise = necks[way];
            boolean level = !labels.get(k).equals(names.get(k))
                    && lines[way] > -ROUNDING
                    && holds(density, draw, way, lines[way]);
            if (level
                    || (rise > 0
                            && holds(density, origin, way, rise)
                            && Arrays.stream(Neck.POWERS)
                                    .anyMatch(power -> new ImproperNeck(density, k, side, power).isImproper(rise))))
                return Optional.of(new HeavyTail(labels.get(k), 0, false));
        }
        return Optional.empty();
    }

    /** The outward slopes of log π where one coordinate of a point is at the {@link #DEPTH}: for each in turn, below and above. */
    private static double[] rises(PooledModel density, double[] point) {
        double[] rises = new double[2 * point.length];
        for (int first = 0; first < rises.length; first += density.lanes()) {
            double[][] x = Lanes.repeated(point, Math.min(density.lanes(), rises.length - first));
            for (int i = 0; i < x[0].length; i++) x[(first + i) / 2][i] = side(first + i) * DEPTH;
            States far = density.at(x);
            for (int i = 0; i < x[0].length; i++) rises[first + i] = side(first + i) * far.gradient[(first + i) / 2][i];
        }
        return rises;
    }

    /** Whether log π itself keeps that slope for as far again. A gradient there may be what rounding has left of huge terms. */
    private static boolean holds(PooledModel density, double[] point, int way, double rise) {
        double[][] x = Lanes.repeated(point, 2);
        Arrays.setAll(x[way / 2], i -> side(way) * (i + 1) * DEPTH);
        double[] heights = density.at(x).logDensity;
        return Math.abs((heights[1] - heights[0]) / DEPTH - rise) < HEIGHT_ROUNDING;
    }

    private static int side(int way) {
        return way % 2 == 0 ? -1 : 1;
    }

    /** {@code rise} is the slope of log π toward the neck, at its centre. */
    private boolean isImproper(double rise) {
        double[][] offset = Lanes.single(Vectors.of(density.dimension(), k -> streams.normal(0)));
        double[] near = Lanes.column(gradients(offset, DEPTH), 0);
        double[] deep = Lanes.column(gradients(offset, 2 * DEPTH), 0);
        if (!Matrices.isFinite(deep) || !isSame(near[scale], deep[scale])) return false;
        // An offset that changes nothing has been rounded away, as by the exponential of a positive effect.
        if (isSame(rise, side * near[scale])) return false;
        int[] shrinking = IntStream.range(0, deep.length)
                .filter(k -> k != scale && Math.abs(deep[k]) * width(DEPTH) > 1)
                .toArray();
        if (shrinking.length == 0
                || !Arrays.stream(shrinking).allMatch(k -> isSame(near[k] * width(DEPTH), deep[k] * width(2 * DEPTH))))
            return false;
        // A point that shrinks with the neck must rise as its centre does. In a power tail it could keep its shape and
        // not.
        double carried = Arrays.stream(shrinking)
                        .mapToDouble(k -> offset[k][0] * near[k])
                        .sum()
                * width(DEPTH);
        if (!isSame(rise, side * near[scale] - power * carried)) return false;
        int needed = shrinking.length - (int) Math.min(shrinking.length, rise / power * (1 + ROUNDING));
        return needed == 0 || (shrinking.length <= MOST_DECOMPOSED && hasWide(shrinking, needed, rise));
    }

    /** Whether so many directions among these coordinates do not shrink, as that of the effects and their mean together. */
    private boolean hasWide(int[] coordinates, int count, double rise) {
        int n = coordinates.length;
        double[][] offsets = new double[density.dimension()][n + SPARE];
        for (int k : coordinates) Arrays.setAll(offsets[k], i -> streams.normal(0));
        double[][] gradients = gradients(offsets, DEPTH);
        double[][] own = Arrays.stream(coordinates)
                .mapToObj(k -> Vectors.times(width(DEPTH), gradients[k]))
                .toArray(double[][]::new);
        if (count >= n || !Matrices.isFinite(own)) return false;
        double[][] directions = Matrices.spectrum(Matrices.covariance(own)).vectors();
        double[][] moves = new double[offsets.length][count];
        for (int j = 0; j < n; j++) {
            for (int i = 0; i < count; i++) moves[coordinates[j]][i] = FAR * directions[n - 1 - i][j];
        }
        return Arrays.stream(gradients(moves, DEPTH)[scale]).allMatch(slope -> Math.abs(side * slope - rise) < UNMOVED);
    }

    /** At offsets from the neck's centre that are counted in its widths. */
    private double[][] gradients(double[][] offsets, double depth) {
        double[][] x = Matrices.blend(width(depth), offsets, 0, offsets);
        Arrays.fill(x[scale], side * depth);
        return density.at(x).gradient;
    }

    private double width(double depth) {
        return Math.exp(-power * depth);
    }

    private static boolean isSame(double one, double other) {
        return Math.abs(one - other) <= ROUNDING * Math.max(1, Math.abs(one));
    }
}
