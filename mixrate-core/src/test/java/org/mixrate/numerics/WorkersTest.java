package org.mixrate.numerics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkersTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void everyTaskOfNestedTeamsRunsOnceBeforeTheCallReturns(int threads) {
        Workers workers = new Workers(threads);
        int[][] runs = new int[5][9];
        for (int round = 1; round <= 300; round++) {
            workers.together(5, outer -> workers.together(9, inner -> runs[outer][inner]++));
            for (int[] row : runs) assertThat(row).containsOnly(round);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 5})
    void aFailureReachesTheCallerOnceNoTaskIsRunning(int failing) {
        AtomicInteger running = new AtomicInteger();
        assertThatThrownBy(() -> new Workers(3).together(6, task -> {
                    if (task == failing) throw new IllegalStateException();
                    running.incrementAndGet();
                    for (int spin = 0; spin < 50_000; spin++) Thread.onSpinWait();
                    running.decrementAndGet();
                }))
                .isInstanceOf(IllegalStateException.class);
        assertThat(running).hasValue(0);
    }
}
