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
        Limit.LAG.require(lag.orElse(1));
        Limit.PAIRS.require(pairs.orElse(FEWEST_PAIRS));
        Limit.LAGGED_STEPS.require((double) lag.orElse(1) * pairs.orElse(1));
    }

    public static Pairing of(int lag, int pairs) {
        return new Pairing(OptionalInt.of(lag), OptionalInt.of(pairs));
    }
}
