package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.chain.Model;
import org.mixrate.numerics.Lanes;

/** Few lanes run by other code than many, which must give the same bits. */
class NarrowBatchesTest {
    private static final int N = 300;
    private static final int K = 30;
    private static final int LANES = 64;
    private static final String HEAD = """
            data { vector[%d] flat; }
            transformed data { int N = %d; matrix[N, %d] X = to_matrix(flat, N, %d); vector[N] t = X[:, 1]; }
            parameters { vector[%d] b; real a; real s; }
            """.formatted(N * K, N, K, K, K);

    private static final String DATA =
            "{\"flat\": " + Arrays.toString(new Random(1).doubles(N * K, -1, 1).toArray()) + "}";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "b ~ std_normal(); target += log_inv_logit(a + X * b); target += -square(b[1] * s);",
                "t ~ student_t(4, X[:, 2:4] * b[2:4], s);",
                "for (n in 1:N) target += -exp(X[n, 1:3] * b[{1, 1, 2}] + t[n] * b[1] * b[n % 30 + 1]) - t[n] * a;",
                "real h = a; for (u in t) { h = sqrt(1 + s * s * h / 2 + square(u - a)); u ~ normal(b[1], h); }",
                "for (u in t) target += u > a ? sqrt(u - a) * s : std_normal_lcdf(u * b[2]) + lgamma(2 + u * s);",
                "for (w in t) { real u = exp(a + w) * w; real v = sin(s * w) * a * w; target += u; target += -v; }",
                "vector[N] m = (X * b) .* t; target += sum(sin(X' * m)) - dot_self(m - a) * s;"
            })
    void aLaneHasTheSameFiguresInAnyBatch(String statements) {
        Model model = Stan.model(HEAD + "model { " + statements + " }", DATA);
        int d = model.dimension();
        Random random = new Random(2);
        double[][] x = new double[d][];
        double[][] direction = new double[d][];
        for (int k = 0; k < d; k++) {
            x[k] = random.doubles(LANES, -0.5, 1).toArray();
            direction[k] = random.doubles(LANES, -1, 1).toArray();
        }
        double[][] wide = figures(model.evaluator(LANES), x, direction, 0, LANES);
        assertThat(model.cost(4)).isLessThan(model.cost(LANES) / 3);
        Model.Evaluator evaluator = model.evaluator(LANES);
        for (int first = 0; first + 7 < LANES; first += 2) {
            int lanes = 1 + first % 7;
            double[][] narrow = figures(evaluator, x, direction, first, lanes);
            for (int row = 0; row < wide.length; row++)
                assertThat(narrow[row]).containsExactly(Arrays.copyOfRange(wide[row], first, first + lanes));
        }
    }

    /** The gradient, the Hessian times a direction, and the log density with and without them. */
    private static double[][] figures(Model.Evaluator model, double[][] x, double[][] direction, int first, int lanes) {
        int d = x.length;
        double[][] at = new double[d][lanes];
        double[][] along = new double[d][lanes];
        Lanes.copy(x, first, at, 0, lanes);
        Lanes.copy(direction, first, along, 0, lanes);
        double[][] rows = new double[2 * d + 2][lanes];
        double[][] gradient = Arrays.copyOf(rows, d);
        model.hessianTimes(lanes, at, along, rows[2 * d], gradient, Arrays.copyOfRange(rows, d, 2 * d));
        model.evaluate(lanes, at, rows[2 * d], gradient);
        model.evaluate(lanes, at, rows[2 * d + 1], null);
        return rows;
    }
}
