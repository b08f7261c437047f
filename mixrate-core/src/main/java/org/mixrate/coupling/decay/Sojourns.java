package org.mixrate.coupling.decay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import org.mixrate.coupling.moments.ImportancePoints;
import org.mixrate.coupling.moments.StateFunctions;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/**
 * The part of σ² that comes from long stays in places that a run seldom enters. Since σ² = 2 E[f(X₀) Σₜ f(Xₜ)] − Var f
 * for a centred f, a place of mass m that holds a chain for T steps, with the mean f̄, adds 2 m f(X₀) f̄ T. Chains are
 * started at each place. The steps that they stay beyond the lags which the blocks cover are counted in full, and the
 * others as far as the run may have met no such stay.
 *
 * <p>Where mass has flowed into a place for only n steps, it lacks the chains that entered earlier. A chain that is
 * still there after n steps stands for those that entered n steps before it, and so counts once more from then on.
 */
final class Sojourns {
    /** The chains from each place. */
    private static final int CHAINS = 4;

    /** How often in each stretch a chain is looked at. */
    private static final int LOOKS = 8;

    /** A place is left out if it could not add this share of σ² by holding its chains to the end. */
    private static final double NEGLIGIBLE = 1e-4;

    /** The chains take at most one part in so many of the budget. Those that have then not left are taken to stay. */
    private static final int BUDGET_SHARE = 16;

    /** A stretch takes at most a quarter of what is left of that, unless it would keep fewer chains than this. */
    private static final int FEWEST_KEPT = 128;

    /** The chance e^−20 of meeting none of so many stays adds nothing. */
    private static final double SURELY_MET = 20;

    /** For each function, the part at lags that the blocks do not cover. */
    final double[] beyond;

    /** For each function, the part at the lags that they cover, of stays so rare that the run may have met none. */
    final double[] unmet;

    private final Observables observables;
    private final double[] means;
    private final double[] variances;
    private final double[] longRun;
    private final int window;
    private final double horizon;
    private final Optional<Stay> worst;
    private final Optional<Stay> trap;

    /** One chain from a place. The functions are centred. */
    private static final class Stay {
        final double[] start;

        final double inflow;
        final ImportancePoints.Exit exit;

        /** The functions at the start. */
        final double[] first;

        /** Their sums over the steps that were run. */
        final double[] sums;

        /** 0 once the chain has been given up for another. */
        double mass;

        double[] x;

        /** The steps that it was seen to stay. */
        double seen = 1;

        boolean left;

        Stay(ImportancePoints.Place place, ImportancePoints.Region region, double[] first) {
            start = place.x();
            mass = place.mass() / CHAINS;
            inflow = region.inflow();
            exit = region.exits().apply(start);
            this.first = first;
            sums = first.clone();
            x = start;
        }

        /**
         * What each step adds to σ². The mean f̄ stands for the value at the start where it is larger,
         * since a start such as a mode's peak may be no typical state.
         */
        double gain(int function) {
            return Math.max(gain(function, first[function]), gain(function, mean(function)));
        }

        /** The same for the late steps. Over an inflow they add up to the square of the stay's sum, whatever its start. */
        double lateGain(int function) {
            return Double.isFinite(inflow) ? gain(function, mean(function)) : gain(function);
        }

        private double gain(int function, double start) {
            return 2 * mass * start * mean(function);
        }

        /** f̄, or the value at the start if the chain was lost on the way. */
        double mean(int function) {
            return Double.isFinite(sums[function] * sums[function]) ? sums[function] / seen : first[function];
        }
    }

