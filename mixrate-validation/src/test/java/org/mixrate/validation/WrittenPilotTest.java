package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Quantity;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.lang.Formula;
import org.mixrate.lang.Stan;
import org.mixrate.reason.PairsReason;
import org.mixrate.reason.PilotReason;
import org.mixrate.result.Sample;
import org.mixrate.result.SpaceBurnin;
import org.mixrate.result.SpaceCurvature;
import org.mixrate.result.SpaceRate;

/** The pilot run of a written update: narrow modes, states that freeze, and invariants. */
class WrittenPilotTest {
    private static final String SWAP =
            "int i = discrete_range_rng(1, 4); int j = discrete_range_rng(1, 4); int a = s[i]; s[i] = s[j]; s[j] = a;";

    private static final String SITES = "parameters { array[4] int<lower=0, upper=1> s; } update { ";

    private static SpaceConvergence chain(String text) {
        return SpaceConvergence.of(Stan.sweep(text)).withBudget(2_000_000);
    }

    private static SpaceBurnin burnin(String text) {
        return chain(text).burnin(Start.DEFAULT, Tolerance.DEFAULT);
    }

    private static void assertWithheld(SpaceBurnin burnin, PilotReason code) {
        assertThat(burnin.cause().code()).isEqualTo(code);
        assertThat(burnin.steps()).isEmpty();
        assertThat(burnin.marginalSteps()).isEmpty();
    }

    /** George and McCulloch's sampler for one observation, which is 0.3 above the spike. */
    private static String spikeAndSlab(String parameter, String local, double centre, double spike) {
        return """
                transformed data { real c = %s; real t = %s; }
                parameters { %s real beta; real other; }
                update {
                  %s g = bernoulli_logit_rng(normal_lpdf(beta | c, 3) - normal_lpdf(beta | c, t));
                  real v = 1 / (1 + 1 / (g ? 3 : t)^2);
                  beta = normal_rng(c + v * 0.3, sqrt(v));
                  other = normal_rng(0, 1);
                }
                """.formatted(centre, spike, parameter, local);
    }

    /** The spike holds 75% of the mass, and is entered about once in 10⁷ steps. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            'int<lower=0, upper=1> g;' | ''  | 0
            'int<lower=0, upper=1> g;' | ''  | 1.7
            ''                         | int | 0
            ''                         | int | 1.7
            """)
    void aSpikeThatNoChainEntersIsFound(String parameter, String local, double centre) {
        SpaceConvergence chain = chain(spikeAndSlab(parameter, local, centre, 1e-7));
        assertWithheld(chain.burnin(Start.DEFAULT, Tolerance.DEFAULT), PilotReason.SPECIAL_START_STAYED_APART);
        assertThat(chain.runLength(Quantity.named("beta"), RunGoal.DEFAULT).steps())
                .isEmpty();
    }

    /** The spike holds 31% of the mass, or 4%, and a stay in the slab takes 10,000 steps or more. Four short chains often miss it. */
    @ParameterizedTest
    @Tag("slow")
    @CsvSource({"2.5, 0", "3.3, 0", "3.3, 1"})
    void aSampleThatMissesASpikeInsideItsRangeIsNotTrusted(double y, int seed) {
        Sample sample =
                SpaceConvergence.of(Stan.sweep("""
                        parameters { real b, c; }
                        update {
                          c = normal_rng(0, 1);
                          int g = bernoulli_logit_rng(normal_lpdf(b | 0, 10) - normal_lpdf(b | 0, 0.001));
                          real p = 1 + 1 / (g ? 10 : 0.001)^2;
                          b = normal_rng(%s / p, inv_sqrt(p));
                        }
                        """.formatted(y))).withSeed(seed).sample(4000);
        assertThat(sample.warnings()).isNotEmpty();
    }

    private static SpaceConvergence spikeOnADifference(double spike) {
        return SpaceConvergence.of(Stan.sweep("""
                parameters { real a; real b; }
                update {
                  int g = bernoulli_logit_rng(normal_lpdf(b - a | 0, 1) - normal_lpdf(b - a | 0, %1$s));
                  real p = 10 + 1 / (g ? 1 : %1$s)^2;
                  real d = normal_rng(3 / p, inv_sqrt(p));
                  a = normal_rng(3, inv_sqrt(40)) - d / 2;
                  b = a + d;
                }
                """.formatted(spike)));
    }

