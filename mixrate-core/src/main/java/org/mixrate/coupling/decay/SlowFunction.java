package org.mixrate.coupling.decay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.complex.Complex;
import org.hipparchus.exception.MathRuntimeException;
import org.hipparchus.linear.EigenDecompositionNonSymmetric;
import org.hipparchus.linear.MatrixUtils;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.result.Direction;
import org.mixrate.result.Interval;

/**
 * The combination of the {@link BasisFunctions} that decays most slowly: the leading eigenvector of their lagged
 * covariance, as in time-lagged independent component analysis. For a chain that is not reversible it may be complex,
 * and rotate as it decays.
 */
final class SlowFunction {
    /** A combination with less than this share of the largest variance is rounding. */
    private static final double RANK = 1e-11;

    /** A larger correlation is never put down to chance, by judgement. */
    private static final double CLEAR_CORRELATION = 0.1;

    /** The size of its eigenvalue, on the draws that it was fitted to. */
    final double persistence;

    /** The same for one step. It is a maximum over all combinations, so sampling noise tends to raise it. */
    final double fittedRate;

    /** Its 95% interval. It covers the slowest combination even where the fit could not tell that from its neighbours. */
    final Interval fittedInterval;

    /**
     * 1 if it is an eigenfunction of the reversed chain too, as under detailed balance. Otherwise its decay at a finite
     * lag can be slower than any eigenvalue, by as much as the two chains differ on it, and this factor for each step
     * takes that off. A single coordinate is no eigenfunction, and has 0.
     */
    final double normality;

    final Direction direction;

    private final BasisFunctions features;
    private final double[] means;

    /** Of its real part, and of its imaginary part if it has one. */
    private final double[][] weights;

    /** Looks of the trace are one lag apart. With {@code plain}, it is the slowest single coordinate. */
    SlowFunction(Focus focus, BasisFunctions features, Snapshots trace, int lag, boolean plain) {
        SpaceChain chain = focus.chain();
        this.features = features;
        double[][] rows = features.of(trace.draws(), trace.x, trace.logDensity);
        means = new double[rows.length];
        for (int j = 0; j < rows.length; j++) {
            means[j] = Statistics.mean(rows[j]);
            Lanes.standardise(rows[j].length, rows[j], means[j], 1, rows[j]);
        }
        double[][] basis =
                plain ? slowestRow(rows, features.linear(), trace.chains) : orthonormal(Matrices.covariance(rows));
        double[][] lagged = Matrices.sandwich(
                basis, Matrices.meanProducts(rows, 0, rows, trace.chains, trace.draws() - trace.chains));
        Eigen eigen = chain.traits().reversible() ? symmetric(lagged) : general(lagged);
        persistence = eigen.size;
        fittedRate = Math.pow(persistence, 1.0 / lag);
        // Bartlett's standard error of an autoregression's first correlation, times the eigenvalue's condition number.
        double condition =
                chain.traits().reversible() ? 1 : condition(general(Matrices.transpose(lagged)).vectors, eigen.vectors);
        double error = condition
                * Statistics.TWO_SIDED
                * Math.sqrt(Math.max(0, 1 - persistence * persistence) / (trace.draws() - trace.chains));
        fittedInterval = new Interval(
                Math.pow(Math.max(0, persistence - error), 1.0 / lag), Math.pow(persistence + error, 1.0 / lag));
        // Noise in the fit adds to the residual, and is left in, since it could hide as much.
        double residual = Math.sqrt(Math.max(
                0,
                squaredNorm(Matrices.times(eigen.vectors, lagged)) / squaredNorm(eigen.vectors)
                        - persistence * persistence));
        normality = !plain && residual < persistence ? Math.pow(1 - residual / persistence, 1.0 / lag) : 0;
        weights = Matrices.times(eigen.vectors, basis);
        direction = loadings(focus, trace, Matrices.times(weights[0], rows));
    }

