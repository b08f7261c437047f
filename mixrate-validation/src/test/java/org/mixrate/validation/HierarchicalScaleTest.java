package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.Posterior;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.coupling.pilot.LogScale;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.lang.Stan;
import org.mixrate.result.Sample;

/** The scale of a hierarchy can hide mass from every chain: in an improper neck, on a plateau, or in a second mode. */
@Tag("slow")
class HierarchicalScaleTest {
    private static final long BUDGET = 4_000_000;

    private static Posterior model(String parameters, String statements) {
        return Posterior.of(Stan.model("parameters { " + parameters + " } model { " + statements + " }"))
                .withBudget(BUDGET);
    }

    private static double[] effects(int groups, double spread) {
        return IntStream.rangeClosed(1, groups)
                .mapToDouble(j -> spread * Math.sqrt(2) * Math.sin(1.3 * j * j))
                .toArray();
    }

    private static Posterior centred(double[] y, double error, double shape, double rate) {
        return model(
                "real mu; real<lower=0> v; vector[" + y.length + "] theta;",
                "v ~ inv_gamma(%s, %s); theta ~ normal(mu, sqrt(v)); %s ~ normal(theta, %s);"
                        .formatted(shape, rate, Arrays.toString(y), error));
    }

    /** The chance that v is below a tenth of the errors' variance. With μ and θ integrated out, y is normal with their sum. */
    private static double massOfNeck(double[] y, double error, double shape, double rate) {
        double mean = Arrays.stream(y).average().orElseThrow();
        double squares =
                Arrays.stream(y).map(one -> (one - mean) * (one - mean)).sum();
        double[] parts = new double[2];
        for (double t = -20; t < 30; t += 0.01) {
            double total = Math.exp(t) + error * error;
            double likelihood = -(y.length - 1) / 2.0 * Math.log(total / (error * error)) - squares / (2 * total);
            parts[total < 1.1 * error * error ? 0 : 1] += Math.exp(likelihood - shape * t - rate * Math.exp(-t));
        }
        return parts[0] / (parts[0] + parts[1]);
    }

    private static double statedShare(Sample sample) {
        Matcher share = Pattern.compile("mode.* (?:about|roughly) ([\\d.]+)%")
                .matcher(sample.warnings().get(0));
        assertThat(share.find()).isTrue();
        return Double.parseDouble(share.group(1)) / 100;
    }

    @ParameterizedTest
    @CsvSource({"40, 162, 100, 2, 1", "30, 1.52, 1, 1, 5e-5", "60, 1.33, 1, 1, 5e-5"})
    void aSecondModeOfTheVarianceIsWeighed(int groups, double spread, double error, double shape, double rate) {
        double[] y = effects(groups, spread);
        double neck = massOfNeck(y, error, shape, rate);
        Posterior posterior = centred(y, error, shape, rate);

        double lighter = Math.min(neck, 1 - neck);
        assertThat(statedShare(posterior.sample(1000))).isCloseTo(lighter, within(0.25 * lighter));
        assertThat(posterior
                        .under(Samplers.mala(0.5))
                        .burnin(Start.DEFAULT, Tolerance.DEFAULT)
                        .steps())
                .isEmpty();
    }

    /** With errors this small beside the effects, S is nearly inverse Wishart, with the mean (I + Σ y yᵀ) / (8 + 20 − 3). */
    @Test
    void theChainsLeaveTheNeckOfACovarianceMatrix() {
        double[] y = effects(40, 3000);
        double squares = IntStream.range(20, 40).mapToDouble(j -> y[j] * y[j]).sum();
        Sample sample = model("cov_matrix[2] S; array[20] vector[2] theta;", """
                S ~ inv_wishart(8, identity_matrix(2)); theta ~ multi_normal([0, 0]', S);
                row_vector[40] y = %s; for (j in 1:20) [y[j], y[20 + j]]' ~ normal(theta[j], 300);
                """.formatted(Arrays.toString(y)))
                .sample(1000);
        assertThat(sample.summary().get(3).mean()).isCloseTo(squares / 25, within(0.05 * squares / 25));
    }

