package org.mixrate.line.weight;

import java.util.Arrays;
import org.mixrate.line.kernel.Weighting;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Panel;
import org.mixrate.math.Spline;
import org.mixrate.math.SplineSpace;
import org.mixrate.math.Vectors;

/**
 * The log of a weight g, as a spline plus any ripples. Only its differences matter, until {@link #floor} is subtracted to make g ≥ 1.
 */
public final class LogWeight implements Weighting {
    private static final int SAMPLES_PER_CELL = 16;

    /** A cell narrower than this share of both its neighbours spans a jump of the kernel, by judgement. */
    private static final double TINY_CELL = 1e-3;

    final Spline spline;
    final Ripples ripples;
    private final SplineSpace space;
    private final double[] peakAt;
    private final double[] peakValue;
    /** A lower bound on log g everywhere, since its tails do not fall. */
    final double floor;

    LogWeight(Spline spline, Ripples ripples) {
        this(spline, ripples, Double.POSITIVE_INFINITY);
    }

    private LogWeight(Spline spline, Ripples ripples, double highestFloor) {
        this.ripples = ripples;
        this.spline = spline;
        space = spline.space();
        DoubleList positions = new DoubleList();
        DoubleList values = new DoubleList();
        double lowest = Double.POSITIVE_INFINITY;
        double[] h = new double[SAMPLES_PER_CELL + 1];
        for (int cell = 1; cell < space.cells() - 1; cell++) {
            int highest = 0;
            for (int j = 0; j <= SAMPLES_PER_CELL; j++) {
                h[j] = spline.atCoordinate(cell, 2.0 * j / SAMPLES_PER_CELL - 1);
                if (h[j] > h[highest]) highest = j;
                // A parabola dips an eighth of its second difference below its samples; the rest is margin.
                double dip = j < 2 ? 0 : Math.abs(h[j] - 2 * h[j - 1] + h[j - 2]) / 4;
                lowest = Math.min(lowest, (j < 2 ? h[j] : Math.min(h[j], Math.min(h[j - 1], h[j - 2]))) - dip);
            }
            if (spansJump(cell)) continue;
            positions.add(space.edge(cell - 1) + width(cell) * highest / SAMPLES_PER_CELL);
            values.add(h[highest]);
        }
        peakAt = positions.toArray();
        peakValue = values.toArray();
        floor = Math.min(highestFloor, lowest + ripples.lowest());
    }

    /** How log g goes on beyond its mesh. */
    public SplineSpace.Tail tail() {
        return space.tail();
    }

    /** g = 1 on the same space. */
    static LogWeight flat(SplineSpace space) {
        return new LogWeight(new Spline(space, new double[space.dimension()]), Ripples.NONE);
    }

    /**
     * A weight on the same scale that is at least g plus a step function, which is given in logs on the cells of a mesh
     * and is 0 beyond them. Each coefficient gains the highest step under its basis function. That suffices because a
     * geometric mean of sums is at least the sum of the geometric means.
     */
    public LogWeight plusSteps(double[] edges, double[] logHeights) {
        Spline fine = spline.refined(Arrays.stream(DoubleList.halved(edges))
                .filter(x -> !spansJump(space.cellOf(x)))
                .toArray());
        SplineSpace finer = fine.space();
        double[] highest = Vectors.filled(finer.dimension(), Double.NEGATIVE_INFINITY);
        for (int cell = 1; cell < finer.cells() - 1; cell++) {
            int step = DoubleList.rank(edges, finer.edge(cell - 1)) - 1;
            if (step < 0 || step >= logHeights.length) continue;
            for (int j = finer.firstBasis(cell); j < finer.firstBasis(cell) + finer.order(cell); j++)
                highest[j] = Math.max(highest[j], logHeights[step] - ripples.lowest());
        }
        double[] own = fine.coefficients();
        double[] sums = Vectors.of(
                own.length, j -> Math.max(own[j], highest[j]) + Math.log1p(Math.exp(-Math.abs(own[j] - highest[j]))));
        return new LogWeight(new Spline(finer, sums), ripples, floor);
    }

    private double width(int cell) {
        return space.edge(cell) - space.edge(cell - 1);
    }

    /**
     * Across a jump of the kernel, g is huge on a tiny cell. That is an atom of the metric, which magnifies no error.
     */
    private boolean spansJump(int cell) {
        return cell > 1
                && cell < space.cells() - 2
                && width(cell) < TINY_CELL * Math.min(width(cell - 1), width(cell + 1));
    }

    @Override
    public double logAt(double x) {
        return spline.at(x) + ripples.at(x);
    }

    /** log g at x + each node of a panel of shifts. */
    void atNodes(double x, double[] shift, double[] out) {
        spline.atNodes(x, shift, out);
        for (int j = 1; j <= Panel.NODES && ripples != Ripples.NONE; j++) out[j] += ripples.at(x + shift[j]);
    }

    @Override
    public double logPeak(double from, double to) {
        double peak = Math.max(ordinaryAt(from), ordinaryAt(to));
        for (int i = DoubleList.rank(peakAt, from); i < peakAt.length && peakAt[i] <= to; i++) {
            peak = Math.max(peak, peakValue[i]);
        }
        return peak + ripples.peak(from, to);
    }

    @Override
    public double logMean(double from, double to) {
        double peak = logPeak(from, to);
        double sum = 0;
        double start = from;
        for (int cell = space.cellOf(from); start < to; cell++) {
            double end = cell + 1 < space.cells() ? Math.min(to, space.edge(cell)) : to;
            sum += (end - start) * Math.exp(logPeak(start, end) - peak);
            start = end;
        }
        return sum > 0 ? peak + Math.min(0, Math.log(sum / (to - from))) : peak;
    }

    private double ordinaryAt(double x) {
        int cell = space.cellOf(x);
        // Toward a pole g is unbounded, but the density vanishes faster, and errors vanish with it.
        if (space.hasPole(cell)) return spline.atCoordinate(cell, 0);
        if (!spansJump(cell)) return spline.at(cell, x, 0);
        return Math.max(spline.atCoordinate(cell - 1, 1), spline.atCoordinate(cell + 1, -1));
    }

    /** An upper bound on g over another weight that it was made from by {@link #plusSteps}, from their coefficients. */
    public double largestRatioTo(LogWeight other) {
        double[] below = other.spline.refined(space.edges()).coefficients();
        return Math.exp(Vectors.largest(Vectors.plus(spline.coefficients(), -1, below)));
    }
}
