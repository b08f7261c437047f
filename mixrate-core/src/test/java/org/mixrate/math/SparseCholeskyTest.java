package org.mixrate.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SparseCholeskyTest {
    private static SparseCholesky.OffDiagonal entries(double[][] matrix) {
        int n = matrix.length;
        int[][] rows = new int[n][];
        double[][] values = new double[n][];
        for (int j = 0; j < n; j++) {
            int column = j;
            rows[j] = IntStream.range(0, n)
                    .filter(k -> k != column && matrix[k][column] != 0)
                    .toArray();
            values[j] = Vectors.of(rows[j].length, i -> matrix[rows[column][i]][column]);
        }
        return new SparseCholesky.OffDiagonal(rows, values);
    }

    /** An arrow with c in its first row and column has the determinant 1 − (n − 1) c². */
    @Test
    void anArrowIsFactoredWithoutFill() {
        double[][] arrow = Matrices.identity(101);
        for (int k = 1; k < arrow.length; k++) arrow[0][k] = arrow[k][0] = 0.08;
        assertThat(entries(arrow).operations()).isEqualTo(401);
        assertThat(entries(arrow).factor(1).orElseThrow().logDeterminant()).isCloseTo(Math.log(0.36), within(1e-12));
        assertThat(entries(arrow).factor(0.7)).isEmpty();
    }

    @Test
    void aRandomMatrixIsSolvedAndWhitened() {
        Random random = new Random(1);
        double[][] matrix = Matrices.identity(30);
        for (int entry = 0; entry < 60; entry++) {
            int i = random.nextInt(30);
            int j = random.nextInt(30);
            if (i != j) matrix[i][j] = matrix[j][i] = random.nextGaussian() / 10;
        }
        SparseCholesky factor = entries(matrix).factor(1).orElseThrow();
        double[] b = Vectors.of(30, k -> random.nextGaussian());
        assertThat(Matrices.times(matrix, factor.solve(b))).containsExactly(b, within(1e-12));
        for (int k = 0; k < 30; k++) {
            double[] image = Matrices.times(matrix, factor.conjugateDirection(k));
            assertThat(Vectors.of(30, j -> Matrices.dot(image, factor.conjugateDirection(j))))
                    .containsExactly(Matrices.identity(30)[k], within(1e-12));
        }
    }
}