    /** A basis of one row with variance 1: the most persistent of the first so many, which are centred. */
    private static double[][] slowestRow(double[][] rows, int count, int shift) {
        double[] sizes = new double[count];
        Arrays.setAll(
                sizes,
                j -> Statistics.variance(rows[j]) > 0 ? Math.abs(BasisFunctions.persistence(rows[j], shift)) : 0);
        int slowest = Statistics.largest(sizes);
        double[][] basis = new double[1][rows.length];
        basis[0][slowest] = 1 / Math.sqrt(Math.max(RANK, Statistics.variance(rows[slowest])));
        return basis;
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Eigen(double size, double[][] vectors) {}

    /** |l| |r| / |lᵀr|, from the real and imaginary parts of the left and right eigenvectors. Either may be the conjugate. */
    private static double condition(double[][] left, double[][] right) {
        double[][] products = new double[2][2];
        for (int i = 0; i < left.length; i++) {
            for (int j = 0; j < right.length; j++) products[i][j] = Matrices.dot(left[i], right[j]);
        }
        double overlap = Math.max(
                Math.hypot(products[0][0] - products[1][1], products[0][1] + products[1][0]),
                Math.hypot(products[0][0] + products[1][1], products[0][1] - products[1][0]));
        return Math.sqrt(squaredNorm(left) * squaredNorm(right)) / overlap;
    }

    private static double squaredNorm(double[][] parts) {
        return Arrays.stream(parts)
                .mapToDouble(part -> Matrices.dot(part, part))
                .sum();
    }

    /** Rows of combinations that are uncorrelated and have variance 1. */
    static double[][] orthonormal(double[][] covariance) {
        int n = covariance.length;
        double[][] scale = new double[n][n];
        for (int j = 0; j < n; j++) scale[j][j] = covariance[j][j] > 0 ? 1 / Math.sqrt(covariance[j][j]) : 0;
        Matrices.Spectrum spectrum = Matrices.spectrum(Matrices.sandwich(scale, covariance));
        int rank = 1;
        while (rank < n && spectrum.values()[rank] > RANK * spectrum.values()[0]) rank++;
        double[][] basis = Matrices.times(Arrays.copyOf(spectrum.vectors(), rank), scale);
        for (int j = 0; j < rank; j++)
            Lanes.scaled(n, 1 / Math.sqrt(Math.max(spectrum.values()[j], RANK)), basis[j], basis[j]);
        return basis;
    }

    private static Eigen symmetric(double[][] lagged) {
        Matrices.Spectrum spectrum = Matrices.spectrum(lagged);
        int last = lagged.length - 1;
        int j = spectrum.values()[0] >= -spectrum.values()[last] ? 0 : last;
        return new Eigen(Math.abs(spectrum.values()[j]), new double[][] {spectrum.vectors()[j]});
    }

    /** E[f(X₁) | X₀] = λ f(X₀) makes the weights of f a right eigenvector of E[φ(X₀) φ(X₁)ᵀ]. */
    private static Eigen general(double[][] lagged) {
        try {
            EigenDecompositionNonSymmetric eigen =
                    new EigenDecompositionNonSymmetric(MatrixUtils.createRealMatrix(lagged));
            Complex[] values = eigen.getEigenvalues();
            double[] sizes = Vectors.of(values.length, j -> values[j].norm());
            int j = Statistics.largest(sizes);
            Complex[] vector = eigen.getEigenvector(j).toArray();
            double[][] parts = new double[values[j].getImaginary() == 0 ? 1 : 2][vector.length];
            Arrays.setAll(parts[0], k -> vector[k].getReal());
            if (parts.length == 2) Arrays.setAll(parts[1], k -> vector[k].getImaginary());
            return new Eigen(sizes[j], parts);
        } catch (MathRuntimeException unconverged) {
            return symmetric(lagged);
        }
    }

    private static Direction loadings(Focus focus, Snapshots trace, double[] values) {
        int d = trace.x.length;
        List<String> labels = new ArrayList<>(focus.functions().names());
        List<String> names =
                new ArrayList<>(labels.stream().map(focus.functions()::key).toList());
        double[] correlations = new double[2 * d];
        for (int k = 0; k < d; k++) {
            correlations[k] = Statistics.correlation(trace.x[k], values);
            // The square of a coordinate with two values is that coordinate over again.
            if (Arrays.stream(trace.x[k]).distinct().limit(3).count() <= 2) continue;
            names.add(names.get(k) + "²");
            String label = labels.get(k);
            labels.add((label.contains("/") && !label.endsWith(")") ? "(" + label + ")" : label) + "²");
            double[] square = Statistics.less(trace.x[k], focus.moments().mean[k]);
            Lanes.product(square.length, 1, square, square, square);
            correlations[names.size() - 1] = Statistics.correlation(square, values);
        }
        // Many correlations that are chance would add up to a large part of the vector.
        double chance = Math.min(3 / Math.sqrt(values.length / 2.0), CLEAR_CORRELATION);
        double[] kept = Vectors.of(names.size(), j -> Math.abs(correlations[j]) > chance ? correlations[j] : 0);
        return Direction.of(names, labels, Matrices.norm(kept) > 0 ? kept : Arrays.copyOf(correlations, kept.length));
    }

    int parts() {
        return weights.length;
    }

    /** Writes each part's value in a batch to {@code series}, from {@code offset} on. */
    void read(int lanes, double[][] x, double[] logDensity, double[][] series, int offset) {
        double[][] rows = features.of(lanes, x, logDensity);
        double[] value = new double[lanes];
        for (int part = 0; part < weights.length; part++) {
            Arrays.fill(value, -Matrices.dot(weights[part], means));
            Lanes.accumulate(lanes, weights[part], rows, 0, rows.length, value);
            System.arraycopy(value, 0, series[part], offset, lanes);
        }
    }
}
