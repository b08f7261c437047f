package org.mixrate.coupling.walk;

import java.util.Optional;
import org.mixrate.chain.Sweep;
import org.mixrate.numerics.Lanes;

/** Runs a {@link Sweep#paired} update on pairs whose chains are in the lanes i and pairs + i. Serves one thread. */
final class PairedSweep {
    /** The scores of both chains' draws, a pair in each lane. */
    final double[][] noise;

    private final Sweep.Evaluator evaluator;
    private final double[][] from;
    private final double[][] to;
    private final int d;

    PairedSweep(Sweep paired, int pairs) {
        evaluator = paired.evaluator(pairs);
        d = paired.dimension() / 2;
        noise = new double[paired.draws()][pairs];
        from = new double[2 * d][pairs];
        to = new double[2 * d][pairs];
    }

    /** If either chain's step fails, both land on NaN. */
    void step(int pairs, double[][] now, double[][] next) {
        for (int k = 0; k < 2 * d; k++) System.arraycopy(now[k % d], k / d * pairs, from[k], 0, pairs);
        evaluator.step(pairs, from, noise, to);
        for (int k = 0; k < 2 * d; k++) System.arraycopy(to[k], 0, next[k % d], k / d * pairs, pairs);
    }

    /** Why the last step of a pair failed. */
    Optional<String> fault(int pair) {
        return evaluator.fault(Lanes.column(from, pair), Lanes.column(noise, pair));
    }
}
