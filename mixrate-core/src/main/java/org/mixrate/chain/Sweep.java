package org.mixrate.chain;

import java.util.List;
import java.util.Optional;

/**
 * A written update of a state in R^d, as a function T(x, ξ) of a fixed number of standard normal draws. Immutable;
 * {@code toString} says how it was read. Batches are arrays {@code [coordinate][lane]}, as for a {@link Model}.
 */
public interface Sweep {
    /** A sweep from a Java function of the state and that many standard normal draws. */
    static Sweep of(List<String> coordinates, int normals, Step step) {
        return new LambdaSweep(coordinates, normals, step);
    }

    /** An update on the line as a sweep with the one coordinate x, so that it can be simulated. */
    static Sweep of(Update update) {
        return new LineSweep(update);
    }

    /** The names of the d coordinates, which are not transformed. */
    List<String> coordinates();

    /** The declared bounds of each coordinate; the whole line where there are none, or they depend on the state. */
    List<Support> supports();

    /** Whether a coordinate takes only whole values. Its bounds are then values too. */
    default boolean isInteger(int coordinate) {
        return false;
    }

    /** Makes a random start, whose coordinates are independent and within their bounds, meet any joint constraints. */
    default void constrain(double[] x) {}

    /**
     * The update of two chains at once, with each draw coupled by its own law. Its state is the first chain's and then
     * the second's, and each of the two moves as under this update. Empty if they would only share their draws.
     */
    default Optional<Sweep> paired() {
        return Optional.empty();
    }

    /** How many standard normals one step takes. Each becomes one draw, through its quantile function. */
    int draws();

    /** Whether T is continuous in x for each ξ. A discrete draw or a branch on the state can make it jump. */
    boolean isContinuous();

    /** The cases that the update tells apart, made anew for one thread; empty if they are too many to list. */
    default Optional<Branches> branches() {
        return Optional.of(Branches.NONE);
    }

    /** The widest batch that pays and fits in memory. No lane's result depends on the width or on other lanes. */
    int lanes();

    /** A new evaluator for up to that many lanes, which owns its scratch space and serves one thread. */
    Evaluator evaluator(int lanes);

    /** The same update on the line; empty unless the state is one real number and quadrature can take it. */
    Optional<Update> onLine();

    default int dimension() {
        return coordinates().size();
    }

    /** Roughly how many arithmetic operations one step takes. It sets the default budgets. */
    default long cost() {
        return 1000L * (dimension() + draws());
    }

    /** One step of a kernel of your own. It must be smooth in x and the draws, and safe to call from several threads. */
    @FunctionalInterface
    interface Step {
        void next(double[] x, double[] normals, double[] next);
    }

    /** A step that breaks a bound or gives a draw an impossible parameter lands on NaN in all coordinates, in that lane alone. */
    interface Evaluator {
        /** Fills {@code next} with T(x, ξ). Each of its rows is an array of its own, or the same row of x. */
        void step(int lanes, double[][] x, double[][] noise, double[][] next);

        /** Fills {@code next}, and {@code moved} with the derivative of T in x along {@code direction}. */
        void stepAlong(
                int lanes, double[][] x, double[][] noise, double[][] direction, double[][] next, double[][] moved);

        /** Why one step lands on NaN, as a clause with the line at fault, if that is known. */
        Optional<String> fault(double[] x, double[] noise);
    }
}
