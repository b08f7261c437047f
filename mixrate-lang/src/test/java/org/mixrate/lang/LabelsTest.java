package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.chain.Model;

/** What a model calls its unconstrained coordinates. */
class LabelsTest {
    private static Model model(String parameters) {
        return Stan.model("parameters { " + parameters + " } transformed parameters { real extra = 1; } model {}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            real m; real<lower=0> s; real<lower=-1> a;           | m; log(s); log(a + 1)
            real<upper=0> a; real<upper=2> b;                    | log(-a); log(2 - b)
            real<lower=0, upper=1> p; real<lower=-1, upper=1> r; | logit(p); logit((r + 1)/2)
            real a; real<lower=a> b; real<lower=2 * a> c;        | a; log(b - a); log(c - lower)
            real m; real<offset=m, multiplier=2> t;              | m; (t - m)/2
            ordered[2] c; positive_ordered[1] d;                 | c[1]; log(c[2] - c[1]); log(d[1])
            array[2] simplex[2] w;                               | ilr(w)[1,1]; ilr(w)[2,1]
            cov_matrix[2] S;                                     | log(chol(S)[1,1]); chol(S)[2,1]; log(chol(S)[2,2])
            corr_matrix[2] R; cholesky_factor_corr[2] L;         | atanh(cpc(R)[2,1]); atanh(cpc(L)[2,1])
            """)
    void aLabelIsTheTransform(String parameters, String labels) {
        assertThat(String.join("; ", model(parameters).labels())).isEqualTo(labels);
    }

    @Test
    void labelsOfMatricesFollowTheOrderOfTheCoordinates() {
        for (String type : List.of("corr_matrix", "cholesky_factor_corr")) {
            Model model = model("array[2, 2] " + type + "[4] R;");
            for (int k = 0; k < model.dimension(); k++) {
                double[][] x = new double[model.dimension()][1];
                double[][] outputs = new double[model.outputs().size()][1];
                x[k][0] = 0.5;
                model.evaluator(1).constrain(1, x, outputs);
                // With one partial correlation alone, it is the correlation too.
                String entry =
                        model.labels().get(k).replace("atanh(cpc(R)", "R").replace(")", "");
                assertThat(outputs[model.outputs().indexOf(entry)][0]).isCloseTo(Math.tanh(0.5), within(1e-12));
            }
        }
    }

    @Test
    void parametersLeaveOutWhatIsFixedRepeatedOrDerived() {
        assertThat(model("corr_matrix[2] R; cholesky_factor_corr[2] L; simplex[2] w;")
                        .parameters())
                .containsExactly("R[2,1]", "L[2,1]", "L[2,2]", "w[1]", "w[2]");
    }
}
