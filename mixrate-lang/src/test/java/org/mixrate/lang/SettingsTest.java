package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Observable;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.SamplerFamily.Kind;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.Start;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;

/** What is read besides a target: samplers to run or tune, observables, starts and the circle. */
class SettingsTest {
    @Test
    void readsBarkerAndIndependence() {
        assertThat(Formula.sampler("barker(step=3/2)")).isEqualTo(Samplers.barker(1.5));
        assertThat(Formula.sampler("independence(normal(0,2))")).hasToString("independence(proposal=normal(0, 2))");
        assertThatThrownBy(() -> Formula.sampler("independence(proposal=normal(0, -2))"))
                .hasMessageContaining("column 33");
    }

    @Test
    void aFamilyKeepsWhatIsGiven() {
        for (Kind kind : Kind.values())
            assertThat(Formula.samplerFamily(kind.toString())).isEqualTo(SamplerFamily.of(kind));
        assertThat(Formula.samplerFamily("hmc(leapfrogs=5)"))
                .isEqualTo(new SamplerFamily(Kind.HMC, OptionalDouble.empty(), OptionalInt.of(5)));
        assertThat(Formula.samplerFamily("hmc(step=0.3)"))
                .isEqualTo(new SamplerFamily(Kind.HMC, OptionalDouble.of(0.3), OptionalInt.empty()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            independence       @ compare
            rwm(step=1)        @ nothing is left to tune
            hmc(0.3, 5)        @ nothing is left to tune
            rwm(leapfrogs=5)   @ no setting 'leapfrogs'
            hmc(leapfrogs=2.5) @ whole number; got 2.5 (line 1, column 15)
            hmc(step=0)        @ step must be positive
            """)
    void refusesFamilies(String text, String words) {
        assertThatThrownBy(() -> Formula.samplerFamily(text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(words);
    }

    @Test
    void anIndicatorKnowsWhereItJumps() {
        Observable tail = Formula.observable("x>1", Support.POSITIVE);
        assertThat(tail).hasToString("x > 1");
        assertThat(tail.landmarks().breaks()).containsExactly(1.0);
        assertThat(tail.function().applyAsDouble(0.5)).isZero();
        assertThat(tail.function().applyAsDouble(1.5)).isOne();
    }

    @Test
    void anObservableCanBeShared() {
        Observable square = Formula.observable("x^2", Support.LINE);
        assertThat(IntStream.range(0, 100_000)
                        .parallel()
                        .filter(i -> square.function().applyAsDouble(i) != (double) i * i))
                .isEmpty();
    }

    @Test
    void aStartIsAPointUnlessItNamesADistribution() {
        assertThat(Formula.start("sqrt(4)")).isEqualTo(Start.at(2));
        assertThat(Formula.start("beta(2, 2)")).isInstanceOf(Start.Draw.class).hasToString("beta(2, 2)");
        assertThatThrownBy(() -> Formula.start("nromal(0, 1)")).hasMessageContaining("Did you mean normal");
        assertThatThrownBy(() -> Formula.start("inf")).hasMessageContaining("must be finite");
    }

    @Test
    void targetsStayOnTheCircle() {
        assertThat(Formula.logDensity("cos(x)", Formula.support("circle"))).hasToString("cos(x) on the circle");
        Target arc = Formula.target("uniform(0, 1)", Support.CIRCLE);
        assertThat(arc.support()).isEqualTo(Support.CIRCLE);
        double[] logDensity = new double[3];
        arc.evaluator().evaluate(3, new double[] {-1, 0.5, 2}, logDensity, null, null);
        assertThat(Math.exp(logDensity[1])).isOne();
        assertThat(new double[] {logDensity[0], logDensity[2]}).containsOnly(Double.NEGATIVE_INFINITY);
    }
}
