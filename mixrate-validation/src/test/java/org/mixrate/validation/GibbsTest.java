package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Model;
import org.mixrate.chain.Quantity;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Start;
import org.mixrate.chain.Sweep;
import org.mixrate.chain.Tolerance;
import org.mixrate.lang.Formula;
import org.mixrate.lang.Stan;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;
import org.mixrate.reason.PairsReason;
import org.mixrate.reason.PilotReason;
import org.mixrate.result.PilotRun;
import org.mixrate.result.SpaceBurnin;
import org.mixrate.result.SpaceCurvature;
import org.mixrate.result.SpaceRate;

/** The Gibbs samplers that people write: Metropolis steps, ints, labels that do not mix, and starts that stick. */
class GibbsTest {
    private static final Path EXAMPLES = Path.of("..", "examples", "gibbs");

    private static final String METROPOLIS = """
            parameters { real a; real b; }
            update {
              a = normal_rng(0, 1);
              real p = normal_rng(b, 0.5);
              if (log(uniform_rng(0, 1)) < (b^2 - p^2) / 2) b = p;
            }
            """;

    /** At β = 0.4. */
    private static final String ISING_RING = """
            parameters { array[6] int<lower=0, upper=1> s; }
            update {
              int i = discrete_range_rng(1, 6);
              s[i] = bernoulli_logit_rng(1.6 * (s[i == 1 ? 6 : i - 1] + s[i == 6 ? 1 : i + 1] - 1));
            }
            """;

    /** The mean of mu[1] + mu[2] is twice the shift in one order, and minus that in the other. */
    private static SpaceConvergence frozenLabels(double shift) {
        return chain("parameters { vector[2] mu; } update { real side = mu[1] < mu[2] ? 1 : -1;"
                + " mu = to_vector(normal_rng(0.5 * mu + 0.5 * side * ([-20, 20]' + " + shift + "), sqrt(0.75))); }");
    }

    private static final Quantity LEAST =
            new Quantity("least", List.of("mu[1]", "mu[2]"), mu -> Math.min(mu[0], mu[1]));

    private static SpaceConvergence chain(String text) {
        return SpaceConvergence.of(Stan.sweep(text)).withBudget(10_000_000);
    }

    /** The line's quadrature gives 115 steps and the rate 0.917664. */
    @Test
    void aWrittenMetropolisStepGetsABurninAndARate() {
        SpaceBurnin burnin = chain(METROPOLIS).burnin(Start.at(10), Tolerance.of(0.01));
        assertThat(burnin.steps().orElseThrow()).isBetween(113L, 160L);
        assertThat(burnin.marginalSteps().orElseThrow())
                .isBetween(110L, burnin.steps().orElseThrow());
        assertThat(chain(METROPOLIS).rate().rate().orElseThrow()).isBetween(0.917664, 0.95);
    }

    /** A grid gives 0.709 for the walk in the log. The plain walk is refused ever more often near the pole. */
    @Tag("slow")
    @Test
    void aBoundThatAWalkNeverReachesIsNoTrap() {
        String start = "parameters { real a; real<lower=0> b; } update { a = normal_rng(0, 1); real p = ";
        String test = " if (log(uniform_rng(0, 1)) < ";
        // Pairs that start beside the bound need the default budget to settle.
        SpaceRate inLogs = SpaceConvergence.of(
                        Stan.sweep(start + "b * exp(normal_rng(0, 0.6));" + test + "10 * log(p / b) - p + b) b = p; }"))
                .rate();
        assertThat(inLogs.rate().orElseThrow()).isBetween(0.709, 0.9);
        assertThat(chain(start + "normal_rng(b, 1.5); if (p > 0)" + test + "-0.1 * log(p / b) - p + b) b = p; }")
                        .rate()
                        .rate())
                .isEmpty();
    }

