package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Start;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.coupling.walk.Starts;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.reason.PilotReason;
import org.mixrate.reason.Reason;

/** Draws from a chain's law by running the chain itself, in ever longer rounds until many copies agree. */
public final class Equilibration {

    /** The most steps between two of the draws that are kept. */
    public static final int LONGEST_STRIDE = 2048;

    /** The chains that start at each of the distances of {@link ModeSearch#dispersed}. */
    private static final int FAR_STARTS = 32;

    /** In standard deviations: the distances of the starts whose coordinates are all on one side of their means. */
    private static final double[] ALIGNED_RADII = {3, 10, 30, 100};

    /** A chain may freeze again while its other coordinates are still far out, so a round is repeated up to so often. */
    private static final int MOST_THAWS = 4;

    private Equilibration() {}

    /**
     * Draws of a written update. A second set of chains then starts far out, and must reach the same law, as must the
     * {@link Probes}. Chains that are frozen from the outset do not count.
     */
    public static Reference of(SpaceKernel kernel, Start start, Budget whole) {
        Budget budget = whole.on(Budget.Part.SETTLING);
        long[] streams = budget.branch(-1).streams(0, Pilot.chainsFor(kernel.cost()));
        Ensemble ensemble = new Ensemble(Starts.draw(kernel, start, streams), budget);
        double[][] starts = Matrices.blend(1, ensemble.x, 0, ensemble.x);
        boolean given = !start.equals(Start.DEFAULT);
        // One step shows whether Stan's starts are states of the chain. Only if they are not is another start tried.
        if (!given) ensemble.run(kernel, 1);
        boolean states = Matrices.isFinite(ensemble.x);
        Freezing freezing = new Freezing(kernel, budget.branch(-5));
        Reference near = settle(kernel, ensemble, 1, LONGEST_STRIDE, freezing.of(ensemble, Optional.empty()), budget);
        if (near.doubt().isPresent() && !states)
            return near.withDoubt(
                    PilotReason.ESCAPED_AT_FIRST_STEP.of(near.doubt().get()));
        boolean disagree = near.doubt()
                .filter(why -> why.is(PilotReason.PILOT_CHAINS_DISAGREE))
                .isPresent();
        if (near.doubt().isPresent() && !disagree) return near;
        Optional<String> neck = NeckDrift.find(kernel, near.draws(), budget.branch(-11));
        if (neck.isPresent())
            return near.withTail(Optional.of(new HeavyTail(neck.get(), 0, false)))
                    .withDoubt(PilotReason.NO_DRIFT_FROM_NECK.of(neck.get()));
        Optional<Invariant> invariant =
                given || disagree ? Invariant.find(kernel, near, budget.branch(-6)) : Optional.empty();
        if (!disagree) return widened(kernel, near, freezing, invariant, budget);
        return neverMoved(kernel, starts, ensemble.x)
                .or(() -> invariant
                        .filter(found -> found.separates(ensemble.x))
                        .map(found -> PilotReason.UPDATE_HAS_INVARIANT.of(found.variables())))
                .map(near::withDoubt)
                .orElse(near);
    }

    /** A real that nearly every chain still has at its start. Such chains have found no mode. */
    private static Optional<Reason> neverMoved(SpaceKernel kernel, double[][] starts, double[][] ends) {
        for (int k = 0; k < starts.length; k++) {
            double[] moves = Vectors.plus(ends[k], -1, starts[k]);
            if (!kernel.isInteger(k)
                    && Statistics.variance(starts[k]) > 0
                    && Arrays.stream(moves).filter(move -> move != 0).count() < Freezing.FEWEST_MOVERS)
                return Optional.of(
                        PilotReason.STARTS_NEVER_MOVED.of(kernel.labels().get(k)));
        }
        return Optional.empty();
    }

