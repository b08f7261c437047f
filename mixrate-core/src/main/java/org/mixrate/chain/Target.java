package org.mixrate.chain;

import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A density on the line, known up to a constant. Immutable; {@code toString} says how it was read. */
public interface Target {
    /** A target from a plain log density. It gets finite differences and a blind search, and its results say so. */
    static Target of(DoubleUnaryOperator logDensity) {
        return of(logDensity, Support.LINE);
    }

    /** As {@link #of(DoubleUnaryOperator)}. The function is called inside the support only, from several threads. */
    static Target of(DoubleUnaryOperator logDensity, Support support) {
        return new LambdaTarget(logDensity, support);
    }

    Support support();

    /** Whether x is a program's parameter on the unconstrained scale, whose bounds only its declaration can set. */
    default boolean isUnconstrainedParameter() {
        return false;
    }

    /** The parameter as its user declared it, as a function of x that any thread may call. */
    default Observable parameter() {
        return Observable.STATE;
    }

    /** Roughly how many arithmetic operations one evaluation takes. */
    default long cost() {
        return 20;
    }

    /** A new evaluator, which owns its scratch space and serves one thread. */
    Evaluator evaluator();

    /** As {@link #evaluator}, but on the circle it takes any angle. */
    default Evaluator unrolledEvaluator() {
        Evaluator evaluator = evaluator();
        if (!support().circular()) return evaluator;
        return (lanes, x, logDensity, gradient, hessian) ->
                evaluator.evaluate(lanes, support().wrap(lanes, x), logDensity, gradient, hessian);
    }

    /** What the formula's structure reveals; empty for a black box, whose derivatives are then not exact either. */
    Optional<Landmarks> landmarks();

    /** Evaluates log π and its derivatives on a batch of lanes. */
    @FunctionalInterface
    interface Evaluator {
        /**
         * Fills the first {@code lanes} entries of each output that is not null. Where the density is zero the value
         * is −∞; a domain error gives NaN in its lane alone. Lanes outside the support may hold anything.
         */
        void evaluate(
                int lanes,
                double[] x,
                double @Nullable [] logDensity,
                double @Nullable [] gradient,
                double @Nullable [] hessian);
    }
}
