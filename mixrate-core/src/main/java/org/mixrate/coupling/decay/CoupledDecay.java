package org.mixrate.coupling.decay;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.coupling.pairs.Distances;
import org.mixrate.coupling.pairs.Gauge;
import org.mixrate.coupling.pairs.Grid;
import org.mixrate.coupling.pairs.Pairs;
import org.mixrate.coupling.pairs.Splitting;
import org.mixrate.coupling.pairs.Tally;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Effort;
import org.mixrate.coupling.walk.Starts;
import org.mixrate.coupling.walk.Trace;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Statistics;
import org.mixrate.result.Estimate;
import org.mixrate.result.SpaceRate;

/**
 * How fast coupled chains close in. No function of the state decays more slowly, so it checks the rate from above.
 *
 * @param rate over the later half of the steps for which enough pairs are apart, with half the width of its 95% interval
 * @param borneOut whether the means of the two chains were seen to close in as slowly
 * @param points the mean distance, as a share of the first
 */
record CoupledDecay(Optional<Estimate> rate, boolean borneOut, List<SpaceRate.Point> points) {
    static final CoupledDecay NONE = new CoupledDecay(Optional.empty(), false, List.of());

    private static final int PAIRS = 256;

    /** {@code expected} is the rate that sets how long they run. */
    static CoupledDecay of(SpaceChain chain, double expected, Effort effort) {
        effort.progress().report("coupling stationary chains");
        Trace draws = chain.reference().draws();
        if (chain.sampler().isPresent()) return plain(chain, draws.pick(PAIRS + 1), horizon(expected), effort);
        // Splitting keeps the mean firm for longer, so faster parts have time to die out.
        long horizon = 3 * horizon(expected);
        double[][] leaders = draws.pick(Splitting.pairs(chain.kernel()) + 1);
        for (int round = 0; ; round++) {
            CoupledDecay decay = fromMixed(chain, leaders, horizon, effort);
            long wanted = decay.rate.map(rate -> 3 * horizon(rate.value())).orElse(0L);
            if (wanted < 2 * horizon || !decay.borneOut || round == 3) return decay;
            horizon = Math.min(wanted, 8 * horizon);
        }
    }

    private static long horizon(double rate) {
        return rate < 1 ? (long) (4 + 6 / -Math.log(rate)) : Integer.MAX_VALUE;
    }

    /** The next draw is always another chain's. */
    private static double[][] next(double[][] draws) {
        double[][] next = new double[draws.length][draws[0].length - 1];
        Lanes.copy(draws, 1, next, 0, next[0].length);
        return next;
    }

    /**
     * Stationary draws may all lie on a plane that other states approach only slowly. So each coordinate of a follower
     * comes from another draw, or from a default start if it never varies.
     */
    private static CoupledDecay fromMixed(SpaceChain chain, double[][] leaders, long horizon, Effort effort) {
        int pairs = leaders[0].length - 1;
        try {
            double[][] mixed =
                    Starts.draw(chain.kernel(), Start.DEFAULT, effort.branch(0).streams(0, pairs));
            for (int k = 0; k < mixed.length; k++) {
                if (Statistics.variance(Statistics.less(leaders[k], leaders[k][0])) == 0) continue;
                for (int i = 0; i < pairs; i++) mixed[k][i] = leaders[k][(i + 1 + k % pairs) % (pairs + 1)];
            }
            Optional<CoupledDecay> decay = split(chain, leaders, mixed, horizon, effort);
            if (decay.isPresent()) return decay.get();
        } catch (InputException noState) {
            // Such a mixture need not be a state at all, as where the coordinates must add up to 1.
        }
        return split(chain, leaders, next(leaders), horizon, effort).orElse(NONE);
    }

    private static CoupledDecay plain(SpaceChain chain, double[][] leaders, long horizon, Effort effort) {
        Tally tally = new Tally(gauge(chain));
        Pairs pairs = new Pairs(chain.kernel(), plan(chain, leaders, next(leaders), horizon, effort), effort);
        return pairs.fill(tally, PAIRS).isPresent() ? NONE : read(chain, tally, tally.lastBackedBy(10));
    }

    /** Empty if a chain escaped. */
    private static Optional<CoupledDecay> split(
            SpaceChain chain, double[][] leaders, double[][] followers, long horizon, Effort effort) {
        return Splitting.of(chain.kernel(), plan(chain, leaders, followers, horizon, effort), gauge(chain), effort)
                .map(run -> {
                    int last = run.length() - 1;
                    boolean sudden = last > 0
                            && run.mean(last) < 1e-9 * run.mean(last - 1)
                            && run.mean(last - 1) > 1e-3 * run.mean(0);
                    // All met at one step, as where the state is drawn afresh.
                    if (sudden)
                        return new CoupledDecay(Optional.of(new Estimate(0, 0)), false, read(chain, run, last).points);
                    return run.isFirmAbove(1e-4 * run.mean(0)) ? read(chain, run, lastFirm(run)) : NONE;
                });
    }

    private static int lastFirm(Splitting run) {
        int last = 0;
        while (last + 1 < run.length() && run.standardError(last + 1) < 0.3 * run.mean(last + 1)) last++;
        return last;
    }

    private static Gauge gauge(SpaceChain chain) {
        return new Gauge(chain.reference().moments(), Tolerance.sd(1e-6));
    }

    private static Pairs.Plan plan(
            SpaceChain chain, double[][] leaders, double[][] followers, long horizon, Effort effort) {
        long most = 2
                + effort.budget() / (16L * followers[0].length * chain.kernel().work());
        return new Pairs.Plan(Pairs.Source.of(leaders), Pairs.Source.of(followers), 0, Math.min(horizon, most));
    }

    private static CoupledDecay read(SpaceChain chain, Distances distances, int firm) {
        int last = firm;
        double floor = 30 * gauge(chain).negligible;
        while (last > 1 && distances.mean(last) < floor) last--;
        List<SpaceRate.Point> points = new ArrayList<>();
        for (int index = 0; index <= last; index++) {
            Estimate share = new Estimate(
                    distances.mean(index) / distances.mean(0),
                    Statistics.TWO_SIDED * distances.standardError(index) / distances.mean(0));
            points.add(new SpaceRate.Point(Grid.stepOf(index), share));
        }
        if (last == 0) return new CoupledDecay(Optional.empty(), false, points);
        double steps = (double) (Grid.stepOf(last) - Grid.stepOf(last / 2));
        double rate = Math.pow(distances.mean(last) / distances.mean(last / 2), 1 / steps);
        double error = Statistics.TWO_SIDED * rate * distances.standardError(last) / distances.mean(last) / steps;
        return new CoupledDecay(
                Optional.of(new Estimate(rate, error)),
                distances instanceof Splitting run && run.isBorneOut(last / 2, last),
                points);
    }
}
