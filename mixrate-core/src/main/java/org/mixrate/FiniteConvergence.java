package org.mixrate;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.finite.Anatomy;
import org.mixrate.finite.CurvatureTables;
import org.mixrate.finite.FiniteBurninAnalysis;
import org.mixrate.finite.FiniteRateAnalysis;
import org.mixrate.finite.FiniteRunLengthAnalysis;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;
import org.mixrate.result.Bound;
import org.mixrate.result.Burnin;
import org.mixrate.result.RunLength;
import org.mixrate.result.finite.FiniteCurvature;
import org.mixrate.result.finite.FiniteInspection;
import org.mixrate.result.finite.FiniteRate;

/**
 * Answers questions about how a finite chain converges, in the 1-Wasserstein distance of its metric. Safe to share.
 *
 * <pre>{@code
 * Graph graph = Graph.undirected(Weights.IGNORE).edge("a", "b").edge("b", "c").build();
 * FiniteCurvature curvature = FiniteConvergence.of(graph.lazyWalk(0.5)).curvature();
 * }</pre>
 *
 * <p>Input that makes no sense raises {@link InputException}. A figure that cannot be found is missing from its result,
 * which says why.
 */
public final class FiniteConvergence {
    public static final int MOST_BURNIN_STATES = FiniteBurninAnalysis.MOST_STATES;

    private final FiniteChain chain;
    private final Workers workers;
    private final Progress progress;
    private @Nullable FiniteCurvature curvature;
    private @Nullable Anatomy anatomy;
    private @Nullable FiniteRate rate;

    private FiniteConvergence(FiniteChain chain, Workers workers, Progress progress) {
        this.chain = chain;
        this.workers = workers;
        this.progress = progress;
    }

    public static FiniteConvergence of(FiniteChain chain) {
        return new FiniteConvergence(chain, Workers.onEveryProcessor(), Progress.NONE);
    }

    /** The same on at most this many threads, in place of one for each processor. No answer depends on it. */
    public FiniteConvergence withThreads(int threads) {
        return new FiniteConvergence(chain, Convergence.workers(threads), progress);
    }

    /** The same, telling a listener what it is doing. */
    public FiniteConvergence withProgress(Progress listener) {
        return new FiniteConvergence(chain, workers, listener);
    }

    /** κ of every edge, with its mean and its least at each state. It is computed once. */
    public synchronized FiniteCurvature curvature() {
        if (curvature == null) curvature = CurvatureTables.ofEdges(chain, workers, progress);
        return curvature;
    }

    /** κ of any pairs, each a list of two names. */
    public FiniteCurvature curvature(List<List<String>> pairs) {
        return CurvatureTables.of(chain, pairs, workers, progress);
    }

    /** The rate ρ in W1(δₓPⁿ, π) ≤ C(x) ρⁿ, or the reason why there is none. It is computed once. */
    public synchronized FiniteRate rate() {
        if (rate == null) rate = new FiniteRateAnalysis(anatomy(), curvature(), workers, progress).run();
        return rate;
    }

    /** The true distance after each step from {@link Start#state} or {@link Start#DEFAULT}, and when it settles. */
    public Burnin burnin(Start start, Tolerance tolerance) {
        FiniteBurninAnalysis.startOf(chain, start);
        return new FiniteBurninAnalysis(anatomy(), workers, progress).run(start, tolerance);
    }

    /** The bound that {@link #rate} puts on a burn-in's distances; empty if there is no rate. */
    public Optional<Bound> bound(Burnin burnin) {
        if (burnin.curve().isEmpty() || !(burnin.start() instanceof Start.State start)) return Optional.empty();
        return rate().certificate()
                .map(found -> new Bound(
                        Math.log(found.constants().get(chain.state(start.name()))),
                        rate().rate().orElseThrow(),
                        0));
    }

    /** How many steps give this standard error to the mean of an observable, which has a value for each state. */
    public RunLength runLength(double[] values, double standardError) {
        return FiniteRunLengthAnalysis.of(anatomy(), values, standardError);
    }

    /** The chain's classes, periods and stationary law. */
    public FiniteInspection inspect() {
        return anatomy().inspect();
    }

    private synchronized Anatomy anatomy() {
        if (anatomy == null) anatomy = new Anatomy(chain);
        return anatomy;
    }
}
