package org.mixrate.coupling.pilot;

import java.util.ArrayDeque;
import java.util.Deque;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Lanes;

/** L-BFGS toward a local maximum of log π. It is told values and asks for points, so that many can share a batch. */
public final class Lbfgs {
    private static final int MEMORY = 6;

    /** The gain in log π that is not worth another step. */
    static final double FLAT = 1e-6;

    /** At a kink the gradient does not vanish, but in whitened coordinates it stays below this in each. */
    private static final double KINK = 10;

    private final Deque<double[][]> history = new ArrayDeque<>();
    private final double negligible;
    private double[] top;
    private double[] slope;
    private double height = Double.NEGATIVE_INFINITY;
    private double[] trial;
    private double[] heading;
    private double stride;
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
        heading = slope;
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
        return Matrices.norm(slope) < 0.05;
    }

    /** Takes log π and its gradient at the trial point. */
    public void tell(double value, double[] gradient) {
        boolean usable = Double.isFinite(value) && Double.isFinite(Matrices.norm(gradient));
        if (usable && value > height + 1e-4 * stride * Matrices.dot(slope, heading)) {
            if (stride > 0) remember(gradient);
            top = trial;
            height = value;
            slope = gradient;
            heading = heading();
            stride = 1;
        } else {
            stride /= 4;
        }
        done = !(stride * Matrices.dot(slope, heading) > negligible);
        trial = new double[top.length];
        Lanes.plusScaled(top.length, top, stride, heading, trial);
    }

    private void remember(double[] gradient) {
        double[] move = new double[top.length];
        double[] bend = new double[top.length];
        Lanes.difference(top.length, trial, top, move);
        Lanes.difference(top.length, slope, gradient, bend);
        reach = 4 * Matrices.norm(move);
        if (Matrices.dot(move, bend) > 1e-10 * Matrices.norm(move) * Matrices.norm(bend))
            history.addFirst(new double[][] {move, bend});
        else history.clear();
        if (history.size() > MEMORY) history.removeLast();
    }

    /** The two-loop recursion; with no curvature known, along the gradient, and farther each time. */
    private double[] heading() {
        int d = top.length;
        double[] q = slope.clone();
        if (history.isEmpty()) {
            Lanes.scaled(d, reach / Math.max(Matrices.norm(q), Double.MIN_NORMAL), q, q);
            return q;
        }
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
