package org.mixrate.tuning;

import java.util.OptionalDouble;
import org.hipparchus.analysis.UnivariateFunction;
import org.hipparchus.analysis.solvers.BrentSolver;
import org.mixrate.line.TuningFigures;

/** The usual way to tune: lengthen the step until the mean acceptance falls to a fixed figure. */
final class AcceptanceRule {
    /** The step is sought between this many interquartile ranges and the next number, by judgement. */
    private static final double SHORTEST = 1e-9;

    private static final double LONGEST = 1e6;

    private AcceptanceRule() {}

    /** The shortest step at which the acceptance falls to the given figure; empty if it never does. */
    static OptionalDouble stepFor(double acceptance, LineTrial trial, int leapfrogs) {
        UnivariateFunction excess = step -> TuningFigures.acceptance(trial.chain(step, leapfrogs)) - acceptance;
        double spread = trial.survey().law().spread();
        double below = spread / leapfrogs / 2;
        while (!(excess.value(below) > 0)) {
            below /= 4;
            if (below < SHORTEST * spread) return OptionalDouble.empty();
        }
        double ratio = leapfrogs == 1 ? 2 : 1.25;
        for (; below < Math.min(LONGEST * spread, trial.longestStep()); below *= ratio) {
            double beyond = excess.value(ratio * below);
            if (Double.isNaN(beyond)) break;
            if (beyond < 0) {
                return OptionalDouble.of(
                        new BrentSolver(1e-4, 1e-5 * below, 1e-6).solve(200, excess, below, ratio * below));
            }
        }
        return OptionalDouble.empty();
    }
}
