package org.mixrate.line;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.mixrate.reason.LineRateReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Evidence;
import org.mixrate.result.Rate;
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
}
