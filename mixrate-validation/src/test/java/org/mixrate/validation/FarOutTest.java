package org.mixrate.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mixrate.Convergence;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.lang.Stan;
import org.mixrate.reason.LineChainReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Inspection;

/** Targets whose tails or poles reach the ends of the range of a double. The references are from mpmath. */
class FarOutTest {
    /** The second is a black box, since its truncation runs a loop. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    real p | p ~ student_t(3, 0, 2); y ~ neg_binomial_2(20, exp(p)) | 6.7964510499 | 4.81214806053
                    real<lower=0> p | p ~ inv_gamma(0.4, 0.3); y ~ neg_binomial_2(20, p) T[1,] | 6.5675180337 | 2.71898716553
                    """)
    void aShapeMayOverflow(String declaration, String statements, double mean, double sd) {
        Inspection inspection = Convergence.inspect(model(declaration, statements));
        assertThat(inspection.pieces()).containsExactly(Support.LINE);
        assertThat(inspection.modes()).hasSize(1);
        assertThat(inspection.mean().orElseThrow()).isCloseTo(mean, within(1e-8));
        assertThat(inspection.sd().orElseThrow()).isCloseTo(sd, within(1e-8));
    }

    /** An incomplete list of breaks would withhold every rate. */
    @Test
    @Tag("slow")
    void theSeriesOfATailIsNotTakenForBreaks() {
        Inspection inspection = Convergence.inspect(model("real<lower=0> p", "p ~ gamma(2, 1); y ~ poisson(p) T[1,]"));
        assertThat(inspection.caveats()).extracting(Reason::code).containsExactly(LineChainReason.BLACK_BOX_MODEL);
        // The truncation is negligible, so this is the mean of the log of a gamma(241, 13).
        assertThat(inspection.mean().orElseThrow()).isCloseTo(2.9177714, within(1e-6));
    }

    @Test
    void aModelIsToldToDeclareItsBounds() {
        assertThatThrownBy(() -> Convergence.inspect(model("real p", "target += log(p) - p")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("where it is declared")
                .hasMessageNotContaining("give the support");
    }

    /** Beside a pole of power 0.01, a quantile has a hundred times the relative error of the mass. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
                    beta(0.01, 0.01); ; 0.001; 1.2472643212e-270; 1e-6
                    beta(0.01, 0.01); ; 0.25; 7.7617449265e-31; 1e-6
                    beta(0.01, 0.01); ; 0.5; 0.5; 1e-6
                    beta(0.01, 0.01); ; 0.75; 1; 0
                    -0.99 * log(-x) + x; -inf,0; 0.999; -5.6607381471e-301; 1e-6
                    weibull(0.015, 1); ; 0.001; 1.0339094819e-200; 1e-4
                    """)
    void quantilesBesideAPole(String target, String support, double probability, double x, double relative) {
        assertThat(Convergence.inspect(Chains.target(target, support)).quantiles())
                .filteredOn(quantile -> quantile.probability() == probability)
                .singleElement()
                .satisfies(quantile -> assertThat(quantile.x()).isCloseTo(x, within(relative * Math.abs(x))));
    }

    private static Target model(String declaration, String statements) {
        String data = "transformed data { array[12] int y = {17, 22, 20, 25, 14, 19, 21, 23, 18, 16, 24, 20}; }";
        return Stan.model(data + " parameters { " + declaration + "; } model { " + statements + "; }")
                .onLine()
                .orElseThrow();
    }
}
