package org.mixrate.coupling.decay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.mixrate.chain.InputException;
import org.mixrate.chain.RunGoal;
import org.mixrate.coupling.moments.MissingMoment;
import org.mixrate.coupling.pilot.Pilot;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.math.Matrices;
import org.mixrate.math.Numbers;
import org.mixrate.math.Statistics;
import org.mixrate.reason.AutocorrelationReason;
import org.mixrate.reason.PilotReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Estimate;
import org.mixrate.result.RunLengths;
import org.mixrate.result.SpaceRunLength;
import org.mixrate.result.SpaceRunLength.Omitted;
import org.mixrate.result.SpaceRunLength.Row;

/**
 * Estimates autocorrelation times and the run lengths for means. It lengthens the blocks of {@link BatchMeans} until they
 * are nearly independent, runs on until σ² is precise, and then adds the {@link UnseenVariance}.
 */
final class BatchMeansRun {

    /** Neighbouring blocks of five relaxation times are correlated by about this much. */
    private static final double NEARLY_INDEPENDENT = 0.12;

    /** Blocks that are correlated by more than this are lengthened fourfold, and others twofold. */
    private static final double FAR_TOO_SHORT = 0.5;

    private static final int FEWEST_CHAINS = 64;
    private static final int LONGEST_BLOCK = 1 << 22;

    /** A tail that still looks too heavy in so many block means is believed. */
    private static final int MOST_MEANS = 250_000;

    /** While that is cheap, a run goes on until less than this share of σ², its usual error, comes from unseen values. */
    private static final double UNSEEN = 0.01;

    /** What a run has missed is known only to a factor of about 2, so above this share of σ² there is no figure. */
    private static final double MOST_MISSED = 0.25;

    /** Sojourns count for up to half the run that is asked for, and for at least so many blocks. */
    private static final int HORIZON = 4 * BatchMeans.COUNT;

    private final SpaceChain chain;
    private final Observables wanted;
    private final int asked;

    /** The wanted functions, and then the others that decide the length of the blocks. */
    private final Observables monitored;

    private final RunGoal goal;
    private final Precision precision;
    private final Budget budget;
    private final UnseenVariance unseen;
    private final List<Reason> notes;
    private final List<Omitted> omitted;

    /** The functions that get no figure. They still count in the length of the blocks. */
    private final BitSet dropped = new BitSet();

    private Ensemble ensemble;
    private List<BatchMeans> blocks = List.of();
    private int length = 2;
    private double horizon;

    /** The evaluations before which the run may not end. */
    private long due;

    /** So many of the wanted functions have passed the test for a heavy tail. */
    private int cleared;

    private List<Row> known = List.of();

    /** What follows once the blocks have been judged. */
    private enum Next {
        RUN_ON,
        JUDGE_THE_REST,
        ANSWER,
        ALL_CONSTANT
    }

    private BatchMeansRun(
            SpaceChain chain,
            Observables wanted,
            UnseenVariance unseen,
            List<Omitted> omitted,
            RunGoal goal,
            Precision precision,
            Budget budget) {
        this.chain = chain;
        this.wanted = wanted;
        this.unseen = unseen;
        this.omitted = omitted;
        this.goal = goal;
        this.precision = precision;
        this.budget = budget;
        asked = wanted.names().size();
        // Where the modes are apart, the coordinates never forget, and the quantity has been shown not to depend on
        // that.
        monitored = chain.reference().servesOneQuantity()
                ? wanted
                : wanted.withMonitors(chain.kernel(), chain.reference().moments());
        ensemble = chain.ensemble(chains(chain, precision), budget);
        notes = new ArrayList<>(chain.reference().notes());
    }

    static int chains(SpaceChain chain, Precision precision) {
        return precision == Precision.ROUGH ? FEWEST_CHAINS : chain.kernel().cost() < Pilot.CHEAP ? 512 : 128;
    }

    static SpaceRunLength of(SpaceChain chain, Observables all, RunGoal goal, Precision precision, Budget budget) {
        UnseenVariance unseen = new UnseenVariance(chain, all, budget.branch(-1));
        Map<String, Reason> obstacles = unseen.obstacles(precision);
        List<Omitted> omitted = new ArrayList<>();
        obstacles.forEach((name, why) -> omitted.add(new Omitted(all.key(name), name, why, true)));
        Observables rest = all.without(obstacles.keySet());
        if (rest.names().isEmpty())
            return SpaceRunLengthAnalysis.summary(
                    List.of(),
                    omitted,
                    omitted.get(0).cause(),
                    false,
                    chain.reference().notes());
        if (!omitted.isEmpty()) unseen = new UnseenVariance(chain, rest, budget.branch(-1));
        return new BatchMeansRun(chain, rest, unseen, omitted, goal, precision, budget).answer();
    }

    private SpaceRunLength answer() {
        try {
            Optional<Reason> obstacle = run();
            if (obstacle.isEmpty()) return describe(false);
            if (omitted.isEmpty()) return SpaceRunLengthAnalysis.none(obstacle.get(), wanted, false, notes);
            for (int j = dropped.nextClearBit(0); j < asked; j = dropped.nextClearBit(j)) drop(j, obstacle.get());
            return SpaceRunLengthAnalysis.summary(List.of(), omitted, obstacle.get(), false, notes);
        } catch (Budget.Stopped stopped) {
            if (known.isEmpty()) throw stopped;
            return describe(true);
        }
    }

