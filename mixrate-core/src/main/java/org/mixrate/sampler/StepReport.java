package org.mixrate.sampler;

import java.util.Arrays;

/**
 * What the last step of a {@link Kernel} did in each lane. A kernel writes a register at every step or never; one that
 * it never writes keeps the first value that is stated here.
 */
public final class StepReport {

    /** How many densities or gradients the step needed. At first it is the sampler's usual number. */
    public final int[] evaluations;

    /** The log of the Metropolis ratio, or of whatever acceptance statistic the step size is tuned by. At first 0. */
    public final double[] logAcceptance;

    /** 1 where the chain stayed where it was, and else 0. A kernel may leave this to its caller, unless it has a proposal. */
    public final int[] refused;

    /** The size of a Hamiltonian path's leapfrog steps. At first 0, which says that there was no such path. */
    public final double[] stepSize;

    /** Whether that path diverged. */
    public final boolean[] diverged;

    /** The Hamiltonian at the state that was taken from that path. */
    public final double[] energy;

    /** The doublings of that path, if it was built as a tree. */
    public final int[] treeDepth;

    /** The most doublings that it was allowed. At first 0, which says that there was no tree. */
    public final int[] maxDepth;

    public StepReport(int lanes, int usualEvaluations) {
        evaluations = new int[lanes];
        logAcceptance = new double[lanes];
        refused = new int[lanes];
        stepSize = new double[lanes];
        diverged = new boolean[lanes];
        energy = new double[lanes];
        treeDepth = new int[lanes];
        maxDepth = new int[lanes];
        Arrays.fill(evaluations, usualEvaluations);
    }
}
