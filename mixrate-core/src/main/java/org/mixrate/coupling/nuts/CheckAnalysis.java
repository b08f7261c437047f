package org.mixrate.coupling.nuts;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.mixrate.chain.Mass;
import org.mixrate.chain.NutsSettings;
import org.mixrate.chain.Start;
import org.mixrate.coupling.pilot.Pilot;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.UnseenMass;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Matrices;
import org.mixrate.reason.CheckReason;
import org.mixrate.reason.CommonReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.RunCheck;
import org.mixrate.result.RunCheck.Failure;
import org.mixrate.result.RunCheck.Soundness;

/** Repeats a run of Stan's NUTS many times, judges it, and looks for a better one. */
public final class CheckAnalysis {

    /** What the user's setting gets, unless its fewest chains need more: about three seconds of one processor. */
    private static final double USUAL_OPERATIONS = 4e10;

    /** What they may take at most: about twenty minutes. */
    private static final double MOST_OPERATIONS = 1.6e13;

    /**
     * The pilot run may take as much as the chains did, up to so many times their usual work, and beyond that one part in so
     * many. Both are chosen by judgement.
     */
    private static final int PILOT_ALLOWANCES = 2;

    private static final int PILOT_SHARE = 4;

    /** A pilot run holds about six copies of 2,048 draws, which with so many coordinates take 200 MB. */
    private static final int MOST_PILOTED = 2000;

    private final PooledModel model;
    private final NutsSettings settings;
    private final List<Reason> notes = new ArrayList<>();

    private Assessment.Finding finding = new Assessment.Finding(Soundness.UNDECIDED, CommonReason.INTERRUPTED.of());
    private Optional<RunCheck.Failures> failures = Optional.empty();
    private Optional<RunCheck.Figures> figures = Optional.empty();
    private Optional<RunCheck.Bias> bias = Optional.empty();
    private Optional<RunCheck.Trial> advice = Optional.empty();
    private Optional<Reason> remedy = Optional.empty();
    private Optional<RunCheck.Trouble> trouble = Optional.empty();
    private List<RunCheck.Trial> trials = List.of();
    private List<RunCheck.WarmupPoint> warmup = List.of();

    private CheckAnalysis(PooledModel model, NutsSettings settings) {
        this.model = model;
        this.settings = settings;
    }

    /**
     * {@code pilot} makes the pilot run within a budget. {@code allowed} is the most gradients for any one setting, or 0
     * for the default; the budget's own number is not read.
     */
    public static RunCheck of(
            PooledModel model,
            Function<Budget, Reference> pilot,
            NutsSettings settings,
            Start start,
            long allowed,
            Budget whole) {
        double unit = model.service().unit();
        long usual = allowed > 0 ? allowed / 4 : (long) (USUAL_OPERATIONS / unit);
        Budget budget = whole.withBudget(allowed > 0 ? allowed : (long) (MOST_OPERATIONS / unit));
        CheckAnalysis check = new CheckAnalysis(model, settings);
        try {
            check.run(pilot, start, usual, budget);
            return check.result(false);
        } catch (Budget.Stopped stopped) {
            return check.result(true);
        }
    }

