package org.mixrate.finite.metric;

import org.mixrate.chain.finite.SparseRows;

/** One step of the best couplings under some lengths. */
final class Couplings {
    final double[] lengths;
    /** Row p holds the mass that the transport for pair p sends over each pair, so it maps lengths to their W1. */
    final SparseRows map;
    /** The largest ratio of a pair's W1, with its error, to its length. */
    final double rate;

    Couplings(double[] lengths, SparseRows map, double rate) {
        this.lengths = lengths;
        this.map = map;
        this.rate = rate;
    }
}
