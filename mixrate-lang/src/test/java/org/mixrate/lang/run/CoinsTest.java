package org.mixrate.lang.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Objects;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.Scalars;

class CoinsTest {
    private static final double[] EDGES = {
        Double.NEGATIVE_INFINITY, -1e300, -37, -4, 0, 0.5, 1, 4, 37, 1e300, Double.POSITIVE_INFINITY, Double.NaN
    };

    @ParameterizedTest
    @EnumSource(names = {"PHI", "LOG_PHI", "LOGIT_PHI"})
    void thePolynomialKeepsItsBound(Op f) {
        Coins.Approximation near = Objects.requireNonNull(Coins.APPROXIMATIONS.get(f));
        double worst = 0;
        for (double u = -Coins.REACH; u <= Coins.REACH; u += 0x1p-10) {
            double error = inSquare(near.even(), u) + u * inSquare(near.odd(), u) - Scalars.apply(f, 0, u, 0);
            worst = Math.max(worst, Math.abs(error) * (Coins.REACH * Coins.REACH - u * u));
        }
        assertThat(worst).isLessThan(0.97 * near.error());
    }

    /** The levels lie at all distances from the function, down to a tie, and the scores far into both tails. */
    @ParameterizedTest
    @EnumSource(names = {"PHI", "LOG_PHI", "LOGIT_PHI"})
    void everyAnswerIsThatOfTheComparison(Op f) {
        SplittableRandom random = new SplittableRandom(1);
        int n = 50_000;
        for (double sign : new double[] {1, -1}) {
            double[] u = new double[n];
            double[] level = new double[n];
            double[] expected = new double[n];
            for (int i = 0; i < n; i++) {
                boolean edge = i < EDGES.length * EDGES.length;
                u[i] = edge ? EDGES[i / EDGES.length] : (i % 10 == 0 ? 12 : 2) * random.nextGaussian();
                double value = Scalars.apply(f, 0, sign * u[i], 0);
                double gap = random.nextGaussian() * Math.pow(10, 1 - 18 * Math.pow(random.nextDouble(), 2));
                level[i] = edge ? EDGES[i % EDGES.length] : value + gap;
                expected[i] = Scalars.apply(Op.LESS, 0, value, level[i]);
            }
            double[] out = new double[n];
            new Coins(n).toss(f, n, sign, u, level, Double.NaN, out);
            assertThat(out).isEqualTo(expected);
        }
    }

    private static double inSquare(double[] terms, double u) {
        double sum = 0;
        for (int k = terms.length - 1; k >= 0; k--) sum = sum * u * u + terms[k];
        return sum;
    }
}
