package org.mixrate.finite.structure;

import java.util.SplittableRandom;
import org.mixrate.chain.finite.SparseRows;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;

/**
 * Solves (D − Q) z = b for a diagonal D and a sparse Q ≥ 0 whose difference is an M-matrix, by BiCGSTAB. The
 * preconditioner is the incomplete factorisation that changes only the diagonal, which is exact along a path.
 */
public final class Resolvent {
    private final double[] diagonal;
    private final SparseRows rest;
    private final double[] pivots;
    private long products;

    /** {@code rest} may have entries on the diagonal too. */
    public Resolvent(double[] diagonal, SparseRows rest) {
        this.diagonal = diagonal;
        this.rest = rest;
        pivots = diagonal.clone();
        for (int i = 0; i < pivots.length; i++) {
            for (int k = rest.start(i); k < rest.end(i) && rest.column(k) <= i; k++) {
                int j = rest.column(k);
                pivots[i] -= j == i ? rest.value(k) : rest.value(k) * rest.at(j, i) / pivots[j];
            }
        }
    }

    /** How many times the matrix has been gone through. */
    public long products() {
        return products;
    }

    /** The best z found in so many iterations. It stops once no residual exceeds the tolerance. */
    public double[] solve(double[] b, double tolerance, int iterations) {
        int size = b.length;
        double[] z = new double[size];
        double[] best = z.clone();
        double[] residual = b.clone();
        double[] shadow = new SplittableRandom(size).doubles(size, 0.5, 1.5).toArray();
        double[] direction = b.clone();
        double least = Vectors.largest(b);
        double rho = Matrices.dot(shadow, residual);
        for (int iteration = 0; iteration < iterations && least > tolerance; iteration++) {
            double[] step = precondition(direction);
            double[] image = times(step);
            double alpha = rho / Matrices.dot(shadow, image);
            Vectors.addTimes(z, alpha, step);
            Vectors.addTimes(residual, -alpha, image);
            double omega = 0;
            if (Vectors.largest(residual) > tolerance) {
                double[] smoothing = precondition(residual);
                double[] effect = times(smoothing);
                omega = Matrices.dot(effect, residual) / Matrices.dot(effect, effect);
                Vectors.addTimes(z, omega, smoothing);
                Vectors.addTimes(residual, -omega, effect);
            }
            double miss = Vectors.largest(residual);
            if (!Double.isFinite(miss)) break;
            if (miss < least) System.arraycopy(z, 0, best, 0, size);
            least = Math.min(least, miss);
            double next = Matrices.dot(shadow, residual);
            Vectors.addTimes(direction, -omega, image);
            Vectors.scale(direction, next / rho * alpha / omega);
            Vectors.addTimes(direction, 1, residual);
            rho = next;
        }
        return best;
    }

    /** (D − Q) z. */
    public double[] times(double[] z) {
        products++;
        double[] image = new double[z.length];
        for (int i = 0; i < z.length; i++) image[i] = diagonal[i] * z[i] - rest.dot(i, z);
        return image;
    }

    private double[] precondition(double[] b) {
        products++;
        double[] z = new double[b.length];
        for (int i = 0; i < z.length; i++) {
            double sum = b[i];
            for (int k = rest.start(i); k < rest.end(i) && rest.column(k) < i; k++)
                sum += rest.value(k) * z[rest.column(k)];
            z[i] = sum / pivots[i];
        }
        for (int i = z.length - 1; i >= 0; i--) {
            double sum = 0;
            for (int k = rest.end(i) - 1; k >= rest.start(i) && rest.column(k) > i; k--)
                sum += rest.value(k) * z[rest.column(k)];
            z[i] += sum / pivots[i];
        }
        return z;
    }
}
