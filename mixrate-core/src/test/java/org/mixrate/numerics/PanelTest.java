package org.mixrate.numerics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.Scale;
import org.junit.jupiter.api.Test;
import org.mixrate.math.ChebyshevSeries;
import org.mixrate.math.Envelope;
import org.mixrate.math.Panel;
import org.mixrate.math.Roots;

class PanelTest {
    static double[] panel(DoubleUnaryOperator f) {
        return Arrays.stream(Panel.positions(-1, 1)).map(f).toArray();
    }

    @Test
    void theRuleIsExactUpToDegree27() {
        assertThat(Panel.integral(panel(u -> Math.pow(u, 26)), 0)).isCloseTo(2.0 / 27, within(1e-15));
    }

    @Test
    void runningIntegralOfTheExponential() {
        double[] values = panel(Math::exp);
        double[] running = new double[Panel.WIDTH];
        Panel.running(values, Panel.integral(values, 0), running);
        assertThat(running).containsExactly(panel(u -> Math.exp(u) - Math.exp(-1)), within(1e-14));
    }

    @Property(seed = "1", tries = 200)
    void errorEstimateCoversEveryPartialIntegral(
            @ForAll @DoubleRange(min = 1, max = 8) double frequency, @ForAll @DoubleRange(max = 6) double phase) {
        double[] values = panel(u -> Math.cos(frequency * u + phase));
        double[] running = new double[Panel.WIDTH];
        Panel.running(values, Panel.integral(values, 0), running);
        double[] exact = panel(u -> (Math.sin(frequency * u + phase) - Math.sin(phase - frequency)) / frequency);
        assertThat(running).containsExactly(exact, within(Panel.error(values, 0) + 1e-15));
    }

    @Test
    void seriesInterpolatesDifferentiatesRestrictsAndInverts() {
        ChebyshevSeries series = ChebyshevSeries.of(panel(Math::exp));
        assertThat(series.at(0.3)).isCloseTo(Math.exp(0.3), within(1e-14));
        assertThat(series.derivative().at(-1)).isCloseTo(Math.exp(-1), within(1e-11));
        assertThat(series.on(0, 0.5, 3)).containsExactly(panel(u -> 3 * Math.exp((u + 1) / 4)), within(1e-13));
        assertThat(series.solve(2, -1, 1)).isCloseTo(Math.log(2), within(1e-14));
        assertThat(series.solve(5, -1, 1)).isEqualTo(1);
    }

    @Property(seed = "2", tries = 300)
    void rootsThatFallBetweenTwoNodesAreFound(@ForAll @Scale(4) @DoubleRange(min = -0.998, max = 0.998) double centre) {
        double[] roots = Roots.of(panel(u -> Math.exp(u / 2) * (u - centre - 1e-3) * (u - centre + 1e-3)), 0, 0, 0);
        assertThat(roots).containsExactly(new double[] {centre - 1e-3, centre + 1e-3}, within(1e-10));
    }

    @Test
    void aCrossingWithinTheNoiseIsNoRoot() {
        assertThat(Roots.of(panel(u -> 1e-15 * Math.sin(9 * u)), 0, 0, 1e-14)).isEmpty();
    }

    @Test
    void tentFindsTheTopOfAKink() {
        double[] x = {0, 1, 2, 3};
        double[] y = Arrays.stream(x).map(t -> 5 - Math.abs(t - 1.3)).toArray();
        assertThat(Envelope.tent(x, y, 1)).isCloseTo(5, within(1e-14));
        assertThat(Envelope.tent(x, y, 2)).isEqualTo(y[2]);
    }
}
