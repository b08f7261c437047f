package org.mixrate.coupling.pilot;

import java.util.ArrayDeque;
import java.util.Deque;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * Maximises log π by L-BFGS (Nocedal 1980) with a backtracking line search. The caller evaluates each {@link #trial}
 * point and passes the result to {@link #tell}, so that many searches can share a batch.
 */
public final class Lbfgs {
    private static final int MEMORY = 6;

    /** The gain in log π that is not worth another step. */
    static final double FLAT = 1e-6;

    /** At a kink the gradient does not vanish, but in whitened coordinates it stays below this in each. */
    private static final double KINK = 10;

    /**
     * A whitened gradient below this counts as zero. For a normal law it is the distance from the mode in standard
     * deviations.
     */
    private static final double LEVEL = 0.05;

    /** A step must gain this share of what the gradient predicts, which is the usual value in Armijo's rule. */
    private static final double ARMIJO = 1e-4;

    /** A move shows no positive curvature if its cosine with the change in the gradient is smaller, by judgement. */
    private static final double LEAST_COSINE = 1e-10;

    private final Deque<double[][]> history = new ArrayDeque<>();
    private final double negligible;
    private double[] top;
    private double[] slope;
    private double height = Double.NEGATIVE_INFINITY;
    private double[] trial;
    private double[] direction;
    private double stepLength;
    private double reach = 1;
    private boolean done;

    public Lbfgs(double[] start) {
        this(start, FLAT);
    }

    /** It stops where a step would gain less than {@code negligible}. */
    Lbfgs(double[] start, double negligible) {
        this.negligible = negligible;
        top = start;
        trial = start;
        slope = new double[start.length];
        direction = slope;
    }

    public double[] trial() {
        return trial;
    }

    public double[] top() {
        return top;
    }

    double height() {
        return height;
    }

    public boolean isDone() {
        return done;
    }

    boolean isAtPeak() {
        return done && Double.isFinite(height) && Matrices.norm(slope) < KINK * Math.sqrt(top.length);
    }

    /** Whether it ended where the gradient vanishes, and not at a kink or for want of progress. */
    boolean isLevel() {
        return Matrices.norm(slope) < LEVEL;
    }

    /** Takes log π and its gradient at the trial point. */
    public void tell(double value, double[] gradient) {
        boolean usable = Double.isFinite(value) && Double.isFinite(Matrices.norm(gradient));
        if (usable && value > height + ARMIJO * stepLength * Matrices.dot(slope, direction)) {
            if (stepLength > 0) remember(gradient);
            top = trial;
            height = value;
            slope = gradient;
            direction = direction();
            stepLength = 1;
        } else {
            stepLength /= 4;
        }
        done = !(stepLength * Matrices.dot(slope, direction) > negligible);
        trial = Vectors.plus(top, stepLength, direction);
    }

    private void remember(double[] gradient) {
        double[] move = Vectors.plus(trial, -1, top);
        double[] gradientChange = Vectors.plus(slope, -1, gradient);
        reach = 4 * Matrices.norm(move);
        if (Matrices.dot(move, gradientChange) > LEAST_COSINE * Matrices.norm(move) * Matrices.norm(gradientChange))
            history.addFirst(new double[][] {move, gradientChange});
        else history.clear();
        if (history.size() > MEMORY) history.removeLast();
    }

    /**
     * The search direction, by the two-loop recursion. While no curvature is known, it follows the gradient by growing
     * steps.
     */
    private double[] direction() {
        int d = top.length;
        if (history.isEmpty()) return Vectors.times(reach / Math.max(Matrices.norm(slope), Double.MIN_NORMAL), slope);
        double[] q = slope.clone();
        double[][][] pairs = history.toArray(new double[0][][]);
        double[] shares = new double[pairs.length];
        for (int j = 0; j < pairs.length; j++) {
            shares[j] = Matrices.dot(pairs[j][0], q) / Matrices.dot(pairs[j][0], pairs[j][1]);
            Lanes.plusScaled(d, q, -shares[j], pairs[j][1], q);
        }
        Lanes.scaled(d, Matrices.dot(pairs[0][0], pairs[0][1]) / Matrices.dot(pairs[0][1], pairs[0][1]), q, q);
        for (int j = pairs.length - 1; j >= 0; j--) {
            double back = Matrices.dot(pairs[j][1], q) / Matrices.dot(pairs[j][0], pairs[j][1]);
            Lanes.plusScaled(d, q, shares[j] - back, pairs[j][0], q);
        }
        return q;
    }
}
