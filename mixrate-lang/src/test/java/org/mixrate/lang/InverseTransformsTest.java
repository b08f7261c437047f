package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Model;
import org.mixrate.chain.Start;

class InverseTransformsTest {
    private static final int POINTS = 5;

    private static Model model(String parameters) {
        return Stan.model("parameters { " + parameters + " } transformed parameters { real extra = 1; } model {}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "real a; real<lower=1> b; real<upper=-1> c; real<lower=-2, upper=5> d;",
                "real<lower=0> a; real<lower=-a, upper=a> b; vector<upper=b>[2] c; row_vector<lower=c'>[2] d;",
                "real m; real<lower=0> s; array[2] vector<offset=m, multiplier=s>[3] a; real<multiplier=2> b;",
                "array[2, 3] matrix<lower=0>[2, 3] a; vector[0] none; real<lower=negative_infinity(), upper=0> b;",
                "array[2, 2] simplex[4] a; simplex[1] b;",
                "ordered[4] a; ordered[1] b; ordered[0] c; positive_ordered[3] d; positive_ordered[1] e;",
                "sum_to_zero_vector[5] a; sum_to_zero_vector[1] b;",
                "real a; array[2] unit_vector[3] b; real<lower=b[1, 1]> c;",
                "array[2] cholesky_factor_corr[4] a; cholesky_factor_corr[1] b;",
                "corr_matrix[4] a; corr_matrix[1] b;",
                "cholesky_factor_cov[4, 2] a; cholesky_factor_cov[3] b;",
                "array[2] cov_matrix[3] a; cov_matrix[1] b;"
            })
    void valuesGoBackToTheirCoordinates(String parameters) {
        Model model = model(parameters);
        Random random = new Random(1);
        double[][] x = new double[model.dimension()][];
        Arrays.setAll(x, k -> random.doubles(POINTS, -2, 2).toArray());
        double[][] values = new double[model.outputs().size()][POINTS];
        model.evaluator(POINTS).constrain(POINTS, x, values);
        // Points of the same lengths, which would show if anything else were taken from them.
        double[][] opposite = new double[x.length][];
        Arrays.setAll(opposite, k -> Arrays.stream(x[k]).map(value -> -value).toArray());

        assertThat(model.declared()).isEqualTo(model.outputs().subList(0, values.length - 1));
        double[][] back = model.unconstrain(Arrays.copyOf(values, values.length - 1), opposite);
        assertThat(back).hasNumberOfRows(x.length);
        for (int k = 0; k < x.length; k++) assertThat(back[k]).containsExactly(x[k], within(1e-9));
    }

    @Test
    void onlyThePointThatIsOutsideHasNoCoordinates() {
        double[][] values = {{1, 1}, {2, 0.5}, {2, 0.5}, {1, 1}};
        double[][] x = model("cov_matrix[2] a;").unconstrain(values, new double[3][2]);
        assertThat(x[2][0]).isNaN();
        assertThat(x[2][1]).isCloseTo(Math.log(0.75) / 2, within(1e-12));
    }

    @Test
    void aWholeFileIsAPointAndOtherNamesAreIgnored() {
        Model model = model("real<lower=0> s; matrix<upper=s>[2, 2] a;");
        Start start = Stan.start(model, "{\"a\": [[1, 0], [-1, -2]], \"s\": 2, \"extra\": 5, \"note\": \"text\"}");
        assertThat(((Start.Vector) start).x().stream().mapToDouble(Math::exp).toArray())
                .containsExactly(new double[] {2, 1, 3, 2, 4}, within(1e-12));
    }

    @Test
    void aGivenValueHoldsWhateverIsDrawnForItsBound() {
        Start start = Stan.start(model("real a; real<lower=a> b;"), "{\"b\": 1}");
        double[][] x = ((Start.Partial) start).completion().apply(new double[][] {{-1, 1.5}, {0.3, 0.3}});
        assertThat(x[0][0]).isEqualTo(-1);
        assertThat(x[1][0]).isCloseTo(Math.log(2), within(1e-12));
        assertThat(x[1][1]).isNaN();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"extra": 1}      | names no parameter; give a value to one of s, b, p
            {"p": [0.5, 0.5]} | it needs a list of 3 numbers
            {"s": -1}         | s must be at least 0, but it is -1
            {"s": 0}          | log(s) is not finite
            {"s": 1, "b": 2}  | b must be at most 1, but it is 2
            {"b": 100}        | b must be at most its upper bound
            {"p": [1, 1, 1]}  | needs probabilities that sum to 1
            {"s": "one"}      | which is no number
            """)
    void badValuesAreRefused(String json, String cause) {
        Model model = model("real<lower=0> s; real<upper=s> b; simplex[3] p;");
        assertThatThrownBy(() -> Stan.start(model, json))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }
}
