package org.mixrate.coupling.nuts;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.mixrate.chain.FinishedChain;
import org.mixrate.chain.Limit;
import org.mixrate.chain.Start;
import org.mixrate.coupling.draws.Diagnostics;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.UnseenMass;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.reason.CheckReason;
import org.mixrate.reason.CommonReason;
import org.mixrate.reason.FinishedRunReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.FinishedRunCheck;
import org.mixrate.result.FinishedRunCheck.ChainRow;
import org.mixrate.result.FinishedRunCheck.MeanGap;
import org.mixrate.result.RunCheck;
import org.mixrate.result.RunCheck.Failure;
import org.mixrate.result.RunCheck.Soundness;
import org.mixrate.result.Sample;

/** Judges the chains of a finished run as replicate chains are judged, and compares their draws with the reference's. */
public final class FinishedRunAnalysis {
    /** From this size on, a run's own estimate of it is scaled to a longer run. It is chosen by judgement. */
    private static final double OWN_ESTIMATE = RunCheck.NEEDED_ESS / 2.0;

    /** The adapt_delta that is worth trying before the model is changed. */
    private static final double RAISED_DELTA = 0.95;

    /** Fewer divergences lie to one side of some coordinate by chance. It is chosen by judgement. */
    private static final int FEWEST_PLACED = 10;

    private final PooledModel model;
    private final List<FinishedChain> finished;
    private final List<StanChain> chains;
    private final Budget budget;
    private final int draws;
    private final ReferenceLaw reference;
    private final FinishedSummary summary;
    private final Assessment assessment;
    private final List<MeanGap> gaps;
    private final List<Reason> notes = new ArrayList<>();

    private Optional<RunCheck.Trouble> trouble;
    private Optional<KernelEfficiency> kernels = Optional.empty();
    private boolean tried;
    private OptionalLong moreDraws = OptionalLong.empty();
    private Optional<Reason> remedy = Optional.empty();

    private FinishedRunAnalysis(
            PooledModel model, Function<Start, Reference> pilot, List<FinishedChain> finished, Budget budget) {
        this.model = model;
        this.finished = finished;
        this.budget = budget;
        chains = RecordedDraws.of(model, finished, budget.branch(0));
        draws = finished.stream().mapToInt(FinishedChain::draws).sum();
        Reference drawn =
                pilot.apply(Start.at(DoubleList.boxed(chains.get(0).tree.x())));
        // The reference reads the length of every chain off the first.
        reference = new ReferenceLaw(
                UnseenMass.afterPilot(model, drawn, budget),
                chains.stream()
                        .sorted(Comparator.comparingInt(chain -> chain.draws.size()))
                        .toList());
        summary = new FinishedSummary(model.model(), finished, budget.workers());
        ChainSet runs = new ChainSet(finished.get(0).settings(), chains, summary.shortest, 0);
        assessment = new Assessment(model, runs, reference, summary.ess);
        gaps = reference.isIndependent() ? summary.gaps(chains, reference) : List.of();
        trouble = CheckAnalysis.trouble(model, assessment, reference);
    }

    /** {@code pilot} makes the pilot run, and is given a start in case the density is zero at Stan's. */
    public static FinishedRunCheck of(
            PooledModel model, Function<Start, Reference> pilot, List<FinishedChain> finished, Budget budget) {
        Limit.CHAINS.require(finished.size());
        try {
            return new FinishedRunAnalysis(model, pilot, finished, budget.on(Budget.Part.CHECK)).result();
        } catch (Budget.Stopped stopped) {
            return new FinishedRunCheck(
                    Soundness.UNDECIDED,
                    CommonReason.INTERRUPTED.of(),
                    List.of(),
                    Optional.empty(),
                    Optional.empty(),
                    Double.NaN,
                    List.of(),
                    OptionalLong.empty(),
                    Optional.empty(),
                    Optional.empty(),
                    true,
                    List.of());
        }
    }

