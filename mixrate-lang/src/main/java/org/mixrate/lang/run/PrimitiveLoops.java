package org.mixrate.lang.run;

import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.Scalars;
import org.mixrate.lang.ir.Special;
import org.mixrate.lang.quantile.Quantiles;
import org.mixrate.numerics.LaneFlags;
import org.mixrate.numerics.LaneMath;

/**
 * The primitives as loops over lanes. Each loop is small and in its own method, so that the JIT vectorises it.
 *
 * <p>A loop may answer NaN for a case that is rare and would need a branch, such as 0 × ∞ in the chain rule; the
 * evaluator then redoes that lane.
 */
final class PrimitiveLoops {
    private final LaneMath math;
    private final StirlingRemainders rests;
    private final Quantiles quantiles;
    private final double[] flags;

    PrimitiveLoops(int width, Quantiles quantiles) {
        this.quantiles = quantiles;
        flags = new double[width];
        math = new LaneMath(width);
        rests = new StirlingRemainders(width, math);
    }

    /** A primitive of one or two arguments; those of one ignore {@code b}. */
    void onLanes(Op op, double immediate, boolean zeroIsExact, int n, double[] a, double[] b, double[] out) {
        switch (op) {
            case ADD -> add(n, a, b, out);
            case SUB -> subtract(n, a, b, out);
            case MUL, ABSORBING_MUL -> multiply(n, a, b, out);
            case DIV, ABSORBING_DIV -> divide(n, a, b, out);
            case INTEGER_POW -> integerPower(n, a, (int) immediate, out);
            case POW -> power(n, a, b, out);
            case SQRT -> sqrt(n, a, out);
            case LESS, LESS_EQUAL -> less(op, zeroIsExact, n, a, b, out);
            case EQUAL -> equal(n, a, b, out);
            case MAX -> max(n, a, b, out);
            case MIN -> min(n, a, b, out);
            case ABS -> abs(n, a, out);
            case FLOOR -> floor(n, a, out);
            case EXP -> math.exp(n, a, out);
            case LOG -> math.log(n, a, out);
            case LOG1P -> math.log1p(n, a, out);
            case LOG_SUM_EXP -> logSumExp(n, a, b, out);
            case LOG_RATIO -> logRatio(n, a, b, out);
            case INV_LOGIT -> invLogit(n, a, out);
            case GAMMA_DEVIANCE -> gammaDeviance(n, a, b, out);
            case STIRLING_REST -> rests.run((int) immediate, n, a, out);
            default -> oneByOne(op, immediate, n, a, b, out);
        }
    }

    void quantile(Op op, double immediate, int n, double[] score, double[] a, double[] b, double[] c, double[] out) {
        quantiles.apply(op, immediate, n, score, a, b, c, out);
    }

    private static void oneByOne(Op op, double immediate, int n, double[] a, double[] b, double[] out) {
        for (int i = 0; i < n; i++) out[i] = Scalars.apply(op, immediate, a[i], b[i]);
    }

    /** NaN passes: it either reaches an output or lies in a branch not taken. */
    static void flagOutOfRange(int n, double[] values, double least, double[] flags) {
        for (int i = 0; i < n; i++) {
            double size = Math.abs(values[i]);
            if (size < least || size > Double.MAX_VALUE) flags[i] = 1;
        }
    }

    private static void integerPower(int n, double[] a, int power, double[] out) {
        double[] sofar = a;
        for (int bit = Integer.highestOneBit(power) >> 1; bit > 0; bit >>= 1) {
            multiply(n, sofar, sofar, out);
            if ((power & bit) != 0) multiply(n, out, a, out);
            sofar = out;
        }
    }

    /** exp(b log a), whose relative error is about |b log a| ulp. */
    private void power(int n, double[] a, double[] b, double[] out) {
        math.log(n, a, out);
        multiply(n, out, b, out);
        math.exp(n, out, out);
    }

    private void logSumExp(int n, double[] a, double[] b, double[] out) {
        negatedDistance(n, a, b, out);
        math.exp(n, out, out);
        math.log1p(n, out, out);
        addMax(n, a, b, out);
    }

    private void invLogit(int n, double[] a, double[] out) {
        multiply(n, -1, a, out);
        math.exp(n, out, out);
        add(n, 1, out, out);
        divide(n, 1, out, out);
    }

    private static void add(int n, double[] a, double[] b, double[] out) {
        for (int i = 0; i < n; i++) out[i] = a[i] + b[i];
    }

    private static void add(int n, double a, double[] b, double[] out) {
        for (int i = 0; i < n; i++) out[i] = a + b[i];
    }

