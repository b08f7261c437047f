package org.mixrate.lang.tape;

/** Runs a {@link Plan} on one batch of lanes after another. Both kinds give the same bits. Not thread-safe. */
sealed interface Batches permits Replay, NarrowReplay {
    /** The most lanes in a batch. */
    int width();

    /** Runs so many lanes from {@code start}, and fills these rows of the results. */
    void run(int start, int lanes, double[][] inputs, int[] rows, double[][] results);

    /** Of the last batch. */
    Margins margins();

    /** Also flags the lanes of the last batch in which one of the rows that it filled is not finite. */
    void flagNotFinite(int lanes, int[] rows, double[] flags);

    /** Copies an input in some rising lanes of the last batch. A result may have replaced it in the caller's arrays. */
    void copyInput(int row, int[] lanes, double[] into);
}
