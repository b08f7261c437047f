package org.mixrate.lang.solver;

import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.mixrate.lang.tape.Procedure;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;

/**
 * The eigenvalues of a symmetric matrix, ascending, and then a matrix with a unit eigenvector in each column. Matrices go
 * row by row. The slopes are those of Giles (2008).
 */
public record SymmetricEigen(int n) implements Procedure {

    /**
     * At a tie the eigenvectors have no slopes, though a function of the matrix that is written with them has. So for
     * slopes the eigenvalues are moved this far apart, relative to their size, and its divided differences keep seven digits.
     */
    private static final double LEAST_GAP = 1e-9;

    @Override
    public int results() {
        return n + n * n;
    }

    @Override
    public long cost() {
        return 1000 + 40L * n * n * n;
    }

    @Override
    public boolean isSmooth() {
        return false;
    }

    @Override
    public Solution[] solve(double[][] points, int together, boolean slopes) {
        return Stream.of(points).map(point -> at(point, slopes)).toArray(Solution[]::new);
    }

    private Solution at(double[] point, boolean slopes) {
        // A power of two brings the entries to where their squares are in range.
        int exponent =
                Math.getExponent(DoubleStream.of(point).map(Math::abs).max().orElse(1));
        Matrices.Spectrum spectrum =
                Matrices.spectrum(Squares.of(Vectors.map(point, x -> Math.scalb(x, -exponent)), 0, n));
        double[] values = new double[n];
        double[][] vectors = new double[n][];
        for (int j = 0; j < n; j++) {
            values[j] = Math.scalb(spectrum.values()[n - 1 - j], exponent);
            vectors[j] = oriented(spectrum.vectors()[n - 1 - j]);
            if (!slopes || j == 0) continue;
            double gap = Math.max(LEAST_GAP * Math.abs(values[j]), Math.scalb(Math.ulp(1.0), exponent));
            values[j] = Math.max(values[j], values[j - 1] + gap);
        }
        double[] results = DoubleStream.concat(
                        DoubleStream.of(values), DoubleStream.of(Squares.flat(Matrices.transpose(vectors))))
                .toArray();
        return new Solution(results, adjoints -> pullBack(values, vectors, adjoints));
    }

    /** Its sign changes only where it is orthogonal to a vector that has no symmetry, and so hardly ever by rounding. */
    private static double[] oriented(double[] vector) {
        double along = 0;
        for (int i = 0; i < vector.length; i++) along += vector[i] / Math.sqrt(i + Math.PI);
        return along < 0 ? Vectors.times(-1, vector) : vector;
    }

    /** The vectors are rows here. */
    private double[] pullBack(double[] values, double[][] vectors, double[] adjoints) {
        double[][] turned = Matrices.times(vectors, Squares.of(adjoints, n, n));
        double[][] inner = new double[n][n];
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++)
                inner[i][j] = i == j ? adjoints[i] : (turned[i][j] - turned[j][i]) / (2 * (values[j] - values[i]));
        }
        return Squares.flat(Matrices.times(Matrices.transpose(vectors), Matrices.times(inner, vectors)));
    }
}
