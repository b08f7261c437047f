package org.mixrate.validation;

import java.util.Locale;
import org.mixrate.Convergence;
import org.mixrate.SpaceConvergence;
import org.mixrate.lang.Stan;

/**
 * A chain on the line carried into R³: it moves x = (2a + 2b + c) / 3, and the two directions across that are drawn
 * afresh from the standard normal law. The line's quadrature then gives the truth in R³.
 *
 * @param statements that update x
 */
record Rotated(String name, Convergence line, String statements) {
    /** The share of x in the coordinate a. */
    static final double LOADING = 2.0 / 3;

    static Rotated update(String statements) {
        return new Rotated("`" + statements + "`", Chains.update(statements, null), statements);
    }

    /** Random-walk Metropolis on a distribution over the whole line, written out. */
    static Rotated walk(String family, String parameters, double step) {
        String statements = String.format(
                Locale.ROOT,
                "real p = normal_rng(x, %3$s); if (log(uniform_rng(0, 1)) < %1$s_lpdf(p | %2$s) - %1$s_lpdf(x | %2$s)) x = p;",
                family,
                parameters,
                step);
        String target = family + "(" + parameters + ")";
        String sampler = "rwm(step=" + step + ")";
        return new Rotated(sampler + " on " + target, Chains.of(target, sampler), statements);
    }

    SpaceConvergence inSpace() {
        return SpaceConvergence.of(Stan.sweep("parameters { real a; real b; real c; } update {"
                + " real x = (2 * a + 2 * b + c) / 3; " + statements
                + " real u = normal_rng(0, 1); real v = normal_rng(0, 1);"
                + " a = (2 * x + u + 2 * v) / 3; b = (2 * x - 2 * u - v) / 3; c = (x + 2 * u - 2 * v) / 3; }"));
    }

    /** The state with this x, and u across it. */
    static double[] state(double x, double u) {
        return new double[] {(2 * x + u) / 3, (2 * x - 2 * u) / 3, (x + 2 * u) / 3};
    }

    @Override
    public String toString() {
        return name + ", rotated";
    }
}
