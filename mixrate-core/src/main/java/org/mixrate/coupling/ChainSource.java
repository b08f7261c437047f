package org.mixrate.coupling;

import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Start;
import org.mixrate.chain.Sweep;
import org.mixrate.coupling.draws.Sampling;
import org.mixrate.coupling.pilot.Settling;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Effort;
import org.mixrate.coupling.walk.Kernel;
import org.mixrate.coupling.walk.SampledKernel;
import org.mixrate.coupling.walk.SweptKernel;
import org.mixrate.coupling.walk.Whitening;

/** Makes a {@link SpaceChain} when an analysis first needs it, and keeps it. Safe to share. */
public abstract class ChainSource {
    private final Fallback<SpaceChain> chains =
            new Fallback<>(chain -> chain.reference().doubt().equals(Optional.of(Settling.ESCAPE)));

    /** With draws from its law. {@code start} is tried if the default starts are no states. */
    public final SpaceChain chain(Start start, Effort effort) {
        return chains.get(start, from -> make(from, effort));
    }

    public final Optional<SpaceChain> known() {
        return chains.latest();
    }

    abstract SpaceChain make(Start start, Effort effort);

    /** Its step, which may need no pilot run. */
    public abstract Kernel kernel(Start start, Effort effort);

    /** A step with the same states, for checks that should not wait for a pilot run. */
    public abstract Kernel outline();

    /** The same with nothing made yet. */
    public abstract ChainSource afresh();

    /** How its draws are described. */
    public abstract Sampling.Method method();

    /** A sampler on a model. */
    public static final class Sampled extends ChainSource {
        private final Study study;
        private final Sampler sampler;
        private final Start fallback;

        /** Refuses an independence proposal that does not cover the model. */
        public Sampled(Study study, Sampler sampler, Start fallback) {
            this.study = study;
            this.sampler = sampler;
            this.fallback = fallback;
            sampler.proposalDensity().ifPresent(proposal -> Importance.check(study.density.model(), proposal));
        }

        private Start or(Start start) {
            return fallback.equals(Start.DEFAULT) ? start : fallback;
        }

        @Override
        SpaceChain make(Start start, Effort effort) {
            SpaceChain chain = study.chain(sampler, or(start), effort).settled(effort);
            return sampler.proposalDensity()
                    .map(proposal -> Importance.guarded(chain, study.density, proposal))
                    .orElse(chain);
        }

        @Override
        public Kernel kernel(Start start, Effort effort) {
            return SampledKernel.of(study.density, study.whitening(or(start), effort), sampler);
        }

        @Override
        public Kernel outline() {
            return SampledKernel.of(study.density, Whitening.identity(study.density.dimension()), sampler);
        }

        @Override
        public ChainSource afresh() {
            return new Sampled(study.afresh(), sampler, fallback);
        }

        @Override
        public Sampling.Method method() {
            return new Sampling.Method(sampler.toString(), OptionalDouble.empty(), study.knownMass());
        }
    }

    /** A written update. */
    public static final class Swept extends ChainSource {
        private final SweptKernel kernel;

        public Swept(Sweep sweep) {
            kernel = new SweptKernel(sweep);
        }

        @Override
        SpaceChain make(Start start, Effort effort) {
            return new SpaceChain(kernel, Optional.empty(), Settling.of(kernel, start, effort));
        }

        @Override
        public Kernel kernel(Start start, Effort effort) {
            return kernel;
        }

        @Override
        public Kernel outline() {
            return kernel;
        }

        @Override
        public ChainSource afresh() {
            return new Swept(kernel.sweep());
        }

        @Override
        public Sampling.Method method() {
            return new Sampling.Method("its own update", OptionalDouble.empty(), Optional.empty());
        }
    }
}
