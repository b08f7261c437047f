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
public record Aim(
        String name, Fields given, String purpose, String key, String heading, DoubleFunction<String> rounding) {
    public static Aim of(Objective objective, String defaultStart, boolean simulated) {
        if (objective instanceof Objective.Burnin burnin) {
            String from = burnin.start() instanceof Start.FarQuantile
                    ? defaultStart
                    : burnin.start().toString();
            Fields given = new Fields()
                    .add("start", BurninDescription.startValue(burnin.start()))
                    .addAll(BurninDescription.toleranceFields(burnin.tolerance()));
            String purpose = "to get from " + from + " to within " + burnin.tolerance() + " of the target";
            return new Aim("burnin", given, purpose, "burnin", "burn-in", Digits::brief);
        }
        if (objective instanceof Objective.Rate) {
            String shrunk = simulated ? "what a typical run remembers" : "the distance to the stationary law";
            String purpose = "to shrink " + shrunk + " by the factor e";
            String heading = simulated ? "bulk rate" : "spectral rate";
            return new Aim("rate", new Fields(), purpose, "spectralRate", heading, Digits::upperBound);
        }
        String of = "the slowest parameter";
        if (objective instanceof Objective.Precision precision)
            of = precision.observable().text();
        if (objective instanceof Objective.PrecisionOf precision)
            of = precision.quantity().text();
        String purpose = "for each effective draw of " + of;
        Fields given = new Fields().add("of", of);
        return new Aim("precision", given, purpose, "autocorrelationTime", "autocorrelation time", Digits::brief);
    }
}
