package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.chain.Start;
import org.mixrate.coupling.pilot.Pilot;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.Ridge;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.lang.Stan;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;
import org.mixrate.reason.PilotReason;

/** Tails that follow no axis, against the indices of their marginal laws. */
class RidgeTest {
    private static PooledModel density(String parameters, String statements) {
        return new PooledModel(Stan.model("parameters { " + parameters + " } model { " + statements + " }"));
    }

    private static Reference pilot(String parameters, String statements) {
        PooledModel density = density(parameters, statements);
        Budget effort = new Budget(0, Workers.ONE, Progress.NONE, 4_000_000, new AtomicLong());
        return new Pilot(density, Start.DEFAULT, false, effort).reference();
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '"', textBlock = """
            6   @ real mu; real<lower=0> s;     @ [-1.4, -0.9, -0.5, -0.1, 0.1, 0.5, 0.9, 1.4] ~ normal(mu, s);
            3   @ real a; real b;               @ a ~ cauchy(0, 1); b ~ cauchy(0, 1); 0 ~ normal(a + b, 1);
            3   @ real a; real b;               @ a + b ~ student_t(3, 0, 1); a - b ~ double_exponential(0, 1);
            2.5 @ real a; real b;               @ a + 2 * b ~ student_t(2.5, 0, 1); target += -(a - b)^4;
            2   @ real a; real b;               @ a ~ student_t(4, 0, 1); b ~ normal(0.1 * a^2, 1);
            5   @ vector[30] a;                 @ target += -17.5 * log1p(dot_self(a) / 5);
            3   @ real<lower=0> v; vector[6] x; @ v ~ inv_gamma(1.5, 1.5); x ~ normal(0, sqrt(v));
            8   @ vector[1000] x;               @ x ~ student_t(8, 0, 1);
            4   @ vector[299] x; real a;        @ x ~ normal(0, 1); a ~ student_t(4, x[1], 1);
            """)
    void theIndexCountsTheWidthOfTheRidge(double index, String parameters, String statements) {
        assertThat(pilot(parameters, statements).tail().orElseThrow().index()).isCloseTo(index, within(0.02));
    }

