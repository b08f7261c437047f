package org.mixrate.coupling.moments;

/**
 * Straight lines through stationary draws, in a space whose density is known: the state under a model, or the noise
 * under a written update. The law on a line is a conditional law, so a moment that is infinite on the lines through
 * typical draws is infinite, and its integral along a line through a random draw is an unbiased estimate. Safe to share.
 */
interface ConditionalLines {
    /** Each direction is laid through so many draws. Their median is not swayed by one that is unusual. */
    int DRAWS = 3;

    /** The number of directions. */
    int count();

    /** The greatest distance at which a line can be read. A distance of 1 is about a standard deviation. */
    double length();

    /** The evaluations that one point takes. */
    int work();

    /**
     * The line at these signed distances from the draw.
     *
     * @param seen for each function, the largest size that a run has seen
     */
    Section section(int direction, int draw, double[] distances, double[] seen);
}
