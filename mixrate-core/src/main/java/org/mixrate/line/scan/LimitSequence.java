package org.mixrate.line.scan;

import org.mixrate.math.DoubleList;

/**
 * A geometric sequence of points, called rungs, along which a limit is taken. It approaches a place where the kernel
 * cannot be evaluated: infinity, an end of the support, or a break.
 */
public final class LimitSequence {
    /** The limit of the points; ±∞ for a tail. */
    public final double end;
    /** +1 if it lies above the rungs, −1 if below. */
    public final int direction;
    /** Where the approach sets out from. */
    final double start;
    /** The points, in the order in which they near the end. */
    final double[] rungs;
    /** How many points are needed before their trend is extrapolated to the limit. */
    final int leastRungs;

    private boolean toKink;

    LimitSequence(double end, int direction, double start, double[] rungs, int leastRungs) {
        this.end = end;
        this.direction = direction;
        this.start = start;
        this.rungs = rungs;
        this.leastRungs = leastRungs;
    }

    /** Toward a kink the last point is so near that it gives the limit. */
    static LimitSequence toKink(double end, int direction, double start, double[] rungs) {
        LimitSequence sequence = new LimitSequence(end, direction, start, rungs, rungs.length);
        sequence.toKink = true;
        return sequence;
    }

    public boolean isToKink() {
        return toKink;
    }

    public double[] rungs() {
        return rungs.clone();
    }

    /** A few points along the way that are not rungs, ever more sparsely. */
    public double[] betweenRungs() {
        DoubleList points = new DoubleList();
        for (int k = 0; k < rungs.length && k < 12; k += 1 + k / 2)
            points.add(before(k) + 0.45 * (rungs[k] - before(k)));
        return points.toArray();
    }

    public boolean isTail() {
        return Double.isInfinite(end);
    }

    /** The point at which the interval that ends at the given rung begins. */
    double before(int rung) {
        return rung == 0 ? start : rungs[rung - 1];
    }
}
