package org.mixrate.line.update;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.mixrate.chain.Landmarks;
import org.mixrate.chain.Support;
import org.mixrate.chain.Update;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Rounding;

/** Finds the stable zeros of an update's drift, and estimates how widely the chain spreads around each. */
final class Attractors {
    private static final int MOST_ATTRACTORS = 12;
    private static final int PROBE_STEPS = 40;
    private static final int OCTAVES = 100;
    /** Within this factor of 1, an impossible draw is the update's fault and not that of rounding. */
    private static final double ORDINARY = 1e4;

    /** Probes that spread to this many times their first step give no scale. Both margins are by judgement. */
    private static final double MOST_GROWTH = 1e4;

    /** The stationary variance is not extrapolated from a smaller share of it. */
    private static final double LEAST_REACHED = 1e-9;

    private final UpdateProbe probe;
    private final Support support;
    private final Update update;

    record Attractor(double centre, double sd) {}

    Attractors(Update update, UpdateProbe probe) {
        this.update = update;
        this.probe = probe;
        support = update.support();
    }

    /** At least one. A chain without any drift gets one in the middle of its support. */
    List<Attractor> find() {
        double[] x = startingGrid();
        refuseFaults(x);
        List<Double> centres = new ArrayList<>();
        double lastRising = Double.isFinite(support.lower()) ? x[0] : Double.NaN;
        for (double point : x) {
            double drift = drift(point);
            if (drift > 0) lastRising = point;
            else if (drift < 0 && !Double.isNaN(lastRising)) {
                centres.add(bisect(lastRising, point));
                lastRising = Double.NaN;
            }
        }
        if (Double.isFinite(support.upper()) && !Double.isNaN(lastRising)) centres.add(lastRising);
        if (centres.isEmpty()) centres.add(x[x.length / 2]);
        centres.sort(Comparator.comparingDouble(Math::abs));
        List<Attractor> attractors = new ArrayList<>();
        for (double centre : centres.subList(0, Math.min(MOST_ATTRACTORS, centres.size())))
            attractors.add(spreadAround(centre));
        return attractors;
    }

    private double[] startingGrid() {
        DoubleList anchors = new DoubleList().add(0).add(support.lower()).add(support.upper());
        for (Landmarks landmarks : update.landmarks().stream().toList()) {
            landmarks.breaks().stream().limit(MOST_ATTRACTORS).forEach(anchors::add);
        }
        DoubleList points = new DoubleList();
        for (double anchor : anchors.toSortedSet()) {
            for (double k = -OCTAVES; k <= OCTAVES; k += Math.abs(k + 0.1) < 8 ? 0.5 : 2) {
                for (double x : new double[] {anchor - Math.pow(2, k), anchor + Math.pow(2, k)}) {
                    if (support.contains(x) && Math.abs(x - anchor) > Rounding.DIFFERENCE_ULPS * Math.ulp(anchor))
                        points.add(x);
                }
            }
        }
        if (points.size() == 0) points.add(support.lower() / 2 + support.upper() / 2);
        return points.toSortedSet();
    }

    /** Starts at the points of magnitude nearest to 1, so that an error message names a simple one. */
    private void refuseFaults(double[] x) {
        Arrays.stream(x)
                .filter(point -> Math.abs(point) < ORDINARY && Math.abs(point) > 1 / ORDINARY)
                .boxed()
                .sorted(Comparator.comparingDouble(point -> Math.abs(Math.log(Math.abs(point)))))
                .forEach(point -> probe.from(point, true));
    }

    /** The trimmed mean of the move, which a heavy tail cannot dominate; 0 if it is within rounding of that. */
    private double drift(double x) {
        double[] next = probe.from(x, false);
        Arrays.sort(next);
        double sum = 0;
        for (int i = 2; i < next.length - 2; i++) sum += next[i] - x;
        double rounding =
                Rounding.RELATIVE * next.length * (Math.abs(x) + Math.abs(next[2]) + Math.abs(next[next.length - 3]));
        return Math.abs(sum) <= rounding ? 0 : sum;
    }

    private double bisect(double rising, double falling) {
        for (int halving = 0; halving < 50; halving++) {
            double middle = rising / 2 + falling / 2;
            double drift = drift(middle);
            if (drift == 0) return middle;
            if (drift > 0) rising = middle;
            else falling = middle;
        }
        return rising / 2 + falling / 2;
    }

    private Attractor spreadAround(double centre) {
        double[] x = probe.from(centre, true);
        double firstSd = sd(x);
        SplittableRandom random = new SplittableRandom(2);
        for (int step = 1; step < PROBE_STEPS; step++) x = probe.step(x, probe.scores(random), step < 4);
        double sd = sd(x);
        if (!(sd > 0 && sd < MOST_GROWTH * firstSd))
            return new Attractor(centre, firstSd > 0 ? firstSd : fallbackScale(centre));
        double inward = centre + sd < support.upper() ? sd : -Math.min(sd, (centre - support.lower()) / 2);
        // A slow chain has not spread out yet: after n steps it has the share 1 − slope²ⁿ of its variance.
        double reached = 1 - Math.pow(probe.slope(centre, centre + inward), 2 * PROBE_STEPS);
        return new Attractor(
                centre,
                Math.min(reached > LEAST_REACHED ? sd / Math.sqrt(reached) : sd, support.upper() - support.lower()));
    }

    private double fallbackScale(double centre) {
        return Math.min(Math.max(1, 1e-3 * Math.abs(centre)), support.upper() - support.lower());
    }

    /** From the central 90%, as if it were normal. */
    private static double sd(double[] x) {
        double[] sorted = x.clone();
        Arrays.sort(sorted);
        return (sorted[sorted.length - 4] - sorted[3]) / 3.2;
    }
}
