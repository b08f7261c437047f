package org.mixrate.line;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.scan.ScanLayout;
import org.mixrate.line.scan.ScanValue;
import org.mixrate.line.scan.SupremumScan;
import org.mixrate.line.survey.Survey;
import org.mixrate.line.weight.WeightCheck;

class UnweightedSupremaTest {
    @Test
    void onlyAFallThatDoesNotLevelOffKeepsFalling() {
        assertThat(keepsFalling(distance -> 3 + 0.1 * Math.log(distance))).isTrue();
        assertThat(keepsFalling(distance -> 1 + Math.pow(distance, 0.3))).isFalse();
        assertThat(keepsFalling(distance -> 1 - 0.1 * Math.log(distance))).isFalse();
    }

    /** For a function of the distance from the lower end of the support. */
    private static boolean keepsFalling(DoubleUnaryOperator function) {
        Survey survey = new Survey(Target.of(x -> -x, new Support(0, 1)));
        LineChain chain = Fixtures.chain(Samplers.randomWalk(0.5), survey);
        ScanLayout layout = chain.structure().layout;
        Function<OneStepLaw, ScanValue> reading =
                step -> new ScanValue(step, new double[] {function.applyAsDouble(step.x())}, 0);
        SupremumScan scan = new SupremumScan(
                layout, layout.edges(), 0.5, 0, x -> chain.steps().read(x, new Accuracy(1e-6), reading), 1e-8);
        return layout.approaches().stream().anyMatch(approach -> approach.end == 0 && scan.keepsFalling(approach));
    }

    /** On a normal, ULA with the step h contracts by 1 − h² / 2. */
    @ParameterizedTest
    @ValueSource(doubles = {1e-15, 1, 1e15})
    void stepsThatContractLessContradictARateAtAnyScale(double scale) {
        Survey normal = new Survey(Target.of(x -> -Math.pow(x / scale, 2) / 2));
        LineChain chain = Fixtures.chain(Samplers.ula(scale), normal);
        LineChain slower = Fixtures.chain(Samplers.ula(0.99 * scale), normal);
        LineChain faster = Fixtures.chain(Samplers.ula(1.01 * scale), normal);
        ScanLayout layout = chain.structure().layout;
        WeightCheck check = new UnweightedSuprema(chain).check();
        assertThat(check.contradiction(layout, faster.steps())).isEmpty();
        assertThat(check.contradiction(layout, slower.steps())).isPresent();
    }
}
