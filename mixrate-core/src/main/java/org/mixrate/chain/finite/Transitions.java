package org.mixrate.chain.finite;

/** The transition probabilities of a finite chain: of staying put, and of each move to another state. Immutable. */
public final class Transitions {
    private final SparseRows moves;
    private final double[] share;
    private final double[] stay;

    Transitions(SparseRows moves, double[] share, double[] stay) {
        this.moves = moves;
        this.share = share;
        this.stay = stay;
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

    /** Of the move from x that is this entry of {@link #moves}. */
    public double probability(int x, int entry) {
        return share[x] * moves.value(entry);
    }
}
