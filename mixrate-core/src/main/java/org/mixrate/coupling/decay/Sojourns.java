package org.mixrate.coupling.decay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.mixrate.coupling.moments.ImportancePoints;
import org.mixrate.coupling.moments.StateFunctions;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Lanes;

/**
 * The part of σ² that comes from long stays in places that a run seldom enters. Since σ² = 2 E[f(X₀) Σₜ f(Xₜ)] − Var f
 * for a centred f, a place of mass m that holds a chain for T steps adds about 2 m f² T. Chains are started at each
 * place, and the steps that they stay beyond the lags which the blocks cover are counted.
 *
 * <p>Where mass has flowed into a place at the rate q for only n steps, it holds q n. Stays of T steps add q T² f² in
 * all, so those beyond 2 n count T / 2 n times.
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

    /** For each function, the part that the blocks miss. */
    final double[] missed;

    private final TraceMoments moments;
    private final double[] longRun;
    private final Optional<Stay> worst;
    private final Optional<Stay> trap;

    /** One chain from a place. {@code gains} holds what each step of its stay adds to σ² of each function. */
    private static final class Stay {
        final double[] start;
        final double[] gains;
        final double inflow;
        double[] x;

        /** When it left; infinite if it was not seen to. */
        double time = Double.POSITIVE_INFINITY;

        /** The steps of its stay that count. */
        double steps;

        Stay(double[] start, double[] gains, double inflow) {
            this.inflow = inflow;
            this.start = start;
            this.gains = gains;
            x = start;
        }

        boolean hasLeft() {
            return Double.isFinite(time);
        }
    }

    /**
     * @param means and {@code longRun}, which is σ², as the blocks gave them for each function
     * @param window the lags that the blocks cover
     * @param horizon the longest stay that counts
     */
    Sojourns(
            SpaceChain chain,
            StateFunctions functions,
            List<ImportancePoints.Region> regions,
            double[] means,
            double[] longRun,
            int window,
            double horizon,
            Budget budget) {
        moments = chain.reference().moments();
        this.longRun = longRun;
        List<Stay> all = new ArrayList<>();
        List<List<List<Stay>>> stays = new ArrayList<>();
        for (ImportancePoints.Region region : regions) {
            stays.add(region.quadratures().stream()
                    .map(places -> stays(places, region.inflow(), functions, means, horizon))
                    .toList());
            stays.get(stays.size() - 1).forEach(all::addAll);
        }
        follow(chain, all, window, horizon, budget);
        missed = new double[means.length];
        // The regions overlap, so the largest counts and not their sum.
        for (List<List<Stay>> region : stays) Arrays.setAll(missed, j -> Math.max(missed[j], median(region, j)));
        Comparator<Stay> byGain = Comparator.comparingDouble(stay -> stay.steps * weight(stay.gains));
        worst = all.stream().max(byGain);
        trap = all.stream().filter(stay -> !stay.hasLeft()).max(byGain);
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
            List<ImportancePoints.Place> places,
            double inflow,
            StateFunctions functions,
            double[] means,
            double horizon) {
        List<Stay> stays = new ArrayList<>();
        if (places.isEmpty()) return stays;
        double[][] values = functions.valuesAt(
                Lanes.of(places.stream().map(ImportancePoints.Place::x).toList()));
        for (int i = 0; i < places.size(); i++) {
            double[] gains = Lanes.column(values, i);
            double mass = places.get(i).mass();
            Arrays.setAll(gains, j -> 2 * mass * (gains[j] - means[j]) * (gains[j] - means[j]) / CHAINS);
            if (!Matrices.isFinite(gains) || weight(gains) * CHAINS * horizon * shortfall(horizon, inflow) < NEGLIGIBLE)
                continue;
            for (int copy = 0; copy < CHAINS; copy++)
                stays.add(new Stay(places.get(i).x(), gains, inflow));
        }
        return stays;
    }

    /** The largest gain, as a share of σ². */
    private double weight(double[] gains) {
        double largest = 0;
        for (int j = 0; j < gains.length; j++) {
            if (longRun[j] > 0) largest = Math.max(largest, gains[j] / longRun[j]);
        }
        return largest;
    }

    /** Runs the chains in stretches that double, and drops those that have left. */
    private void follow(SpaceChain chain, List<Stay> all, int window, double horizon, Budget budget) {
        List<Stay> staying = new ArrayList<>(all);
        double left = (double) budget.evaluations() / BUDGET_SHARE;
        for (long done = 0, stride = 1;
                !staying.isEmpty() && done < horizon;
                done += LOOKS * stride, stride = done / LOOKS) {
            left -= (double) LOOKS * stride * staying.size() * chain.kernel().work();
            if (done > window && (left < 0 || stride > Integer.MAX_VALUE)) break;
            Ensemble ensemble =
                    new Ensemble(Lanes.of(staying.stream().map(stay -> stay.x).toList()), budget.branch(done));
            double before = (double) done;
            int between = (int) stride;
            ensemble.run(chain.kernel(), LOOKS, between, (look, batch, first, lanes) -> {
                double[][] x = batch.positions(lanes);
                for (int i = 0; i < lanes; i++) {
                    Stay stay = staying.get(first + i);
                    if (stay.hasLeft()) continue;
                    stay.x = Lanes.column(x, i);
                    if (hasLeft(stay.start, stay.x)) stay.time = before + (look + 0.5) * between;
                }
            });
            staying.removeIf(Stay::hasLeft);
        }
        for (Stay stay : all) {
            double time = Math.min(stay.time, horizon);
            stay.steps = Math.max(0, time - window) * shortfall(time, stay.inflow);
        }
    }

    private static double shortfall(double time, double inflow) {
        return Math.max(1, time / (2 * inflow));
    }

    /** Whether a chain has come more than half the way to the mean, in standard deviations. */
    private boolean hasLeft(double[] start, double[] x) {
        double along = 0;
        double whole = 0;
        for (int k = 0; k < x.length; k++) {
            double offset = (start[k] - moments.mean[k]) / moments.sd[k];
            along += offset * (x[k] - moments.mean[k]) / moments.sd[k];
            whole += offset * offset;
        }
        return !(along > whole / 2);
    }

    private static double median(List<List<Stay>> region, int function) {
        return region.stream()
                .mapToDouble(stays -> stays.stream()
                        .mapToDouble(stay -> stay.steps * stay.gains[function])
                        .sum())
                .sorted()
                .toArray()[region.size() / 2];
    }
}
