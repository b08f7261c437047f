package org.mixrate.finite.metric;

import org.mixrate.chain.finite.SparseRows;

/**
 * The optimal one-step couplings of all pairs under some lengths.
 *
 * @param map row p holds the mass that the transport for pair p sends over each pair, so it maps lengths to their W1
 * @param rate the largest ratio of a pair's W1, with its error, to its length
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to box.
record Couplings(double[] lengths, SparseRows map, double rate) {}
