package org.mixrate.cli.command;

import org.mixrate.chain.Limit;
import org.mixrate.chain.Start;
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
            "A state, or a distribution such as 'normal(0, 10)'. For a Stan model, one number for each coordinate that inspect"
                    + " lists, on the unconstrained scale: log sigma, not sigma."
                    + " By default, the worse of the 0.1% and 99.9% quantiles; the worst state of a finite chain; in R^d Stan's starts, uniform on (-2, 2).");
    public static final Flag TOLERANCE = Flag.single(
            "--tolerance",
            "DISTANCE",
            "0.01",
            "The Wasserstein distance that counts as converged: 0.01 in the units of x,"
                    + " or 0.1sd (the default) in the target's standard deviations.");
    public static final Flag OF = Flag.single(
            "--of", "FORMULA", "x^2", "The function whose mean is wanted, such as 'x^2' or 'x > 1'. By default x.");
    public static final Flag ERROR = Flag.single("--error", "E", "0.01", "The standard error wanted of the mean.");

    private static final String SD = "sd";

    private GoalFlags() {}

    public static Start start(Arguments arguments) {
        return arguments.optional(START, Formula::start).orElse(Start.DEFAULT);
    }

    public static Tolerance tolerance(Arguments arguments) {
        return arguments.optional(TOLERANCE, GoalFlags::tolerance).orElse(Tolerance.DEFAULT);
    }

    private static Tolerance tolerance(String text) {
        String bare = text.strip();
        if (!bare.endsWith(SD) || bare.equals(SD)) return Tolerance.of(Formula.number(text));
        return Tolerance.sd(Formula.number(bare.substring(0, bare.length() - SD.length())));
    }

    public static double error(Arguments arguments) {
        return arguments.required(ERROR, text -> Limit.standardError(Formula.number(text)));
    }
}