    @Test
    void aStretchedTailHasNoIndex() {
        Reference reference = pilot("real a; real b;", "target += -(1 + (a + b)^2)^0.35; a - b ~ normal(0, 1);");
        assertThat(reference.tail().orElseThrow().index()).isInfinite();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a + b ~ normal(0, 1);", "a * b ~ normal(1, 1);"})
    void anUnidentifiedDirectionIsImproper(String statements) {
        assertThat(pilot("real a; real b;", statements).doubt().orElseThrow().code())
                .isEqualTo(PilotReason.IMPROPER_DIRECTION);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a ~ double_exponential(0, 1); b ~ logistic(0, 1);",
                "a ~ normal(0, 1); b ~ normal(a^2, 1);",
                "a ~ student_t(3, 0, 1); a ~ normal(0, 100); b ~ normal(a, 1);"
            })
    void lighterTailsAreNotReported(String statements) {
        Reference reference = pilot("real a; real b;", statements);
        assertThat(reference.tail()).isEmpty();
        assertThat(reference.ridges()).isNotEmpty().noneMatch(Ridge::isSubexponential);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a ~ normal(0, 1); b ~ normal(a^2, 0.01);",
                "a ~ normal(1, sqrt(10)); b ~ normal(a^2, sqrt(0.1));",
                "hypot(a, b) ~ normal(3, 0.1);"
            })
    void aCurvedRidgeHasNoSecondMode(String statements) {
        Reference reference = pilot("real a; real b;", statements);
        assertThat(reference.peaks()).isEmpty();
        assertThat(reference.sideModes()).allMatch(mode -> mode.share() < 1e-12);
    }

    @Test
    void aDipAlongACurvedRidgePartsTwoModes() {
        Reference reference = pilot("real a; real b;", "a^2 ~ normal(9, 1); b ~ normal(a^2, 0.1);");
        assertThat(reference.peaks()).singleElement().matches(mode -> Math.abs(mode.share() - 0.5) < 0.01);
    }

    /** The likelihood levels off far below its peak as the scale falls, so the prior alone decides. */
    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            true  @ real<lower=0> s; @ s      @ target += -log(s);
            true  @ real t;          @ exp(t) @ target += 0;
            false @ real<lower=0> s; @ s      @ s ~ gamma(0.001, 0.001);
            false @ real<lower=0> s; @ s      @ s ~ lognormal(0, 100);
            false @ real t;          @ exp(t) @ t ~ normal(0, 1000);
            false @ real t;          @ exp(t) @ t ~ cauchy(0, 1);
            false @ real t;          @ exp(t) @ t ~ uniform(-1000, 1000);
            """)
    void aFaintPlateauIsImproperUnlessAPriorEndsIt(boolean improper, String parameter, String scale, String prior) {
        String parameters = "real mu; " + parameter;
        String statements = "[56, 16, -6, 14, -2, 2, 36, 24] ~ normal(mu, sqrt(1 + " + scale + "^2)); " + prior;
        assertThat(pilot(parameters, statements).improper().isPresent()).isEqualTo(improper);
    }

    /** The chains stay in the standard normal part of a mixture. The other has a known share. */
    @ParameterizedTest
    @CsvSource({"3, 0.5, 1, 0.01", "4, 0.5, 0, 0.01", "10, 0.2, 0, 0.1", "20, 0.3, 0, 10", "100, 0.1, 0, 4.757"})
    void aSpikeOrSlabThatNoChainEntersIsWeighed(int dimension, double share, double centre, double scale) {
        Reference reference = pilot(
                "vector[" + dimension + "] x;",
                "target += log_mix(" + share + ", normal_lpdf(x | " + centre + ", " + scale
                        + "), std_normal_lpdf(x));");
        assertThat(reference.doubt()).isPresent();
        assertThat(reference.peaks()).singleElement().satisfies(part -> {
            assertThat(part.share()).isCloseTo(share, within(0.07));
            assertThat(part.isMissedBy(reference.draws().x)).isTrue();
        });
    }

    /** The part is a whole array or some of it, and has one width or two. */
    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            0.5 @ x       @ 0.01                            @ w ~ std_normal();
            0.3 @ x[1:10] @ 0.02                            @ x[11:12] ~ std_normal(); w ~ normal(x[11], 1);
            0.3 @ x[1:10] @ [1,1,1,1,1,9,9,9,9,9] * 0.002   @ x[11:12] ~ std_normal(); w ~ std_normal();
            0.3 @ x       @ 30                              @ w ~ logistic(0, 1);
            0.3 @ x[1:10] @ 30                              @ x[11:12] ~ std_normal(); w ~ std_normal();
            """)
    void aSpikeOrSlabInSomeCoordinatesIsWeighed(double share, String part, String scale, String others) {
        Reference reference = pilot(
                "vector[12] x; vector[5] w;",
                "target += log_mix(%s, normal_lpdf(%s | 0, %s), std_normal_lpdf(%s)); %s"
                        .formatted(share, part, scale, part, others));
        assertThat(reference.doubt()).isPresent();
        assertThat(reference.peaks()).singleElement().satisfies(found -> {
            assertThat(found.share()).isCloseTo(share, within(0.07));
            assertThat(found.isMissedBy(reference.draws().x)).isTrue();
        });
    }

    /** With these seeds the search lags far below the crest of the ridge on which μ + τ z is fixed, and then catches up. */
    @ParameterizedTest
    @ValueSource(longs = {1, 418})
    void aSearchThatStillClimbsShowsNoImproperTail(long seed) {
        PooledModel schools = density("real mu; real<lower=0> tau; vector[8] z;", """
                tau ~ cauchy(0, 5); z ~ std_normal();
                [28, 8, -3, 7, -1, 1, 18, 12] ~ normal(mu + tau * z, [15, 10, 16, 11, 9, 11, 10, 18]);
                """);
        Budget effort = new Budget(seed, Workers.ONE, Progress.NONE, 4_000_000, new AtomicLong());
        Reference reference = new Pilot(schools, Start.DEFAULT, false, effort).reference();
        assertThat(reference.ridges())
                .anyMatch(ridge -> ridge.points().size() > 1
                        && ridge.end().value() > ridge.fromEnd(1).value() + 10);
        assertThat(reference.improper()).isEmpty();
    }

    /** The normal marginal likelihoods, with the variances 0.2504 and 1.25, give the spike 93.5% of the posterior. */
    @Test
    void theSpikeOfAPriorIsFoundAwayFromTheDraws() {
        Reference reference = pilot("vector[8] x;", """
                target += log_mix(0.5, normal_lpdf(x | 0, 0.02), std_normal_lpdf(x));
                [0.3, -0.5, 0.9, 0.1, -0.2, 0.6, -0.8, 0.4] ~ normal(x, 0.5);
                """);
        assertThat(reference.doubt().orElseThrow().code()).isEqualTo(PilotReason.MODES_NOT_CROSSED);
        assertThat(reference.peaks().get(0).share()).isCloseTo(0.935, within(0.005));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x ~ double_exponential(0, 1);",
                "x ~ student_t(2, 0, 1);",
                "target += log_mix(0.1, normal_lpdf(x | 0, 4), std_normal_lpdf(x));"
            })
    void scalesThatTheChainsDoVisitRaiseNoDoubt(String statements) {
        assertThat(pilot("vector[3] x;", statements).doubt()).isEmpty();
    }

    @Test
    void aPowerThatNoRunEntersIsStillOnTheRidges() {
        Reference reference = pilot("real mu; real<lower=0> s;", "linspaced_vector(400, -1, 1) ~ normal(mu, s);");
        assertThat(reference.tail()).isEmpty();
        assertThat(reference.ridges())
                .anySatisfy(ridge -> assertThat(ridge.power()).hasValueCloseTo(399.0, within(0.1)));
    }
}
