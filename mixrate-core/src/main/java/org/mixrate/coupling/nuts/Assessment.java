package org.mixrate.coupling.nuts;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Workers;
import org.mixrate.reason.CheckReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.RunCheck;
import org.mixrate.result.RunCheck.Failure;
import org.mixrate.result.RunCheck.Soundness;
import org.mixrate.result.Sample;

/** What some chains say of their setting. At least one of them is complete. */
final class Assessment {

    /** With this share of the chains failing, one run of four chains in 25 holds a failure. */
    private static final double FAILING = 0.01;

    /** The share of divergent draws from which {@code sample} warns too. */
    static final double DIVERGING = Sample.MOST_DIVERGENT;

    /**
     * A shorter step makes divergences rarer even where it does not remove their cause, as in a funnel. So with an
     * adapt_delta of at least {@link #RAISED} they must be this far below that share. It is chosen by judgement.
     */
    private static final double CURED = 0.2;

    private static final double RAISED = 0.9;

    /** Twice the standard error of a mean with the needed effective size. */
    static final double BIAS_MATTERS = 0.1;

    /** A bias that cannot be shown to be below this leaves the verdict open. It is a margin chosen by judgement. */
    private static final double BIAS_UNRESOLVED = 0.5;

    /** Hardly any draw of a normal law is so many standard deviations out. */
    private static final double FAR = 4;

    /** A verdict and its cause. */
    record Finding(Soundness verdict, Reason cause) {}

    final ChainSet runs;
    final ChainFailures failures;
    final ExpectedEss ess;
    final RunCheck.Figures figures;

    private final ReferenceLaw reference;
    private final PooledModel model;
    private final Optional<Reason> fault;

    Assessment(PooledModel model, ChainSet runs, ReferenceLaw reference, Workers workers) {
        this(model, runs, reference, ExpectedEss.of(model, runs, workers));
    }

    Assessment(PooledModel model, ChainSet runs, ReferenceLaw reference, ExpectedEss ess) {
        this.model = model;
        this.runs = runs;
        this.reference = reference;
        failures = new ChainFailures(runs, reference);
        this.ess = ess;
        List<StanChain> complete = runs.complete();
        figures = new RunCheck.Figures(
                Replicates.median(complete, chain -> chain.step),
                Replicates.median(complete, chain -> chain.mean(StanChain.Draw::leapfrogs)),
                Replicates.median(complete, chain -> chain.warmupLeapfrogs),
                share(complete, StanChain.Draw::diverged),
                share(complete, StanChain.Draw::truncated),
                ess.median(),
                ess.slowest());
        fault = findFault();
    }

    private static double share(List<StanChain> chains, Predicate<StanChain.Draw> event) {
        return chains.stream()
                .mapToDouble(chain -> chain.mean(draw -> event.test(draw) ? 1 : 0))
                .average()
                .orElseThrow();
    }

    double divergenceLimit() {
        return (runs.settings.adaptDelta() >= RAISED ? CURED : 1) * DIVERGING;
    }

    /**
     * Whether the verdict may change with the draws that were left out. A size that is scaled from few can be off by a factor
     * of 2. Divergences come in rare bursts, so a few in short chains may stand for many.
     */
    boolean isMarginal() {
        return fault().isPresent()
                ? mayPassInLongerRun()
                : figures.divergences() > 0 || Math.abs(Math.log(ess.median() / RunCheck.NEEDED_ESS)) < Math.log(2);
    }

    /**
     * Whether some chain was still far out after about so many iterations of the warm-up: twice as far from the mean as any was at its
     * end, and beyond {@link #FAR} standard deviations. It is false if the warm-up was shorter.
     */
    boolean isStillArrivingAt(int iteration) {
        int last = runs.complete().get(0).warmupStates.size() - 1;
        // The state after 2^j iterations has the index j + 1.
        int index = Integer.SIZE - Integer.numberOfLeadingZeros(iteration);
        return index < last && farthest(index) > Math.max(FAR, 2 * farthest(last));
    }

    private double farthest(int index) {
        return warmupPoint(index).farthest();
    }

    List<RunCheck.WarmupPoint> warmupCurve() {
        return IntStream.range(0, runs.complete().get(0).warmupStates.size())
                .mapToObj(this::warmupPoint)
                .toList();
    }

    private RunCheck.WarmupPoint warmupPoint(int index) {
        double[] distances = runs.complete().stream()
                .mapToDouble(chain -> reference.distance(chain.warmupStates.get(index), reference.mean))
                .toArray();
        return new RunCheck.WarmupPoint(
                Math.min(runs.settings.warmup(), 1 << index >> 1),
                Statistics.quantile(distances, 0.5),
                Statistics.quantile(distances, 1));
    }

