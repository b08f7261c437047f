package org.mixrate.cli.describe;

import java.util.function.DoubleFunction;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Start;
import org.mixrate.cli.view.Digits;
import org.mixrate.cli.view.Fields;

/**
 * Describes an objective of tuning.
 *
 * @param given what the user said of it
 * @param purpose what the work buys, as a phrase
 * @param key of the figure that it judges a setting by, which people see under {@code heading}
 */
record Aim(String name, Fields given, String purpose, String key, String heading, DoubleFunction<String> rounding) {
    static Aim of(Objective objective, String defaultStart, boolean simulated) {
        if (objective instanceof Objective.Burnin burnin) {
            String from = burnin.start() instanceof Start.FarQuantile
                    ? defaultStart
                    : burnin.start().toString();
            return new Aim(
                    "burnin",
                    new Fields()
                            .add("start", GoalFields.start(burnin.start()))
                            .addAll(GoalFields.tolerance(burnin.tolerance())),
                    "to get from " + from + " to within " + burnin.tolerance() + " of the target",
                    "burnin",
                    "burn-in",
                    Digits::brief);
        }
        if (objective instanceof Objective.Precision precision)
            return precision(precision.observable().text());
        if (objective instanceof Objective.PrecisionOf precision)
            return precision(precision.quantity().text());
        if (objective instanceof Objective.PrecisionOfParameters) return precision("the slowest parameter");
        return new Aim(
                "rate",
                new Fields(),
                simulated
                        ? "to shrink what a typical run remembers by the factor e"
                        : "to shrink the distance to the stationary law by the factor e",
                "spectralRate",
                simulated ? "bulk rate" : "spectral rate",
                Digits::upperBound);
    }

    private static Aim precision(String of) {
        return new Aim(
                "precision",
                new Fields().add("of", of),
                "for each effective draw of " + of,
                "autocorrelationTime",
                "autocorrelation time",
                Digits::brief);
    }
}
