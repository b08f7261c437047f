package org.mixrate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.FinishedChain;
import org.mixrate.chain.Limit;
import org.mixrate.chain.Mass;
import org.mixrate.chain.Model;
import org.mixrate.chain.NutsSettings;
import org.mixrate.chain.Objective;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Start;
import org.mixrate.chain.Target;
import org.mixrate.chain.Tolerance;
import org.mixrate.coupling.ChainSource;
import org.mixrate.coupling.PosteriorRuns;
import org.mixrate.coupling.WarmedSource;
import org.mixrate.coupling.draws.Sampling;
import org.mixrate.coupling.nuts.CheckAnalysis;
import org.mixrate.coupling.nuts.FinishedRunAnalysis;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.line.survey.Survey;
import org.mixrate.reason.AnalysisReason;
import org.mixrate.reason.Reason;
import org.mixrate.reason.WarmupReason;
import org.mixrate.result.FinishedRunCheck;
import org.mixrate.result.PilotRun;
import org.mixrate.result.RunCheck;
import org.mixrate.result.Sample;
import org.mixrate.result.SamplerChoice;
import org.mixrate.result.SpaceBurnin;
import org.mixrate.result.SpaceComparison;
import org.mixrate.result.SpaceInspection;
import org.mixrate.result.SpaceRate;
import org.mixrate.result.SpaceRunLength;
import org.mixrate.result.Tuning;
import org.mixrate.sampler.AdaptedNuts;
import org.mixrate.tuning.Choosing;
import org.mixrate.tuning.SpaceTuning;

/**
 * A density on R^d, with the pilot run that finds its mass. Immutable and safe to share. The pilot run is made when it is
 * first needed, and serves every sampler.
 *
 * <pre>{@code
 * Posterior posterior = Posterior.of(Stan.model(program, data));
 * Sample sample = posterior.sample(4000);
 * SpaceBurnin burnin = posterior.under(Samplers.mala(0.9)).burnin(Start.DEFAULT, Tolerance.DEFAULT);
 * }</pre>
 */
public final class Posterior extends Configurable<Posterior> implements SamplerSelection {
    private final PosteriorRuns runs;
    private final Start fallback;

    private Posterior(PosteriorRuns runs, Start fallback, Options options) {
        super(options);
        this.runs = runs;
        this.fallback = fallback;
    }

    public static Posterior of(Model model) {
        return of(model, Start.DEFAULT, Options.standard());
    }

    /** A target on the line, to be simulated. If Stan's starts are outside it, the pilot run starts at its median. */
    public static Posterior of(Target target) {
        return of(new Survey(target), Options.standard());
    }

    static Posterior of(Survey survey, Options options) {
        return of(Model.of(survey.target()), Start.at(survey.law().quantile(0.5)), options);
    }

    private static Posterior of(Model model, Start fallback, Options options) {
        SpaceConvergence.refuseCircle(model.isCircular());
        return new Posterior(new PosteriorRuns(new PooledModel(model), Optional.empty()), fallback, options);
    }

    /** The same with another mass than the default: dense, but identity for one coordinate and diagonal for over 200. */
    public Posterior withMass(Mass mass) {
        return new Posterior(new PosteriorRuns(runs.density, Optional.of(mass)), fallback, options);
    }

    /** The same with a start for the pilot run, in case the density is zero at Stan's starts. */
    public Posterior withFallback(Start start) {
        return new Posterior(runs.afresh(), start, options);
    }

    /** The same with about so many gradients for each answer, in place of some half a minute's worth. */
    public Posterior withBudget(long gradients) {
        return afresh(options.withBudget(gradients));
    }

    public Model model() {
        return runs.density.model();
    }

    /** As it was chosen, or the default. */
    public Mass mass() {
        return runs.mass;
    }

    /** The figures of the mass, once they are known: at once if they need no pilot run, else after the first answer. */
    public Optional<Mass.Given> massFigures() {
        return runs.knownMass();
    }

    /** What the pilot run found, once an answer has needed it. */
    public Optional<PilotRun> pilot() {
        return runs.knownPilot().map(pilot -> pilot.reference().summary());
    }

    /** The log density and its gradient at the points; with none, at 0. */
    public SpaceInspection inspect(double[]... points) {
        int d = model().dimension();
        return runs.inspect(points.length == 0 ? List.of(new double[d]) : Options.checked(d, points));
    }

    /** Refuses a number of draws of so many outputs that would not fit in memory. */
    public static void checkDraws(int draws, int outputs) {
        Sampling.check(outputs, draws);
    }

