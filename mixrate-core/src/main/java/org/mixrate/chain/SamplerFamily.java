package org.mixrate.chain;

import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** A sampler whose settings are to be tuned, apart from those that are given. */
public record SamplerFamily(Kind kind, OptionalDouble step, OptionalInt leapfrogs) {
    /** The samplers that have a step. */
    public enum Kind {
        RWM,
        MALA,
        ULA,
        BARKER,
        HMC;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public SamplerFamily {
        if (kind != Kind.HMC && leapfrogs.isPresent())
            throw new InputException(kind + " has no leapfrogs; only hmc has");
        if (step.isPresent() && (kind != Kind.HMC || leapfrogs.isPresent())) {
            throw new InputException("every setting is given, so nothing is left to tune; write just " + kind);
        }
        sampler(kind, step.orElse(1), leapfrogs.orElse(1));
    }

    /** With every setting free. */
    public static SamplerFamily of(Kind kind) {
        return new SamplerFamily(kind, OptionalDouble.empty(), OptionalInt.empty());
    }

    /** The member with these settings. Only HMC reads the leapfrogs. */
    public Sampler with(double step, int leapfrogs) {
        return sampler(kind, step, leapfrogs);
    }

    private static Sampler sampler(Kind kind, double step, int leapfrogs) {
        return switch (kind) {
            case RWM -> Samplers.randomWalk(step);
            case MALA -> Samplers.mala(step);
            case ULA -> Samplers.ula(step);
            case BARKER -> Samplers.barker(step);
            case HMC -> Samplers.hmc(step, leapfrogs);
        };
    }
}
