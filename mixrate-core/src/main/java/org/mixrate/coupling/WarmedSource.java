package org.mixrate.coupling;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Mass;
import org.mixrate.chain.NutsSettings;
import org.mixrate.chain.Start;
import org.mixrate.coupling.draws.Sampling;
import org.mixrate.coupling.nuts.Warmups;
import org.mixrate.coupling.pairs.BurninQuestion;
import org.mixrate.coupling.pairs.CoupledPairs;
import org.mixrate.coupling.pairs.SpaceBurninAnalysis;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.SampledKernel;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.reason.Reason;
import org.mixrate.reason.WarmupReason;
import org.mixrate.result.NutsWarmup;
import org.mixrate.result.PilotRun;
import org.mixrate.result.SpaceBurnin;
import org.mixrate.sampler.AdaptedNuts;
import org.mixrate.sampler.Nuts;

/** NUTS on a model after Stan's warm-up: the fixed kernel that a typical one of some {@link Warmups} ends with. */
public final class WarmedSource extends ChainSource {
    private final PosteriorRuns runs;
    private final AdaptedNuts sampler;
    private final Mass.Named metric;
    private final Start fallback;
    private final Map<Start, Warmups> byStart = new HashMap<>();
    private final StartFallback<Warmups> usual = new StartFallback<>(warmups -> false);
    private volatile Optional<Warmups> latest = Optional.empty();

    /** Refuses a mass that has its figures already. */
    public WarmedSource(PosteriorRuns runs, AdaptedNuts sampler, Start fallback) {
        if (!(runs.massOr(NutsSettings.DEFAULT.metric()) instanceof Mass.Named named)) {
            throw new InputException(sampler + " finds its own metric in Stan's warm-up; with a given metric,"
                    + " give its step too, as in nuts(step=0.5)");
        }
        this.runs = runs;
        this.sampler = sampler;
        this.fallback = fallback;
        metric = named;
    }

    private Reference pilot(Start start, Budget budget) {
        return runs.pilot(or(fallback, start), budget).reference();
    }

    private synchronized Warmups from(Start start, Reference pilot, Budget budget) {
        return byStart.computeIfAbsent(
                start, key -> new Warmups(runs.density, metric, sampler.maxDepth(), start, pilot, budget));
    }

    /** From Stan's starts, unless those are not states of the chain. */
    private Warmups usual(Start start, Budget budget) {
        Reference pilot = pilot(start, budget);
        return usual.get(or(fallback, start), from -> from(from, pilot, budget));
    }

    private SampledKernel kernel(Warmups warmups) {
        return SampledKernel.of(
                runs.density,
                Whitening.of(warmups.summary.mass()),
                new Nuts(warmups.summary.step(), sampler.maxDepth()));
    }

    private SpaceChain chain(Warmups warmups, Reference pilot, Budget budget) {
        SpaceKernel kernel = kernel(warmups).measured(pilot.draws(), budget);
        if (warmups.doubt.isEmpty()) return new SpaceChain(kernel, pilot.withNotes(warmups.notes)).settled(budget);
        return new SpaceChain(kernel, pilot.withDoubt(pilot.doubt().orElse(warmups.doubt.get())));
    }

    @Override
    SpaceChain make(Start start, Budget budget) {
        return chain(usual(start, budget), pilot(start, budget), budget);
    }

    @Override
    public SpaceChain chain(Start start, Budget budget) {
        latest = Optional.of(usual(start, budget));
        return super.chain(start, budget);
    }

    @Override
    public SpaceKernel kernel(Start start, Budget budget) {
        Warmups warmups = usual(start, budget);
        latest = Optional.of(warmups);
        return kernel(warmups).measured(pilot(start, budget).draws(), budget);
    }

    /** The draws to discard after warm-ups from this start. There is no figure if any of them fails. */
    @Override
    public SpaceBurnin burnin(BurninQuestion question, Budget budget) {
        Start start = question.start();
        Reference pilot = pilot(start, budget);
        Warmups warmups = from(start, pilot, budget);
        latest = Optional.of(warmups);
        if (warmups.obstacle.isPresent()) return question.unanswered(warmups.obstacle.get(), pilot.notes());
        Reason unseen = WarmupReason.NO_WARMUP_FAILED.of(
                warmups.summary.chains(),
                100 * warmups.summary.failures().orElseThrow().upper());
        SpaceChain chain = chain(warmups, pilot.withNotes(List.of(unseen)), budget);
        return SpaceBurninAnalysis.of(chain, CoupledPairs.Source.inTurn(warmups.ends), question, budget);
    }

    @Override
    public Optional<PilotRun> pilot() {
        return super.pilot()
                .or(() -> runs.knownPilot().map(pilot -> pilot.reference().summary()));
    }

    @Override
    public Optional<NutsWarmup> warmup() {
        return latest.map(warmups -> warmups.summary);
    }

    @Override
    public List<Reason> notes() {
        return latest.map(warmups -> List.copyOf(warmups.notes)).orElse(List.of());
    }

    @Override
    public SpaceKernel outline() {
        return runs.density.states();
    }

    @Override
    public ChainSource afresh() {
        return new WarmedSource(runs.afresh(), sampler, fallback);
    }

    @Override
    public Sampling.Method method() {
        Optional<NutsWarmup> known = warmup();
        return new Sampling.Method(
                sampler.toString(),
                known.stream().mapToDouble(NutsWarmup::step).findAny(),
                known.map(NutsWarmup::mass));
    }
}