    /** So many draws in all, by HMC with a varied path length. */
    public Sample sample(int draws) {
        checkDraws(draws, model().outputs().size());
        try {
            return runs.sample(draws, fallback, budget());
        } catch (Budget.Stopped stopped) {
            return Sampling.interrupted("hmc");
        }
    }

    /** Whether a run of Stan's NUTS with these settings converges, and the cheapest run that does. */
    public RunCheck check(NutsSettings settings, Start start) {
        return CheckAnalysis.of(
                runs.density,
                own -> runs.afresh().pilot(start, own).reference(),
                settings,
                start,
                options.evaluations(),
                budget());
    }

    /** Whether the draws of a run that Stan has finished can be trusted. Chains of another model or other data are refused. */
    public FinishedRunCheck check(List<FinishedChain> chains) {
        Budget budget = budget();
        return FinishedRunAnalysis.of(
                runs.density, start -> runs.pilot(start, budget).reference(), chains, budget);
    }

    /** The questions about one sampler. An independence sampler has no step for a mass to shape, and takes none. */
    @Override
    public SpaceConvergence under(Sampler sampler) {
        if (sampler instanceof AdaptedNuts nuts)
            return new SpaceConvergence(new WarmedSource(runs, nuts, fallback), this, options);
        boolean massless = sampler.proposalDensity().isPresent() && mass() != Mass.Named.IDENTITY;
        if (massless) return withMass(Mass.Named.IDENTITY).under(sampler);
        return new SpaceConvergence(new ChainSource.Sampled(runs, sampler, fallback), this, options);
    }

    @Override
    public Tuning tune(SamplerFamily family, Objective objective) {
        return SpaceTuning.of(runs, fallback, family, objective, budget());
    }

    @Override
    public SamplerChoice choose(SamplerFamily family, Objective objective) {
        return Choosing.of(
                family,
                objective,
                aim -> tune(family, aim),
                () -> SpaceTuning.byAcceptance(runs, fallback, family, objective, budget()));
    }

    @Override
    public SpaceComparison compare(List<Sampler> samplers) {
        Limit.SAMPLERS.require(samplers.size());
        List<SpaceConvergence> chains = samplers.stream().map(this::under).toList();
        List<SpaceComparison.Entry> entries = new ArrayList<>();
        List<Reason> notes = new ArrayList<>();
        boolean partial = false;
        for (int i = 0; i < samplers.size() && !partial; i++) {
            SpaceConvergence chain = chains.get(i)
                    .withProgress(options.progress().within(samplers.get(i).toString()));
            SpaceRate rate = chain.rate();
            SpaceBurnin burnin = chain.burnin(Start.DEFAULT, Tolerance.DEFAULT);
            SpaceRunLength length = chain.runLength(RunGoal.DEFAULT);
            Sampler sampler = samplers.get(i);
            chain.warmup()
                    .ifPresent(
                            run -> notes.add(WarmupReason.COMPARED_AFTER_WARMUP.of(sampler, run.step(), run.metric())));
            notes.addAll(chain.kernelNotes());
            if (!length.omitted().isEmpty()) notes.add(omissions(samplers.get(i), length));
            entries.add(new SpaceComparison.Entry(samplers.get(i), rate, burnin, length.slowest(), chain.meanWork()));
            partial = rate.partial() || burnin.partial() || length.partial();
        }
        return new SpaceComparison(entries, partial, notes);
    }

    /** Why the sampler has no autocorrelation time, or which parameters that time leaves out. */
    private static Reason omissions(Sampler sampler, SpaceRunLength length) {
        boolean given = length.slowest().isPresent();
        SpaceRunLength.Omitted first = length.omitted().stream()
                .filter(one -> given || !one.inherent())
                .findFirst()
                .orElse(length.omitted().get(0));
        if (!given) return AnalysisReason.SAMPLER_WITHOUT_TAU.of(sampler, first.cause());
        int more = length.omitted().size() - 1;
        return more == 0
                ? AnalysisReason.TAU_OMITS_A_PARAMETER.of(sampler, first.label(), first.cause())
                : AnalysisReason.TAU_OMITS_PARAMETERS.of(sampler, first.label(), more, first.cause());
    }

    private Budget budget() {
        return options.budget(runs.density.cost());
    }

    @Override
    Posterior with(Options other) {
        return new Posterior(runs, fallback, other);
    }

    @Override
    Posterior afresh(Options other) {
        return new Posterior(runs.afresh(), fallback, other);
    }
}