    /** The draws of the chains from far out, if those and the probes agree with the near ones. */
    private static Reference widened(
            SpaceKernel kernel, Reference near, Freezing freezing, Optional<Invariant> invariant, Budget budget) {
        Ensemble dispersed = farChains(kernel, near, FAR_STARTS, invariant, budget);
        Freezing.Thaw thaw = freezing.of(dispersed, Optional.of(near.draws()));
        Reference wide = settle(kernel, dispersed, near.settling() / Pilot.LOOKS, LONGEST_STRIDE, thaw, budget);
        if (wide.doubt().isPresent()) return apart(kernel, near, wide, dispersed);
        List<double[]> probes = new ArrayList<>(Probes.starts(kernel, wide, invariant.isPresent(), budget.branch(-7)));
        probes.addAll(new FrozenMass(kernel, wide.withFrozen(freezing.coordinates), budget.branch(-8)).probes());
        Probes.Outcome outcome = Probes.follow(kernel, probes, wide, freezing, budget.branch(-9));
        if (outcome.held().isPresent()) {
            String place =
                    Reference.describe(kernel, wide.moments(), outcome.held().get());
            return wide.withDoubt(PilotReason.SPECIAL_START_STAYED_APART.of(place));
        }
        // If n chains do not enter a mode in as many steps as a stay in it takes, it holds at most 3 / n of the mass.
        if (Pilot.LOOKS * outcome.stride() > 2 * wide.settling())
            wide = settle(kernel, dispersed, outcome.stride(), LONGEST_STRIDE, thaw, budget);
        if (wide.doubt().isPresent()) return wide;
        Optional<HeavyTail> tail = DrawnTail.find(kernel, dispersed, wide, budget);
        if (dispersed.hasEscaped()) return wide.withDoubt(PilotReason.CHAINS_ESCAPED.of());
        List<Reason> reach = invariant.map(found -> PilotReason.ONLY_REACHABLE_STATES.of(found.variables())).stream()
                .toList();
        return weighed(kernel, wide.withTail(tail).withNotes(reach).withFrozen(freezing.coordinates), budget);
    }

    private static Reference apart(SpaceKernel kernel, Reference near, Reference wide, Ensemble dispersed) {
        if (wide.doubt().orElseThrow().is(PilotReason.LABELS_DO_NOT_MIX)) return wide;
        double[] spread = new double[dispersed.size()];
        for (int k = 0; k < kernel.dimension(); k++) {
            for (int i = 0; i < spread.length; i++)
                spread[i] += Math.abs(dispersed.x[k][i] - near.moments().mean[k]) / near.moments().sd[k];
        }
        double[] lost = Lanes.column(dispersed.x, Statistics.largest(spread));
        return near.withDoubt(
                Matrices.isFinite(lost)
                        ? PilotReason.FAR_STARTS_STAYED_APART.of(Reference.describe(kernel, near.moments(), lost))
                        : PilotReason.ESCAPED_FROM_FAR_STARTS.of());
    }

    /** In doubt if its frozen states may hold mass, and else with a note on them. */
    private static Reference weighed(SpaceKernel kernel, Reference draws, Budget budget) {
        if (draws.frozen().isEmpty()) return draws;
        FrozenMass frozen = new FrozenMass(kernel, draws, budget.branch(-10));
        if (frozen.hasIndependentBlock()) return draws.withDoubt(PilotReason.BLOCK_PROPOSAL_TOO_LIGHT.of());
        return frozen.find()
                .map(x -> draws.withDoubt(
                        PilotReason.FROZEN_STATES_MAY_HOLD_MASS.of(Reference.describe(kernel, draws.moments(), x))))
                .orElseGet(() -> draws.withNotes(List.of(PilotReason.FROZEN_STATES_LEFT_OUT.of(
                        new SpaceChain(kernel, draws).freezing().orElseThrow()))));
    }

    /** States of a written update's chains that started far out, so many at each distance, or at special states. */
    public static List<double[]> otherStarts(SpaceKernel kernel, Reference near, int each, Budget budget) {
        List<double[]> starts = new ArrayList<>(
                Arrays.asList(Matrices.transpose(farChains(kernel, near, each, Optional.empty(), budget).x)));
        List<double[]> probes = Probes.starts(kernel, near, false, budget.branch(-7));
        if (!probes.isEmpty())
            Collections.addAll(starts, Matrices.transpose(warmed(kernel, Lanes.of(probes), near, budget.branch(-9)).x));
        return starts;
    }

    private static Ensemble farChains(
            SpaceKernel kernel, Reference near, int each, Optional<Invariant> invariant, Budget budget) {
        double[][] far = ModeSearch.dispersed(near.moments(), each, budget.branch(-2));
        for (int k = 0; k < far.length; k++) {
            for (int i = 0; i < far[k].length; i++) far[k][i] = kernel.reflect(k, far[k][i]);
        }
        // A random direction moves as many coordinates up as down, and so misses the other phase of a spin system.
        for (int i = 0; i < 2 * ALIGNED_RADII.length; i++) {
            int side = i % 2 == 0 ? 1 : -1;
            double[] x = Vectors.plus(near.moments().mean, side * ALIGNED_RADII[i / 2], near.moments().sd);
            Lanes.setColumn(far, i, Starts.corner(kernel, x, side));
        }
        double[][] draws = Matrices.transpose(near.draws().pick(ALIGNED_RADII.length));
        for (int i = 0; kernel.hasIntegers() && i < draws.length; i++)
            Lanes.setColumn(far, 2 * ALIGNED_RADII.length + i, Starts.opposite(kernel, draws[i]));
        invariant.ifPresent(
                found -> found.disperse(far, Lanes.column(near.draws().pick(1), 0)));
        return warmed(kernel, far, near, budget.branch(-3));
    }

