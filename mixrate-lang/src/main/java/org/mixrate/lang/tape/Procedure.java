package org.mixrate.lang.tape;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A function of many numbers that Java code works out, because its steps depend on the point. Threads share it. */
public interface Procedure {

    /**
     * The results at one point.
     *
     * @param values null where it fails
     * @param pullBack takes the adjoints of the results to those of the operands
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Solution(double @Nullable [] values, UnaryOperator<double[]> pullBack) {
        public static final Solution FAILED = new Solution(null, adjoints -> adjoints);
    }

    int results();

    /** Roughly how many arithmetic operations one point takes, with its slopes. */
    long cost();

    /** Roughly the time of so many points together, in the same operations. */
    default long cost(int points) {
        return cost() * points;
    }

    /** Whether its results can be differenced everywhere. Eigenvectors cannot be, near a tie. */
    default boolean isSmooth() {
        return true;
    }

    /**
     * Solves at each of some finite points. Each run of {@code together} points lies close, and all but its first get the
     * values of one smooth function, so that they can be differenced. Otherwise no point's solution depends on another
     * point.
     *
     * @param slopes whether {@link Solution#pullBack} may be called
     */
    Solution[] solve(double[][] points, int together, boolean slopes);
}
