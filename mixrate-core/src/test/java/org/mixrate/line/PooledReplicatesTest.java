package org.mixrate.line;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.mixrate.chain.Start;
import org.mixrate.reason.LineRateReason;
import org.mixrate.reason.LineRunReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Burnin;
import org.mixrate.result.Estimate;
import org.mixrate.result.Evidence;
import org.mixrate.result.Rate;
import org.mixrate.result.RunLength;
import org.mixrate.result.Supremum;
import org.mixrate.result.Verdict;

class PooledReplicatesTest {
    private static Rate rate(double value) {
        Supremum unknown = new Supremum(Supremum.Kind.UNSETTLED, Optional.empty(), 0);
        return new Rate(
                Verdict.GEOMETRIC,
                LineRateReason.WEIGHTED_CONTRACTION.of(),
                OptionalDouble.of(value),
                OptionalDouble.of(0),
                unknown,
                unknown,
                Optional.empty(),
                Optional.empty(),
                Evidence.NUMERICAL,
                List.<Reason>of());
    }

    @Test
    void theRateIsTheUpperEndOfStudentsInterval() {
        Rate pooled = PooledReplicates.rate(List.of(rate(0.49), rate(0.5), rate(0.51)));
        assertThat(pooled.rate().orElseThrow()).isCloseTo(0.5 + 4.302653 * 0.01 / Math.sqrt(3), within(1e-6));
    }

    @Test
    void anIntervalThatReachesOneLeavesTheRateUndecided() {
        Rate pooled = PooledReplicates.rate(List.of(rate(0.97), rate(0.98), rate(0.99)));
        assertThat(pooled.verdict()).isEqualTo(Verdict.UNDECIDED);
        assertThat(pooled.cause().code()).isEqualTo(LineRateReason.REPLICATES_DISAGREE_ON_RATE);
        assertThat(pooled.rate()).isEmpty();
    }

    private static RunLength runLength(double steps, double time) {
        return new RunLength(
                OptionalDouble.of(steps),
                Optional.of(new Estimate(time, 0)),
                LineRunReason.POISSON_EQUATION_SOLVED.of(),
                OptionalDouble.of(0),
                OptionalDouble.of(1),
                Evidence.NUMERICAL,
                List.<Reason>of());
    }

    @Test
    void aRunLengthIsTheUpperEndOfItsIntervalAndNeedsEveryReplicate() {
        RunLength pooled =
                PooledReplicates.runLength(List.of(runLength(990, 4), runLength(1000, 5), runLength(1010, 6)));
        assertThat(pooled.steps()).hasValue(Math.ceil(1000 + 4.302653 * 10 / Math.sqrt(3)));
        assertThat(pooled.autocorrelationTime().orElseThrow().value()).isEqualTo(5);
        RunLength none = RunLength.none(LineRunReason.POISSON_EQUATION_UNSOLVED.of(), Evidence.NUMERICAL, List.of());
        RunLength partial = PooledReplicates.runLength(List.of(runLength(990, 4), none, runLength(1010, 6)));
        assertThat(partial.steps()).isEmpty();
        assertThat(partial.cause().code()).isEqualTo(LineRunReason.POISSON_EQUATION_UNSOLVED);
    }

    private static BurninAnalysis.Outcome burnin(double steps, double distance) {
        OptionalLong whole = OptionalLong.of((long) Math.ceil(steps));
        List<Burnin.Point> curve = List.of(new Burnin.Point(1, distance, 0, OptionalDouble.empty()));
        Burnin burnin = new Burnin(
                whole,
                whole,
                LineRunReason.LAW_WITHIN_TOLERANCE.of(),
                Start.at(3),
                OptionalDouble.of(0.1),
                curve,
                OptionalDouble.empty(),
                Evidence.NUMERICAL,
                List.<Reason>of());
        return new BurninAnalysis.Outcome(burnin, OptionalDouble.of(steps));
    }

    /** The half-width of Student's interval is 4.303 / √3 = 2.48 steps. */
    @Test
    void aBurninLiesBetweenTheEndsOfItsInterval() {
        Burnin pooled = PooledReplicates.burnin(List.of(burnin(19, 1), burnin(20, 2), burnin(21, 3)));
        assertThat(pooled.steps()).hasValue(23);
        assertThat(pooled.stepsLower()).hasValue(18);
        assertThat(pooled.curve().get(0).distance()).isEqualTo(2);
    }
}
