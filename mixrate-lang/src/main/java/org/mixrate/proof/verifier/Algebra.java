package org.mixrate.proof.verifier;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.mixrate.proof.statement.ProofException;
import org.mixrate.proof.verifier.Term.Kind;
import org.mixrate.reason.ProofReason;

/** Builds and differentiates terms by identities of real numbers, and refuses any that may be undefined (section 3). */
final class Algebra {
    /** These limits keep memory and the stack small. */
    private static final int MOST_PARTS = 300_000;

    private static final int DEEPEST = 400;

    final Term state = new Term(Kind.STATE, List.of(), List.of(), Range.ZERO);
    final Term noise = new Term(Kind.NOISE, List.of(), List.of(), Range.ZERO);

    private final Map<Term, Term> byState = new HashMap<>();
    private final Map<Term, Term> byNoise = new HashMap<>();
    private int parts;

    private Term make(Kind kind, List<Term> arguments, List<Range> coefficients, Range constant) {
        parts += 1 + arguments.size();
        Refusals.limit(parts, MOST_PARTS, "operations in a step and its derivatives");
        Term term = new Term(kind, arguments, coefficients, constant);
        Refusals.limit(term.depth, DEEPEST, "nested operations in a step and its derivatives");
        return kind != Kind.LINEAR && arguments.stream().allMatch(Term::isConstant) ? constant(term.whole) : term;
    }

    Term constant(Range value) {
        return make(Kind.LINEAR, List.of(), List.of(), value);
    }

    Term constant(double value) {
        return constant(Range.of(value));
    }

    /** The constant, plus each term times its coefficient, as one flat sum. */
    private Term linear(Range constant, List<Range> coefficients, List<Term> terms) {
        Map<Term, Range> sum = new LinkedHashMap<>();
        Range offset = constant;
        for (int i = 0; i < terms.size(); i++) {
            Term term = terms.get(i);
            Range factor = coefficients.get(i);
            if (term.kind != Kind.LINEAR) {
                sum.merge(term, factor, Range::plus);
                continue;
            }
            parts += term.arguments.size();
            offset = offset.plus(factor.times(term.constant));
            for (int j = 0; j < term.arguments.size(); j++)
                sum.merge(term.arguments.get(j), factor.times(term.coefficients.get(j)), Range::plus);
        }
        sum.values().removeIf(Range::isZero);
        return make(Kind.LINEAR, List.copyOf(sum.keySet()), List.copyOf(sum.values()), offset);
    }

    Term plus(Term a, Term b) {
        return linear(Range.ZERO, List.of(Range.ONE, Range.ONE), List.of(a, b));
    }

    Term minus(Term a, Term b) {
        return linear(Range.ZERO, List.of(Range.ONE, Range.of(-1)), List.of(a, b));
    }

    Term times(Range factor, Term a) {
        return linear(Range.ZERO, List.of(factor), List.of(a));
    }

    Term negate(Term a) {
        return times(Range.of(-1), a);
    }

    Term times(Term a, Term b) {
        if (a.isConstant()) return times(a.constant, b);
        if (b.isConstant()) return times(b.constant, a);
        return a.equals(b) ? power(a, 2) : make(Kind.PRODUCT, List.of(a, b), List.of(), Range.ZERO);
    }

    Term power(Term base, Term exponent) {
        boolean simple =
                exponent.isConstant() && exponent.constant.isPoint() && Growth.isSimple(exponent.constant.lo());
        if (simple) return power(base, exponent.constant.lo());
        require(base.positive, "the base of a power is positive");
        return apply(Kind.EXP, times(exponent, log(base)));
    }

    Term power(Term base, double k) {
        if (k != Math.rint(k)) require(base.positive, "the base of a root or a fractional power is positive");
        if (k < 0) require(base.positive || base.whole.hi() < 0, "a divisor is never 0");
        if (k == 0) return constant(1);
        return k == 1 ? base : make(Kind.POWER, List.of(base), List.of(), Range.of(k));
    }

