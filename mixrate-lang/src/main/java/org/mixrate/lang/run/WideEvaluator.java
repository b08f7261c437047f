package org.mixrate.lang.run;

import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.Scalars;
import org.mixrate.lang.ir.Special;
import org.mixrate.lang.ir.Stirling;
import org.mixrate.lang.quantile.Quantiles;
import org.mixrate.lang.run.FormulaCode.Step;

/**
 * Runs a program at one point in {@link Wide} numbers, so that only its results can overflow: x² − x⁴ is −∞ far out,
 * not NaN, and log(1 + x²) stays finite. Not thread-safe.
 */
public final class WideEvaluator {
    /** From here on e⁻ᵘ is nothing beside 1, and eᵘ is close to overflowing. */
    private static final double FAR = 700;

    private static final double ROOT_TWO_PI = Math.sqrt(2 * Math.PI);
    /** The limit of U(x) + log x at 0, by the definition in {@link Stirling}. */
    private static final double STIRLING_AT_ZERO = Stirling.SHIFT + Math.log(Stirling.SHIFT / (2 * Math.PI)) / 2;

    private final FormulaCode program;
    private final Quantiles quantiles;
    private final Wide[] values;
    private final Wide scratch = new Wide();
    private final Wide tail = new Wide();

    public WideEvaluator(FormulaCode program) {
        this(program, new Quantiles(false));
    }

    WideEvaluator(FormulaCode program, Quantiles quantiles) {
        this.quantiles = quantiles;
        this.program = program;
        values = new Wide[program.steps.length];
        for (Step step : program.steps) values[step.index] = new Wide().set(step.immediate);
    }

    /** The value of a node that does not vary. */
    public static double valueOf(Node node) {
        return node.isConstant() ? node.immediate() : new WideEvaluator(new FormulaCode(node)).at(0);
    }

    /** The first output at x. */
    public double at(double x) {
        run(new double[] {x});
        return output(0);
    }

    /** Runs at one value of each input. */
    void run(double[] inputs) {
        for (Step step : program.steps) {
            Wide out = values[step.index];
            Step[] operands = step.operands;
            if (step.op == Op.INPUT) {
                out.set(inputs[(int) step.immediate]);
            } else if (step.op == Op.SELECT) {
                double condition = values[operands[0].index].mantissa();
                if (Double.isNaN(condition)) out.set(condition);
                else out.set(values[operands[condition == 0 ? 2 : 1].index]);
            } else if (operands.length == Op.QUANTILE_ARITY) {
                out.set(quantiles.apply(
                        step.op,
                        step.immediate,
                        plain(operands[0]),
                        plain(operands[1]),
                        plain(operands[2]),
                        plain(operands[3])));
            } else if (step.op != Op.CONSTANT) {
                apply(step, values[operands[0].index], values[operands[operands.length - 1].index], out);
            }
        }
    }

    double output(int k) {
        return wideOutput(k).value();
    }

    Wide wideOutput(int k) {
        return values[program.outputs[k].index];
    }

    private double plain(Step step) {
        return values[step.index].value();
    }

