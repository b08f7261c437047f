package org.mixrate.proof.verifier;

import java.util.List;
import java.util.stream.IntStream;

/** A real function of the state u and the noise ξ, defined on the whole plane (section 3). It equals only itself. */
final class Term {
    enum Kind {
        STATE,
        NOISE,
        /** The constant, plus each argument times its coefficient. */
        LINEAR,
        PRODUCT,
        /** The argument to the power of the constant, which is a point. */
        POWER,
        EXP,
        LOG,
        SIN,
        COS,
        ATAN,
        ABS,
        SIGN,
        LOGISTIC,
        SOFTPLUS,
        /** log Φ, and its derivative φ / Φ. */
        LOG_PHI,
        HAZARD
    }

    final Kind kind;
    final List<Term> arguments;
    final List<Range> coefficients;
    final Range constant;
    final int depth;

    /** Holds its values on the whole plane. */
    final Range whole;

    /** Whether it is known to be above 0 everywhere. */
    final boolean positive;

    /** Whether it has no kink, and so has derivatives of every order. */
    final boolean smooth;

    /** Whether the noise occurs in it. */
    final boolean noisy;

    Term(Kind kind, List<Term> arguments, List<Range> coefficients, Range constant) {
        this.kind = kind;
        this.arguments = arguments;
        this.coefficients = coefficients;
        this.constant = constant;
        depth = 1 + arguments.stream().mapToInt(term -> term.depth).max().orElse(0);
        whole = enclose(
                arguments.stream().map(term -> term.whole).toArray(Range[]::new),
                IntStream.range(0, arguments.size()).toArray());
        smooth = kind != Kind.ABS && kind != Kind.SIGN && arguments.stream().allMatch(term -> term.smooth);
        noisy = kind == Kind.NOISE || arguments.stream().anyMatch(term -> term.noisy);
        positive = whole.lo() > 0
                || kind == Kind.EXP
                || kind == Kind.LOGISTIC
                || kind == Kind.SOFTPLUS
                || hasPositiveParts();
    }

    boolean isConstant() {
        return kind == Kind.LINEAR && arguments.isEmpty();
    }

    /** Whether it is a sum, product or power of positive terms. */
    boolean hasPositiveParts() {
        boolean sum = kind == Kind.LINEAR
                && !arguments.isEmpty()
                && (constant.isZero() || constant.lo() > 0)
                && coefficients.stream().allMatch(coefficient -> coefficient.lo() > 0);
        return (sum || kind == Kind.PRODUCT || kind == Kind.POWER)
                && arguments.stream().allMatch(term -> term.positive);
    }

    /** Its range, given that argument i lies in {@code values[at[i]]}. */
    Range enclose(Range[] values, int[] at) {
        return switch (kind) {
            case STATE, NOISE -> Range.ALL;
            case LINEAR -> {
                Range sum = constant;
                for (int i = 0; i < at.length; i++)
                    sum = sum.plus(coefficients.get(i).times(values[at[i]]));
                yield sum;
            }
            case PRODUCT -> values[at[0]].times(values[at[1]]);
            case POWER -> values[at[0]].pow(constant.lo());
            case EXP -> values[at[0]].exp();
            case LOG -> values[at[0]].log();
            case SIN -> values[at[0]].sin();
            case COS -> values[at[0]].cos();
            case ATAN -> values[at[0]].atan();
            case ABS -> values[at[0]].abs();
            case SIGN -> values[at[0]].sign();
            case LOGISTIC -> values[at[0]].logistic();
            case SOFTPLUS -> values[at[0]].softplus();
            case LOG_PHI -> NormalIntegral.logCdf(values[at[0]]);
            case HAZARD -> NormalIntegral.hazard(values[at[0]]);
        };
    }
}
