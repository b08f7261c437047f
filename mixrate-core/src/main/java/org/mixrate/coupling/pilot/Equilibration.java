package org.mixrate.coupling.pilot;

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

    private Equilibration() {}

    /** Draws of a written update. A second set of chains then starts far out, and must reach the same law. */
    public static Reference of(SpaceKernel kernel, Start start, Budget whole) {
        Budget budget = whole.on(Budget.Part.SETTLING);
        long[] streams = budget.branch(-1).streams(0, Pilot.chainsFor(kernel.cost()));
        Ensemble ensemble = new Ensemble(Starts.draw(kernel, start, streams), budget);
        // One step shows whether Stan's starts are states of the chain. Only if they are not is another start tried.
        if (start.equals(Start.DEFAULT)) ensemble.run(kernel, 1);
        boolean states = Matrices.isFinite(ensemble.x);
        Reference near = settle(kernel, ensemble, 1, LONGEST_STRIDE, budget);
        if (near.doubt().isPresent())
            return states
                    ? near
                    : near.withDoubt(
                            PilotReason.ESCAPED_AT_FIRST_STEP.of(near.doubt().get()));
        Ensemble dispersed = farChains(kernel, near, FAR_STARTS, budget);
        Reference wide = settle(kernel, dispersed, near.settling() / Pilot.LOOKS, LONGEST_STRIDE, budget);
        if (wide.doubt().isEmpty()) {
            Optional<HeavyTail> tail = DrawnTail.find(kernel, dispersed, wide, budget);
            return dispersed.hasEscaped() ? wide.withDoubt(PilotReason.CHAINS_ESCAPED.of()) : wide.withTail(tail);
        }
        if (wide.doubt().get().is(PilotReason.LABELS_DO_NOT_MIX)) return wide;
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

    /** So many chains of a written update from each of some far distances, after as many steps as the near ones took. */
    public static Ensemble farChains(SpaceKernel kernel, Reference near, int each, Budget budget) {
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
        Ensemble dispersed = new Ensemble(far, budget.branch(-3));
        dispersed.run(kernel, near.settling());
        // A far start need not be a state at all, as where the coordinates must add up to 1.
        dispersed.rescue(near.draws().pick(near.draws().chains));
        return dispersed;
    }

    /**
     * Draws of a sampler that may mix where the pilot run did not. Half its chains start at the pilot's draws and half
     * in the other modes. If they fail too, the pilot's draws are returned.
     */
    public static Reference after(Reference pilot, SpaceKernel kernel, int longestStride, Budget whole) {
        Budget budget = whole.on(Budget.Part.SETTLING).withBudget(whole.evaluations() / 8);
        Ensemble ensemble = new Ensemble(
                pilot.starts(pilot.draws().chains, peak -> 0.5 / pilot.peaks().size()), budget);
        Reference own = settle(kernel, ensemble, 2, longestStride, budget);
        // Chains also agree if they have all left a mode and none has yet come back.
        if (own.doubt().isPresent() || pilot.peaks().stream().anyMatch(peak -> peak.isMissedBy(own.draws().x)))
            return pilot;
        return pilot.withDraws(own, Optional.empty(), own.settling());
    }

    /** Draws of a sampler without a Metropolis test, whose stationary law is not the target and need not exist. */
    static Reference ofBiased(Reference pilot, SpaceKernel kernel, Budget whole) {
        Budget budget = whole.on(Budget.Part.SETTLING);
        Ensemble ensemble = new Ensemble(pilot.draws().pick(pilot.draws().chains), budget);
        Reference own = settle(kernel, ensemble, 1, Integer.MAX_VALUE / (2 * Pilot.LOOKS), budget);
        Optional<Reason> doubt = own.doubt()
                .map(why -> why.is(PilotReason.CHAINS_ESCAPED)
                        ? why
                        : PilotReason.UNADJUSTED_CHAINS_UNSETTLED.of(own.settling()));
        return pilot.withDraws(own, doubt, 0);
    }

    private static Reference settle(
            SpaceKernel kernel, Ensemble ensemble, int firstStride, int longestStride, Budget budget) {
        ensemble.run(kernel, Pilot.LOOKS * firstStride / 2);
        for (int stride = firstStride; ; stride *= 2) {
            int steps = Pilot.LOOKS * stride;
            budget.progress().report("pilot run: " + steps + " steps of " + ensemble.size() + " chains");
            Snapshots trace = ensemble.trace(kernel, Pilot.LOOKS, stride);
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
