package org.mixrate.line.survey;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.mixrate.chain.Target;
import org.mixrate.numerics.Panel;

/** Turns a log density into the panels of a {@link Law}, accurate relative to their own size far into the tails. */
final class MassQuadrature {
    /** Mass this many nats below the bulk is dropped. A weight may win back half of that, and more. */
    static final double DEPTH = 120;

    private static final int MOST_PANELS = 50_000;

    private final Target.Evaluator target;
    private final double logUnit;
    private final double noise;
    private final List<Law.Part> parts = new ArrayList<>();

    /** Masses are taken in units of exp({@code logUnit}), near the largest of them. */
    MassQuadrature(Target.Evaluator target, double logUnit, double noise) {
        this.target = target;
        this.logUnit = logUnit;
        this.noise = noise;
    }

    Law law() {
        return new Law(parts);
    }

    /** Adds an interval above those added so far. */
    void add(double from, double to) {
        double[] x = Panel.positions(from, to);
        double[] mass = new double[Panel.WIDTH];
        target.evaluate(Panel.WIDTH, x, mass, null, null);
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
        double rounding = Math.ulp(Math.max(Math.abs(from), Math.abs(to))) / (to - from);
        double tolerance = (size > 1e-12 ? 1e-10 : 1e-5) + noise + 8 * rounding * (1 + Math.min(fall, 100));
        boolean unresolved = !(Panel.error(mass, 0) <= tolerance * size) || highest > Math.log(size) + 3;
        if (unresolved && highest > -DEPTH - 20 && rounding < 1e-3 && parts.size() < MOST_PANELS && !isDust(from, to)) {
            add(from, from / 2 + to / 2);
            add(from / 2 + to / 2, to);
        } else if (size > 0) {
            Panel.extrapolate(mass);
            parts.add(new Law.Part(from, to, mass));
        }
    }

    private static boolean isDust(double from, double to) {
        return to - from < 0x1p-500;
    }

    /** Adds the last sliver before a pole, as a flat panel with the mass that the pole's power law gives it. */
    void addSliver(double from, double to, double logDensityAtRim, double decay) {
        double[] mass = new double[Panel.WIDTH];
        Arrays.fill(mass, Math.exp(logDensityAtRim + Math.log((to - from) / 2 / decay) - logUnit));
        parts.add(new Law.Part(from, to, mass));
    }
}
