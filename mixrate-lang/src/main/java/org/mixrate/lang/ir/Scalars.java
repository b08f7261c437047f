package org.mixrate.lang.ir;

import org.apache.commons.numbers.gamma.Erf;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.Gamma;
import org.mixrate.math.Statistics;

/** What each primitive means, on single numbers. */
public final class Scalars {
    public static final double LN2 = 0.6931471805599453;

    /** Logs this large are spaced thousands apart, so that a tie says nothing of their ratio. */
    public static final double UNRESOLVED_LOG = 0x1p64;

    private Scalars() {}

    /** The value of a primitive of one or two arguments; those of one ignore {@code b}. */
    public static double apply(Op op, double immediate, double a, double b) {
        return switch (op) {
            case CONSTANT, INPUT, SELECT, QUANTILE, QUANTILE_SLOPE ->
                throw new IllegalArgumentException(op + " takes neither one argument nor two");
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> a * b;
            case DIV -> a / b;
            case ABSORBING_MUL -> a == 0 || b == 0 ? 0 : a * b;
            case ABSORBING_DIV -> a == 0 ? 0 : a / b;
            case INTEGER_POW -> Math.pow(a, immediate);
            case POW -> Math.pow(a, b);
            case SQRT -> Math.sqrt(a);
            case CBRT -> Math.cbrt(a);
            case LESS -> truth(a < b, a >= b);
            case LESS_EQUAL -> truth(a <= b, a > b);
            case EQUAL -> truth(a == b, a < b || a > b);
            case MAX -> Math.max(a, b);
            case MIN -> Math.min(a, b);
            case ABS -> Math.abs(a);
            case SIGN -> a == 0 ? 1 : Math.signum(a);
            case FLOOR -> Math.floor(a);
            case ROUND -> Math.abs(a % 1) == 0.5 ? a + a % 1 : Math.rint(a);
            case EXP -> Math.exp(a);
            case EXPM1 -> Math.expm1(a);
            case LOG -> Math.log(a);
            case LOG1P -> Math.log1p(a);
            case LOG1M_EXP -> Special.log1mExp(a);
            case LOG_SUM_EXP -> Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(logRatio(a, b))));
            case LOG_RATIO -> logRatio(a, b);
            case INV_LOGIT -> 1 / (1 + Math.exp(-a));
            case LOG_INV_CLOGLOG -> Special.logInvCloglog(a);
            case SIN -> Math.sin(a);
            case COS -> Math.cos(a);
            case TAN -> Math.tan(a);
            case ASIN -> Math.asin(a);
            case ACOS -> Math.acos(a);
            case ATAN -> Math.atan(a);
            case ATAN2 -> Math.atan2(a, b);
            case SINH -> Math.sinh(a);
            case COSH -> Math.cosh(a);
            case TANH -> Math.tanh(a);
            case ASINH -> Special.asinh(a);
            case ERF -> Erf.value(a);
            case ERFC -> Erfc.value(a);
            case PHI -> Statistics.normalBelow(a);
            case LOG_PHI -> Special.logPhi(a);
            case LOGIT_PHI -> Special.logitPhi(a);
            case INV_PHI -> Special.inversePhi(a);
            case MILLS -> Special.mills(a);
            case MILLS_EXCESS -> Special.millsExcess(a);
            case MILLS_LESSER -> a < 0 ? Special.millsExcess(a) : Special.mills(a);
            case MILLS_EXCESS_GROWTH -> Special.millsExcessGrowth(a);
            case LOG_EXP_MOD_NORMAL -> Special.logExpModNormal(a, b);
            case GAMMA_DEVIANCE -> Special.gammaDeviance(a, b);
            case TGAMMA -> Gamma.value(a);
            case LGAMMA -> Special.logAbsGamma(a);
            case STIRLING_REST -> Stirling.rest((int) immediate, a);
            case POLYGAMMA -> Special.polygamma((int) immediate, a);
        };
    }

    /** The same by Stan's rules for NaN: a comparison with it is false, and a maximum or a minimum drops it. */
    public static double applyAsStan(Op op, double immediate, double a, double b) {
        // In Stan, abs has the slope 0 at its kink.
        if (op == Op.SIGN && a == 0) return 0;
        double value = apply(op, immediate, a, b);
        if (!Double.isNaN(value)) return value;
        return switch (op) {
            case LESS, LESS_EQUAL, EQUAL -> 0;
            case MAX, MIN -> Double.isNaN(a) ? b : a;
            default -> value;
        };
    }

    /** See {@link Op#LOG_RATIO}. */
    public static double logRatio(double a, double b) {
        return a == b && Math.abs(a) > UNRESOLVED_LOG ? Double.POSITIVE_INFINITY : a - b;
    }

    /** Whether a number has all its digits: it is not zero, subnormal, infinite or NaN. */
    public static boolean isNormal(double value) {
        return Math.abs(value) >= Double.MIN_NORMAL && Math.abs(value) <= Double.MAX_VALUE;
    }

    private static double truth(boolean holds, boolean fails) {
        if (holds) return 1;
        return fails ? 0 : Double.NaN;
    }
}
