package org.mixrate.cli.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.Convergence;
import org.mixrate.chain.Chain;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Fields;
import org.mixrate.cli.view.Value;
import org.mixrate.lang.Formula;

/** The flags that name a chain, which every command takes in the same way. */
final class ChainFlags {
    private static final int MOST_THREADS = 1024;

    private static final Flag TARGET = Flag.single(
            "--target",
            "DISTRIBUTION",
            "normal(0, 1)",
            "A distribution with Stan's name and parameters, such as 'gamma(3, 1)'.");
    private static final Flag LOG_DENSITY = Flag.single(
            "--log-density", "FORMULA", "-x^2/2", "In place of --target: the log density in x, up to a constant.");
    private static final Flag SUPPORT =
            Flag.single("--support", "LO,HI", "0,inf", "Confines the target to an interval, such as 0,inf.");
    private static final Flag SAMPLER = Flag.single(
            "--sampler",
            "SAMPLER",
            "rwm(step=0.5)",
            "rwm(step=S), mala(step=S), ula(step=S) or hmc(step=S, leapfrogs=N).");
    private static final Flag THREADS =
            Flag.single("--threads", "N", "2", "How many threads to use. The answer does not depend on it.");

    private final Arguments arguments;
    private final Flag source;
    private final Target target;
    private final Optional<Integer> threads;

    ChainFlags(Arguments arguments) {
        arguments.refuseTogether(TARGET, LOG_DENSITY);
        if (!arguments.has(TARGET) && !arguments.has(LOG_DENSITY)) {
            throw new InputException("the target is missing; add " + TARGET.example() + " or " + LOG_DENSITY.example());
        }
        Optional<Support> support = arguments.optional(SUPPORT, Formula::support);
        this.arguments = arguments;
        this.source = arguments.has(TARGET) ? TARGET : LOG_DENSITY;
        this.target = arguments.required(
                source,
                arguments.has(TARGET)
                        ? text -> support.isPresent() ? Formula.target(text, support.get()) : Formula.target(text)
                        : text -> Formula.logDensity(text, support.orElse(Support.LINE)));
        this.threads = arguments.optional(THREADS, text -> Numerals.wholeNumber(text, "the count", 1, MOST_THREADS));
    }

    /** These flags, with a command's own after those that name the chain. */
    static List<Flag> with(Flag... own) {
        List<Flag> flags = new ArrayList<>(List.of(TARGET, LOG_DENSITY, SUPPORT, SAMPLER));
        flags.addAll(List.of(own));
        flags.add(THREADS);
        return flags;
    }

    Target target() {
        return target;
    }

    Optional<Sampler> sampler() {
        return arguments.optional(SAMPLER, Formula::sampler);
    }

    Chain.Sampled chain() {
        return arguments.required(SAMPLER, Formula::sampler).on(target);
    }

    /** The analyses of the chain. A density that is unfit for them is refused in the name of its flag. */
    Convergence convergence(Chain.Sampled chain) {
        Convergence convergence = source.blaming(() -> Convergence.of(chain));
        return threads.isPresent() ? convergence.withThreads(threads.get()) : convergence;
    }

    /** The flag that gave the target. */
    Flag source() {
        return source;
    }

    /** The chain as it was read, to close a story. */
    static Block sentence(Chain.Sampled chain) {
        return new Block.Paragraph("Chain: " + chain + ".");
    }

    /** The chain as it was read, to open a report's fields. */
    static Fields asRead(Chain.Sampled chain) {
        return asRead(chain.target(), Optional.of(chain.sampler()));
    }

    static Fields asRead(Target target, Optional<Sampler> sampler) {
        Support support = target.support();
        return new Fields()
                .add("target", target.toString())
                .add("support", new Value.Series(List.of(Value.exact(support.lower()), Value.exact(support.upper()))))
                .add(
                        "sampler",
                        sampler.isPresent() ? new Value.Words(sampler.get().toString()) : Value.MISSING);
    }
}
