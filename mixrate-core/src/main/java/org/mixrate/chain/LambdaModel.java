package org.mixrate.chain;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Lanes;

/** A black-box density on R^d, evaluated lane by lane. Its Hessian comes from differences of the gradient. */
record LambdaModel(List<String> coordinates, Model.LogDensity function) implements Model {
    /** The cube root of the rounding error, which balances it against that of a central difference. */
    private static final double NUDGE = 6e-6;

    LambdaModel {
        coordinates = List.copyOf(coordinates);
        if (coordinates.isEmpty()) throw new InputException("a model needs at least one coordinate");
    }

    static LogDensity differenced(ToDoubleFunction<double[]> logDensity) {
        return (x, gradient) -> {
            for (int k = 0; k < x.length; k++) {
                double centre = x[k];
                double above = centre + NUDGE * Math.max(1, Math.abs(centre));
                double below = 2 * centre - above;
                x[k] = above;
                double rise = logDensity.applyAsDouble(x);
                x[k] = below;
                gradient[k] = (rise - logDensity.applyAsDouble(x)) / (above - below);
                x[k] = centre;
            }
            return logDensity.applyAsDouble(x);
        };
    }

    /** The derivative of a map at x along a direction, by a central difference. */
    static double[] derivative(UnaryOperator<double[]> map, double[] x, double[] direction) {
        double length = Matrices.norm(direction);
        double nudge = length > 0 ? NUDGE * Math.max(1, Matrices.norm(x)) / length : 1;
        double[] slope = new double[x.length];
        double[] point = new double[x.length];
        for (int side = -1; side <= 1; side += 2) {
            Lanes.plusScaled(x.length, x, side * nudge, direction, point);
            Lanes.plusScaled(x.length, slope, side / (2 * nudge), map.apply(point), slope);
        }
        return slope;
    }

    @Override
    public List<String> outputs() {
        return coordinates;
    }

    @Override
    public int lanes() {
        return Moves.LANES;
    }

    @Override
    public Optional<Target> onLine() {
        if (dimension() > 1) return Optional.empty();
        return Optional.of(Target.of(x -> function.at(new double[] {x}, new double[1])));
    }

    private double at(double[] x, double[] gradient) {
        Arrays.fill(gradient, 0);
        return Matrices.isFinite(x) ? function.at(x, gradient) : Double.NaN;
    }

    private double[] gradientAt(double[] x) {
        double[] gradient = new double[x.length];
        if (!Double.isFinite(at(x, gradient))) Arrays.fill(gradient, Double.NaN);
        return gradient;
    }

    @Override
    public Evaluator evaluator(int capacity) {
        double[] point = new double[dimension()];
        double[] slope = new double[dimension()];
        return new Evaluator() {
            @Override
            public void evaluate(int lanes, double[][] x, double[] logDensity, double @Nullable [][] gradient) {
                for (int i = 0; i < lanes; i++) {
                    for (int k = 0; k < point.length; k++) point[k] = x[k][i];
                    logDensity[i] = at(point, slope);
                    if (gradient != null) Lanes.setColumn(gradient, i, slope);
                }
            }

            @Override
            public void hessianTimes(
                    int lanes,
                    double[][] x,
                    double[][] direction,
                    double[] logDensity,
                    double[][] gradient,
                    double[][] product) {
                evaluate(lanes, x, logDensity, gradient);
                for (int i = 0; i < lanes; i++) {
                    Lanes.setColumn(
                            product, i, derivative(y -> gradientAt(y), Lanes.column(x, i), Lanes.column(direction, i)));
                }
            }

            @Override
            public void constrain(int lanes, double[][] x, double[][] outputs) {
                Lanes.copy(x, 0, outputs, 0, lanes);
            }

            @Override
            public Optional<String> fault(double[] x) {
                return Optional.empty();
            }
        };
    }

    @Override
    public String toString() {
        return "a Java function on R^" + dimension();
    }
}
