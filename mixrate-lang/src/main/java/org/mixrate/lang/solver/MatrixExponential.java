package org.mixrate.lang.solver;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;

/**
 * The exponential of a matrix, row by row, by scaling, Taylor's series and squaring. The adjoint of its derivative at A
 * is its derivative at the transpose of A, which the same recurrences give (Al-Mohy and Higham 2009).
 */
public record MatrixExponential(int n) implements PointProcedure {

    /** The matrix is halved until its norm is below 1/2, where the terms after so many add less than 1e-16. */
    private static final int TERMS = 15;

    @Override
    public int results() {
        return n * n;
    }

    @Override
    public long cost() {
        return 8L * (TERMS + 5) * ((long) n * n * n + 50);
    }

    @Override
    public Solution at(double[] a) {
        double norm = 0;
        for (int i = 0; i < n; i++)
            norm = Math.max(
                    norm, Arrays.stream(a, i * n, (i + 1) * n).map(Math::abs).sum());
        int halvings = Math.max(0, Math.getExponent(norm) + 2);
        double[] values = exponential(a, null, halvings);
        if (!Matrices.isFinite(values)) return Solution.FAILED;
        return new Solution(
                values, adjoints -> exponential(Vectors.of(a.length, k -> a[k % n * n + k / n]), adjoints, halvings));
    }

    /** With a direction, the derivative along it. */
    private double[] exponential(double[] a, double @Nullable [] direction, int halvings) {
        double[] sum = plusIdentity(new double[n * n]);
        double[] tangent = new double[n * n];
        for (int k = TERMS; k >= 1; k--) {
            double factor = Math.scalb(1.0 / k, -halvings);
            if (direction != null) tangent = add(factor, a, tangent, add(factor, direction, sum, new double[n * n]));
            sum = plusIdentity(add(factor, a, sum, new double[n * n]));
        }
        for (int k = 0; k < halvings; k++) {
            if (direction != null) tangent = add(1, sum, tangent, add(1, tangent, sum, new double[n * n]));
            sum = add(1, sum, sum, new double[n * n]);
        }
        return direction == null ? sum : tangent;
    }

    private double[] plusIdentity(double[] a) {
        for (int i = 0; i < n; i++) a[i * n + i] += 1;
        return a;
    }

    /** Adds a multiple of the product of a and b to the sum. */
    private double[] add(double factor, double[] a, double[] b, double[] sum) {
        for (int i = 0; i < n; i++) {
            for (int k = 0; k < n; k++) {
                double weight = factor * a[i * n + k];
                for (int j = 0; weight != 0 && j < n; j++) sum[i * n + j] += weight * b[k * n + j];
            }
        }
        return sum;
    }
}
