package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.mixrate.Posterior;
import org.mixrate.SpaceConvergence;
import org.mixrate.chain.Mass;
import org.mixrate.lang.Formula;
import org.mixrate.lang.Stan;
import org.mixrate.math.Statistics;
import org.mixrate.result.SpaceRate;
import org.mixrate.result.Verdict;

/**
 * How often the 95% limits of a rate in R^d miss the truth. The study in docs/calibration.md is this test with
 * {@code -Dmixrate.seeds=100}, which also prints its table.
 */
@Tag("slow")
class RateCalibrationTest {
    private static final int SEEDS = Integer.getInteger("mixrate.seeds", 1);

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "space-rates.csv", delimiter = '|', quoteCharacter = '"')
    void theLimitsHoldTheTruth(
            String name, double truth, boolean linear, String sampler, String parameters, String statements) {
        String program =
                "parameters {" + parameters + "} " + (sampler == null ? "update {" : "model {") + statements + "}";
        SpaceConvergence chain = sampler == null
                ? SpaceConvergence.of(Stan.sweep(program))
                : Posterior.of(Stan.model(program))
                        .withMass(Mass.Named.IDENTITY)
                        .under(Formula.sampler(sampler));
        List<SpaceRate> answers = IntStream.rangeClosed(1, SEEDS)
                .mapToObj(seed -> chain.withSeed(seed).rate())
                .toList();
        long below = count(
                answers,
                answer -> answer.rate().orElse(1) < truth || (truth < 1 && answer.verdict() == Verdict.NOT_GEOMETRIC));
        long above = count(answers, answer -> answer.rateLower().orElse(0) > truth);
        long withheld = count(answers, answer -> answer.rate().isEmpty());
        long bulk = count(
                answers,
                answer -> linear
                        && answer.bulkInterval()
                                .filter(ends -> ends.lower() > truth || ends.upper() < truth)
                                .isPresent());
        if (SEEDS > 1) {
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %s | %s | %s | %d | %d | %d | %s |%n",
                    name,
                    sampler == null ? "written" : "`" + sampler + "`",
                    truth < 1 ? String.format(Locale.ROOT, "%.4f", truth) : "none",
                    withheld == SEEDS
                            ? ""
                            : median(answers, SpaceRate::rateLower) + " to " + median(answers, SpaceRate::rate),
                    below,
                    above,
                    withheld,
                    linear ? bulk : "");
        }
        assertThat(below + above).isLessThanOrEqualTo(SEEDS / 10);
        assertThat(bulk).isLessThanOrEqualTo((SEEDS + 9) / 10);
        if (linear)
            assertThat(count(answers, answer -> answer.bulkRate().isEmpty())).isLessThanOrEqualTo(SEEDS / 10);
        if (truth < 1) assertThat(withheld).isLessThanOrEqualTo(SEEDS / 2);
    }

    private static long count(List<SpaceRate> answers, Predicate<SpaceRate> test) {
        return answers.stream().filter(test).count();
    }

    private static String median(List<SpaceRate> answers, Function<SpaceRate, OptionalDouble> figure) {
        double[] values = answers.stream()
                .flatMapToDouble(answer -> figure.apply(answer).stream())
                .toArray();
        return String.format(Locale.ROOT, "%.4f", Statistics.quantile(values, 0.5));
    }
}