    /** Logs of exponentials are taken apart, since the exponentials would leave the range of doubles in the tails. */
    Term log(Term a) {
        require(a.positive, "the argument of a log is positive");
        if (a.kind == Kind.EXP) return a.arguments.get(0);
        if (a.kind == Kind.LOGISTIC) return negate(apply(Kind.SOFTPLUS, negate(a.arguments.get(0))));
        if (!a.hasPositiveParts()) return apply(Kind.LOG, a);
        if (a.kind == Kind.POWER) return times(a.constant, log(a.arguments.get(0)));
        if (a.kind == Kind.PRODUCT) return plus(log(a.arguments.get(0)), log(a.arguments.get(1)));
        List<Term> logs = new ArrayList<>();
        if (!a.constant.isZero()) logs.add(constant(a.constant.log()));
        for (int i = 0; i < a.arguments.size(); i++)
            logs.add(plus(constant(a.coefficients.get(i).log()), log(a.arguments.get(i))));
        return logs.stream()
                .reduce((w, v) -> plus(w, apply(Kind.SOFTPLUS, minus(v, w))))
                .orElseThrow();
    }

    /** A function of one argument. Only {@link #log} checks a domain. */
    Term apply(Kind function, Term a) {
        return make(function, List.of(a), List.of(), Range.ZERO);
    }

    static void require(boolean shown, String condition) {
        if (!shown) throw new ProofException(ProofReason.DOMAIN_NOT_SHOWN.of(condition));
    }

    /** The term with another in place of the state. */
    Term at(Term term, Term position) {
        return substitute(term, new HashMap<>(Map.of(state, position, noise, noise)));
    }

    private Term substitute(Term term, Map<Term, Term> done) {
        Term result = done.get(term);
        if (result != null) return result;
        List<Term> arguments = new ArrayList<>();
        for (Term argument : term.arguments) arguments.add(substitute(argument, done));
        result = term.kind == Kind.LINEAR
                ? linear(term.constant, term.coefficients, arguments)
                : make(term.kind, arguments, List.of(), term.constant);
        done.put(term, result);
        return result;
    }

    /** The partial derivative in {@link #state} or {@link #noise}. */
    Term derivative(Term term, Term variable) {
        Map<Term, Term> done = variable.equals(state) ? byState : byNoise;
        Term result = done.get(term);
        if (result != null) return result;
        List<Term> of = term.arguments;
        List<Term> slopes = new ArrayList<>();
        for (Term argument : of) slopes.add(derivative(argument, variable));
        result = switch (term.kind) {
            case STATE, NOISE -> constant(term.equals(variable) ? 1 : 0);
            case LINEAR -> linear(Range.ZERO, term.coefficients, slopes);
            case PRODUCT -> plus(times(slopes.get(0), of.get(1)), times(of.get(0), slopes.get(1)));
            case POWER -> times(times(term.constant, power(of.get(0), term.constant.lo() - 1)), slopes.get(0));
            case EXP -> times(term, slopes.get(0));
            case LOG -> times(power(of.get(0), -1), slopes.get(0));
            case SIN -> times(apply(Kind.COS, of.get(0)), slopes.get(0));
            case COS -> times(negate(apply(Kind.SIN, of.get(0))), slopes.get(0));
            case ATAN -> times(power(plus(constant(1), power(of.get(0), 2)), -1), slopes.get(0));
            case ABS -> times(apply(Kind.SIGN, of.get(0)), slopes.get(0));
            case SIGN -> throw new ProofException(ProofReason.GRADIENT_MAY_JUMP.of());
            case LOGISTIC -> times(times(term, apply(Kind.LOGISTIC, negate(of.get(0)))), slopes.get(0));
            case SOFTPLUS -> times(apply(Kind.LOGISTIC, of.get(0)), slopes.get(0));
            case LOG_PHI -> times(apply(Kind.HAZARD, of.get(0)), slopes.get(0));
            case HAZARD -> times(negate(times(term, plus(of.get(0), term))), slopes.get(0));
        };
        done.put(term, result);
        return result;
    }
}