    private Wide apply(Step step, Wide a, Wide b, Wide out) {
        return switch (step.op) {
            case ADD -> out.add(a, 1, b);
            case SUB -> out.add(a, -1, b);
            case MUL -> out.multiply(a, b);
            case DIV -> out.divide(a, b);
            case ABSORBING_MUL -> a.mantissa() == 0 || b.mantissa() == 0 ? out.set(0) : out.multiply(a, b);
            case ABSORBING_DIV -> a.mantissa() == 0 ? out.set(0) : out.divide(a, b);
            case INTEGER_POW -> step.immediate == 2 ? out.multiply(a, a) : out.pow(a, step.immediate);
            case POW -> out.pow(a, b.value());
            case SQRT -> out.pow(a, 0.5);
            case CBRT -> out.pow(abs(a, out), 1.0 / 3).scale(Math.signum(a.mantissa()));
            case LESS, LESS_EQUAL, EQUAL -> out.set(Scalars.apply(step.op, 0, order(a, b), 0));
            case MAX -> larger(order(a, b), a, b, out);
            case MIN -> larger(order(b, a), a, b, out);
            case ABS -> abs(a, out);
            case SIGN -> out.set(Scalars.apply(Op.SIGN, 0, a.mantissa(), 0));
            case EXP -> out.exp(a);
            case LOG -> out.log(a);
            case LOG_RATIO -> logRatio(a, b, out);
            case LOG_SUM_EXP -> logSumExp(a, b, out);
            case GAMMA_DEVIANCE ->
                a.overflows() || b.overflows()
                        ? out.add(b, -1, a)
                        : out.set(Special.gammaDeviance(a.value(), b.value()));
            default -> asymptotic(step, a, b, out);
        };
    }

    /** The leading term where the argument or the result is beyond a double, and otherwise the plain value. */
    private Wide asymptotic(Step step, Wide a, Wide b, Wide out) {
        double u = a.value();
        double sign = Math.signum(a.mantissa());
        double plain = Scalars.apply(step.op, step.immediate, u, b.value());
        if (step.op == Op.LOG_EXP_MOD_NORMAL) return Double.isFinite(plain) ? out.set(plain) : expModNormal(a, b, out);
        boolean atPole = step.op == Op.POLYGAMMA && Math.abs(u) < 1e-30;
        if (a.underflows() || atPole) return nearZero(step, a, plain, out);
        return switch (step.op) {
            case FLOOR, ROUND -> a.overflows() ? out.set(a) : out.set(plain);
            case LOG1P -> a.overflows() ? out.log(a) : out.set(plain);
            case ASINH -> a.overflows() ? out.log(abs(a, out).scale(2)).scale(sign) : out.set(plain);
            // Rounding took the phase long before the argument overflowed, so any angle serves.
            case SIN, COS, TAN -> out.set(a.overflows() ? Scalars.apply(step.op, 0, a.mantissa(), 0) : plain);
            case EXPM1 -> u > FAR ? out.exp(a) : out.set(plain);
            case SINH -> Math.abs(u) > FAR ? out.exp(abs(a, out)).scale(sign / 2) : out.set(plain);
            case COSH -> Math.abs(u) > FAR ? out.exp(abs(a, out)).scale(0.5) : out.set(plain);
            case INV_LOGIT -> u < -FAR ? out.exp(a) : out.set(plain);
            case LOG1M_EXP -> u < -FAR ? out.exp(a).scale(-1) : out.set(plain);
            case PHI -> Scalars.isNormal(plain) ? out.set(plain) : out.exp(Scalars.apply(Op.LOG_PHI, 0, u, 0));
            case ERFC ->
                Scalars.isNormal(plain)
                        ? out.set(plain)
                        : out.exp(Scalars.apply(Op.LOG_PHI, 0, -Math.sqrt(2) * u, 0))
                                .scale(2);
            case LOG_PHI -> {
                if (Double.isInfinite(plain)) yield out.multiply(a, a).scale(-0.5);
                yield u > 0 && !Scalars.isNormal(plain)
                        ? out.exp(Scalars.apply(Op.LOG_PHI, 0, -u, 0)).scale(-1)
                        : out.set(plain);
            }
            case LOG_INV_CLOGLOG -> u < -FAR ? out.set(a) : out.set(plain);
            case MILLS -> Double.isInfinite(plain) ? abs(a, out) : millsRatio(u, plain, out);
            case MILLS_LESSER ->
                u > 0 ? millsRatio(u, plain, out) : a.overflows() ? out.pow(abs(a, out), -1) : out.set(plain);
            case MILLS_EXCESS -> a.overflows() ? out.pow(abs(a, out), sign) : out.set(plain);
            case MILLS_EXCESS_GROWTH -> a.overflows() ? out.pow(abs(a, out), -1) : out.set(plain);
            case TGAMMA -> u > 171 ? out.exp(Scalars.apply(Op.LGAMMA, 0, u, 0)) : out.set(plain);
            case LGAMMA ->
                u > 1e300 ? out.multiply(a, scratch.set(scratch.log(a).value() - 1)) : out.set(plain);
            case POLYGAMMA -> u > 1e30 ? logDerivative(step.immediate, a, out) : out.set(plain);
            default -> out.set(plain);
        };
    }

