package org.mixrate.coupling.pairs;

import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.chain.Start;
import org.mixrate.coupling.pilot.Equilibration;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Starts;
import org.mixrate.math.Numbers;
import org.mixrate.numerics.Lanes;

/**
 * Pairs whose leaders start at the pilot's draws, which is what an endless lag would give. They show how long a lag must
 * be, and they catch lagged pairs that agree with each other only because neither has found all the mass.
 */
final class StationaryCoupling {
    private static final int SCOUTS = 64;

    private final SpaceChain chain;
    private final Start start;
    private final PairDistance gauge;
    private final double tolerance;
    private final Budget budget;

    /** Of all its pairs so far. */
    long evaluations;

    /** Why no horizon was found, as a clause that can follow "because". */
    static final class Lost extends Exception {
        private static final long serialVersionUID = 1L;

        final String reason;

        /** Whether the chains were only too slow, or stuck, so that another start may help. */
        final boolean isSlow;

        Lost(String reason) {
            this(reason, false);
        }

        Lost(String reason, boolean isSlow) {
            this.isSlow = isSlow;
            this.reason = reason;
        }
    }

    StationaryCoupling(SpaceChain chain, Start start, PairDistance gauge, double tolerance, Budget budget) {
        this.chain = chain;
        this.start = start;
        this.gauge = gauge;
        this.tolerance = tolerance;
        this.budget = budget.on(Budget.Part.WITNESS);
    }

    private LaggedSums run(int pairs, long horizon, Budget streams) throws Lost {
        CoupledPairs.Source draws =
                CoupledPairs.Source.of(chain.reference().draws().pick(pairs));
        CoupledPairs.Plan plan =
                new CoupledPairs.Plan(draws, CoupledPairs.Source.of(chain.kernel(), start), 0, horizon);
        LaggedSums tally = new LaggedSums(gauge);
        if (new CoupledPairs(chain.kernel(), plan, streams).fill(tally, pairs).isPresent())
            throw new Lost(Equilibration.ESCAPE);
        evaluations += tally.steps() * chain.kernel().work();
        return tally;
    }

    /** About the steps after which a few of them are well within the tolerance. */
    long horizon() throws Lost {
        long most = budget.evaluations() / (4L * SCOUTS * chain.kernel().work());
        for (long horizon = 64; ; horizon *= 4) {
            horizon = Math.min(horizon, Math.max(1, Long.highestOneBit(most)));
            budget.progress().report("choosing the lag: " + Numbers.count(horizon) + " steps");
            LaggedSums tally = run(SCOUTS, horizon, budget);
            int index = tally.length();
            while (index > 0 && tally.mean(index - 1) <= tolerance / 2) index--;
            if (StepGrid.stepOf(index) <= horizon) return StepGrid.stepOf(index);
            boolean last = 2 * horizon > most;
            if (last || horizon <= Batch.STUCK) refuseStuck((int) Math.min(Batch.STUCK, horizon) / 2 + 1);
            if (last) {
                throw new Lost(
                        "coupled chains did not come together within " + Numbers.count(horizon)
                                + " steps, all that " + chain.limit(budget) + " allows; their mean distance was still "
                                + Numbers.text(tally.mean(index - 1), 2),
                        true);
            }
        }
    }

    private void refuseStuck(int steps) throws Lost {
        if (chain.sampler().isEmpty() || chain.isBiased()) return;
        double[][] x = new double[chain.kernel().dimension()][2 * SCOUTS];
        Lanes.copy(Starts.draw(chain.kernel(), start, budget.branch(0).streams(0, SCOUTS)), 0, x, 0, SCOUTS);
        Lanes.copy(chain.reference().draws().pick(SCOUTS), 0, x, SCOUTS, SCOUTS);
        Optional<double[]> place = Sticking.find(chain.kernel(), x, steps, budget.branch(1));
        if (place.isPresent()) throw new Lost(Sticking.reason(chain, place.get()), true);
    }

    /** The same pairs under {@link Splitting}, until they are well within the tolerance. */
    Splitting split(long steps) throws Lost {
        budget.progress().report("following the few pairs that stay far apart");
        int pairs = Splitting.pairs(chain.kernel());
        CoupledPairs.Source draws =
                CoupledPairs.Source.of(chain.reference().draws().pick(pairs));
        long most = Math.max(2 * steps, budget.evaluations() / (4L * pairs));
        for (long horizon = 2 * steps; ; horizon = Math.min(most, 4 * horizon)) {
            CoupledPairs.Plan plan =
                    new CoupledPairs.Plan(draws, CoupledPairs.Source.of(chain.kernel(), start), 0, horizon);
            Splitting run = Splitting.of(chain.kernel(), plan, gauge, budget.branch(3))
                    .orElseThrow(() -> new Lost(Equilibration.ESCAPE));
            evaluations += run.steps();
            if (!run.isFirmAbove(tolerance / 4)) {
                throw new Lost("rare outcomes drive a pair so far apart that the mean distance could not be measured");
            }
            int last = run.length() - 1;
            if (run.mean(last) + 3 * run.standardError(last) < tolerance) return run;
            if (horizon == most) {
                throw new Lost("a few pairs stay far apart, and their mean distance was still "
                        + Numbers.text(run.mean(last), 2) + " at the end of " + chain.limit(budget));
            }
        }
    }

    /** How far apart so many of them still are after a burn-in, if that is beyond the tolerance and beyond chance. */
    OptionalDouble objection(int pairs, long steps, double bias) throws Lost {
        budget.progress().report("checking the burn-in against the pilot run");
        int all = chain.reference().draws().draws();
        int index = StepGrid.indexOf(steps);
        LaggedSums tally = run(Math.min(pairs, all), steps, budget.branch(2));
        // A few pairs can raise a suspicion that only more can confirm.
        if (tally.mean(index) > 1.5 * (tolerance - bias) && pairs < all)
            tally = run(Math.min(8 * pairs, all), steps, budget.branch(2));
        boolean beyond = tally.mean(index) - 2.5 * tally.standardError(index) > tolerance - bias;
        return beyond ? OptionalDouble.of(tally.mean(index)) : OptionalDouble.empty();
    }
}
