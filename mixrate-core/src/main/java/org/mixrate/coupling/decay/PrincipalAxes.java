package org.mixrate.coupling.decay;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/**
 * The directions that one accepted move changes least, or reverses most nearly. With x and x′ the ends of a move, they
 * are the eigenvectors of Cov(x + x′) relative to Cov(x + x′) + Cov(x − x′). On a normal law they are the principal
 * axes in the sampler's own coordinates. Where HMC makes a half turn, x + x′ vanishes along one of them, so a few
 * draws find it far more exactly than they would from the covariance alone.
 *
 * @param axes as combinations of the standardised coordinates, the most persistent first
 * @param persistence the size of the first one's correlation over an accepted move
 */
@SuppressWarnings("ArrayRecordComponent")
record PrincipalAxes(double[][] axes, double persistence) {
    static final PrincipalAxes NONE = new PrincipalAxes(new double[0][], 0);
    /** In more dimensions than this, the axes are sought in two Krylov subspaces of half this size. */
    private static final int LARGEST_SPACE = 112;

    /** The trace has every step. */
    static PrincipalAxes of(TraceMoments moments, Snapshots trace, Budget budget) {
        int d = trace.x.length;
        int[] moves = IntStream.range(0, trace.draws() - trace.chains)
                .filter(i -> Arrays.stream(trace.x).anyMatch(row -> row[i] != row[i + trace.chains]))
                .toArray();
        if (moves.length < 2) return NONE;
        double[][] sums = new double[d][moves.length];
        double[][] differences = new double[d][moves.length];
        for (int k = 0; k < d; k++) {
            for (int j = 0; j < moves.length; j++) {
                double from = trace.x[k][moves[j]] - moments.mean[k];
                double to = trace.x[k][moves[j] + trace.chains] - moments.mean[k];
                sums[k][j] = (from + to) * moments.inverseSd(k);
                differences[k][j] = (from - to) * moments.inverseSd(k);
            }
        }
        sums = Matrices.centred(sums);
        if (d <= LARGEST_SPACE) return of(sums, differences);
        Streams streams = Streams.of(budget.seed());
        double[][] space = Stream.of(krylov(sums, streams), krylov(differences, streams))
                .flatMap(Arrays::stream)
                .toArray(double[][]::new);
        PrincipalAxes within = of(Matrices.times(space, sums), Matrices.times(space, differences));
        return new PrincipalAxes(Matrices.times(within.axes, space), within.persistence);
    }

    private static PrincipalAxes of(double[][] sums, double[][] differences) {
        double[][] kept = Matrices.covariance(sums);
        double[][] basis = SlowFunction.orthonormal(Matrices.blend(1, kept, 1, Matrices.covariance(differences)));
        Matrices.Spectrum spectrum = Matrices.spectrum(Matrices.sandwich(basis, kept));
        // An eigenvalue v belongs to the correlation 2v − 1.
        double[] forgetting = Vectors.of(basis.length, j -> -Math.abs(2 * spectrum.values()[j] - 1));
        int[] order = Statistics.order(forgetting);
        double[][] vectors =
                Arrays.stream(order).mapToObj(j -> spectrum.vectors()[j]).toArray(double[][]::new);
        return new PrincipalAxes(Matrices.times(vectors, basis), -forgetting[order[0]]);
    }

    /** An orthonormal basis of a Krylov subspace of the rows' covariance, which holds both ends of its spectrum. */
    private static double[][] krylov(double[][] rows, Streams streams) {
        double[][] basis = new double[LARGEST_SPACE / 2][];
        double[] next = Vectors.of(rows.length, k -> streams.normal(0));
        for (int j = 0; j < basis.length; j++) {
            for (int i = 0; i < j; i++)
                Lanes.plusScaled(next.length, next, -Matrices.dot(next, basis[i]), basis[i], next);
            basis[j] = Matrices.unit(next);
            next = Matrices.times(rows, Matrices.times(basis[j], rows));
        }
        return basis;
    }
}
