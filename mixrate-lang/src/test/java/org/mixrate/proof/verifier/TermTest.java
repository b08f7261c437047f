package org.mixrate.proof.verifier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.chain.Support;
import org.mixrate.lang.Formula;
import org.mixrate.proof.statement.ProofException;
import org.mixrate.reason.ProofReason;

class TermTest {
    private static final List<String> SHAPES = List.of(
            "(# + #)",
            "(# - #)",
            "(# * #)",
            "(#)^2",
            "(#)^3",
            "sqrt(1 + (#)^2)",
            "1 / (2 + (#)^2)",
            "log(0.5 + (#)^2)",
            "exp(-(#)^2)",
            "log1p_exp(#)",
            "inv_logit(#)",
            "log(cosh(#))",
            "std_normal_lcdf(#)",
            "sin(#)",
            "atan(#)",
            "abs(#)");

    private final Algebra algebra = new Algebra();

    private Term read(String text) {
        return new FormulaReader(algebra, text, Map.of("x", algebra.state, "z", algebra.noise)).formula();
    }

    private static Range at(Term term, double x) {
        return new TermList(term).on(Range.of(x), Range.ZERO)[0];
    }

    /** The language's own evaluator shares nothing with the verifier but the parser. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "e() * x + sqrt2() - pi() + 1_0.5e-1 - 2^-x^2 + 1 / 2 / 4",
                "sqrt(1 + square(x)) + pow(2 + sin(x), 1.3) + inv(2 + cos(x)) + inv_sqrt(3 + x^2) + inv_square(1 + x^2)",
                "hypot(x, 2) + fma(x, x, 3) + fabs(x - 1) + 2 * fmax(x, 0.3) + fmin(x, -x^2)",
                "exp2(x) + 2 * expm1(x) + log2(1 + x^2) + log10(2 + x^2) + log1p(x^4) + log1m(sin(x) / 2)",
                "sinh(x) + 2 * cosh(x) + 3 * tanh(x) + atan(x^3) + log(cosh(2 * x))",
                "log_inv_logit(x) + 2 * log1m_inv_logit(x) + log(inv_logit(3 * x)) + log1p_exp(-x) + log_sum_exp(x, -x^2)",
                "log_mix(0.3, normal_lpdf(x | 1, 2), std_normal_lupdf(x)) + 2 * logistic_lpdf(x | 0.5, 3)",
                "Phi(x) + 2 * erf(x) + 5 * erfc(x / 2) + std_normal_lcdf(2 * x) + std_normal_lccdf(x - 1)",
                "skew_normal_lpdf(x | 1, 2, -3) + 2 * exp_mod_normal_lpdf(x | -1, 0.7, 1.3)",
                "double_exponential_lpdf(x | 1, 2) + 2 * cauchy_lpdf(x | -1, 0.7)",
                "log(0.3 * exp(-x^2) * (2 + sin(x)) + 2 + exp(x)^-1.5) /* é😀 */ + 0.25 * (1 + x^2)^x"
            })
    void aTermAndItsDerivativeAreThoseOfTheFormula(String text) {
        Term term = read(text);
        DoubleUnaryOperator f = Formula.observable(text, Support.LINE).function();
        for (double x : new double[] {-2.3, -0.4, 0.1, 1.7}) {
            assertThat(at(term, x).middle()).isCloseTo(f.applyAsDouble(x), within(1e-12));
            assertThat(at(algebra.derivative(term, algebra.state), x).middle())
                    .isCloseTo((f.applyAsDouble(x + 1e-5) - f.applyAsDouble(x - 1e-5)) / 2e-5, within(1e-6));
        }
    }

    @Test
    void decimalsThatShareADoubleDoNotCancel() {
        assertThat(read("0.5 * x - 0.5 * x").whole.isZero()).isTrue();
        assertThat(read("0.50000000000000000001 * x - 0.5 * x").whole.isBounded())
                .isFalse();
        assertThat(read("sin(0.1 * x) - sin(0.10000000000000000001 * x)").whole.magnitude())
                .isGreaterThanOrEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "log(x) - log(x)",
                "0 / x",
                "sqrt(x^2)",
                "x^0.3",
                "(1 / x)^0",
                "normal_lpdf(0 | 0, x)",
                "log(sin(x) + 1)"
            })
    void aPartThatIsUndefinedSomewhereIsRefusedEvenIfItCancels(String text) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOfSatisfying(
                        ProofException.class,
                        refusal -> assertThat(refusal.reason().code()).isEqualTo(ProofReason.DOMAIN_NOT_SHOWN));
    }

    private static String formula(Random random, int depth) {
        if (depth == 0)
            return List.of("x", "x", "z", "(0.3 * x - 2)", "(-x)", "1.5").get(random.nextInt(6));
        String text = SHAPES.get(random.nextInt(SHAPES.size()));
        while (text.contains("#")) text = text.replaceFirst("#", formula(random, random.nextInt(depth)));
        return text;
    }

    @Test
    void aGrowthHoldsTheValuesAllOverItsRegion() {
        Random random = new Random(3);
        int growing = 0;
        for (int trial = 0; trial < 600; trial++) {
            String text = formula(random, 4);
            Term term = read(text);
            TermList terms = new TermList(term, algebra.derivative(term, algebra.state));
            double from = 4 << random.nextInt(4);
            Range state = List.of(Range.ONE, Range.of(-1), new Range(-3, 3)).get(trial % 3);
            Range noise = new Range(-0.25, 0.25);
            Growth[] growths = terms.on(Growth.linear(state, from), Growth.linear(noise, from));
            for (double t = from; t < 1e7; t *= 7) {
                Range[] values = terms.on(
                        pick(state, random).times(t), pick(noise, random).times(t));
                for (int i = 0; i < values.length; i++) {
                    Range scaled = growths[i].coefficient().times(Range.of(t).pow(growths[i].power()));
                    assertThat(meet(values[i], scaled) && meet(values[i], growths[i].range()))
                            .as("%s, derivative %d, at t = %s: %s, %s", text, i, t, values[i], growths[i])
                            .isTrue();
                }
            }
            if (growths[0].power() != 0) growing++;
        }
        assertThat(growing).isGreaterThan(150);
    }

    private static Range pick(Range range, Random random) {
        return Range.of(range.lo() + (range.hi() - range.lo()) * random.nextInt(9) / 8);
    }

    private static boolean meet(Range a, Range b) {
        return a.lo() <= b.hi() && b.lo() <= a.hi();
    }
}
