package org.mixrate.chain;

import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.mixrate.math.Differences;

/** A black-box log density, with derivatives from finite differences. */
record LambdaTarget(DoubleUnaryOperator function, Support support) implements Target {
    @Override
    public Evaluator evaluator() {
        DoubleUnaryOperator confined = x -> support.contains(x) ? function.applyAsDouble(x) : Double.NEGATIVE_INFINITY;
        Differences differences = new Differences();
        return (lanes, x, logDensity, gradient, hessian) -> {
            for (int i = 0; i < lanes; i++) {
                double value = confined.applyAsDouble(x[i]);
                if (logDensity != null) logDensity[i] = value;
                if (gradient == null && hessian == null) continue;
                differences.take(confined, x[i], value, 1);
                if (gradient != null) gradient[i] = differences.slope();
                if (hessian != null) hessian[i] = differences.bend();
            }
        };
    }

    @Override
    public Optional<Landmarks> landmarks() {
        return Optional.empty();
    }

    @Override
    public String toString() {
        return "a Java function on " + support;
    }
}
