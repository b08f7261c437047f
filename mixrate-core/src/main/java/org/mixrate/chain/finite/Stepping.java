package org.mixrate.chain.finite;

import org.mixrate.chain.Sweep;
import org.mixrate.math.Statistics;

/** One step of a finite chain, between the {@link StateNumbers} of its states, so that it can be simulated. */
public final class Stepping implements Sweep.Step {
    private final Transitions transitions;
    private final StateNumbers numbers;

    /** For each move, the probability of it or an earlier move from the same state. */
    private final SparseRows cumulative;

    public Stepping(FiniteChain chain, StateNumbers numbers) {
        this.numbers = numbers;
        transitions = chain.transitions();
        SparseRows moves = transitions.moves();
        double[] sum = new double[1];
        cumulative =
                moves.revalued((x, k) -> sum[0] = (k == moves.start(x) ? 0 : sum[0]) + transitions.probability(x, k));
    }

    @Override
    public void next(double[] x, double[] normals, double[] next) {
        int from = numbers.state(x[0]);
        double level = Statistics.normalBelow(normals[0]) - transitions.stay(from);
        int low = cumulative.start(from);
        int high = cumulative.end(from) - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (cumulative.value(middle) <= level) low = middle + 1;
            else high = middle;
        }
        next[0] = level < 0 || high < low ? x[0] : numbers.of(cumulative.column(low));
    }
}
