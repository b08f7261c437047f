package org.mixrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.mixrate.chain.Chain;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Start;
import org.mixrate.chain.Support;
import org.mixrate.chain.Sweep;
import org.mixrate.chain.Target;
import org.mixrate.chain.Tolerance;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.TransitionMatrix;
import org.mixrate.result.BurninResult;
import org.mixrate.result.ComparisonResult;
import org.mixrate.result.CurvatureResult;
import org.mixrate.result.Evidence;
import org.mixrate.result.Interval;
import org.mixrate.result.RateResult;
import org.mixrate.result.RunLengthResult;
import org.mixrate.result.Sample;
import org.mixrate.result.Verdict;

/**
 * Puts every question through the interfaces to a chain of each kind. In each chain one step multiplies every distance by
 * 0.5, so that ρ = W = κ = 0.5 and τ = (1 + ρ) / (1 − ρ) = 3, and each has the stationary mean {@code mean}.
 */
class AnalysisTest {
    private static final double RHO = 0.5;
    private static final double TAU = 3;

    /** From the start the distance after n steps is about {@code far} ρⁿ. {@code slack} is relative, for a simulation. */
    record Case(String name, Analysis analysis, Start start, double far, double mean, double slack) {
        @Override
        public String toString() {
            return name;
        }
    }

    static List<Case> cases() {
        Chain line = Chain.of((x, normals) -> RHO * x + normals[0], 1, Support.LINE);
        Sweep plane =
                Sweep.of(List.of("a", "b"), 2, (x, normals, next) -> Arrays.setAll(next, k -> RHO * x[k] + normals[k]));
        double[][] rows = {{0.75, 0.25}, {0.25, 0.75}};
        FiniteChain coin = TransitionMatrix.of(rows, List.of("0", "1"));
        return List.of(
                new Case("line", Convergence.of(line), Start.at(10), 10, 0, 1e-3),
                new Case(
                        "space",
                        SpaceConvergence.of(plane).withBudget(1_000_000),
                        Start.at(10),
                        10 * Math.sqrt(2),
                        0,
                        0.1),
                new Case("finite", FiniteConvergence.of(coin), Start.state("0"), 0.5, 0.5, 1e-9));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void everyQuestionHasItsKnownAnswer(Case known) {
        Analysis analysis = known.analysis().withSeed(1).withThreads(1).withProgress(doing -> {});

        RateResult rate = analysis.rate();
        assertThat(rate.verdict()).isEqualTo(Verdict.GEOMETRIC);
        assertThat(rate.rate().orElseThrow()).isBetween(RHO - 1e-9, RHO * (1 + known.slack()));
        assertThat(rate.rateLower().orElseThrow()).isBetween(RHO * (1 - known.slack()), RHO + 1e-9);
        assertThat(rate.reason()).isEqualTo(rate.cause().toString()).isNotEmpty();

        assertThat(analysis.profile().brackets()).isNotEmpty().allSatisfy(w -> assertHolds(w, RHO * known.slack()));
        // A simulation's bracket on κ widens as the two points come closer, so it need only show that they contract.
        CurvatureResult curvature = analysis.curvature();
        double reach = curvature.evidence() == Evidence.ESTIMATED ? RHO : RHO * known.slack();
        assertThat(curvature.brackets()).isNotEmpty().allSatisfy(kappa -> assertHolds(kappa, reach));

        BurninResult burnin = analysis.burnin(known.start(), Tolerance.of(0.01));
        long steps = (long) Math.ceil(Math.log(0.01 / known.far()) / Math.log(RHO));
        assertThat(burnin.steps().orElseThrow()).isBetween(steps, Math.round(steps * (1 + known.slack())));
        assertThat(burnin.stepsLower().orElseThrow()).isLessThanOrEqualTo(steps);
        assertThat(burnin.curve().get(0).distance()).isCloseTo(known.far(), withinPercentage(5));

        RunLengthResult length = analysis.runLength(RunGoal.effectiveSize(1000));
        assertThat(length.autocorrelationTime().orElseThrow().value()).isCloseTo(TAU, within(TAU * known.slack()));
        assertThat(length.steps().orElseThrow()).isCloseTo(1000 * TAU, within(2 + 2000 * TAU * known.slack()));

        Sample sample = analysis.sample(4000);
        assertThat(sample.doubts()).isEmpty();
        assertThat(sample.summary())
                .isNotEmpty()
                .allSatisfy(row -> assertThat(row.mean()).isCloseTo(known.mean(), within(4 * row.meanError())));

        assertThat(analysis.inspect().partial()).isFalse();
    }

    private static void assertHolds(Interval bracket, double reach) {
        assertThat(bracket.lower()).isBetween(RHO - reach, RHO + 1e-6);
        assertThat(bracket.upper()).isBetween(RHO - 1e-6, RHO + reach);
    }

    /** ULA with the step s on a standard normal is an autoregression with the coefficient 1 − s² / 2. */
    @Test
    void bothMethodsCompareSamplersAlike() {
        Target normal = Target.of(x -> -x * x / 2);
        for (SamplerSelection selection :
                List.<SamplerSelection>of(Tuner.on(normal), Posterior.of(normal).withBudget(1_000_000))) {
            ComparisonResult comparison = selection.compare(List.of(Samplers.ula(1)));
            assertThat(comparison.samplers()).singleElement().satisfies(ula -> {
                assertThat(ula.ratePerWork().orElseThrow()).isCloseTo(RHO, withinPercentage(10));
                assertThat(ula.autocorrelationTime().orElseThrow().value()).isCloseTo(TAU, withinPercentage(10));
            });
        }
    }
}
