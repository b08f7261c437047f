package org.mixrate.line.weight;

/**
 * What chooses among weights of nearly the same rate: tails that do not fall, so that g stays bounded below, and as
 * little variation as possible, so that C(x) stays small. Its cost counts in units of the barrier's strength.
 */
record Preference(boolean leftTail, boolean rightTail) {
    /** The cost of one nat of variation in log g. */
    private static final double VARIATION = 2;
    /** The cost of a tail's slope, which applies all the way out. */
    private static final double SLOPE = 8;

    /** Gives each tail a slope at which its barrier is finite. */
    void enter(double[] c) {
        int last = c.length - 1;
        if (leftTail && !(c[0] > c[1])) c[0] = c[1] + 1 / SLOPE;
        if (rightTail && !(c[last] > c[last - 1])) c[last] = c[last - 1] + 1 / SLOPE;
    }

    /** +1 or −1 if the difference c[j + 1] − c[j] is a tail's slope, outward or inward; else 0. */
    private int outward(int j, int size) {
        return j == 0 && leftTail ? -1 : j == size - 2 && rightTail ? 1 : 0;
    }

    double cost(double[] c) {
        double cost = 0;
        for (int j = 0; j + 1 < c.length; j++) {
            double rise = c[j + 1] - c[j];
            double slope = outward(j, c.length) * rise;
            cost += outward(j, c.length) == 0 ? VARIATION * Math.sqrt(1 + rise * rise) : SLOPE * slope - Math.log(slope);
        }
        return cost;
    }

    /** Adds {@code scale} times the Hessian to the upper triangle, and takes as much of the gradient from the right. */
    void addDerivatives(double[] c, double scale, double[] matrix, int stride, double[] right) {
        for (int j = 0; j + 1 < c.length; j++) {
            double rise = c[j + 1] - c[j];
            int outward = outward(j, c.length);
            // The curvature of the parabola that lies above √(1 + rise²); its own would let Newton's steps run away.
            double bend = outward == 0 ? VARIATION / Math.sqrt(1 + rise * rise) : 1 / (rise * rise);
            double pull = outward == 0 ? bend * rise : outward * SLOPE - 1 / rise;
            right[j] += scale * pull;
            right[j + 1] -= scale * pull;
            matrix[j * stride + j] += scale * bend;
            matrix[j * stride + j + 1] -= scale * bend;
            matrix[(j + 1) * stride + j + 1] += scale * bend;
        }
    }

    /** The longest step up to 1 that keeps the slopes positive. */
    double longestStep(double[] c, double[] direction) {
        double length = 1;
        for (int j : new int[] {0, c.length - 2}) {
            double change = (direction[j + 1] - direction[j]) / (c[j + 1] - c[j]);
            if (outward(j, c.length) != 0 && change < 0) length = Math.min(length, -0.9 / change);
        }
        return length;
    }
}