    /** {@code blocks} begins with those of the observables, and {@code horizon} is the longest stay that counts. */
    Sojourns(
            SpaceChain chain,
            Observables observables,
            StateFunctions functions,
            List<ImportancePoints.Region> regions,
            List<BatchMeans> blocks,
            double horizon,
            Budget budget) {
        this.observables = observables;
        this.horizon = horizon;
        window = blocks.get(0).window();
        means = Vectors.of(functions.count(), j -> blocks.get(j).mean());
        variances = Vectors.of(means.length, j -> blocks.get(j).variance());
        longRun = Vectors.of(means.length, j -> blocks.get(j).longRunVariance().value());
        List<Stay> all = new ArrayList<>();
        List<List<List<Stay>>> stays = new ArrayList<>();
        for (ImportancePoints.Region region : regions) {
            stays.add(region.quadratures().stream()
                    .map(places -> stays(places, region, functions))
                    .toList());
            stays.get(stays.size() - 1).forEach(all::addAll);
        }
        follow(chain, all, budget);
        beyond = new double[means.length];
        unmet = new double[means.length];
        double steps = blocks.get(0).steps();
        // The regions overlap, so the largest counts and not their sum.
        for (List<List<Stay>> region : stays) {
            List<List<Stay>> lasting = region.stream()
                    .map(own -> own.stream().filter(stay -> time(stay) > window).toList())
                    .toList();
            Arrays.setAll(beyond, j -> Math.max(beyond[j], median(lasting, own -> beyond(own, j))));
            Arrays.setAll(unmet, j -> Math.max(unmet[j], median(region, own -> unmet(own, j, steps))));
        }
        List<Stay> counted = all.stream().filter(stay -> stay.mass > 0).toList();
        worst = heaviest(counted, steps);
        trap = heaviest(counted.stream().filter(stay -> !stay.left).toList(), steps);
    }

    private Optional<Stay> heaviest(List<Stay> stays, double steps) {
        if (stays.isEmpty()) return Optional.empty();
        double[] shares = Vectors.of(stays, stay -> {
            double early = Math.min(time(stay), window) * Math.exp(-meetings(stay, steps));
            return share(stay::gain) * (early + lateSteps(time(stay), stay.inflow));
        });
        return Optional.of(stays.get(Statistics.largest(shares)));
    }

    /** The place that adds the most, if there is any. */
    Optional<double[]> worst() {
        return worst.map(stay -> stay.start);
    }

    /** The heaviest place that held a chain to the end, if any did. */
    Optional<double[]> trap() {
        return trap.map(stay -> stay.start);
    }

    private List<Stay> stays(
            List<ImportancePoints.Place> places, ImportancePoints.Region region, StateFunctions functions) {
        List<Stay> stays = new ArrayList<>();
        if (places.isEmpty()) return stays;
        double[][] values = functions.valuesAt(
                Lanes.of(places.stream().map(ImportancePoints.Place::x).toList()));
        double longest = window + lateSteps(horizon, region.inflow());
        for (int i = 0; i < places.size(); i++) {
            double[] first = Vectors.plus(Lanes.column(values, i), -1, means);
            double most = longest * reach(places.get(i).mass(), first);
            if (!Double.isFinite(Matrices.dot(first, first)) || most < NEGLIGIBLE) continue;
            for (int copy = 0; copy < CHAINS; copy++) stays.add(new Stay(places.get(i), region, first));
        }
        return stays;
    }

    /** The largest of some parts, as a share of its function's σ². */
    private double share(IntToDoubleFunction parts) {
        double largest = 0;
        for (int j = 0; j < longRun.length; j++) {
            if (longRun[j] > 0) largest = Math.max(largest, parts.applyAsDouble(j) / longRun[j]);
        }
        return largest;
    }

    /** Runs the chains in stretches that double, and drops those that have left. */
    private void follow(SpaceChain chain, List<Stay> all, Budget budget) {
        List<Stay> staying = new ArrayList<>(all);
        double left = (double) budget.evaluations() / BUDGET_SHARE;
        for (long done = 0, stride = 1;
                !staying.isEmpty() && done < horizon;
                done += LOOKS * stride, stride = done / LOOKS) {
            double each = (double) LOOKS * stride * chain.kernel().work();
            thin(
                    staying,
                    Math.max(FEWEST_KEPT, left / 4 / each),
                    Streams.of(budget.branch(-3 - done).seed()));
            left -= each * staying.size();
            if ((done > window && left < 0) || LOOKS * stride > Integer.MAX_VALUE) break;
            int between = (int) stride;
            new Ensemble(Lanes.of(staying.stream().map(stay -> stay.x).toList()), budget.branch(done))
                    .run(
                            chain.kernel(),
                            LOOKS * between,
                            1,
                            (first, lanes) -> watcher(staying.subList(first, first + lanes), between));
            staying.removeIf(stay -> stay.left);
        }
    }