    /** Whether the chains' last draws are some ten autocorrelation times from their first, or more. */
    boolean hasMixed() {
        return ess.simulated() >= AdviceSearch.SCALABLE_ESS;
    }

    boolean diverges() {
        return figures.divergences() > divergenceLimit();
    }

    /**
     * Whether the share of divergences is not shown to be within its limit. They come in bursts, so each chain counts once. Up to
     * 3 / n of all chains may be worse than any of these n, and for them the worst is counted again.
     */
    boolean mayDiverge() {
        double[] shares = Vectors.of(runs.complete(), chain -> chain.mean(draw -> draw.diverged() ? 1 : 0));
        double unseen = Math.min(1, Statistics.RULE_OF_THREE / shares.length) * Vectors.largest(shares);
        return figures.divergences() + Statistics.ONE_SIDED * Statistics.standardError(shares) + unseen
                > divergenceLimit();
    }

    /** Whether the chains made fewer draws than were asked for, and all that went wrong might pass in the rest. */
    private boolean mayPassInLongerRun() {
        Set<Failure> kinds = failures.summary().kinds().keySet();
        boolean missing = kinds.contains(Failure.MISSED_MODE);
        return !runs.hasAllDraws()
                && !diverges()
                && Set.of(Failure.STUCK, Failure.MISSED_MODE).containsAll(kinds)
                && (!missing || runs.complete().stream().anyMatch(reference::isCrossedBy));
    }

    /** The fault of the setting that more draws would not mend, if it has one. */
    Optional<Reason> fault() {
        return fault;
    }

    private Optional<Reason> findFault() {
        RunCheck.Failures failed = failures.summary();
        if (failed.share() > FAILING) {
            List<StanChain> missing = failures.chains(Failure.MISSED_MODE);
            if (missing.isEmpty()) return Optional.of(ChainFailures.reason(failed));
            return reference
                    .missedBy(missing.get(0))
                    .map(mode -> CheckReason.RUN_MISSES_MODE.of(describe(mode.x()), 100 * mode.share()));
        }
        return diverges() ? Optional.of(CheckReason.PATHS_DIVERGE.of(100 * figures.divergences())) : Optional.empty();
    }

    Finding finding(Optional<RunCheck.Bias> bias) {
        boolean unsettled = fault.isPresent() || !hasMixed();
        if (unsettled && ess.median() >= RunCheck.NEEDED_ESS && mayPassInLongerRun())
            return new Finding(Soundness.UNDECIDED, CheckReason.SIMULATION_TOO_SHORT.of(runs.draws()));
        Optional<Reason> cause = fault.or(() -> bias.filter(found -> found.lower() > BIAS_MATTERS)
                .map(found -> CheckReason.STARTUP_BIAS.of(found.parameter(), found.lower())));
        if (cause.isPresent()) return new Finding(Soundness.UNSOUND, cause.get());
        if (!(ess.median() >= RunCheck.NEEDED_ESS))
            return new Finding(
                    Soundness.UNSOUND, CheckReason.TOO_FEW_DRAWS.of(ess.median(), ess.slowest(), RunCheck.NEEDED_ESS));
        if (reference.unweighedMode().isPresent())
            return new Finding(Soundness.UNDECIDED, reference.unweighedMode().get());
        if (bias.isPresent() && !isResolved(bias.get()))
            return new Finding(
                    Soundness.UNDECIDED,
                    CheckReason.BIAS_UNRESOLVED.of(
                            bias.get().upper(), bias.get().parameter()));
        if (runs.chains.size() < Replicates.ENOUGH && mayDiverge())
            return new Finding(
                    Soundness.UNDECIDED,
                    CheckReason.DIVERGENCES_UNRESOLVED.of(100 * figures.divergences(), 100 * divergenceLimit()));
        return new Finding(
                Soundness.SOUND,
                (failures.failed.isEmpty() ? CheckReason.RUN_SOUND : CheckReason.RUN_NEARLY_SOUND).of());
    }

    static boolean isResolved(RunCheck.Bias bias) {
        return bias.upper() <= BIAS_UNRESOLVED;
    }

    /** {@code everyTest} is whether the finding rests on the bias too. */
    RunCheck.Trial trial(Finding finding, boolean everyTest) {
        return new RunCheck.Trial(
                runs.settings,
                finding.verdict(),
                finding.cause(),
                runs.chains.size(),
                ess.median(),
                figures.gradients(runs.settings),
                everyTest && runs.hasAllDraws());
    }

    String describe(double[] x) {
        return Reference.describe(model.states(), reference.pilot.moments(), x);
    }
}
