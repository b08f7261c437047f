package org.mixrate.chain;

import java.util.Optional;
import java.util.function.DoubleUnaryOperator;

/** A black-box log density, differentiated by fourth-order central differences. */
record LambdaTarget(DoubleUnaryOperator function, Support support) implements Target {
    private static final double EPSILON = Math.ulp(1.0);
    private static final int MOST_TRIES = 60;

    @Override
    public Evaluator evaluator() {
        return (lanes, x, logDensity, gradient, hessian) -> {
            double[] derivatives = new double[2];
            for (int i = 0; i < lanes; i++) {
                double value = support.contains(x[i]) ? function.applyAsDouble(x[i]) : Double.NEGATIVE_INFINITY;
                if (logDensity != null) logDensity[i] = value;
                if (gradient == null && hessian == null) continue;
                differentiate(x[i], value, derivatives);
                if (gradient != null) gradient[i] = derivatives[0];
                if (hessian != null) hessian[i] = derivatives[1];
            }
        };
    }

    /** The units are unknown, so the step shrinks until the function is close to a parabola across it. */
    private void differentiate(double x, double value, double[] derivatives) {
        derivatives[0] = derivatives[1] = Double.NaN;
        if (!Double.isFinite(value)) return;
        double room = Math.min(x - support.lower(), support.upper() - x) / 4;
        double step = Math.scalb(1.0, Math.getExponent(Math.min(room, Math.max(Math.abs(x), 1))));
        double rounding = 16 * EPSILON * (1 + Math.abs(value));
        while (step < room / 1024 && step < 1e150 && Math.abs(function.applyAsDouble(x + step) - value) < 1e-3) {
            step *= 1024;
        }
        for (int tries = 0; tries < MOST_TRIES && step >= Math.ulp(x); tries++, step /= 4) {
            double right = function.applyAsDouble(x + step) - value;
            double left = function.applyAsDouble(x - step) - value;
            double farRight = function.applyAsDouble(x + 2 * step) - value;
            double farLeft = function.applyAsDouble(x - 2 * step) - value;
            derivatives[0] = (8 * (right - left) - (farRight - farLeft)) / (12 * step);
            derivatives[1] = (16 * (right + left) - (farRight + farLeft)) / (12 * step * step);
            double third = Math.abs(farRight - farLeft - 2 * (right - left));
            double fourth = Math.abs(farRight + farLeft - 4 * (right + left));
            if (third <= 1e-7 + rounding && fourth <= 1e-9 + rounding) return;
        }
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
