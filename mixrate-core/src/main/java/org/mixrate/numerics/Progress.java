package org.mixrate.numerics;

/** Hears what a long computation is doing. It is called often, and from any thread. */
@FunctionalInterface
public interface Progress {
    Progress NONE = doing -> {};

    /** {@code doing} is a phrase such as "trying 12 of 40 settings". */
    void report(String doing);

    /** Simulations and proofs ask this often. Once it is true they end; a simulation gives a partial result. */
    default boolean isStopped() {
        return false;
    }

    /** The same listener, for work that has no partial answer: it is never stopped. */
    default Progress reportsOnly() {
        return doing -> report(doing);
    }

    /** The same listener, with a phrase before each report. */
    default Progress within(String context) {
        Progress outer = this;
        return new Progress() {
            @Override
            public void report(String doing) {
                outer.report(context + ": " + doing);
            }

            @Override
            public boolean isStopped() {
                return outer.isStopped();
            }
        };
    }
}
