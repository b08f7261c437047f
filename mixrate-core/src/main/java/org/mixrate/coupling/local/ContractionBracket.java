package org.mixrate.coupling.local;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;
import org.mixrate.result.Direction;
import org.mixrate.result.SpaceProfile;

/**
 * The bracket on W(x). With r the chance of staying, J the Jacobian of T and g the gradient of a:
 *
 * <pre>
 * r + ‖E[aJ + Δgᵀ]‖  ≤  W(x)  ≤  r + sup over unit v of E[a |Jv|] + E[|g·v| |Δ|].
 * </pre>
 *
 * By Cauchy–Schwarz the supremum is at most √(vᵀAv) + √(vᵀBv), with A = E[a] E[a JᵀJ] and B = E[c] E[ggᵀ |Δ|² / c] for
 * c = |g| |Δ|; and for any θ that is at most the root of the largest eigenvalue of A / θ + B / (1 − θ). One set of draws
 * gives these matrices, and a second the lower end and the errors.
 */
final class ContractionBracket {
    /** A Jacobian for every lane of a batch is kept within so many numbers. */
    private static final int ROOM = 1 << 21;

    private static final int POWER_STEPS = 60;

    /** A chain that moves less often than this has no worst direction to report, by judgement. */
    private static final double LEAST_CHANCE = 1e-9;

    private final int d;
    private final Tangents tangents;
    private final Budget budget;
    private final int batches;

    /** Means over the first draws. These three are E[a JᵀJ], E[ggᵀ |Δ|² / c], and the transpose of E[aJ + Δgᵀ]. */
    private double[][] stretching;

    private double[][] refusing;
    private double[][] drift;

    /** E[a] and E[c]. */
    private double chance;

    private double meanWeight;

    private ContractionBracket(Tangents tangents, int draws, Budget budget) {
        this.tangents = tangents;
        this.budget = budget;
        d = tangents.x.length;
        batches = (draws + tangents.lanes - 1) / tangents.lanes;
        stretching = new double[d][d];
        refusing = new double[d][d];
        drift = new double[d][d];
    }

    /** From about so many draws of the noise. Where the kernel jumps, only the chance of staying is a bound. */
    static SpaceProfile.Point at(SpaceKernel kernel, double[] x, int draws, Budget budget) {
        int lanes = Math.max(2, Math.min(Math.min(draws, 128), ROOM / x.length / x.length));
        try (Tangents first = Tangents.of(kernel, x, lanes);
                Tangents second = Tangents.of(kernel, x, 128)) {
            System.arraycopy(budget.streams(0, lanes), 0, first.streams.states, 0, lanes);
            System.arraycopy(budget.streams(lanes, 128), 0, second.streams.states, 0, 128);
            second.draw();
            double rejection = 1 - Statistics.mean(second.chance);
            double sure = rejection - Statistics.halfWidth(second.chance) - rejection * RareDraws.UNSEEN / second.lanes;
            ContractionBracket bracket = new ContractionBracket(first, draws, budget);
            if (!second.jumps() && bracket.gather()) return bracket.close(second, kernel);
            OptionalDouble lower = sure > 0 ? OptionalDouble.of(sure) : OptionalDouble.empty();
            return new SpaceProfile.Point(
                    DoubleList.boxed(x), lower, OptionalDouble.empty(), rejection, Optional.empty());
        }
    }

    /** Returns whether the means are finite. */
    private boolean gather() {
        int lanes = tangents.lanes;
        double[][] jacobians = new double[d][d * lanes];
        double[][] slopes = new double[d][lanes];
        double[] root = new double[lanes];
        double[] weighted = new double[lanes];
        double[] length = new double[lanes];
        for (int batch = 0; batch < batches; batch++) {
            tangents.draw();
            Arrays.setAll(root, i -> Math.sqrt(tangents.chance[i]));
            for (int j = 0; j < d; j++) {
                budget.checkpoint();
                double[] axis = new double[d];
                axis[j] = 1;
                tangents.along(axis);
                System.arraycopy(tangents.slope, 0, slopes[j], 0, lanes);
                for (int k = 0; k < d; k++) {
                    Lanes.product(lanes, 1, root, tangents.stretch[k], weighted);
                    System.arraycopy(weighted, 0, jacobians[j], k * lanes, lanes);
                    drift[j][k] += (Matrices.dot(root, weighted) + Matrices.dot(slopes[j], tangents.move[k]))
                            / lanes
                            / batches;
                }
            }
            Lanes.dot(lanes, tangents.move, tangents.move, length);
            Lanes.dot(lanes, slopes, slopes, weighted);
            for (int i = 0; i < lanes; i++) {
                meanWeight += Math.sqrt(length[i] * weighted[i]) / lanes / batches;
                weighted[i] = weighted[i] > 0 ? Math.pow(length[i] / weighted[i], 0.25) : 0;
            }
            for (double[] row : slopes) Lanes.product(lanes, 1, row, weighted, row);
            chance += Statistics.mean(tangents.chance) / batches;
            stretching = Matrices.blend(1, stretching, (double) d / batches, Matrices.covariance(jacobians));
            refusing = Matrices.blend(1, refusing, 1.0 / batches, Matrices.covariance(slopes));
        }
        return Matrices.isFinite(stretching) && Matrices.isFinite(refusing) && Matrices.isFinite(drift);
    }

