package org.mixrate.chain;

import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.mixrate.numerics.Workers;

/**
 * A density on R^d, known up to a constant, in the coordinates that a sampler moves. Immutable; {@code toString} says
 * how it was read. A batch of points is an array {@code [coordinate][lane]}, so that loops over lanes vectorise.
 */
public interface Model {
    /** A model from a Java function that also fills the gradient. It is called from several threads. */
    static Model of(List<String> coordinates, LogDensity logDensity) {
        return new LambdaModel(coordinates, logDensity);
    }

    /** A model from a plain log density. A gradient then costs 2d calls, for central differences. */
    static Model of(List<String> coordinates, ToDoubleFunction<double[]> logDensity) {
        return new LambdaModel(coordinates, LambdaModel.differenced(logDensity));
    }

    /** A target on the line as a model with the one coordinate x, so that it can be simulated. */
    static Model of(Target target) {
        return new LineModel(target);
    }

    /** The names of the d coordinates, such as {@code beta[1]}. A transformed one has the name of its parameter. */
    List<String> coordinates();

    /** The coordinates as people should read them, such as {@code log(tau)}. */
    default List<String> labels() {
        return coordinates();
    }

    /** Those of the {@link #outputs} that are parameters, but for entries that a matrix's type fixes or repeats. */
    default List<String> parameters() {
        return outputs();
    }

    /** The names of what a draw shows: parameters, then transformed parameters, in CmdStan's order. */
    List<String> outputs();

    /** What a draw shows after the {@link #outputs}. They may be prepared on first use. */
    default GeneratedQuantities generated() {
        return GeneratedQuantities.none();
    }

    /** Whether the density is right only to the tolerance of a solver, and not to rounding. */
    default boolean isApproximate() {
        return false;
    }

    /** The errors in log π and its gradient as a share of the larger of 1 and their size, if cancellation is known to leave any. */
    default double rounding() {
        return 0;
    }

    /** The first {@link #outputs}: every entry of every parameter. */
    default List<String> declared() {
        return outputs();
    }

    /**
     * The coordinates of points at which the {@link #declared} outputs have these values, as {@code [coordinate][point]}.
     * A point that is outside its bounds gets one that is not finite. The values do not fix the length of a unit
     * vector's coordinates, so it is taken from the points {@code lengths}.
     */
    default double[][] unconstrain(double[][] values, double[][] lengths) {
        if (!outputs().equals(labels())) throw new InputException(this + " does not give its inverse transforms");
        return Stream.of(values).map(double[]::clone).toArray(double[][]::new);
    }

    /** The widest batch that pays and fits in memory. No lane's result depends on the width or on other lanes. */
    int lanes();

    /** A new evaluator for up to that many lanes, which owns its scratch space and serves one thread. */
    Evaluator evaluator(int lanes);

    /** The same density as a target on the line; empty if d > 1, or if it can only be simulated. */
    Optional<Target> onLine();

    /** A model with one coordinate as a target that uses the model's own evaluator, and so counts as a black box. */
    static Target asTarget(Model model) {
        return new ModelTarget(model);
    }

    /** Whether it is a target on the circle, repeated along the line. */
    default boolean isCircular() {
        return false;
    }

    default int dimension() {
        return coordinates().size();
    }

    /** Roughly how many arithmetic operations one gradient takes. It sets the default budgets. */
    default long cost() {
        return 1000L * dimension();
    }

    /** The same for a batch of so many lanes. A narrow batch can take longer for each. */
    default long cost(int lanes) {
        return cost() * Math.max(lanes, 64);
    }

    /** How many threads can share the evaluation of one batch. */
    default int parts() {
        return 1;
    }

    /** A log density and its gradient. */
    @FunctionalInterface
    interface LogDensity {
        /** Fills the gradient at x, and returns log π(x), which is −∞ where the density is zero. */
        double at(double[] x, double[] gradient);
    }

    /** Where the density is zero or a point is rejected, log π is −∞ or NaN, in that lane alone. */
    interface Evaluator {
        /** Fills log π, with the Jacobian of any transform, and its gradient unless that is null. */
        void evaluate(int lanes, double[][] x, double[] logDensity, double @Nullable [][] gradient);

        /** The same, with the model's {@link Model#parts} shared among threads. No figure depends on them. */
        default void evaluate(
                int lanes, double[][] x, double[] logDensity, double @Nullable [][] gradient, Workers workers) {
            evaluate(lanes, x, logDensity, gradient);
        }

        /** Fills log π, its gradient, and its Hessian times {@code direction}. */
        void hessianTimes(
                int lanes,
                double[][] x,
                double[][] direction,
                double[] logDensity,
                double[][] gradient,
                double[][] product);

        /** Fills the {@link Model#outputs} at x. */
        void constrain(int lanes, double[][] x, double[][] outputs);

        /** Why the density at one point is zero or undefined, as a clause with the line at fault, if that is known. */
        Optional<String> fault(double[] x);
    }
}