    /** Glauber (1963): the gap is (1 − tanh 2β) / n, and so is the curvature of neighbours under Hamming's distance. */
    @Test
    void anIsingRingHasGlaubersRateAndCurvature() {
        double gap = (1 - Math.tanh(0.8)) / 6;
        SpaceConvergence ring = chain(ISING_RING);
        assertThat(ring.rate().rate().orElseThrow()).isBetween(1 - gap, 1 - 0.8 * gap);
        SpaceCurvature curvature = ring.withBudget(100_000_000).curvature();
        assertThat(curvature.pairs()).hasSize(12).allSatisfy(pair -> {
            assertThat(pair.distance()).isEqualTo(1);
            assertThat(pair.kappa().orElseThrow().lower()).isBetween(gap / 2, gap + 0.005);
            assertThat(pair.kappa().orElseThrow().upper()).isBetween(gap - 0.005, 1.5 * gap);
        });
    }

    /** With a = e⁻², a free spin forgets at 1 − (1 + a) / 6 = 0.811, and two opposite ones meet at 1 − (1 − a) / 6 = 0.856. */
    @Test
    void metropolisFlipsOfSignedSpinsGetARate() {
        SpaceRate rate = chain("""
                        parameters { array[6] int<lower=-1, upper=1> s; }
                        update {
                          int i = discrete_range_rng(1, 6);
                          if (uniform_rng(0, 1) < exp(-2 * s[i])) s[i] = -s[i];
                        }
                        """).rate();
        assertThat(rate.rate().orElseThrow()).isBetween(0.811, 0.88);
        assertThat(rate.direction().toString()).contains("s[").doesNotContain("²");
    }

    /** Each coordinate is 10⁴ sd away until its first turn, so its distance is 10⁴ · 0.9ⁿ: within 0.1 from the step 110 on. */
    @Test
    void pairsThatHaveAllMetDoNotVouchForRarerOnes() {
        SpaceConvergence chain =
                chain("parameters { vector[10] m; } update { m[discrete_range_rng(1, 10)] = normal_rng(100, 0.01); }");
        assertThat(chain.burnin(Start.at(0), Tolerance.DEFAULT, Quantity.named("m[1]"))
                        .cause()
                        .is(PairsReason.MARGINAL_TOO_FEW_PAIRS))
                .isTrue();
        // From 100 sd that takes 66 steps.
        assertThat(chain.burnin(Start.at(99), Tolerance.DEFAULT, Quantity.named("m[1]"))
                        .steps()
                        .orElseThrow())
                .isBetween(66L, 90L);
    }

    /** Nearly all sites stay empty if half or fewer are full, and else stay full. */
    @Test
    void aPhaseThatOnlyAlignedStartsReachIsFound() {
        SpaceBurnin burnin = chain("parameters { array[100] int<lower=0, upper=1> s; }"
                        + " update { s = bernoulli_rng(rep_array(sum(s) > 80 ? 0.99 : 0.05, 100)); }")
                .withBudget(200_000)
                .burnin(Start.DEFAULT, Tolerance.DEFAULT);
        assertThat(burnin.cause().is(PilotReason.FAR_STARTS_STAYED_APART)).isTrue();
    }

    @Test
    void aQuantityThatNeverVariesHasNoUnit() {
        SpaceConvergence chain = chain("parameters { real x; int<lower=0, upper=1> z; }"
                + " update { z = bernoulli_rng(z == 1 ? 0.9 : 1e-9); x = normal_rng(0, 1); }");
        Quantity z = Quantity.named("z");
        assertThat(chain.burnin(Start.at(1), Tolerance.DEFAULT, z).cause().is(PairsReason.QUANTITY_NEVER_VARIED))
                .isTrue();
        assertThat(chain.burnin(Start.at(1), Tolerance.of(0.1), z).steps().orElseThrow())
                .isBetween(22L, 30L);
    }

    /** Its draws are independent, so its rate is 0. */
    @Test
    void theBoundsOfAnIndicatorAreNoTail() {
        SpaceRate rate = chain("parameters { real b; int<lower=0, upper=1> g; }"
                        + " update { g = bernoulli_rng(0.9); b = g * normal_rng(1, 0.1); }")
                .rate();
        assertThat(rate.rate().orElseThrow()).isLessThan(0.2);
    }

