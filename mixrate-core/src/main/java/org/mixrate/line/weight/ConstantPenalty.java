package org.mixrate.line.weight;

import java.util.Arrays;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.math.Panel;
import org.mixrate.math.SplineSpace;
import org.mixrate.math.Vectors;

/**
 * A convex stand-in for log C(x) at a start in the law's tails, as a function of the coefficients c of log g. It is
 * log Σ aⱼ exp(cⱼ) for the integral of g, less a smooth minimum of c for the scaling to g ≥ 1.
 */
final class ConstantPenalty {
    /** The starts are the quantiles at this probability from either end. */
    private static final double START = 1e-3;

    /** The smooth minimum is within log(size) over this of the true one. */
    private static final double SHARPNESS = 3;

    private final double[] logMasses;
    private final double strength;

    ConstantPenalty(SplineSpace space, PiecewiseLaw law, double strength) {
        this.strength = strength;
        double[] masses = new double[space.dimension()];
        double[] basis = new double[SplineSpace.ORDER];
        for (int cell = 1; cell + 1 < space.cells(); cell++) {
            double[] z = Panel.positions(space.edge(cell - 1), space.edge(cell));
            for (int j = 1; j <= Panel.NODES; j++) {
                double below = law.cumulative(z[j]);
                double beyond = Math.max(0, Math.min(below, 1 - below));
                // The share of the law whose path to one of the starts passes z.
                double mass = Panel.weight(j) * (z[Panel.LAST] - z[0]) * (beyond > START ? 1 : beyond);
                space.basisAt(cell, Panel.position(j), basis);
                for (int k = 0; k < basis.length; k++)
                    masses[space.firstBasis(cell) + k] += mass * Math.max(0, basis[k]);
            }
        }
        logMasses = Vectors.map(masses, Math::log);
    }

    double cost(double[] c) {
        return strength * (logSumExp(integrand(c)) + logSumExp(Vectors.times(-SHARPNESS, c)) / SHARPNESS);
    }

    /** As {@link WeightPenalty#addDerivatives}. */
    void addDerivatives(double[] c, double scale, double[] matrix, int stride, double[] right) {
        add(integrand(c), scale * strength, scale * strength, matrix, stride, right);
        add(Vectors.times(-SHARPNESS, c), -scale * strength, scale * strength * SHARPNESS, matrix, stride, right);
    }

    private double[] integrand(double[] c) {
        return Vectors.plus(logMasses, 1, c);
    }

    /** A log of a sum of exponentials has the gradient p, its shares, and the Hessian diag(p) − p pᵀ. */
    private static void add(
            double[] logs, double slope, double curvature, double[] matrix, int stride, double[] right) {
        double total = logSumExp(logs);
        double[] shares = Vectors.map(logs, log -> Math.exp(log - total));
        for (int i = 0; i < shares.length; i++) {
            right[i] -= slope * shares[i];
            matrix[i * stride + i] += curvature * shares[i];
            for (int j = i; j < shares.length; j++) matrix[i * stride + j] -= curvature * shares[i] * shares[j];
        }
    }

    private static double logSumExp(double[] logs) {
        double largest = Arrays.stream(logs).max().orElseThrow();
        return largest
                + Math.log(
                        Arrays.stream(logs).map(log -> Math.exp(log - largest)).sum());
    }
}
