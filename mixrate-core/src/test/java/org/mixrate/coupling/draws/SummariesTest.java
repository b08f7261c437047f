package org.mixrate.coupling.draws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.mixrate.result.Sample;

class SummariesTest {
    /** Four autoregressions that differ a little in level and spread, from Park and Miller's generator. */
    private static final class Uneven implements Sample.Draws {
        private final double[] values = new double[4000];

        /** {@code reading} may round the values, to make ties. */
        Uneven(DoubleUnaryOperator reading) {
            long state = 1;
            double x = 0;
            for (int i = 0; i < values.length; i++) {
                int chain = i / 1000;
                state = state * 48271 % 2147483647;
                x = (i % 1000 == 0 ? 0 : 0.7 * x) + (double) state / 2147483647 - 0.5;
                values[i] = reading.applyAsDouble((1 + 0.05 * chain) * x + 0.02 * chain);
            }
        }

        @Override
        public int count() {
            return values.length;
        }

        @Override
        public int chains() {
            return 4;
        }

        @Override
        public int first(int chain) {
            return 1000 * chain;
        }

        @Override
        public double value(int draw, int output) {
            return values[draw];
        }

        @Override
        public double logDensity(int draw) {
            return 0;
        }

        @Override
        public double acceptance(int draw) {
            return 1;
        }
    }

    /** The reference values are from CmdStan's stansummary on the same draws. */
    @Test
    void theChecksAreCmdStans() {
        Sample.Draws draws = new Uneven(x -> x);
        Sample.Summary summary = Summaries.of(draws).of("x", draws, 0);
        assertThat(summary.sd()).isCloseTo(0.42921, within(1e-6));
        assertThat(summary.q5()).isCloseTo(-0.646759, within(1e-6));
        assertThat(summary.essBulk()).isCloseTo(706.145, within(0.01));
        assertThat(summary.essTail()).isCloseTo(1280.99, within(0.01));
        assertThat(summary.rHat()).isCloseTo(1.01552, within(1e-5));
    }

    @Test
    void tiesCountInATailAsInCmdStan() {
        Sample.Draws draws = new Uneven(x -> Math.floor(4 * x));
        Sample.Summary summary = Summaries.of(draws).of("x", draws, 0);
        assertThat(summary.essTail()).isCloseTo(1215.05, within(0.01));
    }
}
