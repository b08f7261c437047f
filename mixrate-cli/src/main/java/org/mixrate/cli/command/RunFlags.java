package org.mixrate.cli.command;

import org.mixrate.Configurable;
import org.mixrate.chain.Limit;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.lang.Formula;
import org.mixrate.numerics.Progress;
import org.mixrate.proof.Prover;

/** The flags that every command takes, whether or not they matter to it. */
public final class RunFlags {
    public static final Flag SEED = Flag.single("--seed", "N", "1", "For whatever is simulated. By default 0.");
    public static final Flag THREADS =
            Flag.single("--threads", "N", "2", "How many threads to use. The answer does not depend on it.");

    private RunFlags() {}

    public static int seed(Arguments arguments) {
        return arguments
                .optional(SEED, text -> (int) Limit.wholeNumber(Formula.number(text), "the seed", 0, Integer.MAX_VALUE))
                .orElse(0);
    }

    public static int threads(Arguments arguments) {
        return (int) NumberFlags.within(Limit.THREADS, arguments, THREADS)
                .orElse(Math.min(Limit.THREADS.most(), Runtime.getRuntime().availableProcessors()));
    }

    /** The entry point with the seed and the threads of the flags, and with a listener. */
    public static <T extends Configurable<T>> T apply(Configurable<T> entry, Arguments arguments, Progress progress) {
        return entry.withSeed(seed(arguments)).withThreads(threads(arguments)).withProgress(progress);
    }

    public static Prover prover(Arguments arguments, Progress progress) {
        return Prover.standard().withThreads(threads(arguments)).withProgress(progress);
    }

    /** Refuses a bad value, also where it would not matter. */
    public static void check(Arguments arguments) {
        seed(arguments);
        threads(arguments);
    }
}
