package org.mixrate.coupling.nuts;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.mixrate.chain.Limit;
import org.mixrate.chain.Mass;
import org.mixrate.chain.NutsSettings;
import org.mixrate.reason.CheckReason;
import org.mixrate.result.RunCheck;
import org.mixrate.result.RunCheck.Failure;
import org.mixrate.result.RunCheck.Soundness;

/**
 * Seeks the sound setting that gives the needed effective size for the fewest gradients. Short trials rank the settings.
 * The best is then run afresh and must pass every test of the verdict. If its draws prove too few, more are advised.
 */
final class AdviceSearch {

    /** Each ends in a window of the metric that is as long as any before it. Stan's shortest comes first. */
    private static final int[] WARMUPS = {MetricWindows.SHORTEST_WARMUP, 300, 500, 1000, 2000};

    private static final double[] DELTAS = {0.8, 0.9, 0.95, 0.99};

    /** Above this dimension a dense metric is not tried: its products would cost Stan as much as many a gradient. */
    private static final int MOST_DENSE = 100;

    /** Up to this dimension a dense metric is always tried. Above it, only if paths take more leapfrogs than there are coordinates. */
    private static final int ALWAYS_DENSE = 30;

    /** Paths longer than this point to correlations, so the dense metric is then tried first. */
    private static final int LONG_PATH = 15;

    private static final int TRIAL_CHAINS = 16;
    private static final int TRIAL_DRAWS = 250;

    /** An effective size below this is too poorly estimated to be scaled to a longer run. */
    static final double SCALABLE_ESS = 40;

    /** Advised draws for each chain are a multiple of the first and at least the second, which R-hat needs. */
    private static final int ROUND_DRAWS = 50;

    private static final int FEWEST_DRAWS = 100;

    /** A trial's effective size is noisy, so the draws are chosen for a tenth more than is needed. */
    static final double MARGIN = 1.1;

    /** Where most paths are cut at the usual depth, they may grow so many times more. */
    private static final int DEEPER = 2;

    private static final int MOST_CONFIRMATIONS = 4;

    final List<RunCheck.Trial> trials = new ArrayList<>();

    /** Whether the search ended because its gradients were spent. */
    boolean exhausted;

    private final Experiments experiments;
    private final Assessment asked;
    private final Assessment.Finding finding;
    private final List<RunCheck.Trial> candidates = new ArrayList<>();
    private final Optional<RunCheck.Trial> own;
    private final long allowed;
    private long spent;

    /** {@code asked} is of the user's own setting, with that finding. */
    AdviceSearch(Experiments experiments, Assessment asked, Assessment.Finding finding) {
        this.experiments = experiments;
        this.asked = asked;
        this.finding = finding;
        own = finding.verdict() == Soundness.SOUND && asked.ess.low() >= RunCheck.NEEDED_ESS
                ? Optional.of(asked.trial(finding, true))
                : Optional.empty();
        // It is worth more to find a sound setting than to make one cheaper.
        allowed = own.isPresent() ? experiments.usual() : 3 * experiments.usual();
    }

    Optional<RunCheck.Trial> run() {
        NutsSettings settings = asked.runs.settings;
        if (isBeyondSettings(asked)) return Optional.empty();
        // So few chains could not show that a shorter warm-up is as safe.
        exhausted = finding.verdict() == Soundness.SOUND && asked.runs.chains.size() < TRIAL_CHAINS;
        if (exhausted) return own.or(() -> scaled(asked, true));
        int depth = Math.max(settings.maxDepth(), NutsSettings.DEFAULT.maxDepth());
        if (depth == settings.maxDepth() && asked.figures.truncated() > 0.5)
            depth = (int) Math.min(Limit.MAX_DEPTH.most(), depth + (long) DEEPER);
        if (asked.fault().isEmpty() && settings.warmup() >= WARMUPS[0])
            scaled(asked, false).ifPresent(candidates::add);
        boolean diverges = asked.diverges() && settings.warmup() >= NutsSettings.DEFAULT.warmup();
        for (double delta : DELTAS) {
            if (diverges && delta <= settings.adaptDelta()) continue;
            boolean diverged = tryMetrics(settings.withAdaptDelta(delta).withMaxDepth(depth));
            Optional<RunCheck.Trial> best = confirmBest();
            if (best.isPresent()) return best;
            if (!diverged) break;
        }
        // Where nothing else could be afforded, more draws of the user's own setting are still sound.
        return own.or(() -> finding.verdict() == Soundness.SOUND
                        || (exhausted && finding.cause().is(CheckReason.TOO_FEW_DRAWS))
                ? scaled(asked, false)
                : Optional.empty());
    }

    /** No setting moves a chain between modes, or chooses its start. */
    private static boolean isBeyondSettings(Assessment assessment) {
        NutsSettings settings = assessment.runs.settings;
        NutsSettings usual = NutsSettings.DEFAULT;
        Set<Failure> kinds = assessment.failures.summary().kinds().keySet();
        boolean lost = kinds.contains(Failure.WRONG_MODE)
                && settings.warmup() >= usual.warmup()
                && settings.adaptDelta() >= usual.adaptDelta()
                && settings.maxDepth() >= usual.maxDepth()
                && settings.metric() != Mass.Named.IDENTITY;
        return assessment.fault().isPresent()
                && (lost || kinds.contains(Failure.MISSED_MODE) || kinds.contains(Failure.NO_START));
    }

