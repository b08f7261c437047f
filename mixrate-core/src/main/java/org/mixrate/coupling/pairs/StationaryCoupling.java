package org.mixrate.coupling.pairs;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.mixrate.coupling.decay.Focus;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Numbers;
import org.mixrate.numerics.Lanes;
import org.mixrate.reason.PairsReason;
import org.mixrate.reason.PilotReason;
import org.mixrate.reason.Reason;

/**
 * Couples chains from the start with chains at the pilot's draws, which is the limit of an infinite lag. These pairs
 * show how long the lag must be. They also expose lagged pairs that meet only because neither chain has found all the
 * mass. The margins are chosen by judgement.
 */
final class StationaryCoupling {
    private static final int TRIAL_PAIRS = 64;

    /** A mean distance of so many tolerances is measured again with more pairs. */
    private static final double SUSPECT = 1.5;

    /** The standard errors by which the mean distance must exceed the tolerance to refute a burn-in. */
    private static final double CHANCE = 2.5;

    /** The standard errors by which the mean distance must be within the tolerance for splitting to end. */
    private static final double SAFE = 3;

    /** Pairs that are no closer after so many relaxation times of the chain itself will not come together. */
    private static final int HOPELESS = 64;

    /** They are no closer if their mean distance keeps this share over the last three quarters of the steps. */
    private static final double STALLED = 0.8;

    /** Under the coupling that has done best. */
    SpaceChain chain;

    private final CoupledPairs.Source start;
    private final PairDistance metric;
    private final double tolerance;
    private final Budget budget;

    /** Of all its pairs so far. */
    long evaluations;

    StationaryCoupling(
            SpaceChain chain, CoupledPairs.Source start, PairDistance metric, double tolerance, Budget budget) {
        this.chain = chain;
        this.start = start;
        this.metric = metric;
        this.tolerance = tolerance;
        this.budget = budget.on(Budget.Part.STATIONARY_COUPLING);
    }

    private LaggedSums run(int pairs, long horizon, Budget streams) throws NoBurnin {
        return run(chain.kernel(), pairs, horizon, streams);
    }

    private LaggedSums run(SpaceKernel kernel, int pairs, long horizon, Budget streams) throws NoBurnin {
        CoupledPairs.Source draws =
                CoupledPairs.Source.of(chain.reference().draws().pick(pairs));
        CoupledPairs.Plan plan = new CoupledPairs.Plan(draws, start, 0, horizon);
        LaggedSums sums = new LaggedSums(metric, start.pool());
        if (new CoupledPairs(kernel, plan, streams).fill(sums, pairs).isPresent())
            throw new NoBurnin(PilotReason.CHAINS_ESCAPED.of());
        evaluations += sums.evaluations();
        return sums;
    }

    /**
     * About the number of steps after which the mean distance of a few pairs is within half the tolerance. Of two
     * couplings, it keeps the quicker.
     */
    long horizon() throws NoBurnin {
        List<SpaceKernel> kernels = Stream.concat(Stream.of(chain.kernel()), chain.kernel().otherCoupling().stream())
                .toList();
        long most = budget.evaluations() / (4L * TRIAL_PAIRS * chain.kernel().work() * kernels.size());
        for (long horizon = 64; ; horizon *= 4) {
            horizon = Math.min(horizon, Math.max(1, Long.highestOneBit(most)));
            budget.progress().report("choosing the lag: " + Numbers.count(horizon) + " steps");
            LaggedSums best = run(kernels.get(0), TRIAL_PAIRS, horizon, budget);
            chain = new SpaceChain(kernels.get(0), chain.reference());
            for (SpaceKernel other : kernels.subList(1, kernels.size())) {
                LaggedSums sums = run(other, TRIAL_PAIRS, horizon, budget);
                int end = StepGrid.indexOf(horizon);
                if (entry(sums) > entry(best) || (entry(sums) == entry(best) && sums.mean(end) >= best.mean(end)))
                    continue;
                best = sums;
                chain = new SpaceChain(other, chain.reference());
            }
            if (StepGrid.stepOf(entry(best)) <= horizon) return StepGrid.stepOf(entry(best));
            boolean last = 2 * horizon > most;
            if (last || horizon <= Batch.STUCK) refuseStuck((int) Math.min(Batch.STUCK, horizon) / 2 + 1);
            double distance = best.mean(entry(best) - 1);
            if (isHopeless(best, horizon)) throw slow(PairsReason.PAIRS_DO_NOT_APPROACH.of(distance, horizon));
            if (last || isTooSlow(best, horizon, most))
                throw slow(PairsReason.PAIRS_DID_NOT_MEET.of(horizon, chain.limit(budget), distance));
        }
    }