    /** Laplace's method cannot weigh these modes. The data favour the wide one by about as much as the prior does the neck. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "theta ~ double_exponential(mu, sqrt(v)); y ~ normal(theta, 3000);",
                "theta ~ normal(mu, 3000); y ~ double_exponential(theta, sqrt(v));"
            })
    void aSecondModeOfLaplaceEffectsGetsADoubtAndNoShare(String statements) {
        Sample sample = model(
                        "real mu; real<lower=0> v; vector[20] theta;",
                        "v ~ inv_gamma(2, 1); row_vector[20] y = %s; %s"
                                .formatted(Arrays.toString(effects(20, 7200)), statements))
                .sample(1000);
        assertThat(sample.warnings().get(0)).contains("second mode").doesNotContain("%");
    }

    /**
     * As the noise of a local level vanishes, its steps must grow several times over. The Kalman filter's likelihood, summed on a
     * grid of both log variances, gives the mass of that mode.
     */
    @Test
    void aNeckIsWeighedWithTheOtherScaleMoved() {
        double[] noise =
                new Random(3).doubles(200).map(u -> Math.sqrt(12) * (u - 0.5)).toArray();
        double[] y = new double[100];
        for (int t = 0; t < y.length; t++)
            y[t] = (t == 0 ? 0 : y[t - 1] - 100 * noise[t - 1]) + 80 * noise[100 + t] + 100 * noise[t];
        double[] parts = new double[2];
        for (double e = -6; e < 13; e += 0.1) {
            for (double w = -6; w < 13; w += 0.05) {
                double height = 600 - e - Math.exp(-e) - w - Math.exp(-w);
                double mean = 0;
                double variance = 1e6;
                for (double value : y) {
                    double total = variance + Math.exp(e);
                    height -= (Math.log(total) + (value - mean) * (value - mean) / total) / 2;
                    mean += variance / total * (value - mean);
                    variance = variance * Math.exp(e) / total + Math.exp(w);
                }
                parts[e < 5 ? 0 : 1] += Math.exp(height);
            }
        }
        double neck = parts[0] / (parts[0] + parts[1]);

        Sample sample = model("real<lower=0> e, w; vector[100] x;", """
                e ~ inv_gamma(1, 1); w ~ inv_gamma(1, 1); x[1] ~ normal(0, 1000); x[2:] ~ normal(x[:99], sqrt(w));
                %s ~ normal(x, sqrt(e));
                """.formatted(Arrays.toString(y)))
                .sample(1000);

        assertThat(statedShare(sample)).isCloseTo(neck, within(0.3 * neck));
    }

    /** Each mode has a joint peak here, at which Laplace's method is far off. */
    @ParameterizedTest
    @CsvSource({"15, 330", "24, 230"})
    void jointPeaksGetTheMassOfTheirBasins(int groups, double spread) {
        double[] y = effects(groups, spread);
        double neck = massOfNeck(y, 100, 2, 1);
        Sample sample = model(
                        "real mu; real<lower=0> v; vector[" + groups + "] z;",
                        "v ~ inv_gamma(2, 1); z ~ std_normal(); %s ~ normal(mu + sqrt(v) * z, 100);"
                                .formatted(Arrays.toString(y)))
                .sample(1000);
        assertThat(neck).isLessThan(1e-6);
        assertThat(sample.warnings()).noneMatch(text -> text.contains("mode"));
    }

    /** A parabola whose top lies half way to the first probe gives the heights of an exponential. */
    @Test
    void aWideCoefficientIsNoScale() {
        PooledModel density = new PooledModel(
                Stan.model("parameters { real a, b; } model { a ~ normal(3.95, 200); b ~ std_normal(); }"));
        assertThat(LogScale.inDensity(density, new double[2], new double[] {200, 1}, 2, any -> true))
                .isEmpty();
    }

