package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.mixrate.Posterior;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Mass;
import org.mixrate.chain.Model;
import org.mixrate.chain.Pairing;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.lang.Formula;
import org.mixrate.math.Statistics;
import org.mixrate.result.SpaceBurnin;

/**
 * How often the 95% upper limit of a coupled burn-in falls below the truth. The study in docs/calibration.md is this test with
 * {@code -Dmixrate.seeds=100}, which also lifts the small budget and prints its table.
 */
@Tag("slow")
class CalibrationTest {
    private static final int SEEDS = Integer.getInteger("mixrate.seeds", 0);
    private static final int QUICK_SEEDS = 3;

    record Case(String name, long truth, LongFunction<SpaceBurnin> run) {}

    static List<Supplier<Case>> cases() {
        Pairing chosen = Pairing.AUTOMATIC;
        return List.of(
                () -> line("normal(0, 1)", "rwm(step=0.5)", 10, Tolerance.of(0.01), chosen),
                () -> line("normal(0, 1)", "rwm(step=0.5)", 10, Tolerance.DEFAULT, Pairing.of(150, 100)),
                () -> line("normal(0, 1)", "rwm(step=0.15)", 5, Tolerance.DEFAULT, chosen),
                () -> line("normal(0, 1)", "hmc(step=0.25, leapfrogs=2)", 10, Tolerance.DEFAULT, chosen),
                () -> line("normal(0, 1)", "ula(step=0.5)", 10, Tolerance.DEFAULT, chosen),
                () -> line("gamma(3, 1)", "mala(step=1)", 15, Tolerance.DEFAULT, chosen),
                () -> line("logistic(0, 1)", "barker(step=1)", 12, Tolerance.of(0.05), chosen),
                () -> line("student_t(5, 0, 1)", "rwm(step=2)", 10, Tolerance.DEFAULT, chosen),
                () -> line(
                        "log_mix(0.3, normal_lpdf(x | -2.5, 1), normal_lpdf(x | 2.5, 1))",
                        "mala(step=1.2)",
                        -2.5,
                        Tolerance.DEFAULT,
                        chosen),
                () -> autoregression(10, 0.95),
                () -> ula(10, 0.2));
    }

    /** The line's own methods give the truth. */
    private static Case line(String target, String sampler, double x, Tolerance tolerance, Pairing pairing) {
        long truth = Chains.of(target, sampler)
                .burnin(Start.at(x), tolerance)
                .steps()
                .orElseThrow();
        SpaceConvergence chain =
                Posterior.of(Model.of(Chains.target(target, null))).under(Formula.sampler(sampler));
        String name = sampler + " on " + target + " from " + x + " to " + tolerance
                + (pairing.pairs().isPresent() ? ", 100 pairs" : "");
        return new Case(name, truth, seed -> seeded(chain, seed).burnin(Start.at(x), tolerance, pairing));
    }

    /** From N(10, I) the law after n steps is the target shifted by 10 ρⁿ in each coordinate, so W1 is that shift's length. */
    private static Case autoregression(int dimension, double rho) {
        long truth = (long) Math.ceil(Math.log(0.1 / (10 * Math.sqrt(dimension))) / Math.log(rho));
        SpaceConvergence chain = SpaceConvergence.of(Models.autoregression(dimension, rho));
        Start start = Start.eachFrom(Formula.distribution("normal(10, 1)"));
        return new Case(
                "autoregression in " + dimension + " dimensions",
                truth,
                seed -> seeded(chain, seed).burnin(start, Tolerance.DEFAULT));
    }

    /** Every law is normal. W1 is at most W2, whose burn-in stands for the truth and can only count against the limit. */
    private static Case ula(int dimension, double step) {
        double rho = 1 - step * step / 2;
        long truth = 0;
        for (double mean = 10, variance = 0;
                Math.sqrt(dimension) * Math.hypot(mean, Math.sqrt(variance) - 1) > 0.1;
                truth++) {
            mean *= rho;
            variance = rho * rho * variance + step * step;
        }
        SpaceConvergence chain = Posterior.of(Models.standard(dimension))
                .withMass(Mass.Named.IDENTITY)
                .under(Samplers.ula(step));
        return new Case(
                "ula in " + dimension + " dimensions",
                truth,
                seed -> seeded(chain, seed).burnin(Start.at(10), Tolerance.DEFAULT));
    }

    private static SpaceConvergence seeded(SpaceConvergence chain, long seed) {
        return (SEEDS > 0 ? chain : chain.withBudget(20_000_000)).withSeed(seed);
    }

    /** Returns how many upper limits fell below the truth. */
    static int study(Case study, int seeds) {
        List<SpaceBurnin> answers = IntStream.rangeClosed(1, seeds)
                .mapToObj(seed -> study.run().apply(seed))
                .toList();
        double[] limits = answers.stream()
                .flatMapToLong(answer -> answer.steps().stream())
                .asDoubleStream()
                .toArray();
        int below = (int) Arrays.stream(limits)
                .filter(limit -> limit < (double) study.truth())
                .count();
        long above = answers.stream()
                .filter(answer -> answer.stepsLower().orElse(0) > study.truth())
                .count();
        if (SEEDS > 0) {
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %d | %.0f | %d | %d | %d |%n",
                    study.name(),
                    study.truth(),
                    Statistics.quantile(limits, 0.5),
                    below,
                    above,
                    seeds - limits.length);
        }
        assertThat(limits.length).as(study.name()).isGreaterThan(seeds / 2);
        assertThat(Statistics.quantile(limits, 0.5)).as(study.name()).isLessThan(1.6 * (double) study.truth());
        return below;
    }

    @Test
    void upperLimitsFallBelowTheTruthAtMostOnceInTen() {
        int seeds = SEEDS > 0 ? SEEDS : QUICK_SEEDS;
        int[] below =
                cases().stream().mapToInt(study -> study(study.get(), seeds)).toArray();
        assertThat(Arrays.stream(below).sum()).isLessThanOrEqualTo(seeds * below.length / 10);
        assertThat(Arrays.stream(below).max().orElseThrow()).isLessThanOrEqualTo((seeds + 9) / 10);
    }
}
