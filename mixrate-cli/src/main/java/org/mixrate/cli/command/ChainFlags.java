package org.mixrate.cli.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.mixrate.Convergence;
import org.mixrate.Tuner;
import org.mixrate.chain.Chain;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.chain.Update;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.lang.Formula;
import org.mixrate.numerics.Progress;

/** The flags that name a chain, which every command takes in the same way. */
public final class ChainFlags {
    private static final int MOST_THREADS = 1024;

    private static final Flag TARGET = Flag.single(
            "--target",
            "DISTRIBUTION",
            "normal(0, 1)",
            "A distribution with Stan's name and parameters, such as 'gamma(3, 1)'.");
    private static final Flag LOG_DENSITY = Flag.single(
            "--log-density", "FORMULA", "-x^2/2", "In place of --target: the log density in x, up to a constant.");
    private static final Flag UPDATE = Flag.single(
            "--update",
            "STATEMENTS",
            "x = normal_rng(0.9 * x, 1);",
            "In place of a target and a sampler: one step, written as draws that assign x.");
    private static final Flag SUPPORT = Flag.single(
                    "--support",
                    "LO,HI",
                    "0,inf",
                    "Confines x to an interval, such as 0,inf. 'circle' makes it an angle.")
            .offering(List.of("circle"));
    public static final Flag SAMPLER = Flag.single(
                    "--sampler",
                    "SAMPLER",
                    "rwm(step=0.5)",
                    "rwm(step=S), mala(step=S), ula(step=S), barker(step=S), hmc(step=S, leapfrogs=N)"
                            + " or independence(proposal=DISTRIBUTION).")
            .offering(Formula.samplerExamples());
    public static final Flag SEED = Flag.single("--seed", "N", "1", "For whatever is simulated. By default 0.");
    public static final Flag THREADS =
            Flag.single("--threads", "N", "2", "How many threads to use. The answer does not depend on it.");

    private final Arguments arguments;
    private final Progress progress;
    private final Flag source;
    private final Support support;
    private final int seed;
    private final int threads;
    private final Optional<Read> read;

    /**
     * A chain on the line that another flag named.
     *
     * @param target missing for a written update
     * @param observables reads a formula in the names of its parameters
     * @param inverseMass the variance that a sampler's step is scaled to
     */
    public record Read(
            Flag source,
            Optional<Target> target,
            Optional<Update> update,
            Function<String, Observable> observables,
            double inverseMass) {}

    public ChainFlags(Arguments arguments, Progress progress, Read read) {
        this.arguments = arguments;
        this.progress = progress;
        this.read = Optional.of(read);
        source = read.source();
        support = read.update().map(Update::support).orElse(Support.LINE);
        seed = seed(arguments);
        threads = threads(arguments);
    }

    public ChainFlags(Arguments arguments, Progress progress) {
        this.read = Optional.empty();
        arguments.refuseTogether(TARGET, LOG_DENSITY);
        for (Flag flag : List.of(TARGET, LOG_DENSITY, SAMPLER)) {
            if (arguments.has(UPDATE) && arguments.has(flag)) {
                throw new InputException(
                        UPDATE.name() + " is the whole chain, with its own stationary law; leave out " + flag.name());
            }
        }
        this.arguments = arguments;
        this.progress = progress;
        this.source = arguments.has(UPDATE) ? UPDATE : arguments.has(TARGET) ? TARGET : LOG_DENSITY;
        if (!arguments.has(source)) {
            throw new InputException("the target is missing; add " + TARGET.example() + " or " + LOG_DENSITY.example()
                    + ", or name a file as in --model model.stan, --graph edges.txt or --matrix p.csv");
        }
        this.support = arguments.optional(SUPPORT, Formula::support).orElse(Support.LINE);
        this.seed = seed(arguments);
        this.threads = threads(arguments);
    }

    public static int seed(Arguments arguments) {
        return arguments
                .optional(SEED, text -> Numerals.wholeNumber(text, "the seed", 0, Integer.MAX_VALUE))
                .orElse(0);
    }

    /** Refuses the flags that name a chain on the line, beside one that names another. */
    public static void refuseBeside(Flag other, Arguments arguments) {
        for (Flag flag : List.of(TARGET, LOG_DENSITY, UPDATE, SUPPORT)) arguments.refuseTogether(other, flag);
    }

    public static int threads(Arguments arguments) {
        return arguments
                .optional(THREADS, text -> Numerals.wholeNumber(text, "the count", 1, MOST_THREADS))
                .orElse(Runtime.getRuntime().availableProcessors());
    }

    /** These flags, with a command's own after those that name the chain. */
    public static List<Flag> with(Flag... own) {
        return around(List.of(TARGET, LOG_DENSITY, UPDATE, SUPPORT, SAMPLER), own);
    }

    /** The same for a command that takes a target, and has its own way of naming samplers. */
    static List<Flag> ofTargetWith(Flag... own) {
        return around(List.of(TARGET, LOG_DENSITY, SUPPORT), own);
    }

    private static List<Flag> around(List<Flag> naming, Flag[] own) {
        List<Flag> flags = new ArrayList<>(naming);
        flags.addAll(List.of(own));
        flags.addAll(List.of(SEED, THREADS));
        return flags;
    }

    /** Whether the chain is a written update, which has neither a target nor a sampler. */
    public boolean isWritten() {
        return read.map(given -> given.update().isPresent()).orElse(arguments.has(UPDATE));
    }

    public Target target() {
        if (read.isPresent()) return read.get().target().orElseThrow();
        return arguments.required(
                source,
                text -> arguments.has(TARGET) ? Formula.target(text, support) : Formula.logDensity(text, support));
    }

    Optional<Sampler> sampler() {
        return arguments.optional(SAMPLER, Formula::sampler);
    }

    double inverseMass() {
        return read.map(Read::inverseMass).orElse(1.0);
    }

    Sampler massed(Sampler sampler) {
        return sampler.withInverseMass(inverseMass());
    }

    Observable observable(Support domain) {
        if (read.isEmpty()) return GoalFlags.observable(arguments, domain);
        return arguments.optional(GoalFlags.OF, read.get().observables()).orElse(Observable.STATE);
    }

    public Chain chain() {
        if (!isWritten()) return new Chain.Sampled(target(), massed(arguments.required(SAMPLER, Formula::sampler)));
        if (read.isPresent()) return Chain.of(read.get().update().orElseThrow());
        if (support.circular()) {
            throw new InputException(
                    SUPPORT.name() + ": a written update cannot live on the circle; give an interval, or "
                            + LOG_DENSITY.name() + " with " + SAMPLER.name());
        }
        return Chain.of(arguments.required(UPDATE, text -> Formula.update(text, support)));
    }

    /** The analyses of the chain. A density or update that is unfit for them is refused in the name of its flag. */
    Convergence convergence(Chain chain) {
        return source.blaming(() -> Convergence.of(chain))
                .withThreads(threads)
                .withSeed(seed)
                .withProgress(progress);
    }

    Tuner tuner(Target target) {
        return source.blaming(() -> Tuner.on(target)).withThreads(threads).withProgress(progress);
    }

    /** The flag that gave the target or the update. */
    public Flag source() {
        return source;
    }

    /**
     * The flag to blame if an analysis is refused, when {@code flag} may have given it these states. A target is checked
     * beforehand, but an update's faults show only as it runs.
     */
    Flag answerable(Flag flag, double... states) {
        if (!arguments.has(flag)) return source;
        if (!isWritten()) return flag;
        for (double x : states) {
            if (!support.contains(x)) return flag;
        }
        return source;
    }
}
