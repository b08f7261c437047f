package org.mixrate.cli.picture;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.mixrate.cli.plot.Axis;
import org.mixrate.cli.plot.Series;
import org.mixrate.cli.view.Value;

class LogFrameTest {
    /** From this height down by four powers of ten. */
    private static Series falling(double from, int steps) {
        List<Integer> rows = IntStream.rangeClosed(0, steps).boxed().toList();
        return Series.of(
                "",
                Series.Mark.LINE,
                0,
                rows,
                n -> Value.exact(n),
                n -> Value.exact(from * Math.pow(10, -4.0 * n / steps)));
    }

    private static LogFrame under(Series bound) {
        return new LogFrame(falling(1, 10), List.of(bound), List.of());
    }

    @Test
    void aTightBoundIsShownWhole() {
        LogFrame frame = under(falling(5, 12));
        assertThat(frame.vertical("y").exact()).isFalse();
        assertThat(frame.steps("n").kind()).isEqualTo(Axis.Kind.COUNT);
    }

    @Test
    void aHighBoundIsCutOff() {
        assertThat(under(falling(1e5, 10)).vertical("y").to()).isBetween(99.0, 101.0);
        assertThat(under(falling(1e30, 10)).vertical("y").to()).isEqualTo(2);
    }

    @Test
    void aLongBoundPutsTheStepsOnALogScale() {
        assertThat(under(falling(5, 1000)).steps("n").kind()).isEqualTo(Axis.Kind.LOG);
    }
}
