package org.mixrate;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Limit;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Pairing;
import org.mixrate.chain.Quantity;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Start;
import org.mixrate.chain.Support;
import org.mixrate.chain.Sweep;
import org.mixrate.chain.Tolerance;
import org.mixrate.coupling.ChainSource;
import org.mixrate.coupling.decay.Observables;
import org.mixrate.coupling.decay.Precision;
import org.mixrate.coupling.decay.SpaceRunLengthAnalysis;
import org.mixrate.coupling.draws.Sampling;
import org.mixrate.coupling.local.LocalContraction;
import org.mixrate.coupling.local.PairCurvature;
import org.mixrate.coupling.pairs.BurninQuestion;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.rate.SpaceRateAnalysis;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.coupling.walk.Starts;
import org.mixrate.math.DoubleList;
import org.mixrate.reason.CommonReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.NutsWarmup;
import org.mixrate.result.PilotRun;
import org.mixrate.result.Sample;
import org.mixrate.result.SpaceBurnin;
import org.mixrate.result.SpaceCurvature;
import org.mixrate.result.SpaceInspection;
import org.mixrate.result.SpaceProfile;
import org.mixrate.result.SpaceRate;
import org.mixrate.result.SpaceRunLength;
import org.mixrate.result.Verdict;

/**
 * Answers questions about how one chain in R^d converges, by simulation. Immutable and safe to share. It comes from
 * {@link Posterior#under} for a sampler, and from {@link #of(Sweep)} for a written update.
 */
public final class SpaceConvergence extends Configurable<SpaceConvergence> implements Analysis {
    private final ChainSource source;

    /** Null for a written update. */
    private final @Nullable Posterior posterior;

    SpaceConvergence(ChainSource source, @Nullable Posterior posterior, Options options) {
        super(options);
        this.source = source;
        this.posterior = posterior;
    }

    /** The chain that repeats a written update. Its target is its own stationary law. */
    public static SpaceConvergence of(Sweep sweep) {
        refuseCircle(sweep.supports().stream().anyMatch(Support::circular));
        return new SpaceConvergence(new ChainSource.Swept(sweep), null, Options.standard());
    }

    static void refuseCircle(boolean circular) {
        if (circular) {
            throw new InputException("coupled pairs and pilot runs measure along a straight line, and not along an arc;"
                    + " on the circle quadrature gives the true distance");
        }
    }

    /** The same with about so many evaluations for each answer, in place of some half a minute's worth. */
    public SpaceConvergence withBudget(long evaluations) {
        return afresh(options.withBudget(evaluations));
    }

    /** The chain's true rate, if it has one; and the slowest decay that a typical run sees, with its direction. */
    @Override
    public SpaceRate rate() {
        return rate(Optional.empty());
    }

    /** The same, but the bulk rate is that of one quantity. It may have one where the labels of a mixture do not mix. */
    public SpaceRate rate(Quantity quantity) {
        return rate(Optional.of(Observables.ofState(source.outline(), quantity)));
    }

    /** The same for the observable, applied to each coordinate. */
    public SpaceRate rate(Observable observable) {
        return rate(Optional.of(Observables.of(source.outline(), observable)));
    }

    private SpaceRate rate(Optional<Observables> of) {
        try {
            SpaceChain chain = source.chain(Start.DEFAULT, budget());
            return of.isPresent()
                    ? SpaceRateAnalysis.of(chain, of.get(), budget())
                    : SpaceRateAnalysis.of(chain, budget());
        } catch (Budget.Stopped stopped) {
            return SpaceRate.none(Verdict.UNDECIDED, CommonReason.INTERRUPTED.of(), List.of());
        }
    }

    @Override
    public SpaceProfile profile() {
        return profile(new double[0][]);
    }

    /** The bracket on W(x) at the points; with none, at draws from the target. */
    public SpaceProfile profile(double[]... points) {
        int d = source.outline().dimension();
        if (source.outline().hasIntegers()) {
            throw new InputException("W(x) is a limit of ever closer states, and an int has none;"
                    + " the curvature between neighbouring states takes its place");
        }
        LocalContraction.check(d);
        List<double[]> given = Options.checked(d, points);
        LocalContraction.check(source.outline(), given);
        try {
            if (given.isEmpty()) return LocalContraction.atDraws(source.chain(Start.DEFAULT, budget()), budget());
            SpaceKernel kernel = source.kernel(Start.at(DoubleList.boxed(points[0])), budget());
            return LocalContraction.at(kernel, given, kernelNotes(), budget());
        } catch (Budget.Stopped stopped) {
            return LocalContraction.none(given.isEmpty(), true, List.of());
        }
    }

    @Override
    public SpaceCurvature curvature() {
        return curvature(List.of());
    }

