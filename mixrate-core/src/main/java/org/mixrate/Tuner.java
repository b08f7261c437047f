package org.mixrate;

import java.util.List;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Target;
import org.mixrate.numerics.Progress;
import org.mixrate.result.Comparison;
import org.mixrate.result.Tuning;

/** Chooses among samplers and their settings for one target. Immutable and safe to share. */
public final class Tuner {
    public static Tuner on(Target target) {
        return new Tuner();
    }

    public Tuner withThreads(int threads) {
        return this;
    }

    public Tuner withProgress(Progress progress) {
        return this;
    }

    public Tuning tune(SamplerFamily family, Objective objective) {
        throw new UnsupportedOperationException();
    }

    public Comparison compare(List<Sampler> samplers) {
        throw new UnsupportedOperationException();
    }
}
