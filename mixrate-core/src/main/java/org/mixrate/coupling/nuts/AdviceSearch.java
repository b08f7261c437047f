package org.mixrate.coupling.nuts;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.mixrate.chain.Limit;
import org.mixrate.chain.Mass;
import org.mixrate.chain.NutsSettings;
import org.mixrate.coupling.walk.GradientService;
import org.mixrate.reason.CheckReason;
import org.mixrate.result.RunCheck;
import org.mixrate.result.RunCheck.Failure;
import org.mixrate.result.RunCheck.Soundness;

/**
 * Seeks the sound setting that gives the needed effective size for the fewest gradients. Short trials rank the settings.
 * The best is then run afresh and must pass every test of the verdict. If its draws prove too few it is run with more,
 * and if its paths may diverge too often, with a shorter step.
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

    /** It is worth so many times more work to find a sound setting than to make one cheaper. It is chosen by judgement. */
    private static final int WORTH_OF_A_CURE = 3;

    final List<RunCheck.Trial> trials = new ArrayList<>();

    private final Experiments experiments;
    private final Assessment asked;
    private final Allowance forTrials;
    private final Allowance forConfirmations;

    /** The settings that may yet be the best. */
    private final List<RunCheck.Trial> candidates = new ArrayList<>();

    /** Those among them that passed every test as they are, or with fewer draws. Only these may be advised. */
    private final List<RunCheck.Trial> tested = new ArrayList<>();

    /**
     * Gradients for one kind of experiment. An experiment begins only if what is left pays for {@link #TRIAL_CHAINS} chains of its
     * expected cost, since fewer could not show that its setting is safe.
     */
    private final class Allowance {
        private final double whole;
        private double left;
        private boolean refused;

        Allowance(double whole) {
            this.whole = whole;
            left = whole;
        }

        /** {@code each} is the expected gradients of one chain. */
        boolean paysFor(double each) {
            boolean pays = cost(TRIAL_CHAINS, each) <= left;
            refused |= !pays;
            return pays;
        }

        /** Empty if the chains take so long that the setting cannot be the cheapest, or twice the whole allowance. */
        Optional<Assessment> run(NutsSettings settings, int chains, double each) {
            double usual = Math.max((double) experiments.usual(), cost(TRIAL_CHAINS, each)) / 2;
            double most = Math.min(cost(chains, 3 * least() / settings.chains()), 2 * whole);
            long before = experiments.spent();
            Optional<Assessment> found = experiments.assess(settings, chains, (long) usual, (long) most);
            left -= (double) (experiments.spent() - before);
            return found;
        }
    }

    /** Of so many chains with so many gradients each, in the budget's unit. */
    private double cost(int chains, double each) {
        GradientService service = experiments.model().service();
        return each * service.cost(chains) / service.unit();
    }

    /** {@code asked} is of the user's own setting, with that bias. */
    AdviceSearch(Experiments experiments, Assessment asked, Optional<RunCheck.Bias> bias) {
        this.experiments = experiments;
        this.asked = asked;
        boolean enough = admit(asked, bias);
        double allowed = (enough ? 1 : WORTH_OF_A_CURE) * (double) experiments.usual();
        forTrials = new Allowance(allowed);
        forConfirmations = new Allowance(allowed);
        if (asked.fault().isEmpty() && asked.runs.settings.warmup() >= WARMUPS[0])
            scaled(asked).filter(scaled -> !candidates.contains(scaled)).ifPresent(candidates::add);
    }

    /** Whether an experiment was left out for its cost. */
    boolean isExhausted() {
        return forTrials.refused || forConfirmations.refused;
    }

    Optional<RunCheck.Trial> run() {
        NutsSettings settings = asked.runs.settings;
        if (isBeyondSettings(asked)) return Optional.empty();
        int depth = Math.max(settings.maxDepth(), NutsSettings.DEFAULT.maxDepth());
        if (depth == settings.maxDepth() && asked.figures.truncated() > 0.5)
            depth = (int) Math.min(Limit.MAX_DEPTH.most(), depth + (long) DEEPER);
        boolean diverges = asked.diverges() && settings.warmup() >= NutsSettings.DEFAULT.warmup();
        for (double delta : DELTAS) {
            if (diverges && delta <= settings.adaptDelta()) continue;
            boolean diverged = tryMetrics(settings.withAdaptDelta(delta).withMaxDepth(depth));
            if (confirmBest() || !diverged) break;
        }
        return cheapest(tested);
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
        // A trial with the shortest warm-up takes about half of what one with the user's would.
        double each = (asked.figures.warmupGradients() + TRIAL_DRAWS * asked.figures.leapfrogs()) / 2;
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
                if (!forTrials.paysFor(each)) return diverged;
                Optional<Assessment> trial = forTrials.run(settings, TRIAL_CHAINS, each);
                if (trial.isEmpty()) break;
                Assessment found = trial.get();
                Optional<RunCheck.Trial> candidate = found.fault().isEmpty() ? scaled(found) : Optional.empty();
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

    private static Optional<RunCheck.Trial> cheapest(List<RunCheck.Trial> some) {
        return some.stream().min(Comparator.comparingDouble(RunCheck.Trial::gradients));
    }

    private double least() {
        return cheapest(candidates).map(RunCheck.Trial::gradients).orElse(Double.POSITIVE_INFINITY);
    }

    /** The same setting with the draws that the needed effective size takes. */
    private static Optional<RunCheck.Trial> scaled(Assessment found) {
        NutsSettings settings = found.runs.settings;
        if (!found.hasMixed()) return Optional.empty();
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
                false));
    }

    /** The same setting with the next adapt_delta. The leapfrog's error in energy grows as the square of its step. */
    private static Optional<RunCheck.Trial> withShorterStep(RunCheck.Trial trial) {
        double delta = trial.settings().adaptDelta();
        return DoubleStream.of(DELTAS)
                .filter(next -> next > delta)
                .boxed()
                .findFirst()
                .map(next -> new RunCheck.Trial(
                        trial.settings().withAdaptDelta(next),
                        trial.verdict(),
                        trial.cause(),
                        trial.runs(),
                        trial.ess(),
                        trial.gradients() * Math.sqrt((1 - delta) / (1 - next)),
                        false));
    }

    /** Admits a setting that passed every test, with more draws if it needs them. Returns whether it is good as it is. */
    private boolean admit(Assessment found, Optional<RunCheck.Bias> bias) {
        Assessment.Finding finding = found.finding(bias);
        boolean sound = finding.verdict() == Soundness.SOUND;
        boolean enough = sound && found.ess.low() >= RunCheck.NEEDED_ESS;
        boolean tooShort =
                finding.cause().is(CheckReason.TOO_FEW_DRAWS) && bias.stream().allMatch(Assessment::isResolved);
        Optional<RunCheck.Trial> passed = enough
                ? Optional.of(found.trial(finding, true))
                : scaled(found).filter(any -> (sound || tooShort) && found.runs.settings.warmup() >= WARMUPS[0]);
        if (enough)
            tested.removeIf(other -> !other.confirmed() && !other.settings().equals(asked.runs.settings));
        passed.ifPresent(candidates::add);
        passed.ifPresent(tested::add);
        return enough;
    }

    /** Runs the cheapest candidates afresh. Returns whether the cheapest that is left needs no further run. */
    private boolean confirmBest() {
        while (!candidates.isEmpty()) {
            RunCheck.Trial best = cheapest(candidates).orElseThrow();
            if (best.confirmed() || best.settings().equals(asked.runs.settings)) {
                if (tested.contains(best)) return true;
                candidates.remove(best);
                continue;
            }
            double each = best.gradients() / best.settings().chains();
            if (!forConfirmations.paysFor(each)) return false;
            Optional<Assessment> fresh =
                    forConfirmations.run(best.settings(), Math.max(TRIAL_CHAINS, asked.runs.chains.size()), each);
            candidates.remove(best);
            if (fresh.isEmpty()) continue;
            tested.remove(best);
            Assessment found = fresh.get();
            Optional<RunCheck.Bias> bias = found.fault().isEmpty() ? experiments.bias(found) : Optional.empty();
            trials.add(found.trial(found.finding(bias), true));
            if (!found.failures.failed.isEmpty()) continue;
            if (found.diverges() || found.mayDiverge()) withShorterStep(best).ifPresent(candidates::add);
            else if (admit(found, bias)) return true;
        }
        return false;
    }
}
