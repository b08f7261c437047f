package org.mixrate.cli.picture;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Support;
import org.mixrate.cli.view.Deadline;

class CurveTest {
    private static final Window UNIT = new Window(0, 1, List.of(Support.LINE), List.of());

    private static Curve<Double> trace(Window window, DoubleUnaryOperator f, Deadline deadline) {
        return Curve.trace(
                window, x -> Arrays.stream(x).map(f).mapToObj(Optional::of).toList(), Double::doubleValue, deadline);
    }

    @Test
    void aNarrowPeakBetweenTheFirstPointsIsClimbed() {
        Curve<Double> curve = trace(UNIT, x -> 1 / (1 + Math.pow((x - 0.4321) / 0.002, 2)), Deadline.never());
        assertThat(curve.hurried()).isFalse();
        assertThat(curve.samples()).anyMatch(sample -> sample.value().orElseThrow() > 0.98);
    }

    @Test
    void aGapInTheSupportAndARefusalLeaveGaps() {
        Window window = new Window(0, 1, List.of(new Support(0, 0.301), new Support(0.302, 1)), List.of());
        DoubleUnaryOperator f = x -> {
            if (x > 0.9) throw new InputException("refused");
            return x;
        };
        assertThat(trace(window, f, Deadline.never()).samples())
                .anyMatch(sample -> sample.x() > 0.301 && sample.x() < 0.302)
                .allMatch(sample -> sample.value().isPresent() == (window.allows(sample.x()) && sample.x() <= 0.9));
    }

    @Test
    @Timeout(30)
    void aValueThatNeverComesLeavesThoseBeforeIt() {
        Semaphore values = new Semaphore(20);
        DoubleUnaryOperator stalling = x -> {
            values.acquireUninterruptibly();
            return x;
        };
        Curve<Double> curve = trace(UNIT, stalling, Deadline.after(Duration.ofSeconds(1)));
        values.release(1000);
        assertThat(curve.hurried()).isTrue();
        assertThat(curve.samples()).hasSizeBetween(16, 20);
    }

    @Test
    void thinningKeepsPeaksGapsAndEnds() {
        List<Integer> rows = IntStream.range(0, 100_000).boxed().toList();
        List<Integer> kept = Thinning.thin(rows, i -> i == 54_321 ? 9 : i == 777 ? Double.NaN : Math.sin(i));
        assertThat(kept).contains(0, 777, 54_321, 99_999).isSorted().hasSizeLessThan(1000);
    }
}