    private FinishedRunCheck result() {
        Assessment.Finding finding = lastingFault()
                .or(this::shortness)
                .map(cause -> new Assessment.Finding(Soundness.UNSOUND, cause))
                .orElseGet(this::withoutFault);
        model.model().generated().note().ifPresent(notes::add);
        if (summary.shortest * finished.size() != draws)
            notes.add(FinishedRunReason.FINISHED_UNEQUAL_CHAINS.of(summary.shortest));
        if (finished.stream().anyMatch(chain -> chain.thin() > 1)) notes.add(FinishedRunReason.FINISHED_THINNED.of());
        if (finding.verdict() == Soundness.UNSOUND)
            reference.pilot.doubt().ifPresent(cause -> notes.add(CheckReason.REFERENCE_FROM_RUNS.of(cause)));
        if (remedy.isEmpty() && divergent().size() < FEWEST_PLACED) trouble = Optional.empty();
        RunCheck.Figures found = assessment.figures;
        return new FinishedRunCheck(
                finding.verdict(),
                finding.cause(),
                IntStream.range(0, chains.size()).mapToObj(this::row).toList(),
                Optional.of(assessment.failures.summary()),
                Optional.of(new RunCheck.Figures(
                        found.step(),
                        found.leapfrogs(),
                        Double.NaN,
                        found.divergences(),
                        found.truncated(),
                        found.ess(),
                        found.slowest())),
                summary.leastAgreed.map(Sample.Summary::rHat).orElse(Double.NaN),
                gaps,
                moreDraws,
                remedy,
                trouble,
                false,
                notes);
    }

    private ChainRow row(int i) {
        StanChain chain = chains.get(i);
        return new ChainRow(
                finished.get(i).name(),
                chain.draws.size(),
                chain.step,
                chain.mean(StanChain.Draw::leapfrogs),
                chain.mean(draw -> draw.diverged() ? 1 : 0),
                chain.mean(draw -> draw.truncated() ? 1 : 0),
                Optional.ofNullable(assessment.failures.failed.get(i)));
    }

    /** A fault that more draws would not mend. It sets the remedy. */
    private Optional<Reason> lastingFault() {
        Optional<Reason> improper = reference.pilot.improper();
        if (improper.isPresent()) {
            remedy = Optional.of(CheckReason.REMEDY_PROPER_PRIOR.of());
            return improper;
        }
        // A run with few effective draws does not know the errors of its means.
        Optional<Reason> fault = assessment
                .fault()
                .filter(cause -> !cause.is(CheckReason.PATHS_DIVERGE))
                .or(this::divergenceFault)
                .or(() -> gaps.stream()
                        .filter(mean -> summary.ess.median() >= OWN_ESTIMATE)
                        .filter(mean -> Math.abs(mean.gap()) > Math.max(mean.allowed(), Assessment.BIAS_MATTERS))
                        .max(Comparator.comparingDouble(mean -> Math.abs(mean.gap())))
                        .map(mean -> FinishedRunReason.FINISHED_MEAN_OFF.of(
                                mean.label(), Math.abs(mean.gap()), mean.allowed())))
                .or(this::shapeFault);
        if (fault.isPresent()) remedy = Optional.of(remedy());
        return fault;
    }

    private Optional<Reason> shapeFault() {
        if (!reference.isIndependent() || !(summary.ess.median() >= OWN_ESTIMATE)) return Optional.empty();
        return ShapeComparison.fault(
                model.model().labels(), chains, summary.pieces, reference.pilot.draws(), budget.workers());
    }

    /**
     * A handful of divergences may lie on either side of the limit by chance. So unless there are none, or more than a
     * Poisson count at the limit would give, the share in the kernels' longer run decides.
     */
    private Optional<Reason> divergenceFault() {
        int count = divergent().size();
        double limit = assessment.divergenceLimit() * draws;
        Optional<Reason> own =
                count > limit ? Optional.of(CheckReason.PATHS_DIVERGE.of(100.0 * count / draws)) : Optional.empty();
        if (count == 0
                || count > limit + Statistics.TWO_SIDED * Math.sqrt(limit)
                || measure().isEmpty()) return own;
        double share = measure().orElseThrow().divergences();
        if (share <= assessment.divergenceLimit()) return Optional.empty();
        return own.or(() -> Optional.of(FinishedRunReason.FINISHED_KERNELS_DIVERGE.of(count, 100 * share)));
    }

    private Reason remedy() {
        Set<Failure> kinds = assessment.failures.summary().kinds().keySet();
        if (kinds.contains(Failure.MISSED_MODE) || kinds.contains(Failure.WRONG_MODE))
            return CheckAnalysis.remedy(assessment, trouble);
        if (divergenceFault().isPresent()) return againstDivergences();
        return (kinds.contains(Failure.DEPTH_LIMIT)
                        ? FinishedRunReason.REMEDY_DEPTH
                        : FinishedRunReason.REMEDY_LONGER_WARMUP)
                .of();
    }