    /** Quadrature over each effect, μ and v gives the neck 6.4% of the mass. With the two laws exchanged, it lies at the data. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "theta ~ student_t(4, mu, sqrt(v)); y ~ normal(theta, 1);",
                "theta ~ normal(mu, 1); y ~ student_t(4, theta, sqrt(v));"
            })
    void theNeckOfStudentEffectsIsWeighedToo(String statements) {
        Sample sample = model(
                        "real mu; real<lower=0> v; vector[20] theta;",
                        "v ~ inv_gamma(1, 5e-5); row_vector[20] y = %s; %s"
                                .formatted(Arrays.toString(effects(20, 1.8)), statements))
                .sample(1000);
        assertThat(statedShare(sample)).isCloseTo(0.064, within(0.01));
    }

    /** The likelihood of s = 0 is e⁻²⁸⁰⁰⁰ of the largest, and the effects shrink to 7. Any such constant makes 1 / s improper. */
    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            true  @ target += -log(s); theta ~ normal(7, s);
            true  @ target += -log(s); theta ~ student_t(4, 7, s);
            true  @ target += -log(s); theta ~ double_exponential(7, sqrt(s));
            false @ theta ~ double_exponential(7, s);
            false @ s ~ gamma(0.001, 0.001); theta ~ student_t(4, 7, s);
            false @ s ~ inv_gamma(0.001, 0.001); theta ~ double_exponential(7, s);
            """)
    void aNeckIsImproperHoweverFaintAndWhereverItLies(boolean improper, String prior) {
        Sample sample = model(
                        "real<lower=0> s; vector[30] theta;",
                        prior + " 50 + %s ~ normal(theta, 1);".formatted(Arrays.toString(effects(30, 7))))
                .sample(1000);
        assertThat(sample.warnings().stream().anyMatch(text -> text.contains("may not follow")))
                .isEqualTo(improper);
        assertThat(sample.summary()).allMatch(row -> Double.isNaN(row.mean()) == improper);
    }

    /** With weak data the pilot's chains fall down the plateau, to where τ underflows. */
    @Test
    void aNonCentredHierarchyIsImproperThoughItsChainsAreInTheNeck() {
        Sample sample = model(
                        "real mu; real<lower=0> tau; vector[8] z;",
                        "target += -log(tau); z ~ std_normal(); 50 + %s ~ normal(mu + tau * z, 3);"
                                .formatted(Arrays.toString(effects(8, 4))))
                .sample(1000);
        assertThat(sample.summary()).allMatch(row -> Double.isNaN(row.mean()));
    }

    /** The pumps of Gaver and O'Muircheartaigh (1987). A larger shape always favours larger rates, which is no neck. Quadrature gives the mean. */
    @Test
    void aGammaShapeHasNoNeck() {
        Sample sample = model("real<lower=0> alpha, beta; vector<lower=0>[10] theta;", """
                {5, 1, 5, 14, 3, 19, 1, 1, 4, 22} ~ poisson([94.3, 15.7, 62.9, 126, 5.24, 31.4, 1.05, 1.05, 2.1, 10.5]' .* theta);
                theta ~ gamma(alpha, beta); beta ~ gamma(0.1, 1); alpha ~ exponential(1);
                """)
                .withSeed(1)
                .sample(4000);
        assertThat(sample.warnings()).isEmpty();
        assertThat(sample.summary().get(0).mean()).isCloseTo(0.697, within(0.02));
    }

    /** As c tends to 0 the counts become Poisson, so 1 / c is improper. At such a c the gradient has lost the prior's slope. */
    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            true  @ target += -log(c);    real k = c^-2;
            true  @ target += -log(c);    real k = 1 / c;
            false @ c ~ lognormal(0, 1);  real k = c;
            false @ c ~ student_t(3, 0, 2.5); real k = c;
            """)
    void aGammaHierarchyIsImproperOnlyUnderAnImproperPrior(boolean improper, String prior) {
        Sample sample = model(
                        "real<lower=0> mu, c; vector<lower=0>[8] rate;",
                        prior
                                + " mu ~ lognormal(1, 1); rate ~ gamma(k, k / mu); {3, 12, 1, 16, 5, 0, 9, 4} ~ poisson(rate);")
                .sample(1000);
        assertThat(sample.warnings().stream().anyMatch(text -> text.contains("improper")))
                .isEqualTo(improper);
        assertThat(Double.isNaN(sample.summary().get(0).mean())).isEqualTo(improper);
    }

    private static Sample localLevel(String prior, double step) {
        return model(
                        "real start; vector[30] z; real<lower=0> s;",
                        prior
                                + " z ~ std_normal(); start ~ normal(0, 10); %s ~ normal(start + %s * cumulative_sum(z), s);"
                                        .formatted(Arrays.toString(effects(30, 1)), step))
                .sample(1000);
    }