    private static Wide nearZero(Step step, Wide a, double plain, Wide out) {
        return switch (step.op) {
            case EXPM1, LOG1P, SIN, TAN, ASIN, ATAN, SINH, TANH, ASINH -> out.set(a);
            case ERF -> out.set(a).scale(2 / Math.sqrt(Math.PI));
            case INV_PHI -> out.set(Special.inverseLogPhi(out.log(a).value()));
            case LOG1M_EXP -> out.log(out.set(a).scale(-1));
            case TGAMMA -> out.pow(a, -1);
            case LGAMMA -> out.log(abs(a, out)).scale(-1);
            // There the rest is a constant less log x.
            case STIRLING_REST ->
                step.immediate > 0 || a.mantissa() < 0
                        ? out.set(a.mantissa() < 0 ? Double.NaN : plain)
                        : out.set(STIRLING_AT_ZERO - out.log(a).value());
            case POLYGAMMA -> logDerivative(step.immediate + 1, a, out).scale(-1);
            default -> out.set(plain);
        };
    }

    /** Where it underflows, it is the normal density. */
    private static Wide millsRatio(double u, double plain, Wide out) {
        return Scalars.isNormal(plain) ? out.set(plain) : out.exp(-u / 2 * u).scale(1 / ROOT_TWO_PI);
    }

    /** The result or an argument is beyond a double, so Φ(z − k) is either 1 or the leading term of its left tail. */
    private Wide expModNormal(Wide z, Wide k, Wide out) {
        if (!(order(z, k) < 0)) return out.multiply(k, out.add(out.set(k).scale(0.5), -1, z));
        scratch.log(scratch.add(k, -1, z).scale(ROOT_TWO_PI));
        return out.add(out.multiply(z, z).scale(-0.5), -1, scratch);
    }

    /** The nth derivative of log at a. The polygamma functions approach these at both ends. */
    private static Wide logDerivative(double n, Wide a, Wide out) {
        if (n == 0) return out.log(a);
        return out.pow(a, -n).scale((n % 2 == 0 ? -1 : 1) * Scalars.apply(Op.TGAMMA, 0, n, 0));
    }

    private Wide logSumExp(Wide a, Wide b, Wide out) {
        Wide gap = abs(logRatio(a, b, out), out).scale(-1);
        Wide excess = gap.value() < -FAR ? tail.exp(gap) : tail.set(Math.log1p(Math.exp(gap.value())));
        return out.add(larger(order(a, b), a, b, out), 1, excess);
    }

    private Wide logRatio(Wide a, Wide b, Wide out) {
        boolean unresolved = order(a, b) == 0 && Math.abs(a.value()) > Scalars.UNRESOLVED_LOG;
        return unresolved ? out.set(Double.POSITIVE_INFINITY) : out.add(a, -1, b);
    }

    /** A number with the sign of a − b, which is 0 for like infinities. */
    private double order(Wide a, Wide b) {
        if (Double.isInfinite(a.mantissa()) && a.mantissa() == b.mantissa()) return 0;
        return scratch.addRounded(a, -1, b).mantissa();
    }

    private static Wide larger(double order, Wide a, Wide b, Wide out) {
        return Double.isNaN(order) ? out.set(order) : out.set(order < 0 ? b : a);
    }

    private static Wide abs(Wide a, Wide out) {
        return out.set(a).scale(Math.copySign(1, a.mantissa()));
    }
}
