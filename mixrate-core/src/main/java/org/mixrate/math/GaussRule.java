package org.mixrate.math;

/** Gauss–Legendre nodes and weights on [−1, 1], ascending. */
public final class GaussRule {
    private final double[] nodes;
    private final double[] weights;

    public GaussRule(int size) {
        nodes = new double[size];
        weights = new double[size];
        for (int i = 0; i < (size + 1) / 2; i++) {
            double u = -Math.cos(Math.PI * (i + 0.75) / (size + 0.5));
            double slope = 1;
            for (int newton = 0; newton < 6; newton++) {
                double value = legendre(size, u);
                slope = size * (u * value - legendre(size - 1, u)) / (u * u - 1);
                u -= value / slope;
            }
            nodes[size - 1 - i] = -u;
            nodes[i] = u;
            weights[i] = weights[size - 1 - i] = 2 / ((1 - u * u) * slope * slope);
        }
    }

    public int size() {
        return nodes.length;
    }

    public double node(int i) {
        return nodes[i];
    }

    public double weight(int i) {
        return weights[i];
    }

    /** The Legendre polynomial of the given degree, by Bonnet's recurrence. */
    static double legendre(int degree, double u) {
        double previous = 0;
        double value = 1;
        for (int k = 0; k < degree; k++) {
            double next = ((2 * k + 1) * u * value - k * previous) / (k + 1);
            previous = value;
            value = next;
        }
        return value;
    }
}
