package org.mixrate.chain.finite;

/** What the weights of a graph's edges mean. */
public enum Weights {
    /** Lengths in the metric. The walk stays uniform. */
    LENGTH,
    /** The walk picks an edge in proportion to its weight. The metric counts hops. */
    AFFINITY,
    /** There are none, or they do not count. */
    IGNORE
}
