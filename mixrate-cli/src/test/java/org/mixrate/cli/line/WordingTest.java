package org.mixrate.cli.line;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mixrate.cli.view.Printed.printed;
import static org.mixrate.cli.view.Printed.text;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Target;
import org.mixrate.cli.view.CsvView;
import org.mixrate.cli.view.Gallery;
import org.mixrate.cli.view.JsonView;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.Ruler;
import org.mixrate.lang.Formula;
import org.mixrate.reason.CheckReason;
import org.mixrate.reason.CommonReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Curvature;
import org.mixrate.result.Estimate;
import org.mixrate.result.Evidence;
import org.mixrate.result.Interval;
import org.mixrate.result.Profile;
import org.mixrate.result.Rate;
import org.mixrate.result.Supremum;
import org.mixrate.result.Verdict;

/** The words follow from the figures. The results here are made up, to reach every case. */
class WordingTest {
    private static final Target TARGET = Target.of(x -> -x * x);
    private static final Sampler WALK = Samplers.randomWalk(1);
    private static final Chain CHAIN = WALK.on(TARGET);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0.52351   | 1e-9 | both give the valid rate 0.5236
            0.5       | 0.1  | both give the valid rate 0.6000
            0.9999999 | 1e-6 | To within its error ω is 1
            1         | 0    | To within its error ω is 1
            1.8       | 1e-9 | ω is above 1
            """)
    void omegaIsARateOnlyBelowOneByMoreThanItsError(double omega, double error, String words) throws IOException {
        assertThat(text(rate(WALK, Verdict.GEOMETRIC, attained(omega, error)))).contains(words);
    }

    @Test
    void omegaIsNoRateWhenTheVerdictWithholdsOne() throws IOException {
        assertThat(text(rate(WALK, Verdict.UNDECIDED, attained(0.47, 1e-9))))
                .startsWith("It is undecided whether the chain has a geometric rate, because the run was interrupted.")
                .contains("rate ρ none", "cannot be taken as a rate")
                .doesNotContain("give the valid rate");
    }

    @Test
    void anInfiniteOmegaIsNullAndNamesItsTail() throws IOException {
        Report report = rate(
                WALK,
                Verdict.NOT_GEOMETRIC,
                new Supremum(Supremum.Kind.INFINITE, Optional.empty(), Double.NEGATIVE_INFINITY));
        assertThat(text(report))
                .startsWith("The chain has no geometric rate, because")
                .contains("ω inf", "curvature κ -inf", "unbounded as x → -inf");
        assertThat(printed(new JsonView(), report))
                .contains(
                        "\"supW\":null",
                        "\"curvature\":null",
                        "\"notes\":[\"The chains are judged against one another, because a \\\"note\\\".\"]")
                .contains(
                        "\"reason\":\"the run was interrupted\",\"reasonCode\":\"interrupted\"",
                        "\"noteCodes\":[\"reference-from-runs\"]")
                .contains("\"supWDetail\":{\"kind\":\"infinite\",\"error\":null,\"at\":null,\"tail\":\"left\"}");
        assertThat(printed(new CsvView(), report))
                .startsWith("target,sampler,verdict,reason,rate,rateLower,supW,supWPointwise,curvature\n")
                .endsWith(",not-geometric,the run was interrupted,,0.4,,0.3,\n");
    }

    @Test
    void anUnsettledOmegaHasNoFigure() throws IOException {
        assertThat(text(rate(WALK, Verdict.GEOMETRIC, new Supremum(Supremum.Kind.UNSETTLED, Optional.empty(), 2))))
                .contains("ω unsettled", "curvature κ unsettled", "did not settle near x = 2");
    }

    @Test
    void anUnadjustedChainIsNotSaidToReachTheTarget() throws IOException {
        assertThat(text(rate(Samplers.ula(1), Verdict.GEOMETRIC, attained(0.5, 0))))
                .contains("its stationary law (which is not the target)")
                .doesNotContain("promises faster");
        assertThat(text(rate(WALK, Verdict.GEOMETRIC, attained(0.5, 0))))
                .contains("distance to the target", "promises faster");
    }

    @Test
    void anEstimatedRateIsCalledAnEstimate() throws IOException {
        Rate rate = new Rate(
                Verdict.GEOMETRIC,
                CommonReason.INTERRUPTED.of(),
                OptionalDouble.of(0.729134),
                OptionalDouble.empty(),
                attained(0.73, 0.002),
                attained(0.73, 0.002),
                Optional.empty(),
                Optional.of(new Interval(0.7284, 0.7299)),
                Evidence.ESTIMATED,
                List.<Reason>of());
        Report report = new LineRateDescription(Chain.of(Formula.update("x = normal_rng(x / 2, 1);")), rate)
                .report(() -> Gallery.of(""));
        assertThat(text(report))
                .startsWith(
                        "The chain converges at rate 0.7292 or faster, by an estimate (95% interval 0.7284 to 0.7299):")
                .contains(
                        "distance to its stationary law is", "an estimate of an upper bound", "half the width of a 95%")
                .doesNotContain("rounded up", "the target");
        assertThat(printed(new JsonView(), report)).contains("\"interval\":[0.7284,0.7299]", "\"estimated\"");
        assertThat(printed(new CsvView(), report))
                .contains(",intervalLower,intervalUpper\n")
                .endsWith(",0.7284,0.7299\n");
    }

    @Test
    void aProfileCountsOnlyWhatItCanJudge() throws IOException {
        Profile profile = new Profile(
                List.of(point(0, 0.5), point(1, 1 - 1e-12), point(2, 1.5), new Profile.Point(3, Optional.empty())),
                Evidence.NUMERICAL,
                List.<Reason>of());
        assertThat(text(new LineProfileDescription(CHAIN, profile, Ruler.exact()).report(() -> Gallery.of(""))))
                .contains("closer at 1 of 4 points", "is 1.50000, at x = 2.", "too close to call at 1 of 4")
                .contains("no figure at 1 of 4", "3 none none none none");
    }

    @Test
    void pairsWithoutFiguresSaySo() throws IOException {
        Curvature curvature = new Curvature(
                List.of(new Curvature.Entry(0, 1, Optional.empty())),
                Optional.empty(),
                Evidence.NUMERICAL,
                List.<Reason>of());
        assertThat(text(new LineCurvatureDescription(CHAIN, curvature).report(() -> Gallery.of(""))))
                .startsWith("There is no figure at 1 of 1 pair.");
    }

    private static Profile.Point point(double x, double w) {
        return new Profile.Point(x, Optional.of(new Profile.Figures(w, w, 0, 1e-9)));
    }

    private static Supremum attained(double value, double error) {
        return new Supremum(Supremum.Kind.ATTAINED, Optional.of(new Estimate(value, error)), 1);
    }

    private static Report rate(Sampler sampler, Verdict verdict, Supremum supW) {
        OptionalDouble rho = verdict == Verdict.GEOMETRIC ? OptionalDouble.of(0.45) : OptionalDouble.empty();
        Rate rate = new Rate(
                verdict,
                CommonReason.INTERRUPTED.of(),
                rho,
                OptionalDouble.of(0.4),
                supW,
                attained(0.3, 1e-9),
                Optional.empty(),
                Optional.empty(),
                Evidence.NUMERICAL,
                List.of(CheckReason.REFERENCE_FROM_RUNS.of("a \"note\"")));
        return new LineRateDescription(sampler.on(TARGET), rate).report(() -> Gallery.of(""));
    }
}
