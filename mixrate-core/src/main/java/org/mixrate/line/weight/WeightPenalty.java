package org.mixrate.line.weight;

import java.util.Optional;

/**
 * A penalty that chooses among weights of nearly the same rate. The tails must rise enough to keep g bounded below,
 * and log g should vary little, so that C(x) stays small. It counts in units of the barrier parameter.
 *
 * @param leftSlope the least outward slope of the left tail, as a difference of coefficients; NaN if there is no tail
 * @param rightSlope the same on the right
 * @param constant a further cost on the constant C(x) itself
 */
record WeightPenalty(double leftSlope, double rightSlope, Optional<ConstantPenalty> constant) {
    /** The cost of one unit of variation in log g. */
    private static final double VARIATION = 2;
    /** The cost of a tail's slope, which applies all the way out. */
    private static final double SLOPE = 8;

    WeightPenalty with(ConstantPenalty more) {
        return new WeightPenalty(leftSlope, rightSlope, Optional.of(more));
    }

    /** Gives each tail a slope at which its barrier is finite. */
    void makeFeasible(double[] c) {
        int last = c.length - 1;
        if (slack(c, 0) <= 0) c[0] = c[1] + leftSlope + 1 / SLOPE;
        if (slack(c, last - 1) <= 0) c[last] = c[last - 1] + rightSlope + 1 / SLOPE;
    }

    /** By how much the difference c[j + 1] − c[j] is steeper than it must be; NaN if it is no tail's slope. */
    private double slack(double[] c, int j) {
        if (j == 0) return c[0] - c[1] - leftSlope;
        return j == c.length - 2 ? c[j + 1] - c[j] - rightSlope : Double.NaN;
    }

    double cost(double[] c) {
        double cost = constant.isPresent() ? constant.get().cost(c) : 0;
        for (int j = 0; j + 1 < c.length; j++) {
            double rise = c[j + 1] - c[j];
            double slack = slack(c, j);
            cost += Double.isNaN(slack) ? VARIATION * Math.sqrt(1 + rise * rise) : SLOPE * slack - Math.log(slack);
        }
        return cost;
    }

    /** Adds {@code scale} times the Hessian to the upper triangle, and takes as much of the gradient from the right. */
    void addDerivatives(double[] c, double scale, double[] matrix, int stride, double[] right) {
        constant.ifPresent(more -> more.addDerivatives(c, scale, matrix, stride, right));
        for (int j = 0; j + 1 < c.length; j++) {
            double rise = c[j + 1] - c[j];
            double slack = slack(c, j);
            // The curvature of the parabola that lies above √(1 + rise²); its own would let Newton's steps run away.
            double curvature = Double.isNaN(slack) ? VARIATION / Math.sqrt(1 + rise * rise) : 1 / (slack * slack);
            double gradient = Double.isNaN(slack) ? curvature * rise : (j == 0 ? -1 : 1) * (SLOPE - 1 / slack);
            right[j] += scale * gradient;
            right[j + 1] -= scale * gradient;
            matrix[j * stride + j] += scale * curvature;
            matrix[j * stride + j + 1] -= scale * curvature;
            matrix[(j + 1) * stride + j + 1] += scale * curvature;
        }
    }

    /** The longest step up to 1 that keeps the slopes steep enough. */
    double longestStep(double[] c, double[] direction) {
        double length = 1;
        for (int j : new int[] {0, c.length - 2}) {
            double change = (j == 0 ? -1 : 1) * (direction[j + 1] - direction[j]) / slack(c, j);
            if (change < 0) length = Math.min(length, -0.9 / change);
        }
        return length;
    }
}
