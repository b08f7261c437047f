package org.mixrate.line.update;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Landmarks;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.chain.Update;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Vectors;

/**
 * A mixture with a component at each attractor of an update, which takes the place of a target in laying out meshes.
 * The components are Cauchy if the update's step has no mean, and otherwise normal.
 */
record SurrogateDensity(Update update, List<Attractors.Attractor> attractors, boolean hasMean) implements Target {
    /**
     * The formula's own centres are listed as breaks, so that a scan approaches them and finds a feature of any width.
     */
    private static final int MOST_CENTRES = 8;

    @Override
    public Support support() {
        return update.support();
    }

    @Override
    public Evaluator evaluator() {
        return (lanes, x, logDensity, gradient, hessian) -> {
            for (int i = 0; i < lanes; i++) {
                double top = Double.NEGATIVE_INFINITY;
                for (Attractors.Attractor attractor : attractors)
                    top = Math.max(top, logBump((x[i] - attractor.centre()) / attractor.sd()));
                double sum = 0;
                double slope = 0;
                double bend = 0;
                for (Attractors.Attractor attractor : attractors) {
                    double u = (x[i] - attractor.centre()) / attractor.sd();
                    double share = Math.exp(logBump(u) - top);
                    double damping = hasMean ? 1 : 2 / (1 + u * u);
                    sum += share;
                    slope -= share * damping * u / attractor.sd();
                    bend -= share * damping / attractor.sd() / attractor.sd();
                }
                if (logDensity != null) logDensity[i] = Double.isFinite(top) ? top + Math.log(sum) : top;
                if (gradient != null) gradient[i] = slope / sum;
                // Only the size of the second derivative is read, to space a mesh.
                if (hessian != null) hessian[i] = bend / sum;
            }
        };
    }

    private double logBump(double u) {
        return hasMean ? -u * u / 2 : -Math.log1p(u * u);
    }

    @Override
    public Optional<Landmarks> landmarks() {
        DoubleList centres = new DoubleList().addAll(Vectors.of(attractors, Attractors.Attractor::centre));
        Landmarks own = update.landmarks().orElse(new Landmarks(List.of(), List.of(), true, true));
        DoubleList breaks = new DoubleList().addAll(own.breaks());
        double middle = attractors.get(0).centre();
        own.centres().stream()
                .filter(x -> !own.periodic())
                .sorted(Comparator.comparingDouble(x -> Math.abs(x - middle)))
                .limit(MOST_CENTRES)
                .forEach(breaks::add);
        return Optional.of(new Landmarks(
                DoubleList.boxed(centres.toSortedSet()),
                DoubleList.boxed(breaks.toSortedSet()),
                own.complete(),
                own.periodic()));
    }

    @Override
    public String toString() {
        return update.toString();
    }
}
