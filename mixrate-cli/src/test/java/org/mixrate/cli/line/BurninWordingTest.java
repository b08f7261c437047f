package org.mixrate.cli.line;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mixrate.cli.view.Printed.text;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Start;
import org.mixrate.chain.Target;
import org.mixrate.chain.Tolerance;
import org.mixrate.cli.describe.ExactBurninDescription;
import org.mixrate.cli.describe.Milestones;
import org.mixrate.cli.view.Gallery;
import org.mixrate.reason.CommonReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Burnin;
import org.mixrate.result.Evidence;

/** The results here are made up, to reach every case. */
class BurninWordingTest {
    @Test
    void theRowsAreRoundStepsAndTheCrossing() {
        assertThat(rows(burnin(OptionalLong.of(115), 115, Evidence.NUMERICAL, LongStream.range(0, 200))))
                .containsExactly(0L, 1L, 20L, 40L, 60L, 80L, 100L, 114L, 115L);
        assertThat(rows(burnin(OptionalLong.of(0), 0, Evidence.NUMERICAL, LongStream.range(0, 9))))
                .containsExactly(0L, 1L);
        assertThat(rows(burnin(OptionalLong.empty(), 7, Evidence.NUMERICAL, LongStream.of(0, 1, 2, 900, 1100, 9999))))
                .containsExactly(0L, 1L, 1100L, 9999L);
    }

    @Test
    void aDoubtfulCountComesWithItsLowerEnd() throws IOException {
        assertThat(story(OptionalLong.of(12_000), 11_990, Evidence.NUMERICAL))
                .startsWith("Discard the first 12,000 steps. From 10, the chain then stays within 0.01 of the target")
                .contains("as few as 11,990 steps may do");
        assertThat(story(OptionalLong.of(30), 28, Evidence.ESTIMATED))
                .contains("enough with 95% confidence, and as few as 28 steps may do");
        assertThat(story(OptionalLong.of(1), 1, Evidence.NUMERICAL))
                .startsWith("Discard the first step. From")
                .doesNotContain("as few as");
    }

    @Test
    void aMissingCountGivesItsReason() throws IOException {
        assertThat(story(OptionalLong.empty(), 5000, Evidence.NUMERICAL))
                .startsWith("No burn-in from 10 was found")
                .contains("because the run was interrupted.");
    }

    private static List<Long> rows(Burnin burnin) {
        return Milestones.of(burnin.curve(), burnin.steps()).stream()
                .map(Burnin.Point::step)
                .toList();
    }

    private static String story(OptionalLong steps, long lower, Evidence evidence) throws IOException {
        return text(new ExactBurninDescription(
                        ChainDescription.subject(Samplers.randomWalk(1).on(Target.of(x -> -x * x))),
                        new Objective.Burnin(Start.at(10), Tolerance.of(0.01)),
                        burnin(steps, lower, evidence, LongStream.range(0, 3)),
                        Optional.empty())
                .report(() -> Gallery.of("")));
    }

    private static Burnin burnin(OptionalLong steps, long lower, Evidence evidence, LongStream curve) {
        return new Burnin(
                steps,
                OptionalLong.of(lower),
                CommonReason.INTERRUPTED.of(),
                Start.at(10),
                OptionalDouble.of(0.01),
                curve.mapToObj(step -> new Burnin.Point(step, 10.0 / (step + 1), 1e-6, OptionalDouble.empty()))
                        .toList(),
                OptionalDouble.empty(),
                evidence,
                List.<Reason>of());
    }
}