    /** Returns whether paths diverged too often in some trial. */
    private boolean tryMetrics(NutsSettings base) {
        int d = experiments.model().dimension();
        boolean diverged = false;
        boolean longPaths = asked.figures.leapfrogs() > Math.max(d, LONG_PATH);
        List<Mass.Named> metrics = new ArrayList<>(List.of(Mass.Named.DIAGONAL));
        if (d > 1 && d <= (longPaths ? MOST_DENSE : ALWAYS_DENSE)) metrics.add(longPaths ? 0 : 1, Mass.Named.DENSE);
        for (Mass.Named metric : metrics) {
            double last = Double.POSITIVE_INFINITY;
            for (int warmup : WARMUPS) {
                // A covariance needs several draws for each coordinate, and the last window has about a third of the
                // warm-up.
                if (metric == Mass.Named.DENSE && warmup < 10 * d) continue;
                if (base.adaptDelta() > DELTAS[0] && warmup == WARMUPS[0]) continue;
                // A chain that is still on its way spoils its metric, and that may be too rare for the trials to show.
                if (asked.isStillArrivingAt(MetricWindows.lastStart(warmup))) continue;
                NutsSettings settings =
                        base.withMetric(metric).withWarmup(warmup).withDraws(TRIAL_DRAWS * base.chains());
                Optional<Assessment> trial = attempt(settings, Math.min(TRIAL_CHAINS, asked.runs.chains.size()));
                if (trial.isEmpty()) break;
                Assessment found = trial.get();
                Optional<RunCheck.Trial> candidate = found.fault().isEmpty() ? scaled(found, false) : Optional.empty();
                candidate.ifPresent(candidates::add);
                trials.add(candidate.orElseGet(() -> found.trial(found.finding(Optional.empty()), false)));
                boolean diverges = found.diverges();
                diverged |= diverges;
                double cost = candidate.map(RunCheck.Trial::gradients).orElse(Double.POSITIVE_INFINITY);
                // The next warm-up costs at least a quarter more than this one.
                boolean dearer = 1.25 * base.chains() * found.figures.warmupGradients() > least() || cost > last;
                if (dearer || isBeyondSettings(found) || (diverges && warmup > WARMUPS[0])) break;
                last = cost;
            }
        }
        return diverged;
    }

    /** Empty if the gradients are spent, or the chains take so long that the setting cannot be the cheapest. */
    private Optional<Assessment> attempt(NutsSettings settings, int chains) {
        exhausted |= spent > allowed || asked.runs.spent() > 2 * allowed;
        if (exhausted) return Optional.empty();
        double useless = 3
                * least()
                / settings.chains()
                * experiments.model().service().cost(chains)
                / experiments.model().service().unit();
        long before = experiments.spent();
        Optional<Assessment> found = experiments.assess(settings, chains, (long) Math.min(useless, 2.0 * allowed));
        spent += experiments.spent() - before;
        return found;
    }

    private double least() {
        return Stream.concat(candidates.stream(), own.stream())
                .mapToDouble(RunCheck.Trial::gradients)
                .min()
                .orElse(Double.POSITIVE_INFINITY);
    }

    /** The same setting with the draws that the needed effective size takes. */
    private static Optional<RunCheck.Trial> scaled(Assessment found, boolean confirmed) {
        NutsSettings settings = found.runs.settings;
        if (!(found.ess.simulated() >= SCALABLE_ESS)) return Optional.empty();
        double needed = settings.drawsPerChain() * MARGIN * RunCheck.NEEDED_ESS / found.ess.low();
        double each = Math.max(FEWEST_DRAWS, ROUND_DRAWS * Math.ceil(needed / ROUND_DRAWS));
        if (!(each * settings.chains() <= Limit.DRAWS.most())) return Optional.empty();
        NutsSettings longer = settings.withDraws((int) (each * settings.chains()));
        double ess = found.ess.median() * each / settings.drawsPerChain();
        return Optional.of(new RunCheck.Trial(
                longer,
                Soundness.SOUND,
                CheckReason.RUN_SOUND.of(),
                found.runs.chains.size(),
                ess,
                found.figures.gradients(longer),
                confirmed));
    }

    private Optional<RunCheck.Trial> confirmBest() {
        for (int attempt = 0; attempt < MOST_CONFIRMATIONS && !candidates.isEmpty(); attempt++) {
            RunCheck.Trial best = Collections.min(candidates, Comparator.comparingDouble(RunCheck.Trial::gradients));
            if (own.isPresent() && own.get().gradients() <= best.gradients()) return own;
            // The first confirmation is never skipped for the sake of the trials before it.
            if (attempt == 0 && asked.runs.spent() <= 2 * allowed) spent = Math.min(spent, allowed / 2);
            exhausted = false;
            Optional<Assessment> fresh = attempt(best.settings(), asked.runs.chains.size());
            candidates.remove(best);
            if (fresh.isEmpty()) continue;
            Assessment found = fresh.get();
            Optional<RunCheck.Bias> bias = found.fault().isEmpty() ? experiments.bias(found) : Optional.empty();
            RunCheck.Trial trial = found.trial(found.finding(bias), true);
            trials.add(trial);
            if (!found.failures.failed.isEmpty()) continue;
            if (trial.verdict() == Soundness.SOUND && found.ess.low() >= RunCheck.NEEDED_ESS) return Optional.of(trial);
            if (trial.verdict() != Soundness.SOUND && !trial.cause().is(CheckReason.TOO_FEW_DRAWS)) continue;
            Optional<RunCheck.Trial> longer =
                    scaled(found, true).filter(any -> bias.stream().allMatch(Assessment::isResolved));
            longer.ifPresent(trials::add);
            if (longer.isPresent()
                    && own.filter(mine -> mine.gradients() <= longer.get().gradients())
                            .isEmpty()) return longer;
        }
        return Optional.empty();
    }
}
