package org.mixrate.chain;

import org.mixrate.numerics.Numbers;

/** Where a chain is started. */
public sealed interface Start {
    /** The worse of the target's 0.1% and 99.9% quantiles. */
    Start DEFAULT = new FarQuantile();

    static Start at(double x) {
        return new Point(x);
    }

    /** A draw from a law with the given density, which must lie within the chain's support. */
    static Start from(Target law) {
        return new Draw(law);
    }

    /** See {@link #DEFAULT}. */
    record FarQuantile() implements Start {}

    /** See {@link #at}. */
    record Point(double x) implements Start {
        @Override
        public String toString() {
            return Numbers.text(x);
        }
    }

    /** See {@link #from}. */
    record Draw(Target law) implements Start {
        @Override
        public String toString() {
            return law.toString();
        }
    }
}
