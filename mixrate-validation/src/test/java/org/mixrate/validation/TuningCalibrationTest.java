package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.mixrate.Convergence;
import org.mixrate.Posterior;
import org.mixrate.chain.Mass;
import org.mixrate.chain.Model;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Start;
import org.mixrate.chain.Target;
import org.mixrate.chain.Tolerance;
import org.mixrate.lang.Formula;
import org.mixrate.lang.Stan;
import org.mixrate.math.Numbers;
import org.mixrate.result.Burnin;
import org.mixrate.result.Estimate;
import org.mixrate.result.Tuning;

/**
 * How often the work of the setting that a simulation picks lies outside its 95% error, and how often a gain over the
 * usual rule is stated that is none. The study in docs/calibration.md is this test with {@code -Dmixrate.seeds=100}.
 */
@Tag("slow")
class TuningCalibrationTest {
    private static final int SEEDS = Integer.getInteger("mixrate.seeds", 0);
    private static final long BUDGET = 10_000_000;
    private static final long BURNIN_BUDGET = 2_000_000;

    static Stream<Arguments> onTheLine() {
        return Stream.of(
                        "normal(0, 1)",
                        "logistic(0, 1)",
                        "skew_normal(0, 1, 2)",
                        "log_mix(0.3, normal_lpdf(x | -1.5, 1), normal_lpdf(x | 1.5, 1))")
                .flatMap(target -> Stream.of("rwm", "mala", "barker", "hmc(leapfrogs=2)")
                        .map(family -> Arguments.of(target, family)));
    }

    /** The line's quadrature gives the true autocorrelation time of x². */
    @ParameterizedTest
    @MethodSource("onTheLine")
    void workForAnEffectiveDraw(String target, String family) {
        Observable square = Chains.observable("x^2");
        Target line = Chains.target(target, null);
        study(
                "`" + family + "` on `" + target + "`",
                Posterior.of(Model.of(line)),
                family,
                new Objective.Precision(square),
                sampler -> Math.max(1, sampler.sampler().gradients())
                        * Convergence.of(sampler.sampler().on(line))
                                .runLength(square, 1)
                                .autocorrelationTime()
                                .map(Estimate::value)
                                .orElse(Double.NaN));
    }

    /** ULA multiplies the direction with the variance v by 1 − step² / 2v. Here v is 1 + (d − 1) c or 1 − c. */
    @ParameterizedTest
    @CsvSource({"2, 0.5", "2, 0.8", "3, 0.4", "5, 0.3"})
    void workToForget(int dimension, double correlation) {
        double wide = 1 + (dimension - 1) * correlation;
        Model model = Stan.model("parameters { vector[" + dimension + "] z; } model { target += -(dot_self(z) - "
                + correlation / wide + " * sum(z)^2) / " + 2 * (1 - correlation) + "; }");
        study(
                "`ula` on " + dimension + " normals with the correlation " + correlation,
                Posterior.of(model),
                "ula",
                new Objective.Rate(),
                setting -> {
                    double pull = setting.step() * setting.step() / 2;
                    return -1 / Math.log(Math.max(Math.abs(1 - pull / wide), Math.abs(1 - pull / (1 - correlation))));
                });
    }

    /** The line's quadrature gives the true distance after each step. HMC's pairs meet late, which makes its bound loose. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            normal(0, 1)         | rwm              | 10
            normal(0, 1)         | mala             | 10
            normal(0, 1)         | hmc(leapfrogs=2) | 5
            logistic(0, 1)       | mala             | 12
            logistic(0, 1)       | barker           | 12
            logistic(0, 1)       | hmc(leapfrogs=2) | 12
            skew_normal(0, 1, 2) | rwm              | 3
            gumbel(0, 1)         | barker           | 20
            """)
    void workToBurnIn(String target, String family, double start) {
        Target line = Chains.target(target, null);
        study(
                "`" + family + "` on `" + target + "` from " + Numbers.text(start),
                Posterior.of(Model.of(line)),
                family,
                new Objective.Burnin(Start.at(start), Tolerance.DEFAULT),
                setting -> Math.max(1, setting.sampler().gradients())
                        * crossing(
                                Convergence.of(setting.sampler().on(line)).burnin(Start.at(start), Tolerance.DEFAULT)));
    }

    /** Where the distance last falls through the tolerance, interpolated in its log. */
    private static double crossing(Burnin burnin) {
        double tolerance = burnin.tolerance().orElseThrow();
        List<Burnin.Point> curve = burnin.curve();
        int last = curve.size() - 1;
        while (curve.get(last).distance() <= tolerance) last--;
        if (last == curve.size() - 1) return Double.POSITIVE_INFINITY;
        Burnin.Point before = curve.get(last);
        Burnin.Point after = curve.get(last + 1);
        double share = Math.log(before.distance() / tolerance) / Math.log(before.distance() / after.distance());
        return (double) before.step() + share * (double) (after.step() - before.step());
    }

    private static void study(
            String name,
            Posterior posterior,
            String family,
            Objective objective,
            ToDoubleFunction<Tuning.Setting> truth) {
        int seeds = Math.max(1, SEEDS);
        int misses = 0;
        int falseGains = 0;
        int withheld = 0;
        for (int seed = 1; seed <= seeds; seed++) {
            Tuning tuning = posterior
                    .withMass(Mass.Named.IDENTITY)
                    .withBudget(objective instanceof Objective.Burnin ? BURNIN_BUDGET : BUDGET)
                    .withSeed(seed)
                    .tune(Formula.samplerFamily(family), objective);
            if (tuning.best().isEmpty()) {
                withheld++;
                continue;
            }
            Tuning.Setting best = tuning.best().get();
            double work = truth.applyAsDouble(best);
            double miss = Math.abs(best.work().orElseThrow() - work)
                    / best.workError().orElseThrow();
            if (!(miss <= 1)) misses++;
            // One seed cannot show a share, but a figure two errors off is wrong beyond chance.
            if (SEEDS == 0) assertThat(miss).as(name).isLessThan(2);
            if (tuning.rule()
                    .filter(rule -> best.beats(rule) && truth.applyAsDouble(rule) <= work)
                    .isPresent()) falseGains++;
        }
        if (SEEDS > 0) System.out.printf(Locale.ROOT, "| %s | %d | %d | %d |%n", name, misses, falseGains, withheld);
        assertThat(Math.max(misses, falseGains)).as(name).isLessThanOrEqualTo((seeds + 9) / 10);
        assertThat(withheld).as(name).isLessThanOrEqualTo(seeds / 2);
    }
}