    private void run(Function<Budget, Reference> pilot, Start start, long usual, Budget whole) {
        Budget budget = whole.on(Budget.Part.CHECK);
        model.model().generated().note().ifPresent(notes::add);
        if (settings.warmup() < MetricWindows.SHORTEST_WARMUP && settings.metric() != Mass.Named.IDENTITY)
            notes.add(CheckReason.METRIC_NOT_ADAPTED.of(MetricWindows.SHORTEST_WARMUP));
        SeparateModes modes = new SeparateModes(model);
        Replicates runs = new Replicates(
                model,
                settings,
                start,
                Replicates.MOST,
                Replicates.FEWEST_DRAWS,
                usual,
                budget.branch(0),
                modes::areShownBy);
        if (modes.found().isPresent()) {
            finding = new Assessment.Finding(Soundness.UNSOUND, modes.found().get());
            remedy = Optional.of(CheckReason.REMEDY_IDENTIFY.of());
            notes.add(CheckReason.STOPPED_EARLY.of(
                    runs.chains.size(), Replicates.median(runs.chains, StanChain::iterations)));
            return;
        }
        if (!runs.isDecided()) {
            finding = new Assessment.Finding(
                    Soundness.UNDECIDED,
                    CheckReason.RUNS_OVER_BUDGET.of(
                            CommonReason.BUDGET.of(budget.evaluations(), "gradients"),
                            Replicates.median(runs.chains, StanChain::iterations),
                            Replicates.median(runs.chains, StanChain::pace)));
            return;
        }
        if (runs.complete().isEmpty()) {
            failures = Optional.of(ChainFailures.count(
                    runs.chains.size(),
                    runs.chains.stream()
                            .map(chain -> chain.error.orElse(Failure.SLOW))
                            .toList()));
            finding = new Assessment.Finding(Soundness.UNSOUND, ChainFailures.reason(failures.get()));
            remedy = Optional.of(CheckReason.REMEDY_PROPER_PRIOR.of());
            return;
        }
        ReferenceLaw own = new ReferenceLaw(
                ReferenceLaw.ofChains(runs.complete(), CheckReason.PILOT_TOO_DEAR.of()), runs.complete());
        Assessment early = new Assessment(model, runs.ended(), own, budget.workers());
        ReferenceLaw reference;
        try {
            reference = new ReferenceLaw(reference(pilot, early, own.pilot, usual, whole), runs.complete());
        } catch (Budget.Stopped stopped) {
            describe(early, own, Optional.of(CommonReason.INTERRUPTED.of()));
            throw stopped;
        }
        Assessment asked = new Assessment(model, early.runs, reference, early.ess);
        describe(asked, reference, reference.pilot.doubt());
        Optional<Reason> improper = reference.pilot.improper();
        if (improper.isPresent()) {
            finding = new Assessment.Finding(Soundness.UNSOUND, improper.get());
            remedy = Optional.of(CheckReason.REMEDY_PROPER_PRIOR.of());
            return;
        }
        Experiments experiments = new Experiments(model, start, reference, usual, budget);
        if (!asked.isMarginal()) bias = experiments.bias(asked);
        boolean open = asked.isMarginal() || asked.finding(bias).cause().is(CheckReason.BIAS_UNRESOLVED);
        if (open && runs.lengthen()) {
            asked = new Assessment(model, runs.ended(), reference, budget.workers());
            bias = Optional.empty();
            describe(asked, reference, reference.pilot.doubt());
        }
        if (bias.isEmpty()) bias = experiments.bias(asked);
        experiments.withoutVariance.entrySet().stream()
                .filter(any -> bias.isPresent())
                .limit(1)
                .forEach(one -> notes.add(CheckReason.BIAS_ON_FREE_SCALE.of(one.getKey(), one.getValue())));
        finding = asked.finding(bias);
        AdviceSearch search = new AdviceSearch(experiments, asked, bias);
        trials = search.trials;
        // No setting can be called sound unless the density has been searched.
        boolean searched = !reference.pilot.equals(own.pilot);
        if (searched && reference.unweighedMode().isEmpty()) advice = search.run();
        if (!searched || search.isExhausted()) notes.add(CheckReason.ADVICE_OVER_BUDGET.of());
        if (advice.isPresent() || finding.verdict() != Soundness.UNSOUND) return;
        // The chains may show modes that no search was made for.
        remedy = Optional.of(modes.areShownBy(runs.chains) ? CheckReason.REMEDY_IDENTIFY.of() : remedy(asked, trouble));
    }

