package org.mixrate.cli.line;

import java.util.List;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.chain.Update;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.SamplerFlags;
import org.mixrate.lang.Formula;
import org.mixrate.proof.statement.ChainText;

/** The flags that name a chain on the line or the circle. */
public final class LineFlags {
    public static final Flag TARGET = Flag.single(
            "--target",
            "DISTRIBUTION",
            "normal(0, 1)",
            "A distribution with Stan's name and parameters, such as 'gamma(3, 1)'.");
    public static final Flag LOG_DENSITY = Flag.single(
            "--log-density", "FORMULA", "-x^2/2", "In place of --target: the log density in x, up to a constant.");
    static final Flag UPDATE = Flag.single(
            "--update",
            "STATEMENTS",
            "x = normal_rng(0.9 * x, 1);",
            "In place of a target and a sampler: one step, written as draws that assign x.");
    static final Flag SUPPORT = Flag.single(
                    "--support",
                    "LO,HI",
                    "0,inf",
                    "Confines x to an interval, such as 0,inf. 'circle' makes it an angle.")
            .offering(List.of("circle"));

    private LineFlags() {}

    /** Whether any of them gives a target or an update. */
    public static boolean nameAChain(Arguments arguments) {
        return arguments.hasAny(List.of(TARGET, LOG_DENSITY, UPDATE));
    }

    /** Refuses them beside a flag that names another chain. */
    public static void refuseBeside(Flag other, Arguments arguments) {
        for (Flag flag : List.of(TARGET, LOG_DENSITY, UPDATE, SUPPORT)) arguments.refuseTogether(other, flag);
    }

    public static Support support(Arguments arguments) {
        return arguments.optional(SUPPORT, Formula::support).orElse(Support.LINE);
    }

    /** The chain just as it was typed. */
    static ChainText text(Arguments arguments) {
        if (arguments.has(UPDATE)) return arguments.required(UPDATE, ChainText::update);
        String sampler = arguments.required(SamplerFlags.SAMPLER, text -> text);
        return arguments.has(TARGET)
                ? arguments.required(TARGET, text -> ChainText.target(text, sampler))
                : arguments.required(LOG_DENSITY, text -> ChainText.logDensity(text, sampler));
    }

    public static LineSetup read(Arguments arguments) {
        arguments.refuseTogether(TARGET, LOG_DENSITY);
        Support support = support(arguments);
        if (arguments.has(UPDATE)) {
            for (Flag flag : List.of(TARGET, LOG_DENSITY, SamplerFlags.SAMPLER)) {
                if (arguments.has(flag)) {
                    throw new InputException(UPDATE.name()
                            + " is the whole chain, with its own stationary law; leave out " + flag.name());
                }
            }
            Update update = arguments.required(UPDATE, text -> Formula.update(text, support));
            return new LineSetup.Written(UPDATE, update, text -> Formula.observable(text, support));
        }
        Flag source = arguments.has(TARGET) ? TARGET : LOG_DENSITY;
        Target target = arguments.required(
                source,
                text -> arguments.has(TARGET) ? Formula.target(text, support) : Formula.logDensity(text, support));
        return new LineSetup.Sampled(
                source, target, text -> Formula.observable(text, target.support()), Formula::start, 1);
    }
}
