package org.mixrate.finite.structure;

import java.util.OptionalDouble;
import java.util.SplittableRandom;
import org.mixrate.chain.finite.SparseRows;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;

/**
 * The largest absolute eigenvalue of a reversible class, leaving out the 1 of a closed class. Its matrix is similar to
 * the symmetric √(P(x,y) P(y,x)), whose Ritz values lie within its spectrum at every step.
 */
final class Lanczos {

    /** A smaller residual norm is rounding error, so the Krylov space is invariant. It is chosen by judgement. */
    private static final double BREAKDOWN = 1e-12;

    private static final long MOST_WORK = 4_000_000_000L;
    /** It stops when half as many steps again raise the estimate by less than this share of the spectral gap. */
    private static final double SETTLED = 1e-8;

    private final ClassMatrix matrix;
    private final SparseRows symmetric;
    /** The unit eigenvector of the eigenvalue 1, which is deflated; 0 if the class is not closed. */
    private final double[] top;

    private final DoubleList diagonal = new DoubleList();
    private final DoubleList offDiagonal = new DoubleList();

    Lanczos(ClassMatrix matrix) {
        this.matrix = matrix;
        SparseRows moves = matrix.moves;
        symmetric = moves.revalued((x, k) -> Math.sqrt(moves.value(k)) * Math.sqrt(moves.at(moves.column(k), x)));
        top = matrix.closed ? Vectors.map(matrix.balancedLaw(), Math::sqrt) : new double[matrix.size()];
    }

    Spectrum run() {
        int size = matrix.size();
        long most = Math.min(4L * size + 50, MOST_WORK / (symmetric.entries() + 8L * size));
        double[] vector = new SplittableRandom(size).doubles(size, -1, 1).toArray();
        double[] former = new double[size];
        // Twice, since what one projection leaves along the top is then magnified by the scaling.
        for (int i = 0; i < 2; i++) Vectors.scale(vector, 1 / deflate(vector));
        double beta = 0;
        double modulus = 0;
        for (int step = 1, due = 16; ; step++) {
            double[] next = former;
            for (int x = 0; x < size; x++) next[x] = times(x, vector) - beta * former[x];
            double alpha = Matrices.dot(next, vector);
            Vectors.addTimes(next, -alpha, vector);
            diagonal.add(alpha);
            offDiagonal.add(beta);
            beta = deflate(next);
            boolean exhausted = beta < BREAKDOWN;
            if (exhausted || step == due || step >= most) {
                double before = modulus;
                modulus = ritzModulus();
                double rounding = rounding(step);
                boolean settled = exhausted || modulus - before <= SETTLED * (1 - modulus) + rounding;
                if (settled || step >= most)
                    return new Spectrum(OptionalDouble.of(Math.max(0, modulus - rounding)), settled);
                due += due / 2;
            }
            Vectors.scale(next, 1 / beta);
            former = vector;
            vector = next;
        }
    }

    /** One entry of the symmetric matrix times a vector. */
    double times(int x, double[] vector) {
        return matrix.stay[x] * vector[x] + symmetric.dot(x, vector);
    }

    /** How far rounding in so many products, and a miss of detailed balance, may move an eigenvalue. */
    double rounding(double products) {
        return Math.ulp(1.0) * (8 + Math.sqrt(products * matrix.size())) + matrix.imbalance;
    }

    /** Removes the part along the top eigenvector, and gives the norm of the rest. */
    double deflate(double[] vector) {
        Vectors.addTimes(vector, -Matrices.dot(vector, top), top);
        return Matrices.norm(vector);
    }

    /** By bisection: all Ritz values lie within ±r exactly when r ∓ T are both positive definite. */
    private double ritzModulus() {
        double low = 0;
        double high = 1;
        while (high - low > Math.ulp(1.0)) {
            double middle = (low + high) / 2;
            if (isDefinite(middle, 1) && isDefinite(middle, -1)) high = middle;
            else low = middle;
        }
        return low;
    }

    private boolean isDefinite(double shift, int sign) {
        double pivot = 1;
        for (int i = 0; i < diagonal.size() && pivot > 0; i++) {
            pivot = shift - sign * diagonal.get(i) - offDiagonal.get(i) * offDiagonal.get(i) / pivot;
        }
        return pivot > 0;
    }
}
