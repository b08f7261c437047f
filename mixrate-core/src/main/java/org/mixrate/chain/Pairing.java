package org.mixrate.chain;

import java.util.OptionalInt;

/**
 * The coupled pairs behind a burn-in in R^d. What is not given is chosen, and raised until the answer is steady.
 *
 * @param lag the steps by which one chain of each pair leads the other
 */
public record Pairing(OptionalInt lag, OptionalInt pairs) {
    public static final Pairing AUTOMATIC = new Pairing(OptionalInt.empty(), OptionalInt.empty());

    /** Fewer give no interval worth the name. */
    public static final int FEWEST_PAIRS = 10;

    public Pairing {
        if (lag.orElse(1) < 1) throw new InputException("the lag must be at least 1; got " + lag.getAsInt());
        if (pairs.orElse(FEWEST_PAIRS) < FEWEST_PAIRS) {
            throw new InputException("there must be at least " + FEWEST_PAIRS + " pairs; got " + pairs.getAsInt());
        }
    }

    public static Pairing of(int lag, int pairs) {
        return new Pairing(OptionalInt.of(lag), OptionalInt.of(pairs));
    }
}
