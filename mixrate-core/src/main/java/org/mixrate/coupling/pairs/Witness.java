package org.mixrate.coupling.pairs;

import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.chain.Start;
import org.mixrate.coupling.pilot.Settling;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Effort;
import org.mixrate.coupling.walk.Starts;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Numbers;

/**
 * Pairs whose leaders start at the pilot's draws, which is what an endless lag would give. They show how long a lag must
 * be, and they catch lagged pairs that agree with each other only because neither has found all the mass.
 */
final class Witness {
    private static final int SCOUTS = 64;

    private final SpaceChain chain;
    private final Start start;
    private final Gauge gauge;
    private final double tolerance;
    private final Effort effort;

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

    Witness(SpaceChain chain, Start start, Gauge gauge, double tolerance, Effort effort) {
        this.chain = chain;
        this.start = start;
        this.gauge = gauge;
        this.tolerance = tolerance;
        this.effort = effort.on(Effort.Part.WITNESS);
    }

    private Tally run(int pairs, long horizon, Effort streams) throws Lost {
        Pairs.Source draws = Pairs.Source.of(chain.reference().draws().pick(pairs));
        Pairs.Plan plan = new Pairs.Plan(draws, Pairs.Source.of(chain.kernel(), start), 0, horizon);
        Tally tally = new Tally(gauge);
        if (new Pairs(chain.kernel(), plan, streams).fill(tally, pairs).isPresent()) throw new Lost(Settling.ESCAPE);
        evaluations += tally.steps() * chain.kernel().work();
        return tally;
    }

    /** About the steps after which a few of them are well within the tolerance. */
    long horizon() throws Lost {
        long most = effort.budget() / (4L * SCOUTS * chain.kernel().work());
        for (long horizon = 64; ; horizon *= 4) {
            horizon = Math.min(horizon, Math.max(1, Long.highestOneBit(most)));
            effort.progress().report("choosing the lag: " + Numbers.count(horizon) + " steps");
            Tally tally = run(SCOUTS, horizon, effort);
            int index = tally.length();
            while (index > 0 && tally.mean(index - 1) <= tolerance / 2) index--;
            if (Grid.stepOf(index) <= horizon) return Grid.stepOf(index);
            boolean last = 2 * horizon > most;
            if (last || horizon <= Batch.STUCK) refuseStuck((int) Math.min(Batch.STUCK, horizon) / 2 + 1);
            if (last) {
                throw new Lost(
                        "coupled chains did not come together within " + Numbers.count(horizon)
                                + " steps, all that " + chain.budget(effort) + " allows; their mean distance was still "
                                + Numbers.text(tally.mean(index - 1), 2),
                        true);
            }
        }
    }

    private void refuseStuck(int steps) throws Lost {
        if (chain.sampler().isEmpty() || chain.isBiased()) return;
        double[][] x = new double[chain.kernel().dimension()][2 * SCOUTS];
        Lanes.copy(Starts.draw(chain.kernel(), start, effort.branch(0).streams(0, SCOUTS)), 0, x, 0, SCOUTS);
        Lanes.copy(chain.reference().draws().pick(SCOUTS), 0, x, SCOUTS, SCOUTS);
        Optional<double[]> place = Sticking.find(chain.kernel(), x, steps, effort.branch(1));
        if (place.isPresent()) throw new Lost(Sticking.reason(chain, place.get()), true);
    }

    /** The same pairs under {@link Splitting}, until they are well within the tolerance. */
    Splitting split(long steps) throws Lost {
        effort.progress().report("following the few pairs that stay far apart");
        int pairs = Splitting.pairs(chain.kernel());
        Pairs.Source draws = Pairs.Source.of(chain.reference().draws().pick(pairs));
        long most = Math.max(2 * steps, effort.budget() / (4L * pairs));
        for (long horizon = 2 * steps; ; horizon = Math.min(most, 4 * horizon)) {
            Pairs.Plan plan = new Pairs.Plan(draws, Pairs.Source.of(chain.kernel(), start), 0, horizon);
            Splitting run = Splitting.of(chain.kernel(), plan, gauge, effort.branch(3))
                    .orElseThrow(() -> new Lost(Settling.ESCAPE));
            evaluations += run.steps();
            if (!run.isFirmAbove(tolerance / 4)) {
                throw new Lost("rare outcomes drive a pair so far apart that the mean distance could not be measured");
            }
            int last = run.length() - 1;
            if (run.mean(last) + 3 * run.standardError(last) < tolerance) return run;
            if (horizon == most) {
                throw new Lost("a few pairs stay far apart, and their mean distance was still "
                        + Numbers.text(run.mean(last), 2) + " at the end of " + chain.budget(effort));
            }
        }
    }

    /** How far apart so many of them still are after a burn-in, if that is beyond the tolerance and beyond chance. */
    OptionalDouble objection(int pairs, long steps, double bias) throws Lost {
        effort.progress().report("checking the burn-in against the pilot run");
        int all = chain.reference().draws().draws();
        int index = Grid.indexOf(steps);
        Tally tally = run(Math.min(pairs, all), steps, effort.branch(2));
        // A few pairs can raise a suspicion that only more can confirm.
        if (tally.mean(index) > 1.5 * (tolerance - bias) && pairs < all)
            tally = run(Math.min(8 * pairs, all), steps, effort.branch(2));
        boolean beyond = tally.mean(index) - 2.5 * tally.standardError(index) > tolerance - bias;
        return beyond ? OptionalDouble.of(tally.mean(index)) : OptionalDouble.empty();
    }
}