    /** A few divergences do not show their place, so those of the kernels are added to the run's own. */
    private Reason againstDivergences() {
        List<double[]> places = new ArrayList<>(KernelEfficiency.places(divergent().stream()));
        measure().ifPresent(copies -> places.addAll(copies.divergent()));
        trouble = TroubleSearch.of(
                model.model(), reference.mean, reference.sd, List.of(Matrices.transpose(reference.draws)), places);
        Reason inModel = TroubleSearch.remedy(trouble.orElseThrow());
        return finished.stream().anyMatch(chain -> chain.settings().adaptDelta() < RAISED_DELTA)
                ? FinishedRunReason.REMEDY_RAISE_DELTA.of(RAISED_DELTA, inModel)
                : inModel;
    }

    private List<double[]> divergent() {
        return chains.stream()
                .flatMap(chain -> chain.draws.stream())
                .filter(StanChain.Draw::diverged)
                .map(StanChain.Draw::x)
                .toList();
    }

    private Optional<KernelEfficiency> measure() {
        if (!tried) kernels = KernelEfficiency.of(model, finished, reference, budget.branch(1));
        tried = true;
        return kernels;
    }

    /** A fault that more draws may mend. It sets their number. */
    private Optional<Reason> shortness() {
        double ess = summary.ess.median();
        if (!(ess >= RunCheck.NEEDED_ESS)) {
            efficiency()
                    .ifPresent(rate ->
                            needs((AdviceSearch.MARGIN * RunCheck.NEEDED_ESS - Math.min(ess, rate * draws)) / rate));
            return Optional.of(CheckReason.TOO_FEW_DRAWS.of(ess, summary.ess.slowest(), RunCheck.NEEDED_ESS));
        }
        Sample.Summary worst = summary.leastAgreed.orElseThrow();
        if (!(worst.rHat() > Diagnostics.R_HAT_BY_CHANCE)) return Optional.empty();
        // In chains that mix, R-hat less 1 falls as one over their length.
        if (worst.rHat() < Diagnostics.HOPELESS_R_HAT)
            needs(draws * ((worst.rHat() - 1) / (Diagnostics.R_HAT - 1) - 1));
        else remedy = Optional.of(remedy());
        return Optional.of(FinishedRunReason.FINISHED_CHAINS_DISAGREE.of(worst.rHat(), worst.name()));
    }

    private void needs(double more) {
        moreDraws = OptionalLong.of(chains.size() * (long) Math.ceil(more / chains.size()));
    }

    /** The effective size for each further draw; empty if that is unknown or of no use. */
    private Optional<Double> efficiency() {
        double ess = summary.ess.median();
        if (ess >= OWN_ESTIMATE) return Optional.of(ess / draws);
        Optional<KernelEfficiency> measured = measure();
        if (measured.isEmpty()) {
            if (ess >= AdviceSearch.SCALABLE_ESS) return Optional.of(ess / draws);
            notes.add(FinishedRunReason.MORE_DRAWS_UNMEASURED.of());
            remedy = Optional.of(remedy());
        } else if (measured.get().divergences() > assessment.divergenceLimit()) {
            notes.add(FinishedRunReason.MORE_DRAWS_WOULD_DIVERGE.of(
                    100 * measured.get().divergences()));
            remedy = Optional.of(againstDivergences());
            return Optional.empty();
        } else {
            notes.add(FinishedRunReason.MORE_DRAWS_MEASURED.of());
        }
        return measured.map(KernelEfficiency::perDraw);
    }

    private Assessment.Finding withoutFault() {
        needs(0);
        int diverged = divergent().size();
        if (diverged > 0) notes.add(FinishedRunReason.FINISHED_DIVERGENCES.of(diverged));
        summary.leastAgreed
                .filter(worst -> worst.rHat() > Diagnostics.R_HAT)
                .ifPresent(worst -> notes.add(
                        FinishedRunReason.FINISHED_R_HAT_RAISED.of(worst.rHat(), worst.name(), Diagnostics.R_HAT)));
        return reference
                .pilot
                .doubt()
                .map(cause -> new Assessment.Finding(
                        Soundness.UNDECIDED, FinishedRunReason.FINISHED_WITHOUT_REFERENCE.of(cause)))
                .orElse(new Assessment.Finding(Soundness.SOUND, FinishedRunReason.FINISHED_RUN_SOUND.of()));
    }
}
