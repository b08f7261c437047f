package org.mixrate.cli.command;

import java.util.Optional;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Tolerance;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.lang.Formula;

/** The flags that say what is wanted of a run, which tune shares with burnin and runlength. */
public final class GoalFlags {
    public static final Flag START = Flag.single(
            "--start",
            "X",
            "10",
            "A state, or a distribution such as 'normal(0, 10)'. For a Stan model, Stan's init.json, or one number for each coordinate that inspect"
                    + " lists, on the unconstrained scale: log sigma, not sigma."
                    + " By default, the worse of the 0.1% and 99.9% quantiles; the worst state of a finite chain; in R^d Stan's starts, uniform on (-2, 2).");
    public static final Flag TOLERANCE = Flag.single(
            "--tolerance",
            "DISTANCE",
            "0.01",
            "The Wasserstein distance that counts as converged: 0.01 in the units of x,"
                    + " or 0.1sd (the default) in the target's standard deviations.");
    public static final Flag OF = Flag.single(
            "--of",
            "FORMULA",
            "x^2",
            "The function whose mean is wanted, such as 'x^2' or 'x > 1'. By default x; for a model, each parameter on its own scale.");
    public static final Flag ABOUT = Flag.single(
            OF.name(),
            "FORMULA",
            "x^2",
            "A function of the state to ask about in place of the whole, such as 'min(mu)', which ignores a mixture's labels. The answer is simulated.");
    public static final Flag ERROR = Flag.single(
            "--error",
            "E",
            "0.01",
            "The standard error wanted: 0.01 in the quantity's own units, or 0.05sd (the default) in its standard deviations.");
    public static final Flag ESS = Flag.single(
            "--ess",
            "N",
            "400",
            "In place of --error: the effective sample size wanted, which is how many independent draws the run is worth.");
    public static final Flag QUANTILE = Flag.single(
            "--quantile",
            "P",
            "0.975",
            "In place of the mean: the quantile with this probability below it, such as an end of a 95% interval.");

    private static final String SD = "sd";

    private GoalFlags() {}

    public static Tolerance tolerance(Arguments arguments) {
        return arguments.optional(TOLERANCE, GoalFlags::tolerance).orElse(Tolerance.DEFAULT);
    }

    private static Tolerance tolerance(String text) {
        return inSd(text).map(Tolerance::sd).orElseGet(() -> Tolerance.of(Formula.number(text)));
    }

    /** The number in a text such as 0.1sd; empty if the text has no such unit. */
    private static Optional<Double> inSd(String text) {
        String bare = text.strip();
        if (!bare.endsWith(SD) || bare.equals(SD)) return Optional.empty();
        return Optional.of(Formula.number(bare.substring(0, bare.length() - SD.length())));
    }

    public static RunGoal runGoal(Arguments arguments) {
        arguments.refuseTogether(ERROR, ESS);
        RunGoal goal = arguments
                .optional(
                        ERROR, text -> inSd(text).map(RunGoal::sd).orElseGet(() -> RunGoal.error(Formula.number(text))))
                .or(() -> arguments.optional(ESS, text -> RunGoal.effectiveSize(Formula.number(text))))
                .orElse(RunGoal.DEFAULT);
        return arguments
                .optional(QUANTILE, text -> goal.ofQuantile(Formula.number(text)))
                .orElse(goal);
    }
}
