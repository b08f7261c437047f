package org.mixrate.chain.finite;

/** A list of pairs of states, by their numbers. */
public final class Pairs {

    private final Entries entries;

    private Pairs(Entries entries) {
        this.entries = entries;
    }

    /** A view of the places of some entries. */
    public static Pairs of(Entries entries) {
        return new Pairs(entries);
    }

    public int size() {
        return entries.size();
    }

    public int first(int pair) {
        return entries.row(pair);
    }

    public int second(int pair) {
        return entries.column(pair);
    }

    /** The places above the diagonal of a symmetric matrix, row by row. */
    public static Pairs above(SparseRows symmetric) {
        Entries pairs = new Entries(false);
        for (int x = 0; x < symmetric.size(); x++) {
            for (int k = symmetric.start(x); k < symmetric.end(x); k++) {
                if (symmetric.column(k) > x) pairs.add(x, symmetric.column(k), 1);
            }
        }
        return of(pairs);
    }

    /** Every pair among so many states, row by row. */
    public static Pairs among(int states) {
        Entries pairs = new Entries(false);
        for (int x = 0; x < states; x++) {
            for (int y = x + 1; y < states; y++) pairs.add(x, y, 1);
        }
        return of(pairs);
    }
}
