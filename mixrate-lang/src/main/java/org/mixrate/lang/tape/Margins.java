package org.mixrate.lang.tape;

import static org.mixrate.numerics.LaneFlags.unless;

import java.util.Arrays;

/** For each lane, the least margin that it has shown in each kind of {@link Check}. */
final class Margins {
    private final double[] loose;
    private final double[] strict;
    /** Of the checks that do more than reject. */
    private final double[] alarms;

    Margins(int width) {
        loose = new double[width];
        strict = new double[width];
        alarms = new double[width];
    }

    void reset(int lanes) {
        Arrays.fill(loose, 0, lanes, 1);
        Arrays.fill(strict, 0, lanes, 1);
        Arrays.fill(alarms, 0, lanes, 1);
    }

    /** The least margins of the kind that a check is of. */
    double[] of(Check check) {
        if (check.penalty() != Check.Penalty.REJECTION) return alarms;
        return check.isStrict() ? strict : loose;
    }

    /** Also flags every lane that is not accepted or is in doubt, and perhaps others. */
    void flag(int lanes, double[] flags) {
        for (int i = 0; i < lanes; i++)
            flags[i] += unless(loose[i]) + unless(strict[i] - Double.MIN_NORMAL) + unless(alarms[i]);
    }

    /** Whether a lane passed every check that rejects. */
    boolean isAccepted(int lane) {
        return loose[lane] >= 0 && strict[lane] > 0;
    }

    /** Whether it failed any other, or had a margin that is not a number. */
    boolean isInDoubt(int lane) {
        return !(alarms[lane] >= 0) || Double.isNaN(loose[lane] + strict[lane]);
    }
}