    /**
     * Russian roulette, if there are more chains than a stretch has room for. Each is kept with a chance in proportion
     * to what it adds, and its mass is divided by that chance. So the chains that are left can be followed to the end.
     */
    private void thin(List<Stay> staying, double room, Streams streams) {
        if (staying.size() <= room) return;
        double[] weights = Vectors.of(staying, stay -> reach(stay.mass, stay.first));
        double unit = Statistics.mean(weights) * weights.length / room;
        double covered = streams.uniform(0);
        for (int i = 0; i < weights.length; i++) {
            double chance = weights[i] / unit;
            if (!(chance < 1)) continue;
            covered += chance;
            staying.get(i).mass = covered < 1 ? 0 : staying.get(i).mass / chance;
            covered %= 1;
        }
        staying.removeIf(stay -> stay.mass == 0);
    }

    /** About the share of σ² that a place adds for each step that it holds a chain. */
    private double reach(double mass, double[] first) {
        return 2 * mass * share(j -> first[j] * first[j] + variances[j]);
    }

    /** Sums the functions at every step of a stretch, and looks for the exits after so many steps. */
    private Ensemble.Watcher watcher(List<Stay> stays, int between) {
        Function<Batch, double[][]> reader = observables.reader(stays.size());
        double[][] sums = new double[means.length][stays.size()];
        return (step, batch, first, lanes) -> {
            double[][] values = reader.apply(batch);
            for (int j = 0; j < sums.length; j++) Lanes.plusScaled(lanes, sums[j], 1, values[j], sums[j]);
            if ((step + 1) % between != 0) return;
            double[][] x = batch.positions(lanes);
            boolean last = step + 1 == LOOKS * between;
            for (int i = 0; i < lanes; i++) {
                Stay stay = stays.get(i);
                if (stay.left) continue;
                stay.left = stay.exit.isReached(x, i);
                stay.seen += stay.left ? (between - 1) / 2.0 : between;
                if (!stay.left && !last) continue;
                for (int j = 0; j < sums.length; j++) stay.sums[j] += sums[j][i] - (step + 1) * means[j];
                if (!stay.left) stay.x = Lanes.column(x, i);
            }
        };
    }

    private double time(Stay stay) {
        return stay.left ? Math.min(stay.seen, horizon) : horizon;
    }

    /** The steps of a stay beyond the window, counted anew after each span of the inflow. */
    private double lateSteps(double time, double inflow) {
        double late = Math.max(0, time - window);
        double spans = Math.floor(late / inflow);
        return spans == 0 ? late : (spans + 1) * (late - spans * inflow / 2);
    }

    /** How many such stays a run of so many steps meets on average. */
    private double meetings(Stay stay, double steps) {
        return steps * stay.mass / Math.min(time(stay), stay.inflow);
    }

    private double beyond(List<Stay> stays, int function) {
        double sum = 0;
        for (Stay stay : stays) sum += stay.lateGain(function) * lateSteps(time(stay), stay.inflow);
        return sum;
    }

    /**
     * A run's error allows for more stays like the largest that it has met. So a stay counts with the chance e^−λ that
     * it has met none with so large a sum, where λ is how many it meets on average.
     */
    private double unmet(List<Stay> stays, int function, double steps) {
        double[] sizes = Vectors.of(stays, stay -> -Math.abs(stay.mean(function)) * time(stay));
        double sum = 0;
        double met = 0;
        for (int i : Statistics.order(sizes)) {
            Stay stay = stays.get(i);
            double own = meetings(stay, steps);
            // This is the mean of e^−λ as λ rises by the stay's own meetings.
            double chance = Math.exp(-met) * (own > 0 ? -Math.expm1(-own) / own : 1);
            sum += chance * stay.gain(function) * Math.min(time(stay), window) * Math.max(1, time(stay) / stay.inflow);
            met += own;
            if (met > SURELY_MET) break;
        }
        return sum;
    }

    private static double median(List<List<Stay>> region, ToDoubleFunction<List<Stay>> part) {
        return region.stream().mapToDouble(part).sorted().toArray()[region.size() / 2];
    }
}
