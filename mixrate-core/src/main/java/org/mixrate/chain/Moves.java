package org.mixrate.chain;

import org.mixrate.sampler.LineProposal;

/** The registers that a {@link LineProposal} reads and writes. Each is its own array, so that loops vectorise. */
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

    /** The log of the factor by which the proposal tilts the law of ξ; see {@link LineProposal#tilts}. */
    public final double[] logTilt = new double[LANES];
    /** Its derivative in x, at fixed ξ. */
    public final double[] logTiltByX = new double[LANES];

    /** The points at which the target was read, less x, in order. The last is {@link #shift}. */
    public final double[][] stopShift;
    /** Their derivatives in x. The last is {@link #landingByX}. */
    public final double[][] stopByX;
    /** Their derivatives in ξ. The last is {@link #landingByNoise}. */
    public final double[][] stopByNoise;

    public Moves(LineProposal proposal) {
        stopShift = endingIn(shift, proposal.waypoints());
        stopByX = endingIn(landingByX, proposal.waypoints());
        stopByNoise = endingIn(landingByNoise, proposal.waypoints());
    }

    private static double[][] endingIn(double[] last, int waypoints) {
        double[][] stops = new double[waypoints + 1][];
        for (int i = 0; i < waypoints; i++) stops[i] = new double[LANES];
        stops[waypoints] = last;
        return stops;
    }
}
