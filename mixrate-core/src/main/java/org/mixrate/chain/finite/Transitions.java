package org.mixrate.chain.finite;

import java.util.Arrays;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** The transition probabilities of a finite chain: of staying put, and of each move to another state. Immutable. */
public final class Transitions {
    private final SparseRows moves;
    private final double[] share;
    private final double[] stay;
    private final double @Nullable [] diagonal;

    Transitions(SparseRows moves, double[] share, double[] stay, double @Nullable [] diagonal) {
        this.moves = moves;
        this.share = share;
        this.stay = stay;
        this.diagonal = diagonal;
    }

    /** Those of some of the states, with the moves among them and the probabilities that result. */
    Transitions among(int[] states, SparseRows kept, double[] shares, double[] stays) {
        double[] all = diagonal;
        return new Transitions(
                kept,
                shares,
                stays,
                all == null
                        ? null
                        : Arrays.stream(states).mapToDouble(x -> all[x]).toArray());
    }

    /** The possible moves, with weights that {@link #share} turns into probabilities. */
    public SparseRows moves() {
        return moves;
    }

    /** The probability of a move from x for each unit of its weight. */
    public double share(int x) {
        return share[x];
    }

    public double stay(int x) {
        return stay[x];
    }

    /** A matrix's own entry for staying at x, before its row is rescaled. Empty for the walk on a graph. */
    public OptionalDouble stayWeight(int x) {
        return diagonal == null ? OptionalDouble.empty() : OptionalDouble.of(diagonal[x]);
    }

    /** Of the move from x that is this entry of {@link #moves}. */
    public double probability(int x, int entry) {
        return share[x] * moves.value(entry);
    }
}
