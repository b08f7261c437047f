package org.mixrate.lang;

import java.util.function.DoubleUnaryOperator;
import org.mixrate.chain.Target;

/** A formula's value at one point at a time. Threads take turns, since an evaluator serves only one. */
final class Pointwise implements DoubleUnaryOperator {
    private final Target.Evaluator evaluator;
    private final double[] point = new double[1];
    private final double[] value = new double[1];

    Pointwise(Target.Evaluator evaluator) {
        this.evaluator = evaluator;
    }

    @Override
    public synchronized double applyAsDouble(double x) {
        point[0] = x;
        evaluator.evaluate(1, point, value, null, null);
        return value[0];
    }
}