    private SpaceProfile.Point close(Tangents fresh, SpaceKernel kernel) {
        double share = 0.5;
        double[] worst = new double[d];
        for (int round = 0; round < 4; round++) {
            worst = leading(blend(share));
            double first = Math.sqrt(chance * Math.max(0, Matrices.dot(worst, Matrices.times(stretching, worst))));
            double second = Math.sqrt(meanWeight * Math.max(0, Matrices.dot(worst, Matrices.times(refusing, worst))));
            // Half way, since the best θ for one vector may be poor for the next.
            if (first + second > 0) share = (share + first / (first + second)) / 2;
            if (meanWeight == 0) share = 1;
        }
        double upper = 1 - chance + Math.sqrt(Math.max(0, Matrices.largestEigenvalue(blend(share))));
        double[] direction = leading(Matrices.times(drift, Matrices.transpose(drift)));
        double[] image = Matrices.unit(Matrices.times(direction, drift));
        int draws = batches * tangents.lanes;
        int rounds = Math.max(4, draws * Math.min(d, 4) / fresh.lanes);
        double[] lows = new double[rounds * fresh.lanes];
        double[] highs = new double[lows.length];
        double[] stays = new double[lows.length];
        for (int round = 0; round < rounds; round++) {
            budget.checkpoint();
            fresh.draw();
            for (int i = 0; i < fresh.lanes; i++) stays[round * fresh.lanes + i] = 1 - fresh.chance[i];
            fresh.along(direction);
            sum(fresh, Matrices.times(image, fresh.stretch), Matrices.times(image, fresh.move), false, lows, round);
            fresh.along(worst);
            sum(fresh, lengths(fresh.stretch), lengths(fresh.move), true, highs, round);
        }
        double lower = Math.max(
                Statistics.mean(lows) - Statistics.halfWidth(lows),
                Statistics.mean(stays) - Statistics.halfWidth(stays));
        upper = Math.max(
                upper + Statistics.TWO_SIDED * Math.sqrt(Statistics.variance(highs) / draws),
                Statistics.mean(highs) + Statistics.halfWidth(highs));
        // A rare outcome may stretch a direction that no draw has, so one that mixes all the axes is tried too.
        double[] mixed = new double[d];
        Arrays.setAll(mixed, k -> Math.cos(k + 1.0));
        upper += Math.max(
                RareDraws.along(kernel, tangents.x, worst, upper, highs.length, budget),
                RareDraws.along(kernel, tangents.x, Matrices.unit(mixed), upper, highs.length, budget));
        // Where every draw refuses its move, a few in n may still be accepted.
        lower -= Statistics.mean(stays) * RareDraws.UNSEEN / stays.length + differencingError(fresh, direction);
        upper += differencingError(fresh, worst);
        boolean finite = Double.isFinite(lower + upper);
        return new SpaceProfile.Point(
                DoubleList.boxed(tangents.x),
                finite ? OptionalDouble.of(Math.max(0, lower)) : OptionalDouble.empty(),
                finite ? OptionalDouble.of(upper) : OptionalDouble.empty(),
                Statistics.mean(stays),
                chance > LEAST_CHANCE
                        ? Optional.of(Direction.of(kernel.coordinates(), kernel.labels(), direction))
                        : Optional.empty());
    }

    /** Twice the error of a forward difference in E[a Jv], from how far the differences along v and −v are from opposite. */
    private static double differencingError(Tangents at, double[] v) {
        at.along(v);
        double[][] sums = Arrays.stream(at.stretch).map(double[]::clone).toArray(double[][]::new);
        at.along(Arrays.stream(v).map(entry -> -entry).toArray());
        for (int k = 0; k < sums.length; k++) Lanes.plusScaled(at.lanes, sums[k], 1, at.stretch[k], sums[k]);
        return Matrices.dot(lengths(sums), at.chance) / at.lanes;
    }

    private double[][] blend(double share) {
        return Matrices.blend(chance / share, stretching, share < 1 ? meanWeight / (1 - share) : 0, refusing);
    }

    /** 1 − a + a · stretch + g · move, for each draw. */
    private static void sum(Tangents at, double[] stretch, double[] move, boolean inSize, double[] sums, int round) {
        for (int i = 0; i < at.lanes; i++) {
            double slope = inSize ? Math.abs(at.slope[i]) : at.slope[i];
            sums[round * at.lanes + i] =
                    1 - at.chance[i] + at.chance[i] * stretch[i] + (slope == 0 ? 0 : slope * move[i]);
        }
    }

    private static double[] lengths(double[][] rows) {
        double[] lengths = new double[rows[0].length];
        Lanes.dot(lengths.length, rows, rows, lengths);
        Lanes.root(lengths.length, lengths);
        return lengths;
    }

    /** Near the leading eigenvector of a positive semidefinite matrix. Neither end needs it exactly. */
    private static double[] leading(double[][] matrix) {
        if (matrix.length <= 100) return Matrices.spectrum(matrix).vectors()[0];
        double[] vector = new double[matrix.length];
        Arrays.setAll(vector, k -> 1e-3 * Math.cos(k));
        double[] diagonal = new double[matrix.length];
        Arrays.setAll(diagonal, k -> matrix[k][k]);
        vector[Statistics.largest(diagonal)] = 1;
        for (int step = 0; step < POWER_STEPS; step++) vector = Matrices.unit(Matrices.times(vector, matrix));
        return vector;
    }
}
