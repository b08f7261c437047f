package org.mixrate.cli.picture;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Support;
import org.mixrate.cli.view.DrawingBudget;

class CurveTest {
    private static final Window UNIT = new Window(0, 1, List.of(Support.LINE), List.of());

    private static AdaptiveCurve<Double> trace(Window window, DoubleUnaryOperator f, DrawingBudget budget) {
        Function<double[], List<Optional<Double>>> atASecondEach = x -> {
            budget.spend(x.length, x.length);
            return Arrays.stream(x).map(f).mapToObj(Optional::of).toList();
        };
        return AdaptiveCurve.trace(window, atASecondEach, Double::doubleValue, budget);
    }

    @Test
    void aNarrowPeakBetweenTheFirstPointsIsClimbed() {
        AdaptiveCurve<Double> curve =
                trace(UNIT, x -> 1 / (1 + Math.pow((x - 0.4321) / 0.002, 2)), DrawingBudget.unlimited());
        assertThat(curve.incomplete()).isFalse();
        assertThat(curve.samples()).anyMatch(sample -> sample.value().orElseThrow() > 0.98);
    }

    @Test
    void aGapInTheSupportAndARefusalLeaveGaps() {
        Window window = new Window(0, 1, List.of(new Support(0, 0.301), new Support(0.302, 1)), List.of());
        DoubleUnaryOperator f = x -> {
            if (x > 0.9) throw new InputException("refused");
            return x;
        };
        assertThat(trace(window, f, DrawingBudget.unlimited()).samples())
                .anyMatch(sample -> sample.x() > 0.301 && sample.x() < 0.302)
                .allMatch(sample -> sample.value().isPresent() == (window.allows(sample.x()) && sample.x() <= 0.9));
    }

    @Test
    void aSmallBudgetGivesAsManyOfTheSamePointsAsItCovers() {
        AdaptiveCurve<Double> curve = trace(UNIT, x -> x * x, DrawingBudget.of(20.5));
        assertThat(curve.incomplete()).isTrue();
        assertThat(curve.samples())
                .hasSize(20)
                .isSubsetOf(trace(UNIT, x -> x * x, DrawingBudget.unlimited()).samples());
    }

    @Test
    void aValueThatOverrunsItsShareLeavesTheRestToLaterCurves() {
        DrawingBudget whole = DrawingBudget.of(0.5);
        assertThat(trace(UNIT, x -> x, whole.share(0.5)).samples()).hasSize(1);
        assertThat(whole.covers(0.25)).isTrue();
        assertThat(whole.covers(0.26)).isFalse();
    }

    @Test
    void thinningKeepsPeaksGapsAndEnds() {
        List<Integer> rows = IntStream.range(0, 100_000).boxed().toList();
        List<Integer> kept = Thinning.thin(rows, i -> i == 54_321 ? 9 : i == 777 ? Double.NaN : Math.sin(i));
        assertThat(kept).contains(0, 777, 54_321, 99_999).isSorted().hasSizeLessThan(1000);
    }
}
