package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.stream.Stream;
import org.apache.commons.statistics.distribution.BetaDistribution;
import org.apache.commons.statistics.distribution.CauchyDistribution;
import org.apache.commons.statistics.distribution.ChiSquaredDistribution;
import org.apache.commons.statistics.distribution.ContinuousDistribution;
import org.apache.commons.statistics.distribution.ExponentialDistribution;
import org.apache.commons.statistics.distribution.GammaDistribution;
import org.apache.commons.statistics.distribution.GumbelDistribution;
import org.apache.commons.statistics.distribution.LaplaceDistribution;
import org.apache.commons.statistics.distribution.LevyDistribution;
import org.apache.commons.statistics.distribution.LogNormalDistribution;
import org.apache.commons.statistics.distribution.LogisticDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.ParetoDistribution;
import org.apache.commons.statistics.distribution.TDistribution;
import org.apache.commons.statistics.distribution.UniformContinuousDistribution;
import org.apache.commons.statistics.distribution.WeibullDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;

class DistributionsTest {
    static Stream<Arguments> pairs() {
        return Stream.of(
                arguments("normal(-3, 0.2)", NormalDistribution.of(-3, 0.2)),
                arguments("student_t(4.5, 0, 1)", TDistribution.of(4.5)),
                arguments("cauchy(2, 3)", CauchyDistribution.of(2, 3)),
                arguments("logistic(2, 3)", LogisticDistribution.of(2, 3)),
                arguments("double_exponential(2, 3)", LaplaceDistribution.of(2, 3)),
                arguments("gumbel(2, 3)", GumbelDistribution.of(2, 3)),
                arguments("lognormal(1, 0.4)", LogNormalDistribution.of(1, 0.4)),
                arguments("exponential(4)", ExponentialDistribution.of(0.25)),
                arguments("gamma(2.5, 4)", GammaDistribution.of(2.5, 0.25)),
                arguments("inv_gamma(0.5, 1.5)", LevyDistribution.of(0, 3)),
                arguments("inv_chi_square(1)", LevyDistribution.of(0, 1)),
                arguments("scaled_inv_chi_square(1, 3)", LevyDistribution.of(0, 9)),
                arguments("chi_square(7)", ChiSquaredDistribution.of(7)),
                arguments("weibull(2.5, 3)", WeibullDistribution.of(2.5, 3)),
                arguments("rayleigh(3)", WeibullDistribution.of(2, 3 * Math.sqrt(2))),
                arguments("pareto(2, 3)", ParetoDistribution.of(2, 3)),
                arguments("beta(0.7, 3)", BetaDistribution.of(0.7, 3)),
                arguments("uniform(-2, 5)", UniformContinuousDistribution.of(-2, 5)));
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void agreesWithCommonsStatistics(String text, ContinuousDistribution other) {
        Target target = Formula.target(text);
        assertThat(target.support()).isEqualTo(new Support(other.getSupportLowerBound(), other.getSupportUpperBound()));
        for (double p : new double[] {1e-6, 0.1, 0.5, 0.8, 1 - 1e-6}) {
            double x = other.inverseCumulativeProbability(p);
            assertThat(Jet.of(target.evaluator(), x).value()).isCloseTo(other.logDensity(x), within(1e-12));
        }
    }

    /** The trapezoid rule in t, where x − lower = eᵗ or x = sinh t, converges geometrically on smooth densities. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "skew_normal(1, 2, -3)",
                "exp_mod_normal(1, 2, 0.7)",
                "frechet(2.5, 2)",
                "loglogistic(2, 3.5)",
                "pareto_type_2(0, 2, 3)"
            })
    void theOthersIntegrateToOne(String text) {
        Target target = Formula.target(text);
        Target.Evaluator evaluator = target.evaluator();
        boolean positive = target.support().lower() == 0;
        double mass = 0;
        for (int i = -40 * 64; i <= 40 * 64; i++) {
            double t = i / 64.0;
            double x = positive ? Math.exp(t) : Math.sinh(t);
            mass += Math.exp(Jet.of(evaluator, x).value()) * (positive ? x : Math.cosh(t)) / 64;
        }
        assertThat(mass).isCloseTo(1, within(1e-12));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "gamma_lpdf(x | 3, 1)",
                "lognormal_lupdf(x | 0, 1)",
                "weibull_lpdf(x | 1.5, 1)",
                "beta_lpdf(x | 2, 2)"
            })
    void outsideItsSupportADensityIsZeroAndLeavesAMixtureAlone(String density) {
        assertThat(Jet.of(density, -2)).isEqualTo(new Jet(Double.NEGATIVE_INFINITY, 0, 0));
        assertThat(Jet.of("log_sum_exp(" + density + ", -x^2)", -2)).isEqualTo(new Jet(-4, 4, -2));
        assertThat(Jet.of("log_mix(0.5, " + density + ", " + density + ")", -2).value())
                .isEqualTo(Double.NEGATIVE_INFINITY);
    }

    @Test
    void closedEndsHaveTheirDensity() {
        assertThat(Formula.number("gamma_lpdf(0 | 1, 2)")).isEqualTo(Math.log(2));
        assertThat(Formula.number("beta_lpdf(1 | 2, 1)")).isCloseTo(Math.log(2), within(1e-15));
        assertThat(Formula.number("lognormal_lpdf(0 | 0, 1)")).isEqualTo(Double.NEGATIVE_INFINITY);
    }

    @Test
    void aVaryingParameterOutOfRangeMarksItsLaneAlone() {
        double[] value = new double[2];
        Formula.logDensity("exponential_lpdf(2 | x)").evaluator().evaluate(2, new double[] {-1, 1}, value, null, null);
        assertThat(value[0]).isNaN();
        assertThat(value[1]).isEqualTo(-2);
    }

    @Test
    void truncationIntersectsTheSupports() {
        Target target = Formula.target("gamma(3,1)", new Support(-1, 4));
        assertThat(target.support()).isEqualTo(new Support(0, 4));
        assertThat(target).hasToString("gamma(3, 1) on (0, 4)");
        assertThat(Formula.target("pareto_type_2(-3, 1, 2)").support().lower()).isEqualTo(-3);
    }
}