    /** Thirty-one coordinates can fit the 30 values exactly, in directions that are not axes. */
    @Test
    void aNeckIsImproperWhereTheHessianLosesItsDigitsEarly() {
        assertThat(localLevel("target += -log(s);", 0.3).summary()).allMatch(row -> Double.isNaN(row.mean()));
    }

    /** The Kalman filter gives the likelihood. Below s = e⁻²⁰ it is constant, and the prior s^0.001 adds a thousand units of it. */
    @Test
    void aVaguePriorsPlateauIsWeighedThereToo() {
        double[] parts = new double[2];
        for (double t = 4; t > -20; t -= 0.01) {
            double height = 0.001 * (t - Math.exp(t));
            double mean = 0;
            double variance = 100;
            for (double value : effects(30, 1)) {
                variance += 1;
                double total = variance + Math.exp(2 * t);
                height -= (Math.log(total) + (value - mean) * (value - mean) / total) / 2;
                mean += variance / total * (value - mean);
                variance *= Math.exp(2 * t) / total;
            }
            parts[0] += 0.01 * Math.exp(height);
            parts[1] = 1000 * Math.exp(height);
        }
        double plateau = parts[1] / (parts[0] + parts[1]);
        assertThat(plateau).isBetween(0.02, 0.5);
        assertThat(statedShare(localLevel("s ~ gamma(0.001, 0.001);", 1))).isCloseTo(plateau, within(0.15 * plateau));
    }

    /** Whole times cannot tell w from 2π − w or 2π + w, so the three modes are as heavy as the prior is at them. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void narrowModesThatAProfileStepsOverKeepTheirMasses(int seed) {
        Sample sample = Posterior.of(Stan.model("""
                transformed data { vector[30] t = linspaced_vector(30, 1, 30); vector[30] y = 0.7 * sin(1.1 * t) + 0.5 * sin(1.3 * t .* t); }
                parameters { real a, b; real<lower=0> w; }
                model { [a, b] ~ std_normal(); w ~ normal(0, 3); y ~ normal(a * sin(w * t) + b * cos(w * t), 0.5); }
                """)).withSeed(seed).sample(1000);
        double[] priors = Arrays.stream(new double[] {1.1, 2 * Math.PI - 1.1, 2 * Math.PI + 1.1})
                .map(w -> Math.exp(-w * w / 18))
                .toArray();
        assertThat(statedShare(sample))
                .isCloseTo(priors[1] / Arrays.stream(priors).sum(), within(0.02));
    }

    /** The sweep ignores the variance that it starts from, and its neck lies at the data. The shape 30 is that of the prior 1 / v. */
    @ParameterizedTest
    @CsvSource({"true, 30", "false, 29.5"})
    void aSweepThatDrawsItsVarianceFirstIsLedIntoTheNeck(boolean improper, double shape) {
        Sample sample = SpaceConvergence.of(Stan.sweep("""
                transformed data { vector[60] y = 50 + %s'; }
                parameters { real mu; real<lower=0> v; vector[60] x; }
                update {
                  v = inv_gamma_rng(%s, dot_self(y - x) / 2);
                  for (j in 1:60) x[j] = normal_rng((y[j] / v + mu) / (1 / v + 1), inv_sqrt(1 / v + 1));
                  mu = normal_rng(mean(x), inv_sqrt(60));
                }
                """.formatted(Arrays.toString(effects(60, 3)), shape)))
                .sample(1000);
        assertThat(sample.summary()).allMatch(row -> Double.isNaN(row.mean()) == improper);
    }

    /** A walk on log s without a Jacobian has the prior 1 / s. */
    @Test
    void aMetropolisStepOnAnImproperScaleGetsNoMeans() {
        Sample sample = SpaceConvergence.of(Stan.sweep("""
                transformed data { vector[8] y = [106, 95, 96, 105, 104, 102, 109, 99]'; }
                parameters { real mu; real<lower=0> s; vector[8] theta; }
                update {
                  for (j in 1:8) theta[j] = normal_rng((mu / s^2 + y[j]) / (1 / s^2 + 1), inv_sqrt(1 / s^2 + 1));
                  mu = normal_rng(mean(theta), s / sqrt(8));
                  real p = s * exp(normal_rng(0, 0.5));
                  if (log(uniform_rng(0, 1)) < normal_lpdf(theta | mu, p) - normal_lpdf(theta | mu, s)) s = p;
                }
                """)).sample(1000);
        assertThat(sample.summary()).allMatch(row -> Double.isNaN(row.mean()));
    }

