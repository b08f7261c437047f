package org.mixrate.cli.line;

import java.util.Arrays;
import java.util.function.Function;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Start;
import org.mixrate.chain.Target;
import org.mixrate.chain.Update;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.command.SamplerFlags;
import org.mixrate.lang.Formula;

/** A target or a written update on the line or the circle, however it was named. */
public sealed interface LineSetup {
    /** The flag that named it. */
    Flag source();

    /** Reads a formula of its state. */
    Function<String, Observable> observables();

    /** Reads a start. */
    default Function<String, Start> starts() {
        return Formula::start;
    }

    /** The chain, with the sampler of the flags if it needs one. */
    Chain chain(Arguments arguments);

    /**
     * The flag to blame if an analysis is refused, when {@code flag} gave it these states. A target is checked
     * beforehand, but an update's faults show only as it runs.
     */
    Flag answerable(Flag flag, double... states);

    /**
     * A density, on which samplers run.
     *
     * @param inverseMass the variance that a sampler's step is scaled to
     */
    record Sampled(
            Flag source,
            Target target,
            Function<String, Observable> observables,
            Function<String, Start> starts,
            double inverseMass)
            implements LineSetup {
        @Override
        public Chain chain(Arguments arguments) {
            return under(SamplerFlags.sampler(arguments));
        }

        Chain.Sampled under(Sampler sampler) {
            return SamplerFlags.SAMPLER.blaming(
                    () -> sampler.withInverseMass(inverseMass).on(target));
        }

        @Override
        public Flag answerable(Flag flag, double... states) {
            return flag;
        }
    }

    /** An update, which is the whole chain. */
    record Written(Flag source, Update update, Function<String, Observable> observables) implements LineSetup {
        @Override
        public Chain chain(Arguments arguments) {
            return Chain.of(update);
        }

        @Override
        public Flag answerable(Flag flag, double... states) {
            return Arrays.stream(states).allMatch(update.support()::contains) ? source : flag;
        }
    }
}