    /** Chains from these starts, after as many steps as the near ones took. */
    private static Ensemble warmed(SpaceKernel kernel, double[][] starts, Reference near, Budget budget) {
        Ensemble ensemble = new Ensemble(starts, budget);
        ensemble.run(kernel, near.settling());
        // A far start need not be a state at all, as where the coordinates must add up to 1.
        ensemble.rescue(near.draws().pick(near.draws().chains));
        return ensemble;
    }

    /**
     * Draws of a sampler that may mix where the pilot run did not. Half its chains start at the pilot's draws and half
     * in the other modes. If they fail too, the pilot's draws are returned.
     */
    public static Reference after(Reference pilot, SpaceKernel kernel, int longestStride, Budget whole) {
        Budget budget = whole.on(Budget.Part.SETTLING).withBudget(whole.evaluations() / 8);
        Ensemble ensemble = new Ensemble(
                pilot.starts(pilot.draws().chains, peak -> 0.5 / pilot.peaks().size()), budget);
        Reference own = settle(kernel, ensemble, 2, longestStride, Freezing.Thaw.NONE, budget);
        // Chains also agree if they have all left a mode and none has yet come back.
        if (own.doubt().isPresent() || pilot.peaks().stream().anyMatch(peak -> peak.isMissedBy(own.draws().x)))
            return pilot;
        return pilot.withDraws(own, Optional.empty(), own.settling());
    }

    /** Draws of a sampler without a Metropolis test, whose stationary law is not the target and need not exist. */
    static Reference ofBiased(Reference pilot, SpaceKernel kernel, Budget whole) {
        Budget budget = whole.on(Budget.Part.SETTLING);
        Ensemble ensemble = new Ensemble(pilot.draws().pick(pilot.draws().chains), budget);
        Reference own = settle(kernel, ensemble, 1, Integer.MAX_VALUE / (2 * Pilot.LOOKS), Freezing.Thaw.NONE, budget);
        Optional<Reason> doubt = own.doubt()
                .map(why -> why.is(PilotReason.CHAINS_ESCAPED)
                        ? why
                        : PilotReason.UNADJUSTED_CHAINS_UNSETTLED.of(own.settling()));
        return pilot.withDraws(own, doubt, 0);
    }

    private static Reference settle(
            SpaceKernel kernel,
            Ensemble ensemble,
            int firstStride,
            int longestStride,
            Freezing.Thaw thaw,
            Budget budget) {
        ensemble.run(kernel, Pilot.LOOKS * firstStride / 2);
        for (int stride = firstStride; ; stride *= 2) {
            int steps = Pilot.LOOKS * stride;
            budget.progress().report("pilot run: " + steps + " steps of " + ensemble.size() + " chains");
            Snapshots trace = ensemble.trace(kernel, Pilot.LOOKS, stride);
            for (int i = 0; i < MOST_THAWS && !ensemble.hasEscaped() && thaw.after(trace, stride); i++) {
                ensemble.run(kernel, steps / 2);
                trace = ensemble.trace(kernel, Pilot.LOOKS, stride);
            }
            TraceMoments moments = new TraceMoments(trace);
            Optional<Reason> doubt = Optional.empty();
            if (ensemble.hasEscaped()) {
                doubt = Optional.of(PilotReason.CHAINS_ESCAPED.of());
            } else if (!moments.agree()) {
                Optional<LabelSwitching.Finding> switching = LabelSwitching.in(trace, kernel);
                // With no switch in n steps of all the chains, one takes at least n / 3 steps, by the rule of three.
                double needed = (double) steps * ensemble.size() / 3 * TraceMoments.DRAWS_A_CHAIN;
                double longest = Math.min(
                        (double) Pilot.LOOKS * longestStride,
                        budget.evaluations() / 4.0 / ensemble.size() / kernel.work());
                boolean frozen = needed > longest
                        && switching.filter(LabelSwitching.Finding::isFrozen).isPresent();
                if (!frozen && stride < longestStride && 2 * ensemble.spent() < budget.evaluations() / 2) continue;
                doubt = Optional.of(switching
                        .map(found -> PilotReason.LABELS_DO_NOT_MIX.of(found.coordinates()))
                        .orElseGet(() -> PilotReason.PILOT_CHAINS_DISAGREE.of(
                                kernel.labels().get(moments.worst), steps)));
            }
            return Reference.of(trace, moments, doubt, steps);
        }
    }
}
