package org.mixrate.line;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Target;
import org.mixrate.line.scan.ScanLayout;
import org.mixrate.line.survey.Survey;
import org.mixrate.line.weight.WeightCheck;

class UnweightedSupremaTest {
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
