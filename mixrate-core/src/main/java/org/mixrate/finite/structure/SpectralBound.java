package org.mixrate.finite.structure;

import java.util.Optional;
import java.util.Random;
import org.mixrate.math.Vectors;

/**
 * An upper bound on the second largest absolute eigenvalue λ of a reversible closed class. For its symmetric matrix S,
 * a vector v and a Chebyshev polynomial T, ‖Tₘ(S / s) v‖ ≥ |v₁| Tₘ(λ / s), where v₁ is the part of v along λ's
 * eigenvector. If v is standard normal, |v₁| is below δ with a probability of less than δ, whatever the chain.
 *
 * @param steps the degree m
 */
public record SpectralBound(double rate, long steps) {
    /** δ, the probability that the bound is wrong. */
    private static final double RISK = 1e-12;

    /** The degree rises until the bound is within this share of the gap, or the work is spent. Both are by judgement. */
    private static final double SHARE = 0.005;

    private static final double MOST_WORK = 1e10;

    /** A floor on the scale s, which must be positive, and a ceiling on the norm, short of overflow. */
    private static final double LEAST_SCALE = 1e-3;

    private static final double LARGEST_NORM = 1e100;

    /** The same for the second singular value in L²(π), which is no less than λ, of a class that need not be reversible. */
    public static Optional<SpectralBound> ofSingularValue(ClassMatrix matrix, double[] law) {
        return matrix.withReversal(law)
                .map(square -> of(square, new Lanczos(square).run().lower().orElseThrow()))
                .map(bound -> new SpectralBound(Math.sqrt(bound.rate), 2 * bound.steps));
    }

    /** Any {@code estimate} of λ gives a valid bound, and a close one gives a close bound. */
    public static SpectralBound of(ClassMatrix matrix, double estimate) {
        Lanczos symmetric = new Lanczos(matrix);
        int size = matrix.size();
        double scale = Math.max(estimate, LEAST_SCALE);
        Random random = new Random(size);
        double[] current = Vectors.of(size, x -> random.nextGaussian());
        double[] former = new double[size];
        double most = MOST_WORK / (matrix.moves.entries() + 8.0 * size);
        symmetric.deflate(current);
        for (long degree = 1; ; degree++) {
            double[] next = former;
            double factor = (degree == 1 ? 1 : 2) / scale;
            for (int x = 0; x < size; x++) next[x] = factor * symmetric.times(x, current) - former[x];
            double norm = symmetric.deflate(next);
            former = current;
            current = next;
            // Tₘ(cosh t) ≥ exp(m t) / 2.
            double bound = scale * Math.cosh(Math.log(2 * Math.max(1, norm / RISK)) / (double) degree);
            if (bound - scale < SHARE * (1 - scale) || (double) degree > most || !(norm < LARGEST_NORM))
                return new SpectralBound(bound + symmetric.rounding((double) degree), degree);
        }
    }
}
