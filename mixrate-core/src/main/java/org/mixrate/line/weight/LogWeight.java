package org.mixrate.line.weight;

import org.mixrate.line.kernel.Weighting;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Spline;
import org.mixrate.math.SplineSpace;

/**
 * The log of a weight g, as a spline. Only its differences matter, until {@link #floor} is subtracted to make g ≥ 1.
 */
public final class LogWeight implements Weighting {
    private static final int SAMPLES_PER_CELL = 16;

    final Spline spline;
    private final SplineSpace space;
    private final double[] peakAt;
    private final double[] peakValue;
    /** A lower bound on log g everywhere, since its tails do not fall. */
    final double floor;

    LogWeight(Spline spline) {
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
        floor = lowest;
    }

    /** g = 1 on the same space. */
    static LogWeight flat(SplineSpace space) {
        return new LogWeight(new Spline(space, new double[space.dimension()]));
    }

    private double width(int cell) {
        return space.edge(cell) - space.edge(cell - 1);
    }

    /**
     * Across a jump of the kernel, g is huge on a tiny cell. That is an atom of the metric, which magnifies no error.
     */
    private boolean spansJump(int cell) {
        return cell > 1 && cell < space.cells() - 2 && width(cell) < 1e-3 * Math.min(width(cell - 1), width(cell + 1));
    }

    @Override
    public double logAt(double x) {
        return spline.at(x);
    }

    @Override
    public double logPeak(double from, double to) {
        double peak = Math.max(ordinaryAt(from), ordinaryAt(to));
        for (int i = DoubleList.rank(peakAt, from); i < peakAt.length && peakAt[i] <= to; i++) {
            peak = Math.max(peak, peakValue[i]);
        }
        return peak;
    }

    private double ordinaryAt(double x) {
        int cell = space.cellOf(x);
        // Toward a pole g is unbounded, but the density vanishes faster, and errors vanish with it.
        if (space.hasPole(cell)) return spline.atCoordinate(cell, 0);
        if (!spansJump(cell)) return spline.at(cell, x, 0);
        return Math.max(spline.atCoordinate(cell - 1, 1), spline.atCoordinate(cell + 1, -1));
    }
}
