package org.mixrate;

import java.util.List;
import org.mixrate.chain.Chain;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Target;
import org.mixrate.line.CurvatureAnalysis;
import org.mixrate.line.LineChain;
import org.mixrate.line.ProfileAnalysis;
import org.mixrate.line.RateAnalysis;
import org.mixrate.line.TargetInspection;
import org.mixrate.numerics.Workers;
import org.mixrate.result.Curvature;
import org.mixrate.result.Inspection;
import org.mixrate.result.Profile;
import org.mixrate.result.Rate;

/**
 * Answers questions about how one chain converges, in 1-Wasserstein distance. Immutable and safe to share.
 *
 * <pre>{@code
 * Chain chain = Samplers.randomWalk(0.5).on(Formula.logDensity("-x^2/2"));
 * Rate rate = Convergence.of(chain).rate();
 * }</pre>
 *
 * <p>Input that makes no sense raises {@link InputException}. A computation that does not converge raises nothing: its
 * figure is missing from the result, which says why.
 */
public final class Convergence {
    private final LineChain chain;

    private Convergence(LineChain chain) {
        this.chain = chain;
    }

    /** Finds the target's mass. Refuses a density that cannot be integrated, or is NaN inside its support. */
    public static Convergence of(Chain chain) {
        return new Convergence(
                LineChain.of(chain, new Workers(Runtime.getRuntime().availableProcessors())));
    }

    /** How a target was read: its support, modes and quantiles, and its log density at the points, by default at 0. */
    public static Inspection inspect(Target target, double... points) {
        return TargetInspection.of(target, points);
    }

    /** The same on at most this many threads, in place of one for each processor. No answer depends on it. */
    public Convergence withThreads(int threads) {
        if (threads < 1) throw new InputException("the number of threads must be at least 1; got " + threads);
        return new Convergence(chain.with(new Workers(threads)));
    }

    /** The rate ρ in W1(δₓPⁿ, π) ≤ C(x) ρⁿ, or the reason why there is none. */
    public Rate rate() {
        return RateAnalysis.of(chain);
    }

    /** W(x) at the points; with none, across the target's mass. */
    public Profile profile(double... points) {
        return ProfileAnalysis.of(chain, points);
    }

    /** κ(x, y) for the pairs; with none, for some across the target's mass, and the infimum over all pairs. */
    public Curvature curvature(List<Curvature.Pair> pairs) {
        return CurvatureAnalysis.of(chain, pairs);
    }
}