    @Test
    void aSimplexAndACovarianceStartAtValuesOfTheirTypes() {
        SpaceBurnin burnin = chain("""
                        parameters { array[2] simplex[3] w; cov_matrix[2] S; }
                        update {
                          for (j in 1:2) w[j] = dirichlet_rng(5 + to_vector(multinomial_rng(w[j], 5)));
                          S = inv_wishart_rng(30, identity_matrix(2) + tcrossprod(to_matrix(multi_normal_rng([0, 0]', S))));
                        }
                        """).burnin(Start.DEFAULT, Tolerance.DEFAULT);
        assertThat(burnin.steps().orElseThrow()).isBetween(2L, 12L);
    }

    @Test
    void aQuantityMayReduceAContainer() {
        List<String> names = List.of("m[1]", "m[2]", "mu[1]", "m[3]");
        assertThat(Formula.function("sum(m) + 10 * max(m) + 100 * min(m) + 1000 * mean(mu)", names)
                        .applyAsDouble(new double[] {2, 4, 7, 1}))
                .isEqualTo(7147);
    }

    @Test
    void anIntTakesOnlyWholeValues() {
        SpaceConvergence ring = chain(ISING_RING);
        assertThatThrownBy(() -> ring.burnin(Start.at(0.5), Tolerance.DEFAULT))
                .hasMessageContaining("s[1] = 0.5 is not a whole number");
        assertThatThrownBy(() -> ring.burnin(Start.at(2), Tolerance.DEFAULT))
                .hasMessageContaining("outside its bounds");
        assertThatThrownBy(ring::profile).isInstanceOf(InputException.class);
    }

    @Test
    void labelSwitchingIsNamedAndAQuantityThatIgnoresItIsAnswered() {
        SpaceConvergence chain = frozenLabels(0);
        assertThat(chain.burnin(Start.DEFAULT, Tolerance.DEFAULT).cause().is(PilotReason.LABELS_DO_NOT_MIX))
                .isTrue();
        // The mean is 20 · 2⁻ⁿ away, which is within 0.1 from the step 8 on.
        assertThat(chain.burnin(Start.DEFAULT, Tolerance.DEFAULT, LEAST).steps().orElseThrow())
                .isBetween(8L, 10L);
        SpaceRate rate = chain.rate(LEAST);
        assertThat(rate.rate()).isEmpty();
        assertThat(rate.bulkRate().orElseThrow()).isCloseTo(0.5, within(0.03));
        // An autoregression has τ = (1 + ρ) / (1 − ρ).
        assertThat(chain.runLength(LEAST, RunGoal.DEFAULT).steps().orElseThrow())
                .isBetween(1150.0, 1350.0);
    }

    @Test
    void aQuantityWhoseLawDiffersALittleBetweenModesIsNotAnswered() {
        SpaceBurnin burnin = frozenLabels(0.1).burnin(Start.DEFAULT, Tolerance.DEFAULT, LEAST);
        assertThat(burnin.steps()).isEmpty();
        assertThat(burnin.cause().is(PilotReason.MODES_DIFFER_ON_QUANTITY)).isTrue();
    }

    @Test
    void relabelledModesOfADensityAreNamedToo() {
        Model model = Stan.model("parameters { vector[2] mu; } model { target += log_sum_exp("
                + "normal_lpdf(mu | [-8, 8], 1), normal_lpdf(mu | [8, -8], 1)); }");
        SpaceConvergence chain = Models.plain(model).under(Samplers.mala(1));
        assertThat(chain.burnin(Start.DEFAULT, Tolerance.DEFAULT).caveats())
                .anyMatch(note -> note.is(PilotReason.MODES_ARE_RELABELLINGS));
        assertThat(chain.burnin(Start.DEFAULT, Tolerance.DEFAULT, LEAST).steps().orElseThrow())
                .isBetween(6L, 30L);
    }

    /** The two chains add the same noise, so they never approach. On the circle the first harmonic decays by 0.454. */
    @Test
    void pairsThatCannotMeetLeaveTheMarginals() {
        SpaceBurnin burnin = chain("parameters { real a; real<lower=0, upper=1> b; }"
                        + " update { a = normal_rng(0, 1); real c = normal_rng(b, 0.2); b = c - floor(c); }")
                .burnin(Start.at(0.1), Tolerance.DEFAULT);
        assertThat(burnin.cause().is(PairsReason.PAIRS_DO_NOT_APPROACH)).isTrue();
        assertThat(burnin.marginalSteps().orElseThrow()).isBetween(2L, 5L);
    }

