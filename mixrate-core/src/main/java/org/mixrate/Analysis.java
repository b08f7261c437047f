package org.mixrate;

import org.mixrate.chain.InputException;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.chain.finite.StateNumbers;
import org.mixrate.numerics.Progress;
import org.mixrate.result.BurninResult;
import org.mixrate.result.CurvatureResult;
import org.mixrate.result.InspectionResult;
import org.mixrate.result.ProfileResult;
import org.mixrate.result.RateResult;
import org.mixrate.result.RunLengthResult;
import org.mixrate.result.Sample;

/**
 * The questions that can be asked of any chain. {@link Convergence} answers them by quadrature, {@link SpaceConvergence}
 * by simulation, and {@link FiniteConvergence} by exact transport. Each returns its own record of a result, and takes
 * states and observables in its own form. All are immutable and safe to share.
 *
 * <p>Input that makes no sense raises {@link InputException}. A computation that finds no answer raises nothing: its
 * figure is missing from the result, which says why.
 */
public interface Analysis {
    /** The rate ρ in W1(δₓPⁿ, π) ≤ C(x) ρⁿ, or the reason why there is none. */
    RateResult rate();

    /** The local contraction W(x): across the target's mass, at draws from it, or at every state of a finite chain. */
    ProfileResult profile();

    /** The coarse Ricci curvature κ(x, y): of pairs across the target's mass, of pairs of draws, or of every edge. */
    CurvatureResult curvature();

    /** The distance to the target after each step, and the step from which it stays within the tolerance. */
    BurninResult burnin(Start start, Tolerance tolerance);

    /** How many steps meet the goal for each parameter on its own scale, or for a finite chain's {@link StateNumbers}. */
    RunLengthResult runLength(RunGoal goal);

    /** So many draws in all, from several chains after their warm-up. */
    Sample sample(int draws);

    /** How the chain was read. */
    InspectionResult inspect();

    /** See {@link Configurable#withSeed}. */
    Analysis withSeed(long seed);

    /** See {@link Configurable#withThreads}. */
    Analysis withThreads(int threads);

    /** See {@link Configurable#withProgress}. */
    Analysis withProgress(Progress listener);
}
