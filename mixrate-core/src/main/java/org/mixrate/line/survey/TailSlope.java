package org.mixrate.line.survey;

import org.mixrate.math.DoubleList;

/**
 * The pull of a log density, −d log π / d|x|, along an infinite tail, for as far as doubles reach. That is much
 * farther than one step of a chain can be computed, so it tells whether the last such step speaks for the rest.
 */
public final class TailSlope {
    private final double origin;
    private final double decay;
    private final double[] distance;
    private final double[] slope;

    /** Reads the pull as secants between the given points, outward from the last mode, so that ripples average out. */
    TailSlope(double origin, int direction, double decay, LogDensityTable outline) {
        this.origin = origin;
        this.decay = decay;
        DoubleList distances = new DoubleList();
        DoubleList slopes = new DoubleList();
        int i = direction > 0 ? outline.above(origin) : outline.below(origin);
        for (; i + direction >= 0 && i + direction < outline.size(); i += direction) {
            double fall = outline.value[i] - outline.value[i + direction];
            double width = Math.abs(outline.x[i + direction] - outline.x[i]);
            if (!Double.isFinite(fall / width) || Math.abs(fall) < 1e8 * Math.ulp(outline.value[i])) continue;
            distances.add(Math.abs(outline.x[i] - origin) + width / 2);
            slopes.add(fall / width);
        }
        distance = distances.toArray();
        slope = slopes.toArray();
    }

    /** The outermost mode on this side. */
    public double origin() {
        return origin;
    }

    /** How far from the origin the log density can be evaluated. */
    public double horizon() {
        return distance.length == 0 ? 0 : distance[distance.length - 1];
    }

    /** Whether |x| to this power has a finite mean over the tail. */
    boolean hasMoment(int power) {
        return decay > power + 0.01;
    }

    /** Whether the pull dies away, as a power of the distance or nearly so. */
    public boolean isHeavierThanExponential() {
        int last = distance.length - 1;
        if (last < 40) return false;
        double late = exponent(last - 10, last);
        return late < -1e-6 && late < 0.75 * exponent(last - 20, last - 10);
    }

    private double exponent(int from, int to) {
        return Math.log(slope[to] / slope[from]) / Math.log(distance[to] / distance[from]);
    }

    /** Whether the pull anywhere beyond x is weaker than at x. */
    public boolean slackensBeyond(double x) {
        return changesBeyond(x, 0, -1, 1e-4);
    }

    /** Whether the pull per unit of distance anywhere beyond x is greater than at x. */
    public boolean stiffensBeyond(double x) {
        return changesBeyond(x, 1, 1, 0.01);
    }

    /** Whether the pull per unit of distance anywhere beyond x is smaller than at x. */
    public boolean softensBeyond(double x) {
        return changesBeyond(x, 1, -1, 0.01);
    }

    private boolean changesBeyond(double x, int power, int sign, double tolerance) {
        int from = Math.min(DoubleList.rank(distance, Math.abs(x - origin)), distance.length - 1);
        for (int i = from + 1; i < distance.length; i++) {
            double ratio = slope[i] / slope[from] * (power == 0 ? 1 : distance[from] / distance[i]);
            if (sign * (ratio - 1) > tolerance) return true;
        }
        return false;
    }
}