    /** From 100, x has the mean 100 · 0.9^(2n − 1), and passes through the window near the step 16. The true burn-in is 23. */
    @Test
    void anIndicatorThatIsRightByChanceDoesNotEndTheBurnin() {
        Sweep sweep = Stan.sweep("parameters { real x; real y; }"
                + " update { x = normal_rng(0.9 * y, sqrt(0.19)); y = normal_rng(0.9 * x, sqrt(0.19)); }");
        Quantity window = new Quantity("window", List.of("x"), x -> x[0] > 2.5 && x[0] < 5 ? 1 : 0);
        SpaceBurnin burnin = SpaceConvergence.of(sweep).burnin(Start.at(100), Tolerance.of(0.05), window);
        assertThat(burnin.steps().orElseThrow()).isBetween(23L, 30L);
    }

    /** The sign of s never changes. By a plain simulation x passes through the window near the step 1,700, and the truth is 2,980. */
    @Tag("slow")
    @Test
    void norDoesItWhereModesKeepApart() {
        SpaceConvergence chain = SpaceConvergence.of(Stan.sweep("""
                parameters { real s; real x; }
                update {
                  real q = normal_rng(s, 1);
                  if (log(uniform_rng(0, 1)) < ((abs(s) - 10)^2 - (abs(q) - 10)^2) / 2) s = q;
                  real p = normal_rng(x, 2);
                  if (log(uniform_rng(0, 1)) < student_t_lpdf(p | 10, 100, 1) - student_t_lpdf(x | 10, 100, 1)) x = p;
                }
                """));
        Quantity window = new Quantity("window", List.of("x"), x -> x[0] > 50 && x[0] < 96 ? 1 : 0);
        SpaceBurnin burnin = chain.burnin(Start.at(List.of(10.0, -200.0)), Tolerance.of(0.025), window);
        assertThat(burnin.steps().orElseThrow()).isBetween(2900L, 4000L);
    }

    /** The regime 1 is entered once in 10⁸ steps and left with the chance 0.01, so the rate is 0.99. */
    @Test
    void rareBranchesAmongFinitelyManyStatesLeaveARate() {
        SpaceRate rate = SpaceConvergence.of(
                        Stan.sweep(
                                "parameters { int<lower=0, upper=1> s; int<lower=0, upper=2> m; }"
                                        + " update { s = bernoulli_rng(0.3 + 0.2 * s); if (m == 1) { if (bernoulli_rng(0.01)) m = 0; }"
                                        + " else m = bernoulli_rng(1e-4) * bernoulli_rng(1e-4) ? 1 : 2 * bernoulli_rng(0.5); }"))
                .withBudget(10_000_000)
                .rate();
        assertThat(rate.rate().orElseThrow()).isBetween(0.99, 0.997);
    }

    /** The coordinate a starts farthest out, and is innocent. */
    @Test
    void startsThatStickAreCountedAndTheRestAnswered() {
        Model model =
                Stan.model("parameters { real a; real b; } model { a ~ normal(12, 1); target += 3 * b - exp(b); }");
        SpaceBurnin burnin = Models.plain(model)
                .under(Samplers.mala(0.6))
                .burnin(Start.eachFrom(Formula.distribution("normal(0, 3)")), Tolerance.DEFAULT);
        assertThat(burnin.steps()).isEmpty();
        assertThat(burnin.marginalSteps()).isEmpty();
        SpaceBurnin.Stuck stuck = burnin.stuck().orElseThrow();
        assertThat(stuck.coordinate()).isEqualTo("b");
        assertThat(stuck.share()).isCloseTo(stuckShare(stuck.after()), within(0.025));
        assertThat(stuck.marginalSteps().orElseThrow())
                .isBetween(stuck.after(), stuck.steps().orElseThrow());
    }