    /**
     * The pilot run's reference, if that is cheap or costs a small part of what the chains did. Otherwise it is their own draws,
     * {@code bare}, with a search of the density about them. A dear search is spared where the chains show a fault anyway.
     */
    private Reference reference(
            Function<Budget, Reference> pilot, Assessment early, Reference bare, long usual, Budget whole) {
        long spent = early.runs.spent();
        long allowed = Math.max(Math.max(usual / 2, Math.min(spent, PILOT_ALLOWANCES * usual)), spent / PILOT_SHARE);
        double affordable =
                Math.max((double) allowed, USUAL_OPERATIONS / model.service().unit());
        Budget budget = whole.withBudget(allowed);
        if (model.dimension() <= MOST_PILOTED && Pilot.leastCost(model, early.figures.leapfrogs()) <= affordable)
            return UnseenMass.afterPilot(model, pilot.apply(budget), budget);
        boolean faulted = early.fault().isPresent() && !early.isMarginal();
        boolean spared = faulted && (double) UnseenMass.cost(model.dimension()) > affordable;
        return spared ? bare : UnseenMass.aboutDraws(model, bare, budget);
    }

    /** Takes the figures and their notes from this assessment, in place of any earlier one's. */
    private void describe(Assessment asked, ReferenceLaw reference, Optional<Reason> doubt) {
        ChainSet runs = asked.runs;
        notes.removeIf(note -> !note.is(CheckReason.METRIC_NOT_ADAPTED));
        failures = Optional.of(asked.failures.summary());
        figures = Optional.of(asked.figures);
        warmup = asked.warmupCurve();
        trouble = trouble(model, asked, reference);
        double divergences = asked.figures.divergences();
        if (divergences > 0 && !asked.diverges())
            notes.add(CheckReason.SOME_DIVERGENCES.of(divergences * settings.draws()));
        if (!runs.hasAllDraws()) notes.add(CheckReason.DRAWS_SCALED.of(runs.draws(), settings.drawsPerChain()));
        if (runs.chains.size() < Replicates.ENOUGH) notes.add(CheckReason.FEW_RUNS.of(runs.chains.size()));
        if (asked.failures.chains(Failure.MISSED_MODE).isEmpty())
            doubt.map(CheckReason.REFERENCE_FROM_RUNS::of).ifPresent(notes::add);
    }

    static Optional<RunCheck.Trouble> trouble(PooledModel model, Assessment asked, ReferenceLaw reference) {
        List<double[]> troubled = new ArrayList<>();
        for (Failure kind : List.of(Failure.WRONG_MODE, Failure.COLLAPSED_STEP, Failure.SLOW)) {
            for (StanChain chain : asked.failures.chains(kind)) troubled.add(chain.tree.x());
        }
        if (troubled.isEmpty()
                || (asked.diverges()
                        && asked.failures.chains(Failure.WRONG_MODE).isEmpty())) {
            troubled.clear();
            for (StanChain chain : asked.runs.complete())
                chain.draws.stream().filter(StanChain.Draw::diverged).forEach(draw -> troubled.add(draw.x()));
        }
        return TroubleSearch.of(
                model.model(), reference.mean, reference.sd, List.of(Matrices.transpose(reference.draws)), troubled);
    }

    static Reason remedy(Assessment asked, Optional<RunCheck.Trouble> trouble) {
        if (!asked.failures.chains(Failure.MISSED_MODE).isEmpty()) return CheckReason.REMEDY_IDENTIFY.of();
        List<StanChain> lost = asked.failures.chains(Failure.WRONG_MODE);
        if (!lost.isEmpty())
            return CheckReason.REMEDY_STARTS.of(asked.describe(lost.get(0).tree.x()));
        if (asked.diverges()) return TroubleSearch.remedy(trouble.orElseThrow());
        return CheckReason.REMEDY_RESCALE.of(asked.figures.slowest());
    }

    private RunCheck result(boolean partial) {
        return new RunCheck(
                finding.verdict(),
                finding.cause(),
                settings,
                failures,
                figures,
                bias,
                advice,
                remedy,
                trials,
                trouble,
                warmup,
                partial,
                notes);
    }
}
