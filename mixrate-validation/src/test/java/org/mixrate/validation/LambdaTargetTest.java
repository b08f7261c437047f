package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.mixrate.Convergence;
import org.mixrate.chain.Target;
import org.mixrate.lang.Formula;
import org.mixrate.reason.LineChainReason;
import org.mixrate.reason.LineRateReason;
import org.mixrate.result.Rate;
import org.mixrate.result.Verdict;

/** A black box must give what its formula gives. */
class LambdaTargetTest {
    private static Arguments same(String formula, String sampler, DoubleUnaryOperator function) {
        return Arguments.of(formula, sampler, function);
    }

    static Stream<Arguments> targets() {
        return Stream.of(
                same("-x^2/2", "rwm(0.5)", x -> -x * x / 2),
                same("-x^2/2", "hmc(0.25, 4)", x -> -x * x / 2),
                same("-((x - 5000) / 0.01)^2/2", "mala(0.01)", x -> -Math.pow((x - 5000) / 0.01, 2) / 2),
                same("-(x / 1e7)^2/2", "mala(1e7)", x -> -x * x / 2e14),
                same("-abs(x - 0.3)", "rwm(1)", x -> -Math.abs(x - 0.3)),
                same("-x^2/2 + (x > 1)", "rwm(1)", x -> -x * x / 2 + (x > 1 ? 1 : 0)),
                same("-(abs(x) - 3)^2/2", "mala(1)", x -> -Math.pow(Math.abs(x) - 3, 2) / 2),
                same("gamma(3, 1)", "rwm(2)", x -> x > 0 ? 2 * Math.log(x) - x : Double.NEGATIVE_INFINITY),
                same("student_t(3, 0, 1)", "rwm(2)", x -> -2 * Math.log1p(x * x / 3)),
                same(
                        "log(exp(-(x - 2)^2/2) + exp(-(x + 2)^2/2))",
                        "rwm(1)",
                        x -> Math.log(Math.exp(-(x - 2) * (x - 2) / 2) + Math.exp(-(x + 2) * (x + 2) / 2))));
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("targets")
    void agreesWithTheFormula(String formula, String sampler, DoubleUnaryOperator function) {
        Rate expected = Chains.of(formula, sampler).rate();
        Rate found =
                Convergence.of(Formula.sampler(sampler).on(Target.of(function))).rate();
        assertThat(found.verdict()).as(found.reason()).isEqualTo(expected.verdict());
        if (expected.verdict() == Verdict.GEOMETRIC) {
            double rate = expected.rate().orElseThrow();
            assertThat(found.rate().orElseThrow()).isCloseTo(rate, within(0.01 * (1 - rate)));
        } else {
            assertThat(found.cause().code())
                    .isEqualTo(expected.cause().code())
                    .isEqualTo(LineRateReason.SUBEXPONENTIAL_TARGET);
        }
        assertThat(found.caveats()).anyMatch(caveat -> caveat.is(LineChainReason.BLACK_BOX_TARGET));
    }
}
