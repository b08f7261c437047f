package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.chain.Model;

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

    @Test
    void tuplesAreReadFromDataAndNamedByTheirMembers() {
        String program = """
                data { array[2] tuple(int, tuple(real, vector[2])) d; }
                parameters { tuple(real, vector[2]) t; }
                model { for (one in d) target += one.1 * one.2.1 * t.1 + dot_product(d[2].2.2, t.2); }
                """;
        String json = """
                {"d": [{"1": 2, "2": {"1": 0.5, "2": [1, 2]}}, {"1": 3, "2": {"1": 4, "2": [5, 6]}}]}
                """;
        Model model = Stan.model(program, json);
        assertThat(model.outputs()).containsExactly("t.1", "t.2[1]", "t.2[2]");
        assertThat(Batch.lane(Batch.at(model, 0, 0, 0).gradient(), 0)).containsExactly(13, 10, 12);
        assertThat(Formula.function("t.1 - t.2[2]", model.outputs()).applyAsDouble(new double[] {1, 2, 4}))
                .isEqualTo(-3);
        assertThatThrownBy(() -> Stan.model(program, json.replace("\"1\": 3, ", "")))
                .hasMessageContaining("d.1 is missing from some of the tuples");
    }

    /** At x = 0.5. A function of single numbers takes each mix of containers that stanc lists. */
    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            choose({{5, 6}}, {{2, 3}})[1, 2] / 3                             @ 6
            gamma_p({[1, 1]'}, {[x, 2 * x]'})[1, 2]                          @ 0.6321205588285577
            gamma_q(1, [[x, 2]])[1, 2]                                       @ 0.1353352832366127
            lmgamma({{1, 2}}, [[x, 1]])[1, 2]                                @ 1.1447298858494002
            inv_Phi({{0, 1}, {1, 0}})[2, 2] < x                              @ 1
            sum([1, 2, 4, 8][(1 + (x > 0)):(2 + (x > 0))])                   @ 6
            exp(log_sum_exp(log([1, 2, 4, 8])[:(2 + (x > 0))]))              @ 7
            sort_indices_asc({2, x, 2, -x})[2] * 10 + sort_indices_desc([1, x, 3])[1]  @ 23
            csr_extract([[0, x], [3, 0]]).1[2] + qr_thin([[3], [8 * x]]).2[1, 1]       @ 8
            """)
    void signatures(String term, double expected) {
        assertThat(at("parameters { real x; } model { target += " + term + "; }", 0.5))
                .isCloseTo(expected, within(1e-12));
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
