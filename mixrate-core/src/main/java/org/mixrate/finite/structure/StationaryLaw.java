package org.mixrate.finite.structure;

import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.mixrate.chain.finite.SparseRows;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/** The stationary law of a closed class, and its Poisson equation. Large classes are solved by iteration. */
@SuppressWarnings("ArrayRecordComponent")
public record StationaryLaw(ClassMatrix matrix, double[] law) {

    /** The relative error allowed for a solution of the Poisson equation by elimination. It is chosen by judgement. */
    private static final double ELIMINATION_ERROR = 1e-13;

    /** The same for iteration: ten times the change at which it stops. */
    private static final double ITERATION_ERROR = 1e-8;

    /**
     * A round of refinement that shrinks the residual by less than this factor has failed. It is chosen by judgement.
     */
    private static final double LEAST_REDUCTION = 100;
    /** The residual at which one linear solve stops, as a share of its first: a few dozen units of rounding. */
    private static final double TOLERANCE = 1e-14;
    /** Iterative refinement has converged when it changes the solution by less than this share. */
    private static final double SETTLED = 1e-9;

    private static final long MOST_WORK = 4_000_000_000L;
    private static final int MOST_REFINEMENTS = 4;

    /** Empty if the iteration does not converge. */
    public static Optional<StationaryLaw> of(ClassMatrix matrix) {
        return lawOf(matrix)
                .filter(law -> Double.isFinite(Vectors.largest(law)))
                .map(law -> new StationaryLaw(matrix, law));
    }

    private static Optional<double[]> lawOf(ClassMatrix matrix) {
        if (matrix.isReversible()) return Optional.of(matrix.balancedLaw());
        if (matrix.size() <= Elimination.MOST_STATES) {
            return Optional.of(
                    new Elimination(matrix, IntStream.range(0, matrix.size()).toArray()).stationaryLaw());
        }
        SparseRows inflow = matrix.moves.transposed();
        int pinned = likely(matrix, inflow);
        double[] source = new double[matrix.size()];
        source[pinned] = matrix.leaving(pinned);
        return solvePinned(matrix, inflow, pinned, source)
                .map(weights -> ClassMatrix.normalised(Vectors.map(weights, weight -> Math.max(0, weight))));
    }

    /** A state that is not rare, so that no other's weight dwarfs its own. */
    private static int likely(ClassMatrix matrix, SparseRows inflow) {
        double[] weights = Vectors.filled(matrix.size(), 1);
        for (int sweep = 0; sweep < 100; sweep++) {
            for (int x = 0; x < weights.length; x++)
                weights[x] = (weights[x] + inflow.dot(x, weights) / matrix.leaving(x)) / 2;
        }
        return Statistics.largest(weights);
    }

    /** Solves the balance of each state but one, whose row has no moves. */
    private static Optional<double[]> solvePinned(ClassMatrix matrix, SparseRows moves, int pinned, double[] source) {
        double[] leaving = Vectors.of(matrix.size(), matrix::leaving);
        Resolvent resolvent = new Resolvent(leaving, moves.revalued((x, k) -> x == pinned ? 0 : moves.value(k)));
        int iterations = (int) Math.min(20L * matrix.size(), MOST_WORK / 4 / (moves.entries() + 4L * matrix.size()));
        double[] solution = new double[source.length];
        for (int round = 0; round < MOST_REFINEMENTS; round++) {
            double[] residual = Vectors.plus(source, -1, resolvent.times(solution));
            double miss = Vectors.largest(residual);
            double[] correction = resolvent.solve(residual, TOLERANCE * miss, iterations);
            Vectors.addTimes(residual, -1, resolvent.times(correction));
            if (!(Vectors.largest(residual) <= miss / LEAST_REDUCTION)) break;
            Vectors.addTimes(solution, 1, correction);
            if (Vectors.largest(correction) <= SETTLED * Vectors.largest(solution)) return Optional.of(solution);
        }
        return Optional.empty();
    }

    /** The probability of each state of the class. */
    @Override
    public double[] law() {
        return law.clone();
    }

    public boolean isLawExact() {
        return matrix.isReversible() || isPoissonExact();
    }

    /** The total variation by which the law may be off. */
    public double lawError() {
        if (!isLawExact()) return SETTLED;
        return Math.ulp(1.0) * matrix.size() + (matrix.isReversible() ? matrix.imbalance * matrix.size() : 0);
    }

    public boolean isPoissonExact() {
        return matrix.size() <= Elimination.MOST_STATES;
    }

    /** The relative error of a solution of the Poisson equation. */
    public double poissonError() {
        return isPoissonExact() ? ELIMINATION_ERROR : ITERATION_ERROR;
    }

    /** f less its mean. */
    public double[] centred(double[] f) {
        // Taking off a typical value first keeps the digits of a function that hardly varies.
        double typical = f[Statistics.largest(law)];
        double[] rest = Vectors.map(f, value -> value - typical);
        double mean = Matrices.dot(law, rest);
        return Vectors.map(rest, value -> value - mean);
    }

    /** The mean of f g. */
    public double inner(double[] f, double[] g) {
        double sum = 0;
        for (int x = 0; x < law.length; x++) sum += law[x] * f[x] * g[x];
        return sum;
    }

    /** Takes an f with mean 0 to the h with mean 0 and (I − P) h = f; to none if the iteration does not converge. */
    public Function<double[], Optional<double[]>> poisson() {
        int[] order = Statistics.order(Vectors.map(law, mass -> -mass));
        if (isPoissonExact()) {
            Elimination elimination = new Elimination(matrix, order);
            return f -> Optional.of(centred(elimination.solve(f)));
        }
        return f -> solvePinned(matrix, matrix.moves, order[0], Lanes.with(f, order[0], 0))
                .map(this::centred);
    }
}