    /** Stan's starts lie in the neck, where the chains agree. */
    @Test
    void theChainsLeaveANeckWithoutMass() {
        double[] y = effects(30, 2400);
        assertThat(massOfNeck(y, 1000, 1, 1)).isLessThan(1e-6);

        Sample sample = centred(y, 1000, 1, 1).sample(1000);

        assertThat(sample.warnings()).noneMatch(text -> text.contains("mode"));
        assertThat(sample.summary().get(1).median()).isBetween(3e6, 7e6);
    }

    private static SpaceConvergence gibbs(double[] y, double error) {
        return SpaceConvergence.of(Stan.sweep("""
                transformed data { vector[20] y = %s'; real p = %s^-2; }
                parameters { real mu; real<lower=0> v; vector[20] theta; }
                update {
                  for (j in 1:20) theta[j] = normal_rng((mu / v + y[j] * p) / (1 / v + p), inv_sqrt(1 / v + p));
                  mu = normal_rng(mean(theta), sqrt(v / 20));
                  v = inv_gamma_rng(11, 1 + dot_self(theta - mu) / 2);
                }
                """.formatted(Arrays.toString(y), error)));
    }

    /** Four chains of 1,000 sweeps seldom enter this neck, and stay for long if they do. */
    @Test
    void aGibbsSampleThatMissesTheNeckIsNotTrusted() {
        double[] y = effects(20, 176);
        assertThat(massOfNeck(y, 100, 1, 1)).isBetween(0.03, 0.5);
        assertThat(gibbs(y, 100).sample(4000).warnings()).isNotEmpty();
    }

    /** Every usual start stays in the neck, where v is about 1. At the data's mode it is 10⁹. */
    @Test
    void aGibbsSamplerThatStaysInANeckWithoutMassIsNotTrusted() {
        double[] y = effects(20, 40_000);
        assertThat(massOfNeck(y, 10_000, 1, 1)).isLessThan(1e-6);
        assertThat(gibbs(y, 10_000).withBudget(BUDGET).sample(4000).warnings())
                .anyMatch(text -> text.contains("may not follow"));
    }

    /** Only the second variance has data on a large scale. */
    @Test
    void everyVarianceOfAShortArrayIsTried() {
        Sample sample = SpaceConvergence.of(Stan.sweep(
                        """
                transformed data { array[2] vector[20] y = {%s', %s'}; vector[2] p = [1, 1e-8]'; }
                parameters { vector<lower=0>[2] v; array[2] vector[20] theta; }
                update {
                  for (k in 1:2) {
                    for (j in 1:20) theta[k, j] = normal_rng(y[k, j] * p[k] / (1 / v[k] + p[k]), inv_sqrt(1 / v[k] + p[k]));
                    v[k] = inv_gamma_rng(13, 1 + dot_self(theta[k]) / 2);
                  }
                }
                """.formatted(Arrays.toString(effects(20, 2)), Arrays.toString(effects(20, 50_000)))))
                .withBudget(BUDGET)
                .sample(4000);
        assertThat(sample.warnings()).anyMatch(text -> text.contains("another mode") && text.contains("v[2]"));
    }