    /** Returns why there are no figures, if there are none. */
    private Optional<Reason> run() {
        Averaging averaging = new Averaging(chain.kernel(), monitored, ensemble);
        while (true) {
            if (blocks.isEmpty()) blocks = averaging.blocks(ensemble.size(), length);
            budget.progress()
                    .report("blocks of " + Numbers.count(length) + " steps, after " + Numbers.count(ensemble.spent())
                            + " " + chain.traits().evaluations());
            averaging.run(ensemble, blocks, length);
            if (ensemble.hasEscaped() || isEscaping()) return Optional.of(PilotReason.CHAINS_ESCAPED.of());
            if (ensemble.acceptance() == 0) return Optional.of(AutocorrelationReason.NO_MOVE_ACCEPTED.of());
            double[] dependence = dependence();
            int worst = Statistics.largest(dependence);
            if (dependence[worst] > NEARLY_INDEPENDENT) {
                if (lengthen(dependence[worst] > FAR_TOO_SHORT ? 4 : 2)) continue;
                return Optional.of(
                        AutocorrelationReason.BATCHES_STILL_CORRELATED.of(name(worst), length, chain.limit(budget)));
            }
            Next next = judge();
            while (next == Next.JUDGE_THE_REST) next = known.isEmpty() ? Next.ANSWER : judge();
            if (next == Next.ANSWER) return Optional.empty();
            if (next == Next.ALL_CONSTANT)
                return Optional.of(AutocorrelationReason.CONSTANT_IN_DRAWS.of(name(dropped.nextClearBit(0))));
        }
    }

    /** Whether some chain is so far out that its square overflows, though its state does not yet. */
    private boolean isEscaping() {
        return Arrays.stream(ensemble.x).anyMatch(row -> !Double.isFinite(Matrices.dot(row, row)));
    }

    /** For each function, how far its blocks are from independent. */
    private double[] dependence() {
        // The largest of many correlations is higher by chance than a single one.
        double errors = BatchMeans.CHANCE + Math.sqrt(Math.log(blocks.size()));
        double[] dependence = new double[blocks.size()];
        for (int j = 0; j < dependence.length; j++) {
            BatchMeans own = blocks.get(j);
            if (!Double.isFinite(own.variance()))
                throw new InputException(name(j) + " is not a finite number at every draw");
            if (own.variance() > 0)
                dependence[j] =
                        Math.max(own.neighbourCorrelation(), own.hasLongMemory(errors) ? 2 * NEARLY_INDEPENDENT : 0);
        }
        return dependence;
    }

    /** Starts afresh with longer blocks, if need be on fewer chains. Returns false if the budget has no room for them. */
    private boolean lengthen(int factor) {
        long longer = (long) factor * length;
        long chains = (budget.evaluations() - ensemble.spent())
                / (BatchMeans.COUNT * longer * chain.kernel().work());
        if (chains < FEWEST_CHAINS || longer > LONGEST_BLOCK) return false;
        if (chains < ensemble.size()) ensemble = ensemble.first(Math.max(FEWEST_CHAINS, (int) chains / 2));
        length *= factor;
        blocks = List.of();
        known = List.of();
        return true;
    }

    /** Whether the run so far has taken less than one part in so many of the budget. */
    private boolean hasSpentUnder(int parts) {
        return parts * ensemble.spent() < budget.evaluations();
    }

    private Next judge() {
        double error = tabulate(UnseenVariance.Missed.nothing(asked));
        // An event that has shown seldom or never is worth a longer run than a figure that is merely rough.
        boolean scarce = known.isEmpty() || error >= Precision.UNSETTLED;
        if (scarce && precision != Precision.ROUGH && hasSpentUnder(known.isEmpty() ? 16 : 3)) return Next.RUN_ON;
        if (known.isEmpty()) return Next.ALL_CONSTANT;
        double relaxed = (double) ensemble.spent() / chain.kernel().work() / length;
        if (ensemble.spent() < due || !precision.isEnough(error, relaxed, ensemble.spent(), budget.evaluations()))
            return Next.RUN_ON;
        while (cleared < asked && (dropped.get(cleared) || !blocks.get(cleared).mayLackVariance())) cleared++;
        if (cleared < asked) {
            // An interruption must not report a figure whose variance may be infinite.
            known = List.of();
            if (blocks.get(cleared).pooledMeans() < MOST_MEANS && hasSpentUnder(2)) return Next.RUN_ON;
            drop(cleared, AutocorrelationReason.HEAVY_TAILED_BATCH_MEANS.of(name(cleared)));
            return Next.JUDGE_THE_REST;
        }
        if (!(error < Precision.UNSETTLED)) {
            String name = SpaceRunLengthAnalysis.longest(known).label();
            drop(wanted.names().indexOf(name), AutocorrelationReason.VARIANCE_UNSETTLED.of(name, chain.limit(budget)));
            if (precision != Precision.ROUGH) return Next.JUDGE_THE_REST;
        }
        return precision == Precision.ROUGH ? Next.ANSWER : judgeUnseen();
    }

