package org.mixrate.coupling.draws;

import org.mixrate.coupling.pilot.Pilot;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.reason.PilotReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Sample;

/**
 * How many steps to take for each draw that is kept. Finding the target and checking the draws cost the same however
 * much the draws are worth, so it pays to make them nearly independent. The pilot run decides, and not the draws
 * themselves. The thresholds are chosen by judgement.
 */
public final class ThinningInterval {
    /** The autocorrelation time, in draws, that is aimed at. Further steps would add little. */
    private static final double AIM = 1.5;

    /** The steps may take so many times the operations of the pilot run's chains, and about a second more. */
    private static final double PILOTS = 1.5;

    private static final double OPERATIONS = 1e10;

    /** A move of few chains costs as much as one of so many. */
    private static final int FEWEST_LANES = 8;

    private ThinningInterval() {}

    /** Whether more steps could mend whatever is wrong with the pilot run's draws. */
    public static boolean canHelp(Reference reference) {
        return reference.peaks().isEmpty() && reference.doubt().stream().allMatch(ThinningInterval::isSlowMixing);
    }

    /** For a chain with this autocorrelation time, whose steps take so many gradients. */
    public static int of(Pilot pilot, PooledModel density, double time, double gradients, int draws, Budget budget) {
        if (!canHelp(pilot.reference())) return 1;
        int chains = Sample.chainsFor(draws);
        long move = SpaceKernel.COST_OF_A_COORDINATE * density.dimension() + Budget.OVERHEAD;
        double each = (double) (density.model().cost(chains) + move * Math.max(chains, FEWEST_LANES)) / chains;
        double operations = PILOTS * (double) pilot.spent() * (double) density.cost() + OPERATIONS;
        double affordable = Math.min(operations / each, (double) budget.evaluations()) / (gradients * draws);
        return (int) Math.max(1, Math.min(time / AIM, affordable));
    }

    private static boolean isSlowMixing(Reason doubt) {
        return doubt.is(PilotReason.PILOT_HMC_DISAGREES) || doubt.is(PilotReason.PILOT_HMC_DIVERGED);
    }
}
