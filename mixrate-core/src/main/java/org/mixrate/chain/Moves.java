package org.mixrate.chain;

/** The registers that a {@link Proposal} reads and writes. Each is its own array, so that loops vectorise. */
public final class Moves {
    /** The most lanes in one batch: wide enough to amortise a loop, narrow enough to stay in cache. */
    public static final int LANES = 512;

    /** Input: the state x. */
    public final double[] x = new double[LANES];
    /** Input: log π(x). */
    public final double[] logDensity = new double[LANES];
    /** Input: the first derivative of log π at x. */
    public final double[] gradient = new double[LANES];
    /** Input: the second derivative of log π at x. */
    public final double[] hessian = new double[LANES];
    /** Input: the noise ξ. */
    public final double[] noise = new double[LANES];

    /** T − x, which keeps its digits where x is far from zero. */
    public final double[] shift = new double[LANES];
    /** ∂T/∂x. */
    public final double[] landingByX = new double[LANES];
    /** ∂T/∂ξ. */
    public final double[] landingByNoise = new double[LANES];
    /** The log of the Metropolis ratio; 0 where there is no test. */
    public final double[] logRatio = new double[LANES];
    /** Its derivative in x, at fixed ξ. */
    public final double[] logRatioByX = new double[LANES];

    /** Each recorded waypoint, less x. */
    public final double[][] waypointShift;
    /** Each recorded waypoint's derivative in x. */
    public final double[][] waypointByX;

    /** Makes room to record the first {@code waypoints} of them; a target that is smooth everywhere needs none. */
    public Moves(int waypoints) {
        waypointShift = new double[waypoints][LANES];
        waypointByX = new double[waypoints][LANES];
    }
}
