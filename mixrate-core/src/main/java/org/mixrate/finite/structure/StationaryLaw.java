package org.mixrate.finite.structure;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.mixrate.chain.finite.SparseRows;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;

/** The stationary law of a closed class, and its Poisson equation. Large classes are solved by iteration. */
public final class StationaryLaw {
    private static final double TOLERANCE = 1e-14;
    /** One more solve must change a solution by less than this share. */
    private static final double SETTLED = 1e-9;

    private static final long MOST_WORK = 4_000_000_000L;
    private static final int MOST_REFINEMENTS = 4;

    private final ClassMatrix block;
    private final double[] law;

    private StationaryLaw(ClassMatrix block, double[] law) {
        this.block = block;
        this.law = law;
    }

    /** Empty if the iteration does not converge. */
    public static Optional<StationaryLaw> of(ClassMatrix block) {
        return lawOf(block)
                .filter(law -> Double.isFinite(Vectors.largest(law)))
                .map(law -> new StationaryLaw(block, law));
    }

    private static Optional<double[]> lawOf(ClassMatrix block) {
        if (block.isReversible()) return Optional.of(block.balancedLaw());
        if (block.size() <= Elimination.MOST_STATES) {
            return Optional.of(
                    new Elimination(block, IntStream.range(0, block.size()).toArray()).stationaryLaw());
        }
        SparseRows inflow = block.moves.transposed();
        int pinned = likely(block, inflow);
        double[] source = new double[block.size()];
        source[pinned] = block.leaving(pinned);
        return solvePinned(block, inflow, pinned, source)
                .map(weights -> ClassMatrix.normalised(Arrays.stream(weights)
                        .map(weight -> Math.max(0, weight))
                        .toArray()));
    }

    /** A state that is not rare, so that no other's weight dwarfs its own. */
    private static int likely(ClassMatrix block, SparseRows inflow) {
        double[] weights = new double[block.size()];
        Arrays.fill(weights, 1);
        for (int sweep = 0; sweep < 100; sweep++) {
            for (int x = 0; x < weights.length; x++)
                weights[x] = (weights[x] + inflow.dot(x, weights) / block.leaving(x)) / 2;
        }
        return Statistics.largest(weights);
    }

    private static int[] byFallingWeight(double[] weights) {
        return IntStream.range(0, weights.length)
                .boxed()
                .sorted(Comparator.comparingDouble(x -> -weights[x]))
                .mapToInt(x -> x)
                .toArray();
    }

    /** Solves the balance of each state but one, whose row has no moves. */
    private static Optional<double[]> solvePinned(ClassMatrix block, SparseRows moves, int pinned, double[] source) {
        double[] leaving =
                IntStream.range(0, block.size()).mapToDouble(block::leaving).toArray();
        Resolvent resolvent = new Resolvent(leaving, moves.revalued((x, k) -> x == pinned ? 0 : moves.value(k)));
        int iterations = (int) Math.min(20L * block.size(), MOST_WORK / 4 / (moves.entries() + 4L * block.size()));
        double[] solution = new double[source.length];
        for (int round = 0; round < MOST_REFINEMENTS; round++) {
            double[] residual = source.clone();
            Vectors.addTimes(residual, -1, resolvent.times(solution));
            double miss = Vectors.largest(residual);
            double[] correction = resolvent.solve(residual, TOLERANCE * miss, iterations);
            Vectors.addTimes(residual, -1, resolvent.times(correction));
            if (!(Vectors.largest(residual) <= miss / 100)) break;
            Vectors.addTimes(solution, 1, correction);
            if (Vectors.largest(correction) <= SETTLED * Vectors.largest(solution)) return Optional.of(solution);
        }
        return Optional.empty();
    }

    /** By the states of the class. */
    public double[] law() {
        return law.clone();
    }

    public boolean isLawExact() {
        return block.isReversible() || isPoissonExact();
    }

    /** The total variation by which the law may be off. */
    public double lawError() {
        if (!isLawExact()) return SETTLED;
        return Math.ulp(1.0) * block.size() + (block.isReversible() ? block.imbalance() * block.size() : 0);
    }

    public boolean isPoissonExact() {
        return block.size() <= Elimination.MOST_STATES;
    }

    /** f less its mean. */
    public double[] centred(double[] f) {
        // Taking off a typical value first keeps the digits of a function that hardly varies.
        double typical = f[Statistics.largest(law)];
        double[] rest = Arrays.stream(f).map(value -> value - typical).toArray();
        double mean = Matrices.dot(law, rest);
        return Arrays.stream(rest).map(value -> value - mean).toArray();
    }

    /** The mean of f g. */
    public double inner(double[] f, double[] g) {
        double sum = 0;
        for (int x = 0; x < law.length; x++) sum += law[x] * f[x] * g[x];
        return sum;
    }

    /** Takes an f with mean 0 to the h with mean 0 and (I − P) h = f; to none if the iteration does not converge. */
    public Function<double[], Optional<double[]>> poisson() {
        int[] order = byFallingWeight(law);
        if (isPoissonExact()) {
            Elimination elimination = new Elimination(block, order);
            return f -> Optional.of(centred(elimination.solve(f)));
        }
        return f -> {
            double[] source = f.clone();
            source[order[0]] = 0;
            return solvePinned(block, block.moves, order[0], source).map(this::centred);
        };
    }
}