    /** Under 1 / τ the marginal of log τ levels off as τ falls. Each other prior ends that, and a lasso's kink is no plateau. */
    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            true  @ target += -log(tau); theta ~ normal(mu, tau);
            true  @ target += -2 * log(tau); theta ~ normal(mu, tau);
            true  @ target += -log(tau); theta ~ student_t(4, mu, tau);
            true  @ target += -log(tau); theta ~ cauchy(mu, sqrt(tau));
            true  @ target += -log(tau); theta ~ double_exponential(mu, inv_sqrt(tau));
            true  @ target += -log(tau); mu ~ normal(0, 50); theta ~ double_exponential(0, tau);
            false @ theta ~ student_t(4, mu, tau);
            false @ tau ~ gamma(0.001, 0.001); theta ~ student_t(4, mu, tau);
            false @ tau ~ lognormal(0, 1000); theta ~ double_exponential(mu, tau);
            false @ theta ~ normal(mu, tau);
            false @ tau ~ gamma(0.001, 0.001); theta ~ normal(mu, tau);
            false @ tau ~ lognormal(0, 1000); theta ~ normal(mu, tau);
            false @ target += gamma_lpdf(tau^-2 | 0.001, 0.001) - 3 * log(tau); theta ~ normal(mu, tau);
            false @ mu ~ normal(0, 50); theta ~ double_exponential(0, tau);
            false @ theta ~ double_exponential(mu, tau);
            """)
    void aCentredHierarchyIsImproperOnlyUnderAPriorThatLevelsOff(boolean improper, String prior) {
        Sample sample = model(
                        "real mu; real<lower=0> tau; vector[8] theta;",
                        prior + " [112, 32, -12, 28, -4, 4, 72, 48] ~ normal(theta, [15, 10, 16, 11, 9, 11, 10, 18]);")
                .sample(1000);
        assertThat(sample.warnings().stream().anyMatch(text -> text.contains("improper")))
                .isEqualTo(improper);
        assertThat(sample.summary()).allMatch(row -> Double.isNaN(row.mean()) == improper);
    }

    /** The shape 4 is that of the prior 1 / τ², and 3.5 that of a flat prior on τ. No run comes near τ = 0 in either. */
    @ParameterizedTest
    @CsvSource({"true, 4, 0", "false, 3.5, 0", "false, 4.001, 0.001"})
    void aGibbsSamplerIsImproperOnlyIfNothingDrivesItFromTheNeck(boolean improper, double shape, double rate) {
        Sample sample =
                SpaceConvergence.of(Stan.sweep("""
                        transformed data { vector[8] y = [106, 95, 96, 105, 104, 102, 109, 99]'; }
                        parameters { real mu; real<lower=0> v; vector[8] theta; }
                        update {
                          v = inv_gamma_rng(%s, dot_self(theta - mu) / 2 + %s);
                          for (j in 1:8) theta[j] = normal_rng((mu / v + y[j]) / (1 / v + 1), inv_sqrt(1 / v + 1));
                          mu = normal_rng(mean(theta), sqrt(v / 8));
                        }
                        """.formatted(shape, rate))).sample(1000);
        assertThat(sample.warnings().stream().anyMatch(text -> text.contains("improper")))
                .isEqualTo(improper);
        assertThat(sample.summary()).allMatch(row -> Double.isNaN(row.mean()) == improper);
    }

    /** Stan's starts then lie deep in the neck. Each median of τ is from quadrature over its marginal law. */
    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            389500 @ tau ~ cauchy(0, 250000);
            411800 @ tau ~ normal(0, 5e5); mu ~ normal(0, 1e6);
            """)
    void aCentredHierarchyOnALargeScaleIsFound(double median, String prior) {
        Sample sample = model("real mu; real<lower=0> tau; vector[8] theta;", prior + """
                        theta ~ normal(mu, tau);
                        40000 * [28, 8, -3, 7, -1, 1, 18, 12] ~ normal(theta, 10000 * [15, 10, 16, 11, 9, 11, 10, 18]);
                        """)
                .sample(1000);
        assertThat(sample.warnings()).noneMatch(text -> text.contains("improper") || text.contains("modes"));
        assertThat(sample.summary().get(1).median()).isBetween(0.93 * median, 1.07 * median);
    }

    /** With smaller effects the plateau is 0.0024 of the peak, and the prior lets it run on for a thousand units. */
    @Test
    void aVaguePriorsPlateauCountsIfItHoldsMass() {
        Sample sample =
                model("real mu; real<lower=0> tau; vector[8] theta;", """
                        tau ~ gamma(0.001, 0.001); theta ~ normal(mu, tau);
                        [70, 20, -7.5, 17.5, -2.5, 2.5, 45, 30] ~ normal(theta, [15, 10, 16, 11, 9, 11, 10, 18]);
                        """).sample(1000);
        assertThat(sample.warnings()).anyMatch(text -> text.matches(".*plateau.* about 7\\d%.*"));
    }
}
