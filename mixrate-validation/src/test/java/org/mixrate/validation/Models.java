package org.mixrate.validation;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.mixrate.Posterior;
import org.mixrate.chain.Mass;
import org.mixrate.chain.Model;
import org.mixrate.chain.Sweep;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Progress;

/** Densities and updates on R^d whose truth is known, written in Java so that they need no parser. */
final class Models {
    private Models() {}

    static List<String> names(int dimension) {
        return IntStream.rangeClosed(1, dimension).mapToObj(k -> "x[" + k + "]").toList();
    }

    /** With the identity mass, and a budget that keeps a test short. */
    static Posterior plain(Model model) {
        return Posterior.of(model).withMass(Mass.Named.IDENTITY).withBudget(10_000_000);
    }

    static Model standard(int dimension) {
        return gaussian(DoubleStream.generate(() -> 1).limit(dimension).toArray());
    }

    static Model gaussian(double... sd) {
        return Model.of(names(sd.length), (x, gradient) -> {
            double sum = 0;
            for (int k = 0; k < sd.length; k++) {
                gradient[k] = -x[k] / (sd[k] * sd[k]);
                sum += gradient[k] * x[k] / 2;
            }
            return sum;
        });
    }

    /** Standard deviations 1 and 100, about the mean (5, −300). */
    static Model correlated(double correlation) {
        return Model.of(names(2), (x, gradient) -> {
            double a = x[0] - 5;
            double b = (x[1] + 300) / 100;
            double slopeA = (correlation * b - a) / (1 - correlation * correlation);
            double slopeB = (correlation * a - b) / (1 - correlation * correlation);
            gradient[0] = slopeA;
            gradient[1] = slopeB / 100;
            return (slopeA * a + slopeB * b) / 2;
        });
    }

    /** Unit normals at 0 and, with this share, at {@code far} in every coordinate. */
    static Model twoModes(int dimension, double share, double far) {
        return Model.of(names(dimension), (x, gradient) -> {
            double near = Math.log1p(-share);
            double other = Math.log(share);
            for (double value : x) {
                near -= value * value / 2;
                other -= (value - far) * (value - far) / 2;
            }
            double sum = Math.max(near, other) + Math.log1p(Math.exp(-Math.abs(near - other)));
            for (int k = 0; k < dimension; k++) gradient[k] = far * Math.exp(other - sum) - x[k];
            return sum;
        });
    }

    /** Neal's: x[1] is normal with this sd, and is the log variance of the rest. */
    static Model funnel(int dimension, double sd) {
        return Model.of(names(dimension), (x, gradient) -> {
            double precision = Math.exp(-x[0]);
            double sum = -x[0] * x[0] / (2 * sd * sd) - (dimension - 1) * x[0] / 2;
            gradient[0] = -x[0] / (sd * sd) - (dimension - 1) / 2.0;
            for (int k = 1; k < dimension; k++) {
                gradient[k] = -x[k] * precision;
                sum += gradient[k] * x[k] / 2;
                gradient[0] -= gradient[k] * x[k] / 2;
            }
            return sum;
        });
    }

    static Model student(int dimension, double freedom) {
        return Model.of(names(dimension), (x, gradient) -> {
            double square = Matrices.dot(x, x);
            for (int k = 0; k < dimension; k++) gradient[k] = -(freedom + dimension) * x[k] / (freedom + square);
            return -(freedom + dimension) / 2 * Math.log1p(square / freedom);
        });
    }

    /** x′ = A x + ξ. */
    static Sweep linear(double[][] matrix) {
        return Sweep.of(names(matrix.length), matrix.length, (x, normals, next) -> {
            for (int k = 0; k < next.length; k++) next[k] = Matrices.dot(matrix[k], x) + normals[k];
        });
    }

    /** x′ = ρ x + √(1 − ρ²) ξ, which keeps the standard normal law. */
    static Sweep autoregression(int dimension, double rho) {
        return Sweep.of(names(dimension), dimension, (x, normals, next) -> {
            for (int k = 0; k < dimension; k++) next[k] = rho * x[k] + Math.sqrt(1 - rho * rho) * normals[k];
        });
    }

    /** Asks for a stop once a report holds the phrase. */
    static Progress stoppingAt(String phrase) {
        AtomicBoolean stopped = new AtomicBoolean();
        return new Progress() {
            @Override
            public void report(String doing) {
                if (doing.contains(phrase)) stopped.set(true);
            }

            @Override
            public boolean isStopped() {
                return stopped.get();
            }
        };
    }
}