    /** By quadrature of the chances to enter and leave it, the spike holds 69% of the mass, and b − a takes 2,190 steps. */
    @Test
    void aSpikeOnADifferenceIsFound() {
        Quantity difference = new Quantity("b - a", List.of("a", "b"), x -> x[1] - x[0]);
        assertThat(spikeOnADifference(1e-4)
                        .burnin(Start.DEFAULT, Tolerance.DEFAULT, difference)
                        .steps()
                        .orElseThrow())
                .isBetween(2190L, 3000L);
        assertWithheld(
                spikeOnADifference(1e-7).burnin(Start.DEFAULT, Tolerance.DEFAULT),
                PilotReason.SPECIAL_START_STAYED_APART);
    }

    /**
     * Hopfield's network with one pattern, in a field along it. Its draws hardly leave the pattern. In a separate
     * simulation, the share of chains that are still at the reversed pattern falls by the given factor in a sweep.
     */
    @Tag("slow")
    @ParameterizedTest
    @CsvSource({"20, 6, 3.5, 0.93", "100, 2.5, 0.9, 0.85"})
    void aReversedPatternSetsTheRate(int sites, double coupling, double field, double truth) {
        SpaceRate rate = SpaceConvergence.of(Stan.sweep("""
                        transformed data { int N = %d; vector[N] xi; for (i in 1:N) xi[i] = 2 * i <= N ? 1 : -1; }
                        parameters { array[N] int<lower=-1, upper=1> s; }
                        update {
                          real m = dot_product(xi, to_vector(s));
                          for (i in 1:N) {
                            m -= xi[i] * s[i];
                            s[i] = 2 * bernoulli_logit_rng(2 * xi[i] * (%s * m / N + %s)) - 1;
                            m += xi[i] * s[i];
                          }
                        }
                        """.formatted(sites, coupling, field)))
                .rate();
        assertThat(truth).isBetween(rate.rateLower().orElseThrow(), rate.rate().orElseThrow());
        assertThat(rate.bulkRate().stream()).allMatch(bulk -> bulk < truth);
    }

    /** The slab has the weight 0.2478, and in it the mean 0.27. */
    @Test
    void aWideSpikeGetsItsMean() {
        SpaceConvergence chain = chain(spikeAndSlab("", "int", 0, 0.1));
        assertThat(chain.burnin(Start.DEFAULT, Tolerance.DEFAULT).steps()).isPresent();
        assertThat(chain.pilot().orElseThrow().mean().get(0)).isCloseTo(0.069, within(0.03));
    }

    /** A probe at the atom never moves, and the states beside it do. */
    @Test
    void anAtomIsNoFrozenStart() {
        assertWithheld(
                burnin("parameters { real a; real b; } update { a = normal_rng(0, 1);"
                        + " if (b != 0 || bernoulli_rng(1e-9)) b = bernoulli_rng(1e-9) ? 0 : normal_rng(3, 1); }"),
                PilotReason.SPECIAL_START_STAYED_APART);
    }

    private static String metropolis(String density, String centre, double step) {
        return """
                functions { real lp(real b, real m) { return %s; } real to(real b, real m) { return %s; } }
                transformed data { real s = %s; }
                parameters { real m; real b; }
                update {
                  real p = normal_rng(to(b, m), s);
                  if (log(uniform_rng(0, 1)) < lp(p, m) - lp(b, m) + normal_lpdf(b | to(p, m), s) - normal_lpdf(p | to(b, m), s))
                    b = p;
                  m = normal_rng(b / 2, sqrt(0.5));
                }
                """.formatted(density, centre, step);
    }

    /** MALA, and an independence step. The least figures are from 20,000 chains in NumPy. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            b + 0.045 * (10 - 5 * exp(b) - (b - m)) | 0.3  | 9
            0.65                                    | 0.45 | 3
            """)
    void farStartsThatFreezeWithholdOnlyTheRate(String centre, double step, long steps) {
        SpaceConvergence chain = chain(metropolis("10 * b - 5 * exp(b) - (b - m)^2 / 2", centre, step));
        SpaceBurnin burnin = chain.burnin(Start.DEFAULT, Tolerance.DEFAULT);
        assertThat(burnin.marginalSteps().orElseThrow()).isBetween(steps, steps + 4);
        assertThat(burnin.caveats()).anyMatch(note -> note.is(PilotReason.FROZEN_STATES_LEFT_OUT));
        assertThat(chain.rate().cause().code()).isEqualTo(PilotReason.CHAINS_FREEZE_IN_TAIL);
    }

    /** Half the mass is in a mode that the proposal never reaches, within the range of a uniform draw or beyond it. */
    @ParameterizedTest
    @ValueSource(doubles = {15, -80})
    void aModeAmongFrozenStatesIsNotLeftOut(double mode) {
        String density = "log_sum_exp(-b^2 / 2, -(b - (" + mode + "))^2 / 2)";
        assertWithheld(burnin(metropolis(density, "0", 1)), PilotReason.FROZEN_STATES_MAY_HOLD_MASS);
    }