    /** The point of the grid from which the mean distance is within half the tolerance. */
    private int entry(LaggedSums sums) {
        int index = sums.length();
        while (index > 0 && sums.mean(index - 1) <= tolerance / 2) index--;
        return index;
    }

    /** Whether most pairs stay about as far apart as independent chains would, long after each has forgotten its start. */
    private boolean isHopeless(LaggedSums sums, long horizon) {
        int end = StepGrid.indexOf(horizon);
        return horizon >= 4 * HOPELESS
                && sums.apart(end) > 0.5
                && sums.mean(end) > STALLED * sums.mean(StepGrid.indexOf(horizon / 4))
                && sums.mean(end) < 2 * metric.betweenDraws()
                && Focus.whole(chain)
                        .relaxation(horizon / HOPELESS, budget.branch(4))
                        .isPresent();
    }

    /**
     * Whether pairs that have reached the bulk would need more than {@code most} steps at their present pace, even with the
     * benefit of its error. It spares only the last two runs, which would take nearly all of the cost.
     */
    private boolean isTooSlow(LaggedSums sums, long horizon, long most) {
        int end = StepGrid.indexOf(horizon);
        double now = sums.mean(end);
        double kept = (now - CHANCE * sums.standardError(end)) / sums.mean(StepGrid.indexOf(horizon / 4));
        double reached = now * Math.pow(kept, (double) (most - horizon) / (0.75 * (double) horizon));
        return 32 * horizon > most
                && sums.apart(end) > 0.5
                && now < 2 * metric.betweenDraws()
                && reached > tolerance / 2;
    }

    private static NoBurnin slow(Reason reason) {
        return new NoBurnin(reason, NoBurnin.Fault.SLOWNESS, Optional.empty());
    }

    private void refuseStuck(int steps) throws NoBurnin {
        if (!chain.keepsTarget() && chain.freezing().isEmpty()) return;
        double[][] x = new double[chain.kernel().dimension()][2 * TRIAL_PAIRS];
        Lanes.copy(start.states(0, budget.branch(0).streams(0, TRIAL_PAIRS)), 0, x, 0, TRIAL_PAIRS);
        Lanes.copy(chain.reference().draws().pick(TRIAL_PAIRS), 0, x, TRIAL_PAIRS, TRIAL_PAIRS);
        Optional<double[]> place = Sticking.find(chain, x, steps, budget.branch(1));
        if (place.isPresent()) throw Sticking.at(chain, place.get(), budget);
    }

    /** The same pairs under {@link Splitting}, until they are well within the tolerance. */
    Splitting split(long steps) throws NoBurnin {
        budget.progress().report("following the few pairs that stay far apart");
        int pairs = Splitting.pairs(chain.kernel());
        CoupledPairs.Source draws =
                CoupledPairs.Source.of(chain.reference().draws().pick(pairs));
        long most = Math.max(2 * steps, budget.evaluations() / (4L * pairs));
        for (long horizon = 2 * steps; ; horizon = Math.min(most, 4 * horizon)) {
            CoupledPairs.Plan plan = new CoupledPairs.Plan(draws, start, 0, horizon);
            Splitting run = Splitting.of(chain.kernel(), plan, metric, budget.branch(3))
                    .orElseThrow(() -> new NoBurnin(PilotReason.CHAINS_ESCAPED.of()));
            evaluations += run.steps();
            if (!run.isFirmAbove(tolerance / 4)) throw new NoBurnin(PairsReason.PAIR_DISTANCE_UNMEASURABLE.of());
            int last = run.length() - 1;
            if (run.mean(last) + SAFE * run.standardError(last) < tolerance) return run;
            if (horizon == most)
                throw new NoBurnin(PairsReason.FEW_PAIRS_STAY_APART.of(run.mean(last), chain.limit(budget)));
        }
    }

    /** The mean distance of so many pairs after a burn-in, if it is significantly beyond the tolerance. */
    OptionalDouble excessDistance(int pairs, long steps, double bias) throws NoBurnin {
        budget.progress().report("checking the burn-in against the pilot run");
        int all = chain.reference().draws().draws();
        int index = StepGrid.indexOf(steps);
        LaggedSums sums = run(Math.min(pairs, all), steps, budget.branch(2));
        // A few pairs can raise a suspicion that only more can confirm.
        if (sums.mean(index) > SUSPECT * (tolerance - bias) && pairs < all)
            sums = run(Math.min(8 * pairs, all), steps, budget.branch(2));
        boolean beyond = sums.mean(index) - CHANCE * sums.standardError(index) > tolerance - bias;
        return beyond ? OptionalDouble.of(sums.mean(index)) : OptionalDouble.empty();
    }
}