    private static void subtract(int n, double[] a, double[] b, double[] out) {
        for (int i = 0; i < n; i++) out[i] = a[i] - b[i];
    }

    private static void multiply(int n, double[] a, double[] b, double[] out) {
        for (int i = 0; i < n; i++) out[i] = a[i] * b[i];
    }

    private static void multiply(int n, double a, double[] b, double[] out) {
        for (int i = 0; i < n; i++) out[i] = a * b[i];
    }

    private static void divide(int n, double[] a, double[] b, double[] out) {
        for (int i = 0; i < n; i++) out[i] = a[i] / b[i];
    }

    private static void divide(int n, double a, double[] b, double[] out) {
        for (int i = 0; i < n; i++) out[i] = a / b[i];
    }

    private static void sqrt(int n, double[] a, double[] out) {
        for (int i = 0; i < n; i++) out[i] = Math.sqrt(a[i]);
    }

    private static void floor(int n, double[] a, double[] out) {
        for (int i = 0; i < n; i++) out[i] = Math.floor(a[i]);
    }

    private static void abs(int n, double[] a, double[] out) {
        for (int i = 0; i < n; i++) out[i] = Math.abs(a[i]);
    }

    /** Without a branch: the least double, times 1e600, is far beyond 1. */
    static void sign(int n, double[] a, double atZero, double[] out) {
        for (int i = 0; i < n; i++) out[i] = Math.max(-1, Math.min(1, Math.fma(a[i] * 1e300, 1e300, atZero)));
    }

    private static void max(int n, double[] a, double[] b, double[] out) {
        for (int i = 0; i < n; i++) out[i] = Math.max(a[i], b[i]);
    }

    private static void min(int n, double[] a, double[] b, double[] out) {
        for (int i = 0; i < n; i++) out[i] = Math.min(a[i], b[i]);
    }

    private static void negatedDistance(int n, double[] a, double[] b, double[] out) {
        for (int i = 0; i < n; i++) out[i] = -Math.abs(a[i] - b[i]);
    }

    private static void addMax(int n, double[] a, double[] b, double[] out) {
        for (int i = 0; i < n; i++) out[i] += Math.max(a[i], b[i]);
    }

    /** Two infinities may be two different overflows, so they give NaN. */
    private static void logRatio(int n, double[] a, double[] b, double[] out) {
        subtract(n, a, b, out);
        for (int i = 0; i < n; i++) {
            if (out[i] == 0) out[i] = Scalars.logRatio(a[i], b[i]);
        }
    }

    private static void gammaDeviance(int n, double[] logs, double[] ratios, double[] out) {
        for (int i = 0; i < n; i++) out[i] = Special.gammaDeviance(logs[i], ratios[i]);
    }

    /** A tie that may come from overflow or underflow gives NaN. */
    private void less(Op op, boolean zeroIsExact, int n, double[] a, double[] b, double[] out) {
        sideOfGap(n, a, b, out, flags);
        double tie = op == Op.LESS ? 0 : 1;
        // Where one lane ties, many do, so the rest are not searched for.
        for (int i = LaneFlags.next(0, n, flags); i < n; i++) {
            if (flags[i] == 0) continue;
            double gap = b[i] - a[i];
            if (Math.abs(gap) > 0) out[i] = gap > 0 ? 1 : 0;
            else out[i] = gap == 0 && (a[i] == 0 ? zeroIsExact : Scalars.isNormal(a[i])) ? tie : Double.NaN;
        }
    }

    /** Flags the lanes whose gap is zero or not finite. */
    private static void sideOfGap(int n, double[] a, double[] b, double[] out, double[] flags) {
        for (int i = 0; i < n; i++) {
            double sign = (b[i] - a[i]) / Math.abs(b[i] - a[i]);
            out[i] = Math.fma(sign, 0.5, 0.5);
            flags[i] = Math.abs(sign) - 1;
        }
    }

    private static void equal(int n, double[] a, double[] b, double[] out) {
        for (int i = 0; i < n; i++) {
            if (a[i] == b[i]) out[i] = 1;
            else out[i] = Double.isNaN(a[i]) || Double.isNaN(b[i]) ? Double.NaN : 0;
        }
    }

    static void select(int n, double[] condition, double[] then, double[] otherwise, double[] out) {
        for (int i = 0; i < n; i++) {
            // All ones if the condition is positive. Adding 0 turns −0 into 0.
            long mask = -Double.doubleToRawLongBits(condition[i] + 0) >> 63;
            long bits =
                    (Double.doubleToRawLongBits(then[i]) & mask) | (Double.doubleToRawLongBits(otherwise[i]) & ~mask);
            out[i] = condition[i] >= 0 ? Double.longBitsToDouble(bits) : Double.NaN;
        }
    }
}
