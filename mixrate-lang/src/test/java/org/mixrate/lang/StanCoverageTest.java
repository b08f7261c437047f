package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Less common parts of Stan that published programs use. */
class StanCoverageTest {
    private static final String LINEAR = "parameters { real x; } model { target += 3 * x; } ";

    private static double at(String program, double x) {
        return Batch.at(Stan.model(program), x).logDensity()[0];
    }

    @Test
    void generatedQuantitiesMayHoldAnySyntax() {
        String block = """
                generated quantities {
                  tuple(real, array[2] int) pair = (x, {1, 2}); // }
                  complex z = 2i;
                  if (pair.1 > 0) { print("}"); }
                }
                """;
        assertThat(at(LINEAR + block, 2)).isEqualTo(6);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            generated quantities { {  }          @ ends too soon
            generated quantities { } }           @ outside any block
            generated quantities { } model { }   @ out of order
            """)
    void generatedQuantitiesMustCloseAndComeLast(String block, String words) {
        assertThatThrownBy(() -> Stan.model(LINEAR + block)).hasMessageContaining(words);
    }

    /** The entry is sigma^2 + a . b, here at x = 0.5. */
    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            gp_dot_prod_cov({2.0, -3.0}, x)[1, 2]                     @ -5.75
            gp_dot_prod_cov({x}, {1.0, 8.0}, 0)[1, 2]                 @ 4
            gp_dot_prod_cov({[1, x]', [3, 4]'}, 2)[2, 1]              @ 9
            gp_dot_prod_cov({[1, 2]'}, {[0, 1]', [3, 4]'}, x)[1, 2]   @ 11.25
            gp_dot_prod_cov({2.0}, -x)[1, 1]                          @ -Infinity
            """)
    void dotProductCovariance(String entry, double expected) {
        assertThat(at("parameters { real x; } model { target += " + entry + "; }", 0.5))
                .isCloseTo(expected, within(1e-12));
    }
}
