package org.mixrate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Start;
import org.mixrate.chain.Sweep;
import org.mixrate.chain.Tolerance;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Names;
import org.mixrate.chain.finite.StateNumbers;
import org.mixrate.chain.finite.Stepping;
import org.mixrate.coupling.draws.KnownLaw;
import org.mixrate.coupling.draws.Sampling;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.coupling.walk.SweptKernel;
import org.mixrate.finite.CommunicatingClasses;
import org.mixrate.finite.CurvatureTables;
import org.mixrate.finite.FiniteBurninAnalysis;
import org.mixrate.finite.FiniteRateAnalysis;
import org.mixrate.finite.FiniteRunLengthAnalysis;
import org.mixrate.math.Vectors;
import org.mixrate.reason.AnalysisReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Bound;
import org.mixrate.result.Burnin;
import org.mixrate.result.RunLength;
import org.mixrate.result.Sample;
import org.mixrate.result.finite.FiniteCurvature;
import org.mixrate.result.finite.FiniteInspection;
import org.mixrate.result.finite.FiniteProfile;
import org.mixrate.result.finite.FiniteRate;

/**
 * Answers questions about how a finite chain converges, in the 1-Wasserstein distance of its metric. Safe to share.
 *
 * <pre>{@code
 * Graph graph = Graph.undirected(Weights.IGNORE).edge("a", "b").edge("b", "c").build();
 * FiniteCurvature curvature = FiniteConvergence.of(graph.lazyWalk(0.5)).curvature();
 * }</pre>
 */
public final class FiniteConvergence extends Configurable<FiniteConvergence> implements Analysis {
    public static final int MOST_BURNIN_STATES = FiniteBurninAnalysis.MOST_STATES;

    private final FiniteChain chain;

    private @Nullable FiniteCurvature curvature;
    private @Nullable CommunicatingClasses structure;
    private @Nullable FiniteRate rate;

    private FiniteConvergence(FiniteChain chain, Options options) {
        super(options);
        this.chain = chain;
    }

    public static FiniteConvergence of(FiniteChain chain) {
        return new FiniteConvergence(chain, Options.standard());
    }

    /** κ of every edge, with its mean and its least at each state. It is computed once. */
    @Override
    public synchronized FiniteCurvature curvature() {
        if (curvature == null) curvature = CurvatureTables.ofEdges(chain, options.workers(), options.progress());
        return curvature;
    }

    /** κ of any pairs, each a list of two names. */
    public FiniteCurvature curvature(List<List<String>> pairs) {
        return CurvatureTables.of(chain, pairs, options.workers(), options.progress());
    }

    @Override
    public FiniteProfile profile() {
        return profile(new String[0]);
    }

    /** W(x) at the states of these names; with none, at every state. */
    public FiniteProfile profile(String... states) {
        int[] numbers = Arrays.stream(states).mapToInt(chain::state).toArray();
        List<FiniteCurvature.Node> all = curvature().nodes();
        return new FiniteProfile(
                states.length == 0
                        ? all
                        : Arrays.stream(numbers).mapToObj(all::get).toList(),
                curvature().error(),
                curvature().caveats());
    }

    /** It is computed once. */
    @Override
    public synchronized FiniteRate rate() {
        if (rate == null)
            rate = new FiniteRateAnalysis(structure(), curvature(), options.workers(), options.progress()).run();
        return rate;
    }

    /** The true distance after each step from {@link Start#state} or {@link Start#DEFAULT}, and when it settles. */
    @Override
    public Burnin burnin(Start start, Tolerance tolerance) {
        FiniteBurninAnalysis.startOf(chain, start);
        return new FiniteBurninAnalysis(structure(), options.workers(), options.progress()).run(start, tolerance);
    }

    /** The bound that {@link #rate} puts on a burn-in's distances; empty if there is no rate. */
    public Optional<Bound> bound(Burnin burnin) {
        if (burnin.curve().isEmpty() || !(burnin.start() instanceof Start.State start)) return Optional.empty();
        return rate().boundFrom(chain.state(start.name()));
    }

    @Override
    public RunLength runLength(RunGoal goal) {
        double[] values = Vectors.of(chain.size(), new StateNumbers(chain)::of);
        return runLength(values, goal);
    }

    /** How many steps give this standard error to the mean of an observable, which has a value for each state. */
    public RunLength runLength(double[] values, double standardError) {
        return runLength(values, RunGoal.error(standardError));
    }

    /** How many steps meet the goal for such an observable. */
    public RunLength runLength(double[] values, RunGoal goal) {
        return FiniteRunLengthAnalysis.of(structure(), values, goal);
    }

    /** The chain's classes, periods and stationary law. */
    @Override
    public FiniteInspection inspect() {
        return structure().inspect();
    }

    /** So many draws in all, from chains that start in the stationary law. Each is the {@link StateNumbers} of a state. */
    @Override
    public Sample sample(int draws) {
        Sampling.check(1, draws);
        String method = "its own steps";
        FiniteInspection inspection = inspect();
        if (inspection.stationary().isEmpty()) {
            Sample none = Sampling.none(method, AnalysisReason.NO_UNIQUE_LAW_TO_SAMPLE.of(), false);
            return none.qualified(none.doubts(), inspection.caveats());
        }
        StateNumbers numbers = new StateNumbers(chain);
        SpaceKernel kernel = new SweptKernel(Sweep.of(List.of("x"), 1, new Stepping(chain, numbers)));
        Sample sample = KnownLaw.sample(
                kernel, method, numbers.quantile(inspection.stationary()), draws, options.budget(kernel.cost()));
        List<Reason> notes = new ArrayList<>(inspection.caveats());
        if (!numbers.areNames()) notes.add(AnalysisReason.DRAWS_NUMBER_THE_STATES.of(Names.list(chain.states())));
        return sample.qualified(sample.doubts(), notes);
    }

    private synchronized CommunicatingClasses structure() {
        if (structure == null) structure = new CommunicatingClasses(chain);
        return structure;
    }

    @Override
    FiniteConvergence with(Options other) {
        return new FiniteConvergence(chain, other);
    }
}
