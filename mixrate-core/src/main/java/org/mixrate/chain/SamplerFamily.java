package org.mixrate.chain;

import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.DoubleFunction;
import org.mixrate.sampler.Barker;
import org.mixrate.sampler.Hamiltonian;
import org.mixrate.sampler.Langevin;
import org.mixrate.sampler.Nuts;
import org.mixrate.sampler.RandomWalk;

/**
 * A sampler whose settings are to be tuned, apart from those that are given.
 *
 * @param maxDepth is never tuned, and only NUTS reads it
 */
public record SamplerFamily(Kind kind, OptionalDouble step, OptionalInt leapfrogs, int maxDepth) {

    /**
     * The table of the samplers that have a step. A row gives a sampler its name on the command line, its help, and its
     * place in {@code tune} and in the tests of every sampler.
     */
    @SuppressWarnings("ImmutableEnumChecker") // The factories have no state.
    public enum Kind {
        // The acceptances are those of Gelman, Roberts and Gilks 1996; Roberts and Rosenthal 1998; and Beskos and
        // others 2013. That of NUTS is Stan's adapt_delta.
        RWM(RandomWalk::new, 0.44, 0.234, "proposes x + S z"),
        MALA(step -> new Langevin(step, true), 0.574, 0.574, "proposes x + S^2 g / 2 + S z"),
        ULA(step -> new Langevin(step, false), Double.NaN, Double.NaN, "moves to x + S^2 g / 2 + S z"),
        BARKER(Barker::new, 0.574, 0.574, "proposes x + S z with probability 1 / (1 + exp(-S z g)), else x - S z"),
        HMC(Hamiltonian::new, true, 0.651, 0.651, "takes N leapfrog steps of size S from momentum z"),
        NUTS(step -> new Nuts(step, Nuts.USUAL_DEPTH), 0.8, 0.8, "takes such steps until its path turns back");

        private final BiFunction<Double, Integer, Sampler> factory;
        private final boolean hasLeapfrogs;
        private final double acceptanceOnLine;
        private final double acceptanceInSpace;
        private final String move;

        /**
         * The acceptances are those that users customarily tune to, with one parameter and with many; NaN if there is
         * no such rule. {@code move} defines the step S for the help, with z standard normal and g the gradient.
         */
        Kind(DoubleFunction<Sampler> factory, double acceptanceOnLine, double acceptanceInSpace, String move) {
            this((step, leapfrogs) -> factory.apply(step), false, acceptanceOnLine, acceptanceInSpace, move);
        }

        Kind(
                BiFunction<Double, Integer, Sampler> factory,
                boolean hasLeapfrogs,
                double acceptanceOnLine,
                double acceptanceInSpace,
                String move) {
            this.factory = factory;
            this.hasLeapfrogs = hasLeapfrogs;
            this.acceptanceOnLine = acceptanceOnLine;
            this.acceptanceInSpace = acceptanceInSpace;
            this.move = move;
        }

        /** The member with these settings. The leapfrogs are read only if it has them. */
        public Sampler with(double step, int leapfrogs) {
            if (hasLeapfrogs) Limit.LEAPFROGS.require(leapfrogs);
            return factory.apply(Limit.size(step, this + "'s step", "step=0.5"), leapfrogs);
        }

        /** The names of its settings, in their order. */
        public List<String> settings() {
            if (this == NUTS) return List.of("step", "maxdepth");
            return hasLeapfrogs ? List.of("step", "leapfrogs") : List.of("step");
        }

        public boolean hasLeapfrogs() {
            return hasLeapfrogs;
        }

        /** The mean acceptance that the usual rule aims at, by quadrature on the line or else in R^d. */
        public OptionalDouble customaryAcceptance(boolean onLine) {
            double acceptance = onLine ? acceptanceOnLine : acceptanceInSpace;
            return Double.isNaN(acceptance) ? OptionalDouble.empty() : OptionalDouble.of(acceptance);
        }

        /** Such as "rwm proposes x + S z". */
        public String definition() {
            return this + " " + move;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public SamplerFamily {
        if (!kind.hasLeapfrogs && leapfrogs.isPresent())
            throw new InputException(kind + " has no leapfrogs; only hmc has");
        if (step.isPresent() && (!kind.hasLeapfrogs || leapfrogs.isPresent())) {
            throw new InputException("every setting is given, so nothing is left to tune; write just " + kind);
        }
        kind.with(step.orElse(1), leapfrogs.orElse(1));
        Limit.MAX_DEPTH.require(maxDepth);
    }

    public SamplerFamily(Kind kind, OptionalDouble step, OptionalInt leapfrogs) {
        this(kind, step, leapfrogs, Nuts.USUAL_DEPTH);
    }

    /** With every setting free. */
    public static SamplerFamily of(Kind kind) {
        return new SamplerFamily(kind, OptionalDouble.empty(), OptionalInt.empty());
    }

    /** The member with these settings. Only HMC reads the leapfrogs. */
    public Sampler with(double step, int leapfrogs) {
        return kind == Kind.NUTS ? Samplers.nuts(step, maxDepth) : kind.with(step, leapfrogs);
    }
}
