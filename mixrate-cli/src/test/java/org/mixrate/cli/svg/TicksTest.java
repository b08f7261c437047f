package org.mixrate.cli.svg;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.cli.plot.Axis;

class TicksTest {
    private static Scale over(Axis.Kind kind, double from, double to) {
        Axis axis = Axis.of("x", kind);
        return new Scale(axis, DoubleStream.of(from, to).filter(axis::admits).summaryStatistics());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            LINEAR | -0.3       | 0.3         | x                     | −0.2 0 0.2
            LINEAR | 999999.999 | 1000000.001 | x − 1,000,000         | −0.001 −0.0005 0 0.0005 0.001
            LINEAR | -5.0001    | -4.9999     | x + 5                 | −1×10⁻⁴ −5×10⁻⁵ 0 5×10⁻⁵ 1×10⁻⁴
            COUNT  | 0          | 1000000     | x                     | 0 500,000 1,000,000
            COUNT  | 0          | 2           | x                     | 0 1 2
            LOG    | 0.01       | 10          | x                     | 0.01 0.1 1 10
            LOG    | 1e-12      | 1           | x                     | 10⁻¹² 10⁻⁹ 10⁻⁶ 10⁻³ 1
            FACTOR | 0          | 1e6         | x (log scale above 1) | 0 0.5 1 1,000 1,000,000
            """)
    void ticksAreRound(Axis.Kind kind, double from, double to, String label, String texts) {
        Ticks ticks = Ticks.vertical(over(kind, from, to), 200);
        assertThat(ticks.label()).isEqualTo(label);
        assertThat(String.join(" ", ticks.texts())).isEqualTo(texts);
    }

    @Property(tries = 3000)
    void anyRangeHasDistinctTicksOnItsAxis(
            @ForAll Axis.Kind kind,
            @ForAll @IntRange(min = -300, max = 300) int size,
            @ForAll @IntRange(min = -17, max = 7) int length,
            @ForAll @IntRange(min = -9, max = 9) int digit) {
        double from = digit * Math.pow(10, size);
        Scale scale = over(kind, from, from + Math.pow(10, size + length));
        Ticks ticks = Ticks.horizontal(scale, 260);
        assertThat(ticks.texts()).doesNotHaveDuplicates().hasSizeLessThan(12);
        assertThat(ticks.values()).isSorted().allMatch(scale::shows);
    }
}
