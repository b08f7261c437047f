package org.mixrate.coupling;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Start;
import org.mixrate.chain.Sweep;
import org.mixrate.coupling.draws.Sampling;
import org.mixrate.coupling.pairs.BurninQuestion;
import org.mixrate.coupling.pairs.CoupledPairs;
import org.mixrate.coupling.pairs.SpaceBurninAnalysis;
import org.mixrate.coupling.pilot.Equilibration;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.SampledKernel;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.coupling.walk.SweptKernel;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.reason.PilotReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.NutsWarmup;
import org.mixrate.result.PilotRun;
import org.mixrate.result.SpaceBurnin;

/** Makes a {@link SpaceChain} when an analysis first needs it, and keeps it. Safe to share. */
public abstract class ChainSource {
    /** The doubts that show Stan's starts to be at fault. Any other would stand whatever the start. */
    private static final List<PilotReason> BAD_STARTS = List.of(
            PilotReason.ESCAPED_AT_FIRST_STEP, PilotReason.STARTS_NEVER_MOVED, PilotReason.UPDATE_HAS_INVARIANT);

    private final StartFallback<SpaceChain> chains = new StartFallback<>(chain -> chain.reference()
            .doubt()
            .filter(why -> BAD_STARTS.stream().anyMatch(why::is))
            .isPresent());

    /** The chain with draws from its law. {@code start} is used only if Stan's starts cannot show that law. */
    public SpaceChain chain(Start start, Budget budget) {
        return chains.get(start, from -> make(from, budget));
    }

    public final Optional<SpaceChain> known() {
        return chains.latest();
    }

    abstract SpaceChain make(Start start, Budget budget);

    /** The start that is tried where Stan's starts are not states of the chain. */
    static Start or(Start fallback, Start start) {
        return fallback.equals(Start.DEFAULT) ? start : fallback;
    }

    public SpaceBurnin burnin(BurninQuestion question, Budget budget) {
        SpaceChain chain = chain(question.start(), budget);
        return SpaceBurninAnalysis.of(
                chain, CoupledPairs.Source.of(chain.kernel(), question.start()), question, budget);
    }

    /** What the pilot run found, once an answer has needed it. */
    public Optional<PilotRun> pilot() {
        return known().map(chain -> chain.reference().summary());
    }

    /** The warm-ups that gave the last answer its kernel, if any did. */
    public Optional<NutsWarmup> warmup() {
        return Optional.empty();
    }

    /** What qualifies every answer about the last {@link #kernel}. */
    public List<Reason> notes() {
        return List.of();
    }

    /** The chain's kernel. A pilot run is made only if the mass needs one. */
    public abstract SpaceKernel kernel(Start start, Budget budget);

    /** A kernel on the same states, for checks of the input that should not wait for a pilot run. */
    public abstract SpaceKernel outline();

    /** The same with nothing made yet. */
    public abstract ChainSource afresh();

    /** How its draws are described. */
    public abstract Sampling.Method method();

    /** A sampler on a model. */
    public static final class Sampled extends ChainSource {
        private final PosteriorRuns runs;
        private final Sampler sampler;
        private final Start fallback;

        /** Refuses an independence proposal that does not cover the model. */
        public Sampled(PosteriorRuns runs, Sampler sampler, Start fallback) {
            this.runs = runs;
            this.sampler = sampler;
            this.fallback = fallback;
            sampler.proposalDensity().ifPresent(proposal -> IndependenceWeights.check(runs.density.model(), proposal));
        }

        @Override
        SpaceChain make(Start start, Budget budget) {
            SpaceChain chain = runs.chain(sampler, or(fallback, start), budget).settled(budget);
            return sampler.proposalDensity()
                    .map(proposal -> IndependenceWeights.guarded(chain, runs.density, proposal))
                    .orElse(chain);
        }

        @Override
        public SpaceKernel kernel(Start start, Budget budget) {
            return SampledKernel.of(runs.density, runs.whitening(or(fallback, start), budget), sampler);
        }

        @Override
        public SpaceKernel outline() {
            return SampledKernel.of(runs.density, Whitening.identity(runs.density.dimension()), sampler);
        }

        @Override
        public ChainSource afresh() {
            return new Sampled(runs.afresh(), sampler, fallback);
        }

        @Override
        public Sampling.Method method() {
            return new Sampling.Method(sampler.toString(), OptionalDouble.empty(), runs.knownMass());
        }
    }

    /** A written update. */
    public static final class Swept extends ChainSource {
        private final SweptKernel kernel;

        public Swept(Sweep sweep) {
            kernel = new SweptKernel(sweep);
        }

        @Override
        SpaceChain make(Start start, Budget budget) {
            return new SpaceChain(kernel, Equilibration.of(kernel, start, budget));
        }

        @Override
        public SpaceKernel kernel(Start start, Budget budget) {
            return kernel;
        }

        @Override
        public SpaceKernel outline() {
            return kernel;
        }

        @Override
        public ChainSource afresh() {
            return new Swept(kernel.sweep().orElseThrow());
        }

        @Override
        public Sampling.Method method() {
            return Sampling.Method.WRITTEN;
        }
    }
}