    /** By a plain simulation of that MALA chain. */
    private static double stuckShare(long steps) {
        Random random = new Random(1);
        int stuck = 0;
        for (int chain = 0; chain < 10_000; chain++) {
            double[] x = {3 * random.nextGaussian(), 3 * random.nextGaussian()};
            for (int step = 0; step < steps; step++) {
                double[] y = Vectors.map(drifted(x), mean -> mean + 0.6 * random.nextGaussian());
                if (Math.log(random.nextDouble()) < logFlow(y, x) - logFlow(x, y)) x = y;
            }
            if (x[0] < 7.3 || x[1] > 3.1 || x[1] < -3) stuck++;
        }
        return stuck / 10_000.0;
    }

    private static double[] drifted(double[] x) {
        return new double[] {x[0] + 0.18 * (12 - x[0]), x[1] + 0.18 * (3 - Math.exp(x[1]))};
    }

    private static double logFlow(double[] from, double[] to) {
        double[] move = Vectors.plus(to, -1, drifted(from));
        return -Math.pow(from[0] - 12, 2) / 2 + 3 * from[1] - Math.exp(from[1]) - Matrices.dot(move, move) / 0.72;
    }

    /** The figures are from 4,096 chains of mixrate-bench/src/main/python/gibbs_numpy.py, which start at 1. */
    @Tag("slow")
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            probit         | regression | beta[2] | 0.8446 | 0.0958 | 13
            logistic       | regression | beta[2] | 1.4154 | 0.1682 | 1
            lasso          | regression | beta[4] | 0.1443 | 0.0440 | 1
            spike_and_slab | regression | beta[2] | 0.8043 | 0.0570 | 6
            metropolis     | sample     | shape   | 2.0417 | 0.1197 | 59
            ising          | sample     | up[1,1] | 0.4997 | 0.5000 | 7
            """)
    void anExampleAgreesWithAnIndependentSimulation(
            String name, String data, String coordinate, double mean, double sd, long steps) {
        Sweep sweep = Stan.sweep(EXAMPLES.resolve(name + ".chain"), EXAMPLES.resolve(data + ".json"));
        SpaceConvergence chain = SpaceConvergence.of(sweep);
        SpaceBurnin burnin = chain.burnin(Start.at(1), Tolerance.DEFAULT);
        assertThat(burnin.marginalSteps().orElseThrow()).isBetween(steps, 2 * steps + 6);
        assertThat(burnin.steps().orElseThrow()).isGreaterThanOrEqualTo(steps);
        PilotRun pilot = chain.pilot().orElseThrow();
        int k = sweep.coordinates().indexOf(coordinate);
        assertThat(pilot.mean().get(k)).isCloseTo(mean, within(0.08 * sd));
        assertThat(pilot.sd().get(k)).isCloseTo(sd, within(0.06 * sd));
    }

    /** By the same script, the lesser mean takes 11 steps from this start. */
    @Tag("slow")
    @Test
    void theMixtureExampleAgreesToo() {
        Sweep sweep = Stan.sweep(EXAMPLES.resolve("mixture.chain"), EXAMPLES.resolve("sample.json"));
        Start start = Stan.start(sweep, "{\"mu\": [0, 1], \"weight\": 0.5}");
        assertThat(SpaceConvergence.of(sweep)
                        .burnin(start, Tolerance.DEFAULT, LEAST)
                        .steps()
                        .orElseThrow())
                .isBetween(11L, 16L);
    }

    @Test
    void initialValuesNameTheCoordinatesOfAnUpdate() {
        Sweep sweep = Stan.sweep(
                "parameters { matrix[2, 2] m; array[2] int<lower=1, upper=3> k; } update { m[1, 1] = normal_rng(0, 1); }");
        Start start = Stan.start(sweep, "{\"m\": [[1, 2], [3, 4]], \"k\": [3, 1]}");
        assertThat(sweep.coordinates()).startsWith("m[1,1]", "m[2,1]");
        assertThat(start).isEqualTo(Start.at(List.of(1.0, 3.0, 2.0, 4.0, 3.0, 1.0)));
        assertThatThrownBy(() -> Stan.start(sweep, "{\"k\": [1, 2, 3]}"))
                .hasMessageContaining("k")
                .hasMessageContaining("[2]");
        assertThatThrownBy(() -> Stan.start(sweep, "{\"q\": 1}")).hasMessageContaining("names no parameter");
    }
}
