package org.mixrate.cli.thesis;

import java.util.List;

/**
 * The parameters that the thesis's summary does not give.
 *
 * @param step σ, of the random walk in Figures 1 and 2
 * @param sd σ*, of its normal target
 * @param lengths the path lengths εN of Figure 3, a panel each
 * @param leapfrogs its numbers N, ascending from 1
 */
public record Settings(double step, double sd, List<Double> lengths, List<Integer> leapfrogs) {}