    /** The bracket on κ(x, y) for the pairs; with none, for some pairs of draws from the target. */
    public SpaceCurvature curvature(List<SpaceCurvature.Pair> pairs) {
        Limit.SIMULATED_POINTS.require(pairs.size());
        for (SpaceCurvature.Pair pair : pairs)
            Options.checked(source.outline().dimension(), DoubleList.unboxed(pair.x()), DoubleList.unboxed(pair.y()));
        PairCurvature.check(source.outline(), pairs);
        try {
            if (pairs.isEmpty()) return PairCurvature.atDraws(source.chain(Start.DEFAULT, budget()), budget());
            SpaceKernel kernel = source.kernel(Start.at(pairs.get(0).x()), budget());
            return PairCurvature.at(kernel, pairs, kernelNotes(), budget());
        } catch (Budget.Stopped stopped) {
            return new SpaceCurvature(List.of(), pairs.isEmpty(), true, List.<Reason>of());
        }
    }

    /** The step from which the distance to the target stays within the tolerance, with the lag and the pairs chosen. */
    @Override
    public SpaceBurnin burnin(Start start, Tolerance tolerance) {
        return burnin(start, tolerance, Pairing.AUTOMATIC);
    }

    /** The same with a given lag, or number of pairs, or both. */
    public SpaceBurnin burnin(Start start, Tolerance tolerance, Pairing pairing) {
        return burnin(new BurninQuestion(start, tolerance, pairing, Optional.empty()));
    }

    /** The step from which the law of one quantity stays within the tolerance, though the whole state may never do so. */
    public SpaceBurnin burnin(Start start, Tolerance tolerance, Quantity quantity) {
        return burnin(start, tolerance, Observables.ofState(source.outline(), quantity));
    }

    /** The same for the observable, applied to each coordinate. */
    public SpaceBurnin burnin(Start start, Tolerance tolerance, Observable observable) {
        return burnin(start, tolerance, Observables.of(source.outline(), observable));
    }

    private SpaceBurnin burnin(Start start, Tolerance tolerance, Observables functions) {
        return burnin(new BurninQuestion(start, tolerance, Pairing.AUTOMATIC, Optional.of(functions)));
    }

    private SpaceBurnin burnin(BurninQuestion question) {
        if (!question.start().equals(Start.DEFAULT)) Starts.draw(source.outline(), question.start(), new long[1]);
        try {
            return source.burnin(question, budget());
        } catch (Budget.Stopped stopped) {
            return question.unanswered(CommonReason.INTERRUPTED.of(), List.of());
        }
    }

    /** How many steps give this standard error to the mean of the observable, applied to each coordinate. */
    public SpaceRunLength runLength(Observable observable, double standardError) {
        return runLength(observable, RunGoal.error(standardError));
    }

    /** How many steps meet the goal for the observable, applied to each coordinate. */
    public SpaceRunLength runLength(Observable observable, RunGoal goal) {
        return runLength(Observables.of(source.outline(), observable), goal);
    }

    /** How many steps give the mean of the quantity this standard error. */
    public SpaceRunLength runLength(Quantity quantity, double standardError) {
        return runLength(quantity, RunGoal.error(standardError));
    }

    /** How many steps meet the goal for the quantity. */
    public SpaceRunLength runLength(Quantity quantity, RunGoal goal) {
        return runLength(Observables.of(source.outline(), quantity), goal);
    }

    @Override
    public SpaceRunLength runLength(RunGoal goal) {
        return runLength(Observables.ofParameters(source.outline()), goal);
    }

    private SpaceRunLength runLength(Observables readout, RunGoal goal) {
        try {
            return SpaceRunLengthAnalysis.of(
                    source.chain(Start.DEFAULT, budget()), readout, goal, Precision.FULL, budget());
        } catch (Budget.Stopped stopped) {
            return SpaceRunLengthAnalysis.none(CommonReason.INTERRUPTED.of(), readout, true, List.of());
        }
    }

    /** So many draws in all, from chains that start where the pilot run ended. */
    @Override
    public Sample sample(int draws) {
        Sampling.check(source.outline().outputs().size(), draws);
        try {
            return Sampling.of(source.chain(Start.DEFAULT, budget()), source.method(), draws, budget());
        } catch (Budget.Stopped stopped) {
            return Sampling.interrupted(source.method().sampler());
        }
    }

    /** The log density and its gradient at 0. A written update has neither, and so gives no points. */
    @Override
    public SpaceInspection inspect() {
        return posterior == null ? new SpaceInspection(List.of(), List.<Reason>of()) : posterior.inspect();
    }

    /** What the pilot run found, once an answer has needed it. */
    public Optional<PilotRun> pilot() {
        return source.pilot();
    }

    /** For NUTS after Stan's warm-up, the warm-ups behind the last answer. Its burn-in counts the draws after them. */
    public Optional<NutsWarmup> warmup() {
        return source.warmup();
    }

    List<Reason> kernelNotes() {
        return source.notes();
    }

    /** As it was measured for the last answer. */
    double meanWork() {
        return source.known().map(SpaceChain::kernel).orElseGet(source::outline).meanWork();
    }

    private Budget budget() {
        return options.budget(source.outline().cost());
    }

    @Override
    SpaceConvergence with(Options other) {
        return new SpaceConvergence(source, posterior, other);
    }

    @Override
    SpaceConvergence afresh(Options other) {
        return new SpaceConvergence(source.afresh(), posterior, other);
    }
}
