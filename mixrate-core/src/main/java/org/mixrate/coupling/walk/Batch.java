package org.mixrate.coupling.walk;

import java.util.List;
import java.util.Optional;
import org.mixrate.numerics.Streams;
import org.mixrate.result.Sample;
import org.mixrate.sampler.Metropolis;

/** Chains that step together, one in each lane. Positions are in the model's coordinates. Serves one thread. */
public abstract class Batch implements AutoCloseable {
    /** After so many refusals in a row a chain is called stuck. */
    public static final int STUCK = 10_000;

    /** Of each chain; a pair draws from its first lane's. */
    public final Streams streams;

    /** For each lane, how many steps in a row it has stayed where it was. */
    public final double[] idle;

    /** The evaluations that all its steps have needed. */
    long evaluations;

    Batch(int lanes) {
        streams = new Streams(lanes);
        idle = new double[lanes];
    }

    public final long evaluations() {
        return evaluations;
    }

    /** Puts the chains at these points. */
    public abstract void place(int lanes, double[][] x);

    /** The same for a caller that reads only their positions and outputs. */
    public void show(int lanes, double[][] x) {
        place(lanes, x);
    }

    /** Where the chains are, until the next call on this batch. A chain that has left the state space is at NaN. */
    public abstract double[][] positions(int lanes);

    /** Fills the {@link SpaceKernel#outputs}. */
    public abstract void outputs(int lanes, double[][] outputs);

    /** log π in each lane; zeros if there is no density. */
    public abstract double[] logDensity();

    /** The gradient in the sampler's own coordinates; no rows if there is no density. */
    public abstract double[][] gradient();

    /** The chance that the last step's move had of being accepted. */
    public final double acceptance(int lane) {
        return Metropolis.chance(logRatio(lane));
    }

    /** The log Metropolis ratio of the last step's move; 0 if it faced no test. */
    public abstract double logRatio(int lane);

    /** The last {@link #step}'s path, if it was Hamiltonian. */
    public Optional<Sample.Trajectory> trajectory(int lane) {
        return Optional.empty();
    }

    /** Returns how many chains moved. */
    public abstract int step(int lanes);

    /** One coupled step of the pairs in the lanes i and pairs + i. */
    public abstract void stepPairs(int pairs);

    /**
     * The same by importance sampling, where one draw can have a rare and huge effect. In this share of the pairs, one
     * or two draws come from far out in their laws. Each pair's weight is multiplied by the likelihood ratio.
     */
    public void stepPairs(int pairs, double share, double[] weights) {
        stepPairs(pairs);
    }

    /** Why a written update failed in some lane, if it has and the cause is known. */
    public Optional<String> fault() {
        return Optional.empty();
    }

    /** Every register that lasts from step to step, but {@link #idle}. */
    abstract List<double[]> registers();

    /** Closes up the pairs: for each move, the one at {@code from} takes the place of the one at {@code to}. */
    public final void regroup(int pairs, int left, int[] from, int[] to, int moves) {
        for (double[] row : registers()) regroup(row, pairs, left, from, to, moves);
        regroup(idle, pairs, left, from, to, moves);
        for (int m = 0; m < moves; m++) streams.states[to[m]] = streams.states[from[m]];
    }

    private static void regroup(double[] row, int pairs, int left, int[] from, int[] to, int moves) {
        for (int m = 0; m < moves; m++) {
            row[to[m]] = row[from[m]];
            row[pairs + to[m]] = row[pairs + from[m]];
        }
        System.arraycopy(row, pairs, row, left, left);
    }

    @Override
    public abstract void close();
}