    /** A mode off the axes holds half the mass. In five dimensions a t(3) is still 0.11 sd off after 1,000 steps. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 | 1   | log_sum_exp(-dot_self(x) / 2, -dot_self(x - 10) / 2)
            5 | 1.7 | -4 * log1p(dot_self(x) / 3)
            """)
    void aBlockWhoseProposalHasLightTailsGetsNoBurnin(int d, double sd, String density) {
        String text = """
                functions { real weight(vector x) { return %3$s - normal_lpdf(x | 0, %2$s); } }
                parameters { vector[%1$s] x; }
                update {
                  vector[%1$s] p = to_vector(normal_rng(zeros_vector(%1$s), %2$s));
                  if (log(uniform_rng(0, 1)) < weight(p) - weight(x)) x = p;
                }
                """.formatted(d, sd, density);
        assertWithheld(chain(text).burnin(Start.at(0), Tolerance.DEFAULT), PilotReason.BLOCK_PROPOSAL_TOO_LIGHT);
    }

    /** With every effect at 0 the variance stays 0, but no draw leads there. */
    @Test
    void aVarianceOfExactlyZeroIsNoMode() {
        SpaceBurnin burnin = burnin("""
                transformed data { vector[8] y = [58, 8, -33, 7, -41, 1, 48, 22]'; }
                parameters { real<lower=0> tau2; real mu; vector[8] theta; }
                update {
                  tau2 = dot_self(theta - mu) / chi_square_rng(7);
                  mu = mean(theta) + sqrt(tau2 / 8) * normal_rng(0, 1);
                  real B = 144 / (144 + tau2);
                  for (j in 1:8) theta[j] = B * mu + (1 - B) * y[j] + 12 * sqrt(1 - B) * normal_rng(0, 1);
                }
                """);
        assertThat(burnin.steps()).isPresent();
    }

    /** A normal proposal never reaches the Cauchy tails. */
    @Test
    void aHeavyTailAmongFrozenStatesIsNotLeftOut() {
        assertThat(burnin(metropolis("-log1p(b^2)", "0", 2)).marginalSteps()).isEmpty();
    }

    /** The second well is as deep as the first, and its walls freeze MALA. */
    @Test
    void aModeBetweenSteepWallsIsFound() {
        String well = "(b > 15 ? b - 30 : b)";
        SpaceBurnin burnin = burnin(metropolis("-" + well + "^4", "b - 0.5 * " + well + "^3", 0.5));
        assertThat(burnin.cause().code())
                .isIn(PilotReason.FAR_STARTS_STAYED_APART, PilotReason.SPECIAL_START_STAYED_APART);
    }

    @Test
    void defaultStartsThatFreezeAreCounted() {
        SpaceBurnin.Stuck stuck =
                burnin(metropolis("-b^4", "b - 1.28 * b^3", 0.8)).stuck().orElseThrow();
        assertThat(stuck.coordinate()).isEqualTo("b");
        assertThat(stuck.share()).isCloseTo(frozenShare(stuck.after()), within(0.04));
        assertThat(stuck.marginalSteps()).isPresent();
    }

    /** By a plain simulation of that MALA step. */
    private static double frozenShare(long steps) {
        Random random = new Random(1);
        int frozen = 0;
        for (int chain = 0; chain < 4000; chain++) {
            double x = 4 * random.nextDouble() - 2;
            boolean moved = false;
            for (int step = 0; step < steps && !moved; step++) {
                double y = x - 1.28 * x * x * x + 0.8 * random.nextGaussian();
                moved = Math.log(random.nextDouble()) < logFlow(y, x) - logFlow(x, y);
            }
            if (!moved) frozen++;
        }
        return frozen / 4000.0;
    }

    private static double logFlow(double from, double to) {
        return -Math.pow(from, 4) - Math.pow(to - from + 1.28 * Math.pow(from, 3), 2) / 1.28;
    }