    /** Adds what the blocks have missed if that is little. Otherwise the run goes on, or a function is dropped. */
    private Next judgeUnseen() {
        // A written update's chains begin outside its rare states, so longer blocks alone need not show the stays.
        if (horizon == 0 || !chain.hasTarget())
            horizon = Math.max(SpaceRunLengthAnalysis.longest(known).steps() / 2, (double) HORIZON * length);
        UnseenVariance.Missed missed = unseen.missedBy(blocks, horizon);
        double[] rare = shares(missed.rare());
        double[] slow = shares(missed.slow());
        double mostRare = rare[Statistics.largest(rare)];
        if (slow[Statistics.largest(slow)] > MOST_MISSED && mostRare <= MOST_MISSED) {
            // Longer blocks can take in stays that end, and that is worth more of the budget.
            if (hasSpentUnder(missed.trap().isPresent() ? 32 : 8) && lengthen(4)) return Next.RUN_ON;
            String place = chain.describe(missed.place().orElseThrow());
            return dropWhereMissed(slow, name -> AutocorrelationReason.RARE_LONG_SOJOURNS.of(place, name));
        }
        if (mostRare > UNSEEN && hasSpentUnder(mostRare > MOST_MISSED ? 8 : 64)) {
            due = 4 * ensemble.spent();
            return Next.RUN_ON;
        }
        if (mostRare > MOST_MISSED) {
            MissingMoment variance = new MissingMoment(2, MissingMoment.Cause.UNSEEN, Double.NaN);
            return dropWhereMissed(rare, name -> variance.reason(name));
        }
        tabulate(missed);
        missed.trap()
                .ifPresent(x -> notes.add(AutocorrelationReason.SOJOURNS_TRUNCATED.of(chain.describe(x), horizon)));
        return Next.ANSWER;
    }

    /** Some parts of each σ², as shares of it; 0 for a constant, and for a function that was dropped. */
    private double[] shares(double[] parts) {
        double[] shares = new double[parts.length];
        for (int j = 0; j < parts.length; j++) {
            if (blocks.get(j).variance() > 0 && !dropped.get(j))
                shares[j] = parts[j] / Math.abs(blocks.get(j).longRunVariance().value());
        }
        return shares;
    }

    /** The worst comes first, since its reason stands for the whole answer. */
    private Next dropWhereMissed(double[] shares, Function<String, Reason> reason) {
        int[] order = Statistics.order(shares);
        for (int i = asked - 1; i >= 0; i--) {
            if (shares[order[i]] > MOST_MISSED) drop(order[i], reason.apply(name(order[i])));
        }
        return Next.JUDGE_THE_REST;
    }

    private void drop(int function, Reason reason) {
        String name = name(function);
        dropped.set(function);
        omitted.add(new Omitted(wanted.key(name), name, reason, false));
        known = known.stream().filter(row -> !row.label().equals(name)).toList();
    }

    private String name(int function) {
        return monitored.names().get(function);
    }

    /**
     * Adds what was missed to each figure and to its error. Returns the relative error of the one that needs the most
     * steps.
     */
    private double tabulate(UnseenVariance.Missed missed) {
        List<Row> rows = new ArrayList<>();
        double most = 0;
        double relativeError = 0;
        for (int j = 0; j < asked; j++) {
            BatchMeans own = blocks.get(j);
            if (!(own.variance() > 0) || dropped.get(j)) continue;
            double more = missed.rare()[j] + missed.slow()[j];
            double variance = own.variance() + missed.variances()[j];
            Estimate seen = own.longRunVariance();
            Estimate longRun = new Estimate(seen.value() + more, seen.error() + more);
            Estimate time = new Estimate(longRun.value() / variance, own.time().error() + more / variance);
            // An error in the function's own units rests on σ² alone, and a relative one on τ.
            double upper = goal.unit() == RunGoal.Unit.OWN
                    ? (longRun.value() + longRun.error()) / variance
                    : time.value() + time.error();
            double sd = Math.sqrt(variance);
            double draws = goal.drawsFor(sd);
            rows.add(new Row(wanted.key(name(j)), name(j), RunLengths.steps(upper, 1, draws), time, own.mean(), sd));
            if (upper * draws > most) relativeError = longRun.error() / Math.abs(longRun.value());
            most = Math.max(most, upper * draws);
        }
        known = rows;
        return relativeError;
    }

    private SpaceRunLength describe(boolean partial) {
        if (chain.traits().biased()) notes.add(AutocorrelationReason.UNADJUSTED_MEANS_BIASED.of());
        chain.reference().tail().ifPresent(tail -> notes.add(PilotReason.EXCURSION_MAY_BE_MISSED.of(tail.reason())));
        return SpaceRunLengthAnalysis.summary(
                known, omitted, AutocorrelationReason.BATCH_MEANS_LIMIT.of(ensemble.size()), partial, notes);
    }
}
