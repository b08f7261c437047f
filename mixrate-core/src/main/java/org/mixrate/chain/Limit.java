package org.mixrate.chain;

import org.mixrate.math.Numbers;

/** The settings that decide an amount of work, each with the range in which it is taken. */
public enum Limit {
    THREADS("the number of threads", 1, 1024),
    LEAPFROGS("hmc's leapfrogs", 1, Samplers.MOST_LEAPFROGS),
    /** Memory may allow fewer. */
    DRAWS("the number of draws", 1, 1_000_000_000),
    /** Fewer give no interval worth the name. */
    PAIRS("the number of pairs", Pairing.FEWEST_PAIRS, 100_000_000),
    LAG("the lag", 1, 10_000_000),
    /** Days of one processor, on the cheapest model. */
    LAGGED_STEPS("the lag times the number of pairs", 1, 1_000_000_000_000L),
    BUDGET("the budget", 1, 1_000_000_000_000_000L),
    /** Of a profile, an inspection or a curvature, where quadrature answers. */
    POINTS("the number of points or pairs", 0, 1_000_000),
    /** The same where each takes a simulation. */
    SIMULATED_POINTS("the number of points or pairs in a simulation", 0, 10_000),
    SAMPLERS("the number of samplers", 1, 100),
    WARMUP("the warm-up", 0, 100_000),
    CHAINS("the number of chains", 1, 1024),
    MAX_DEPTH("nuts's maxdepth", 1, 20);

    private static final double SMALLEST = 1e-150;
    private static final double LARGEST = 1e150;

    private final String what;
    private final long least;
    private final long most;

    Limit(String what, long least, long most) {
        this.what = what;
        this.least = least;
        this.most = most;
    }

    public long most() {
        return most;
    }

    /** Gives back a value that is in range, and refuses any other. */
    public long require(double value) {
        return wholeNumber(value, what, least, most);
    }

    /** The same for any range. {@code what} names the value in the refusal. */
    public static long wholeNumber(double value, String what, long least, long most) {
        if (value >= least && value <= most && value == Math.rint(value)) return (long) value;
        throw new InputException(what + " must be a whole number from " + Numbers.text((double) least) + " to "
                + Numbers.text((double) most) + "; got " + Numbers.text(value));
    }

    /** Gives back a positive number whose square is an ordinary double, and refuses any other. */
    static double size(double value, String what, String example) {
        if (value >= SMALLEST && value <= LARGEST) return value;
        throw new InputException(what + (value > 0 ? " must be from 1e-150 to 1e150" : " must be positive") + ", as in "
                + example + "; got " + Numbers.text(value));
    }
}