    @Test
    void aStoredLogDensityNeedsAStartAndThenChangesNothing() {
        String proposal = "update { real p = normal_rng(x, 2.4); real l = -60 - p^2 / 2;";
        SpaceConvergence stored = chain("parameters { real x; real lp; } " + proposal
                + " if (log(uniform_rng(0, 1)) < l - lp) { x = p; lp = l; } }");
        assertWithheld(stored.burnin(Start.DEFAULT, Tolerance.DEFAULT), PilotReason.STARTS_NEVER_MOVED);
        // By 200,000 chains in NumPy, the slower of x and lp takes 10 steps.
        assertThat(stored.burnin(Start.at(List.of(3.0, -64.5)), Tolerance.DEFAULT)
                        .marginalSteps()
                        .orElseThrow())
                .isBetween(10L, 14L);
    }

    /** A site's mean is off by 2⁻ⁿ of its standard deviation, which is within 0.1 from the step 4 on. */
    @Test
    void swapsAreAnsweredFromAStart() {
        SpaceConvergence swaps = chain(SITES + SWAP + " }").withBudget(500_000);
        assertWithheld(swaps.burnin(Start.DEFAULT, Tolerance.DEFAULT), PilotReason.UPDATE_HAS_INVARIANT);
        SpaceBurnin burnin = swaps.burnin(Start.at(List.of(1.0, 1.0, 0.0, 0.0)), Tolerance.DEFAULT);
        assertThat(burnin.marginalSteps().orElseThrow()).isBetween(4L, 8L);
        assertThat(burnin.caveats()).anyMatch(note -> note.is(PilotReason.ONLY_REACHABLE_STATES));
    }

    @Test
    void aSumThatChangesRarelyIsNoInvariant() {
        SpaceBurnin burnin = chain(SITES + SWAP + " if (bernoulli_rng(1e-12)) s[1] = 1 - s[1]; }")
                .withBudget(200_000)
                .burnin(Start.at(List.of(1.0, 1.0, 0.0, 0.0)), Tolerance.DEFAULT);
        assertWithheld(burnin, PilotReason.PILOT_CHAINS_DISAGREE);
    }

    /** Two particles attract so strongly that they stay at either end. */
    @Test
    void anInvariantHidesNoSecondMode() {
        String energy = "abs(s[1] + s[2] - s[3] - s[4])";
        SpaceBurnin burnin = chain(SITES + "array[4] int old = s; int before = " + energy + "; " + SWAP
                        + " if (log(uniform_rng(0, 1)) > 15 * (" + energy + " - before)) s = old; }")
                .withBudget(200_000)
                .burnin(Start.at(List.of(1.0, 1.0, 0.0, 0.0)), Tolerance.DEFAULT);
        assertWithheld(burnin, PilotReason.FAR_STARTS_STAYED_APART);
    }

    @Test
    void neighboursDifferInTheirRealsToo() {
        SpaceCurvature curvature = chain(spikeAndSlab("int<lower=0, upper=1> g;", "", 0, 0.1))
                .withBudget(200_000)
                .curvature();
        assertThat(curvature.pairs())
                .filteredOn(pair -> pair.x().get(0).equals(pair.y().get(0)))
                .hasSize(6);
        assertThat(curvature.caveats()).anyMatch(note -> note.is(PairsReason.NEIGHBOURS_WITH_REALS));
    }

    @Test
    void anIndexOutOfRangeIsShownWithTheState() {
        assertThatThrownBy(() -> burnin("parameters { vector[3] v; real x; }"
                        + " update { v = to_vector(normal_rng(v / 2, 1)); x = v[binomial_rng(3, 0.5)]; }"))
                .hasMessageContaining("it is 0")
                .hasMessageContaining("at the state v[1] = ");
    }

    @Test
    void aQuantityMayReduceAPartOfAContainer() {
        List<String> names = List.of("v[1,1]", "v[2,1]", "v[1,2]", "v[2,2]", "mu[1]", "mu[2]", "mu[3]");
        assertThat(Formula.function("sum(v[1]) + 100 * max(v[:, 1]) + 1000 * mean(mu[2:3])", names)
                        .applyAsDouble(DoubleStream.of(1, 2, 3, 4, 5, 6, 8).toArray()))
                .isEqualTo(7204);
        assertThatThrownBy(() -> Formula.function("sum(mu[2:4])", names)).hasMessageContaining("from 1 to 3");
        assertThatThrownBy(() -> Formula.function("sum(2 * mu)", names)).hasMessageContaining("takes a container");
    }
}
