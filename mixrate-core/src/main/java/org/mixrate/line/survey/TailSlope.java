package org.mixrate.line.survey;

import org.mixrate.math.DoubleList;

/**
 * The inward slope of a log density, −d log π / d|x|, along an infinite tail, as far as doubles reach. That is much
 * farther than one step of a chain can be computed, so it tells whether the farthest computed step is typical of the
 * rest of the tail. The thresholds here are margins over rounding, chosen by judgement.
 */
public final class TailSlope {

    /**
     * A tail is heavier than exponential if it has this many slopes, and over the last ten they fall as a power of the
     * distance whose exponent is at least the least one, and at least this share of that over the ten before.
     */
    private static final int FEWEST_SLOPES = 40;

    private static final double LEAST_EXPONENT = 1e-6;
    private static final double PERSISTENCE = 0.75;

    /** A tail index this near to the order of a moment cannot be told from it, and the moment counts as infinite. */
    public static final double INDEX_MARGIN = 0.01;

    /** The relative changes in the slope, and in the slope per unit of distance, that count as real. */
    private static final double SLOPE_CHANGE = 1e-4;

    private static final double CURVATURE_CHANGE = 0.01;

    /** A slope is read only from a fall of this many ulps, which gives it eight digits. */
    private static final double FALL_ULPS = 1e8;

    private final double origin;
    private final double decay;
    private final double[] distance;
    private final double[] slope;

    /** Reads the slope as secants between the given points, outward from the last mode, so that oscillations average out. */
    TailSlope(double origin, int direction, double decay, LogDensityTable outline) {
        this.origin = origin;
        this.decay = decay;
        DoubleList distances = new DoubleList();
        DoubleList slopes = new DoubleList();
        int i = direction > 0 ? outline.above(origin) : outline.below(origin);
        for (; i + direction >= 0 && i + direction < outline.size(); i += direction) {
            double fall = outline.value[i] - outline.value[i + direction];
            double width = Math.abs(outline.x[i + direction] - outline.x[i]);
            if (!Double.isFinite(fall / width) || Math.abs(fall) < FALL_ULPS * Math.ulp(outline.value[i])) continue;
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
        return decay > power + INDEX_MARGIN;
    }

    /** Whether the slope dies away, as a power of the distance or nearly so. */
    public boolean isHeavierThanExponential() {
        int last = distance.length - 1;
        if (last < FEWEST_SLOPES) return false;
        double late = exponent(last - 10, last);
        return late < -LEAST_EXPONENT && late < PERSISTENCE * exponent(last - 20, last - 10);
    }

    private double exponent(int from, int to) {
        return Math.log(slope[to] / slope[from]) / Math.log(distance[to] / distance[from]);
    }

    /** Whether the slope anywhere beyond x is weaker than at x. */
    public boolean slackensBeyond(double x) {
        return changesBeyond(x, 0, -1, SLOPE_CHANGE);
    }

    /** Whether the slope per unit of distance anywhere beyond x is greater than at x. */
    public boolean stiffensBeyond(double x) {
        return changesBeyond(x, 1, 1, CURVATURE_CHANGE);
    }

    /** Whether the slope per unit of distance anywhere beyond x is smaller than at x. */
    public boolean softensBeyond(double x) {
        return changesBeyond(x, 1, -1, CURVATURE_CHANGE);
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
