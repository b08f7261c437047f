package org.mixrate.line.survey;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Target;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Panel;

/** Turns a log density into the panels of a {@link PiecewiseLaw}, accurate relative to their own size far into the tails. */
final class MassQuadrature {
    /** The relative error of a panel's mass, which bounds that of every figure about the target. It is chosen by judgement. */
    private static final double TOLERANCE = 1e-10;

    /** The same for a panel of {@link #NEGLIGIBLE} mass. */
    private static final double COARSE_TOLERANCE = 1e-5;

    /** Mass below the bulk by this much on the log scale is dropped. It is large since a weight magnifies the tails. */
    static final double DEPTH = 120;

    private static final int MOST_PANELS = 50_000;

    /** Beyond so many ulps from a pole, rounding a node changes the density by less than {@link #TOLERANCE}. */
    private static final double ROUNDED_ULPS = 1e10;

    /** A panel with less mass than this needs few digits. */
    private static final double NEGLIGIBLE = 1e-12;
    /** Near the least double that has all its digits. */
    private static final double INNERMOST = 0x1p-1020;

    /** Away from a pole, a panel is not split once an ulp is this share of it, since rounding then moves its nodes. */
    private static final double COARSEST_ULP = 1e-3;

    private final Target.Evaluator target;
    private final List<PowerLaw> poles;
    private final double logUnit;
    private final double noise;
    private final List<PiecewiseLaw.Part> parts = new ArrayList<>();

    /** Masses are taken in units of exp({@code logUnit}), near the largest of them. */
    MassQuadrature(Target.Evaluator target, double logUnit, double noise, List<PowerLaw> poles) {
        this.poles = poles;
        this.target = target;
        this.logUnit = logUnit;
        this.noise = noise;
    }

    PiecewiseLaw law() {
        return new PiecewiseLaw(parts);
    }

    /**
     * Adds an interval above those added so far. Beside a pole that is not at 0, rounding moves a node by much of its
     * distance from the pole. The pole's power law then takes the density back to where the node should be.
     */
    void add(double from, double to) {
        double[] x = Panel.positions(from, to);
        double[] mass = new double[Panel.WIDTH];
        target.evaluate(Panel.WIDTH, x, mass, null, null);
        PowerLaw pole = poleBeside(from, to);
        for (int j = 1; pole != null && j <= Panel.NODES; j++) {
            double distance = Math.abs(from - pole.wall() + (to - from) / 2 * (1 + Panel.position(j)));
            mass[j] += pole.logDensityGain(x[j], distance);
        }
        double logScale = Math.log((to - from) / 2) - logUnit;
        double fall = Math.abs(mass[1] - mass[Panel.NODES]);
        double highest = Double.NEGATIVE_INFINITY;
        for (int j = 0; j < Panel.WIDTH; j++) {
            double logMass = mass[j] < Double.POSITIVE_INFINITY ? mass[j] + logScale : Double.NEGATIVE_INFINITY;
            highest = Math.max(highest, logMass);
            mass[j] = Math.exp(logMass);
        }
        if (highest == Double.NEGATIVE_INFINITY) return;
        double size = Panel.integral(mass, 0);
        double spacing = Math.ulp(Math.max(Math.abs(from), Math.abs(to))) / (to - from);
        double rounding = pole == null ? spacing : 0;
        double tolerance =
                (size > NEGLIGIBLE ? TOLERANCE : COARSE_TOLERANCE) + noise + 8 * rounding * (1 + Math.min(fall, 100));
        boolean unresolved = !(Panel.error(mass, 0) <= tolerance * size) || highest > Math.log(size) + 3;
        if (unresolved
                && highest > -DEPTH - 20
                && spacing < (pole == null ? COARSEST_ULP : 0.25)
                && parts.size() < MOST_PANELS
                && !isTooNarrowToSplit(from, to)) {
            add(from, from / 2 + to / 2);
            add(from / 2 + to / 2, to);
        } else if (size > 0) {
            Panel.extrapolate(mass);
            parts.add(new PiecewiseLaw.Part(from, to, mass));
        }
    }

    /** The pole, if any, that has the interval on its side and so near that rounding the nodes would show. */
    private @Nullable PowerLaw poleBeside(double from, double to) {
        for (PowerLaw pole : poles) {
            double near = pole.wall() < pole.rim() ? from - pole.wall() : pole.wall() - to;
            if (near > 0 && near < ROUNDED_ULPS * Math.ulp(pole.wall())) return pole;
        }
        return null;
    }

    private static boolean isTooNarrowToSplit(double from, double to) {
        return to - from < 0x1p-500;
    }

    /** Adds the interval between a wall and the nearest sample, as a flat panel with its own distribution function. */
    void addSliver(PowerLaw sliver, double logDensityAtRim) {
        double mass = Math.exp(sliver.logMass(logDensityAtRim) - logUnit);
        PiecewiseLaw traced = sliver.wall() == 0 && mass > NEGLIGIBLE ? traceToZero(sliver.rim()) : null;
        if (traced == null) addFlat(sliver, mass, sliver);
        else addFlat(sliver, traced.total, traced);
    }

    private void addFlat(PowerLaw extent, double total, CumulativeDistribution inside) {
        double[] mass = Panel.constant(total / 2);
        double from = Math.min(extent.wall(), extent.rim());
        parts.add(new PiecewiseLaw.Part(from, Math.max(extent.wall(), extent.rim()), mass, total > 0 ? inside : null));
    }

    /**
     * The samples stop where second derivatives would overflow, but doubles go on toward 0, and the power may still
     * drift there, as a Weibull's does. So the density is integrated by octaves. Null if it cannot be evaluated.
     */
    private @Nullable PiecewiseLaw traceToZero(double rim) {
        double last = Math.copySign(INNERMOST, rim);
        double[] value = new LogDensityTable(target, new double[] {last, 16 * last}).value;
        PowerLaw rest = new PowerLaw(0, last, 1 + (value[1] - value[0]) / Math.log(16));
        if (!(Math.abs(rim) > INNERMOST && rest.power() > 0 && Double.isFinite(rest.power()))) return null;
        DoubleList ends = new DoubleList().add(rim);
        for (double x = last; x / rim < 1; x *= 2) ends.add(x);
        double[] edges = ends.toSortedSet();
        double mass = Math.exp(rest.logMass(value[0]) - logUnit);
        MassQuadrature inner = new MassQuadrature(target, logUnit, noise, List.of());
        if (rim > 0) inner.addFlat(rest, mass, rest);
        for (int i = 1; i < edges.length; i++) inner.add(edges[i - 1], edges[i]);
        if (rim < 0) inner.addFlat(rest, mass, rest);
        return inner.law();
    }
}
