package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Model;

/** The solvers, against closed forms. {@link StanOracleTest} compares them with CmdStan. */
class SolversTest {

    /** y′ = −k (y − cos t) − sin t, whose solution from 2 is cos t + exp(−kt). It is stiff at a large k. */
    private static final String RELAXATION = """
            functions {
              vector f(real t, vector y, real k) { return -k * (y - cos(t)) - sin(t); }
              array[] real g(real t, array[] real y, array[] real k, array[] real r, array[] int i) {
                return {-k[1] * (y[1] - cos(t)) - sin(t)};
              }
              vector decay(real t, vector y, real k) { return -k * y; }
              vector squared(real t, vector y) { return square(y); }
              vector turning(real t, vector y, real k) { return [k * y[2], -k * y[1]]'; }
              vector halving(real t, vector y, real k) {
                real rate = k;
                while (rate > 1) rate /= 2;
                return -rate * y;
              }
              vector doubled(real t, vector y) { return append_row(y, y); }
            }
            transformed data { array[0] real r; array[0] int i; }
            parameters { real k; }
            """;

    private static Model model(String term) {
        return Stan.model(RELAXATION + "model { target += " + term + "; }");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            ode_rk45(f, [2]', 0, {1.5}, k)                                   @ 1e-6
            ode_ckrk(f, [2]', 0, {1.5}, k)                                   @ 1e-6
            ode_adams(f, [2]', 0, {1.5}, k)                                  @ 1e-10
            ode_bdf(f, [2]', 0, {1.5}, k)                                    @ 1e-10
            ode_rk45_tol(f, [2]', 0, {1.5}, 1e-3, 1e-3, 100000, k)           @ 1e-3
            ode_ckrk_tol(f, [2]', 0, {1.5}, 1e-9, 1e-9, 100000, k)           @ 1e-9
            ode_adams_tol(f, [2]', 0, {1.5}, 1e-8, 1e-8, 100000, k)          @ 1e-8
            ode_bdf_tol(f, [2]', 0, {1.5}, 1e-5, 1e-5, 100000, k)            @ 1e-5
            integrate_ode(g, {2.0}, 0, {1.5}, {k}, r, i)                     @ 1e-6
            integrate_ode_rk45(g, {2.0}, 0, {1.5}, {k}, r, i, 1e-8, 1e-8, 1e5)  @ 1e-8
            integrate_ode_adams(g, {2.0}, 0, {1.5}, {k}, r, i)               @ 1e-10
            integrate_ode_bdf(g, {2.0}, 0, {1.5}, {k}, r, i)                 @ 1e-10
            ode_adjoint_tol_ctl(f, [2]', 0, {1.5}, 1e-8, [1e-8]', 1e-8, [1e-8]', 1e-8, 1e-8, 9999, 150, 1, 2, 2, k) @ 1e-8
            """)
    void everySolverKeepsItsToleranceStiffOrNot(String call, double tolerance) {
        double[] rates = {0.3, 2, 40, 1e6};
        Batch batch = Batch.of(model(call + "[1, 1]"), new double[][] {rates});
        for (int i = 0; i < rates.length; i++) {
            double decay = Math.exp(-1.5 * rates[i]);
            // A tolerance holds for each step, as in Stan, and the errors of a few steps add up.
            assertThat(batch.logDensity()[i]).isCloseTo(Math.cos(1.5) + decay, within(3 * tolerance));
            assertThat(batch.gradient()[0][i]).isCloseTo(-1.5 * decay, within(3 * tolerance));
        }
    }

    /** At the larger rates the state falls below the absolute tolerance, where its log depends on every step taken. */
    @ParameterizedTest
    @ValueSource(strings = {"ode_rk45", "ode_bdf"})
    void theDensityIsTheSameWithAndWithoutSlopes(String solver) {
        Model model = model("log(abs(" + solver + "(decay, [1]', 0, {1.0}, k)[1, 1]))");
        double[][] x = {{0.5, 20, 60, 1e5}};
        double[] alone = new double[4];
        model.evaluator(4).evaluate(4, x, alone, null);
        assertThat(alone[0]).isCloseTo(-0.5, within(1e-5));
        assertThat(Batch.of(model, x).logDensity()).containsExactly(alone);
        double[] withHessian = new double[4];
        double[][] product = new double[1][4];
        model.evaluator(4).hessianTimes(4, x, new double[][] {{1, 1, 1, 1}}, withHessian, new double[1][4], product);
        assertThat(withHessian).containsExactly(alone);
        assertThat(product[0][0]).isCloseTo(0, within(1e-4));
    }

    /** From k = 0 the state never moves, so its own steps are far too long for its slope. */
    @Test
    void slopesKeepTheToleranceWhereTheStateRests() {
        Model model = model("ode_rk45(turning, [k, 0]', 0, {1.0}, 20)[1, 1]");
        assertThat(Batch.at(model, 0).gradient()[0][0]).isCloseTo(Math.cos(20), within(2e-5));
    }

    /** The solution from k is 1 / (1 / k − t), which has a pole. */
    @ParameterizedTest
    @ValueSource(strings = {"ode_rk45", "ode_bdf"})
    void aPointThatBlowsUpHasZeroDensityAlone(String solver) {
        Model model = model(solver + "(squared, [k]', 0, {1.0})[1, 1]");
        Batch batch = Batch.of(model, new double[][] {{2, 0.5}});
        assertThat(batch.logDensity()[0]).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(batch.gradient()[0][1]).isCloseTo(4, within(1e-4));
        assertThat(model.evaluator(1).fault(new double[] {2}).orElseThrow()).contains(solver + " fails");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            ode_rk45_tol(turning, [1, 0]', 0, {1.0}, 1e-6, 1e-6, 50, k)  @ 1e3
            ode_rk45(turning, [1, 0]', 0, {1.0}, k)                      @ 1e6
            """)
    void theStepsAreBounded(String call, double frequency) {
        double[] found = Batch.of(model(call + "[1, 1]"), new double[][] {{frequency, 1}})
                .logDensity();
        assertThat(found[0]).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(found[1]).isCloseTo(Math.cos(1), within(1e-6));
    }

    @Test
    void aRightHandSideMayLoopAsLongAsTheParametersSay() {
        Model model = model("ode_rk45(halving, [1]', 0, {1.0}, k)[1, 1]");
        assertThat(Batch.at(model, 0.75 * 0x1p30).logDensity()[0]).isCloseTo(Math.exp(-0.75), within(1e-6));
    }

    @Test
    void anEquationInDataIsSolvedAtOnce() {
        Model model = model("k * ode_bdf(f, [2]', 0, {1.0}, 1)[1, 1]");
        assertThat(model.isApproximate()).isFalse();
        assertThat(Batch.at(model, 1).gradient()[0][0]).isCloseTo(Math.cos(1) + Math.exp(-1), within(1e-9));
    }

    /** The corner of the inverse is −x / (1 − x²), and the eigenvalues are equal at 0. */
    @Test
    void aFunctionOfAMatrixHasItsSlopeAtATie() {
        Model model = Stan.model("""
                parameters { real x; }
                model {
                  matrix[2, 2] A = [[1, x], [x, 1]];
                  matrix[2, 2] Q = eigenvectors_sym(A);
                  target += (diag_post_multiply(Q, inv(eigenvalues_sym(A))) * Q')[1, 2];
                }
                """);
        assertThat(Batch.at(model, 0).gradient()[0][0]).isCloseTo(-1, within(1e-6));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            ode_rk45(f, {2.0}, 0, {1.0}, k)                    @ It is written ode_rk45(f, vector y0
            ode_rk45(f, [2]', 0, {1.0})                        @ f cannot take (real, vector[1])
            ode_rk45(f, [2]', 0, {0.0}, k)                     @ come after the initial time
            ode_rk45(f, [2]', 0, {2.0, 1.0}, k)                @ do not decrease
            ode_bdf_tol(f, [2]', 0, {1.0}, k, 1e-6, 100, k)    @ follow from the data
            ode_rk45(doubled, [k]', 0, {1.0})                  @ must return vector[1]
            ode_rk45(h, [k]', 0, {1.0})                        @ function 'h'
            integrate_ode_rk45(g, {2.0}, 0, {1.0}, {k})        @ theta, x_r, x_i
            eigenvalues_sym([[1, 2], [3, k]])                  @ needs a symmetric matrix
            matrix_exp([[1, k]])                               @ needs a square matrix
            """)
    void refusals(String call, String words) {
        assertThatThrownBy(() -> model(call)).isInstanceOf(InputException.class).hasMessageContaining(words);
    }
}
