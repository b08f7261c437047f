package org.mixrate.coupling.pairs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * Divides chains from the start into those that reach the bulk of the target and those that stick on the way. One set
 * of chains shows after how many steps the arrivals have all but ceased, and a second gives the share that is left by
 * then. Whether a chain has arrived is settled at that step, so the others go on from there as ordinary chains. The
 * thresholds are chosen by judgement.
 *
 * @param after the steps that a chain is given
 * @param arrived where the chains that did arrive are then
 * @param stuck where the others are
 */
record Arrivals(long after, List<double[]> arrived, List<double[]> stuck) {
    private static final int TRIAL_CHAINS = 512;
    private static final int CHAINS = 2048;
    private static final int LONGEST = 4096;

    /** The chains that arrive too late may be so large a share of those that never do. */
    private static final double LATE = 0.2;

    /** Arrivals have ceased only if the trial went on for so many times as long. */
    private static final int QUIET = 4;

    /** Empty if every chain arrives, or if they are only slow. {@code frozen} says that one has been seen not to move. */
    static Optional<Arrivals> of(SpaceChain chain, CoupledPairs.Source source, boolean frozen, Budget whole) {
        Budget budget = whole.on(Budget.Part.ARRIVALS);
        budget.progress().report("counting the starts that stick");
        long affordable = budget.evaluations() / 8 / chain.kernel().work();
        int horizon = (int) Math.max(64, Math.min(LONGEST, affordable / TRIAL_CHAINS));
        double[] times = new Race(chain, source, TRIAL_CHAINS, budget.branch(0)).run(horizon, false);
        Arrays.sort(times);
        int never = (int) Arrays.stream(times).filter(Double::isInfinite).count();
        int inTime = TRIAL_CHAINS - never - (int) (LATE * never);
        // Where nearly all stick, the few that do not still have their figures.
        inTime = Math.max(inTime, (TRIAL_CHAINS - never + 1) / 2);
        int after = inTime == 0 ? horizon : (int) times[inTime - 1];
        if (never == 0 || (!frozen && chain.freezing().isEmpty() && QUIET * after > horizon)) return Optional.empty();
        int count = (int) Math.max(TRIAL_CHAINS, Math.min(CHAINS, affordable / Math.max(1, after)));
        Race race = new Race(chain, source, count, budget.branch(1));
        double[] fresh = race.run(after, true);
        Arrivals arrivals = new Arrivals(after, new ArrayList<>(), new ArrayList<>());
        for (int i = 0; i < count; i++)
            (Double.isFinite(fresh[i]) ? arrivals.arrived : arrivals.stuck).add(Lanes.column(race.x, i));
        return Optional.of(arrivals).filter(found -> !found.stuck.isEmpty());
    }

    int chains() {
        return arrived.size() + stuck.size();
    }

    /**
     * The bulk is the box that holds the pilot's draws with a standard deviation to spare, above their least density. A
     * written update has no density, and can freeze within that box. So it must also have moved each coordinate that can.
     */
    private static final class Race {
        final double[][] x;
        private final SpaceKernel kernel;
        private final Budget budget;
        private final double[] lowest;
        private final double[] highest;
        private final double floor;
        private final List<Integer> frozen;

        Race(SpaceChain chain, CoupledPairs.Source source, int chains, Budget budget) {
            this.budget = budget;
            kernel = chain.kernel();
            x = source.states(0, budget.branch(-1).streams(0, chains));
            frozen = chain.reference().frozen();
            Snapshots draws = chain.reference().draws();
            double[] sd = chain.reference().moments().sd;
            lowest = Vectors.of(sd.length, k -> Arrays.stream(draws.x[k]).min().orElseThrow() - sd[k]);
            highest = Vectors.of(sd.length, k -> Arrays.stream(draws.x[k]).max().orElseThrow() + sd[k]);
            floor = Arrays.stream(draws.logDensity).min().orElseThrow();
        }

        /** The first step at which each chain is in the bulk; infinite if there is none. Without {@code all}, it may then stop. */
        double[] run(int steps, boolean all) {
            double[] times = Vectors.filled(x[0].length, Double.POSITIVE_INFINITY);
            for (int done = 0; done < steps; ) {
                int[] running = IntStream.range(0, times.length)
                        .filter(i -> all || Double.isInfinite(times[i]))
                        .toArray();
                if (running.length == 0) break;
                int before = done;
                int more = all ? steps : Math.min(steps - done, Math.max(16, done));
                Ensemble ensemble = new Ensemble(Matrices.pick(x, running), budget.branch(done));
                ensemble.run(kernel, more, 1, (look, batch, first, lanes) -> {
                    double[][] now = batch.positions(lanes);
                    for (int i = 0; i < lanes; i++) {
                        int index = running[first + i];
                        if (Double.isInfinite(times[index])
                                && isInBulk(now, batch.logDensity(), i)
                                && hasMoved(now, i, index)) times[index] = before + look + 1;
                    }
                });
                for (int i = 0; i < running.length; i++) Lanes.setColumn(x, running[i], Lanes.column(ensemble.x, i));
                done += more;
            }
            return times;
        }

        /** Since the last run, whose ends are still in x. */
        private boolean hasMoved(double[][] now, int lane, int chain) {
            return frozen.stream().allMatch(k -> now[k][lane] != x[k][chain]);
        }

        private boolean isInBulk(double[][] now, double[] logDensity, int lane) {
            boolean inside = logDensity[lane] >= floor;
            for (int k = 0; k < now.length && inside; k++)
                inside = now[k][lane] >= lowest[k] && now[k][lane] <= highest[k];
            return inside;
        }
    }
}
