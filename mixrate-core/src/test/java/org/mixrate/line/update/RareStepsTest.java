package org.mixrate.line.update;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Support;
import org.mixrate.chain.Update;
import org.mixrate.line.update.ScoreMixture.Component;

class RareStepsTest {

    /** E exp(c z₁ z₂) is finite just when |c| < 1. */
    @ParameterizedTest
    @CsvSource({"0.3, true", "0.7, false", "-0.7, false"})
    void aProductOfTwoDrawsHasAVarianceBelowOneHalf(double c, boolean hasVariance) {
        Update update = Chain.of((x, z) -> 0.5 * x + z[0] + 1e-12 * Math.exp(c * z[0] * z[1]), 2, Support.LINE)
                .update();
        StepTails tails = new StepTails(new Simulator(update, 0), new double[] {0}, List.of());
        assertThat(tails.hasMoment(0, y -> y, 2)).isEqualTo(hasVariance);
    }

    /** The weights must undo both the spike and the spreading of the gates, also when they concern one draw. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void theMixtureMeasuresAFarWindow(int draw) {
        List<Component> spike = List.of(Component.spike(draw, 9, 1e-4));
        ScoreMixture.Sample sample = new ScoreMixture(2, new int[] {0}, new int[] {1}, spike, Scores.FARTHEST)
                .sample(1024, new SplittableRandom(1));
        double mass = IntStream.range(0, sample.scores().size())
                .filter(i -> Math.abs(sample.scores().get(i)[draw] - 9) < 1e-3)
                .mapToDouble(i -> Math.exp(sample.logWeights()[i]))
                .sum();
        assertThat(mass / (2e-3 * Math.exp(Scores.logDensity(9)))).isCloseTo(1, within(0.05));
    }

    @Test
    void theCubeMethodKeepsTheBalancingTotals() {
        double[] probabilities = DoubleStream.generate(() -> 0.25).limit(40).toArray();
        double[][] variables = new double[40][];
        Arrays.setAll(variables, i -> new double[] {1, i});
        double[] taken = CubeMethod.flightPhase(probabilities, variables, new SplittableRandom(1));
        assertThat(Arrays.stream(taken).sum()).isCloseTo(10, within(1e-9));
        assertThat(IntStream.range(0, 40).mapToDouble(i -> i * taken[i]).sum()).isCloseTo(195, within(1e-9));
        assertThat(Arrays.stream(taken).filter(p -> p > 0 && p < 1).count()).isLessThanOrEqualTo(2);
    }
}
