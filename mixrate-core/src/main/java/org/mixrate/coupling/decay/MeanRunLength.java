package org.mixrate.coupling.decay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import org.mixrate.chain.InputException;
import org.mixrate.chain.RunGoal;
import org.mixrate.coupling.moments.MissingMoment;
import org.mixrate.coupling.pilot.Equilibration;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.math.Numbers;
import org.mixrate.math.RunLengths;
import org.mixrate.math.Statistics;
import org.mixrate.result.Estimate;
import org.mixrate.result.Evidence;
import org.mixrate.result.RunLength;
import org.mixrate.result.SpaceRunLength;
import org.mixrate.result.SpaceRunLength.Omitted;
import org.mixrate.result.SpaceRunLength.Row;

/** Autocorrelation times and run lengths in R^d, from {@link BatchMeans} that are lengthened until they are nearly independent. */
public final class MeanRunLength {
    /** Blocks of five times the relaxation time are correlated by this much. */
    private static final double OVERLAP = 0.12;

    private static final int FEWEST_CHAINS = 64;

    /** A tail that still looks too heavy in so many block means is believed. */
    private static final int MOST_MEANS = 250_000;

    /** While that is cheap, a run goes on until less than this share of σ², its usual error, comes from unseen values. */
    private static final double UNSEEN = 0.01;

    /** What a run has missed is known only to a factor of about 2, so above this share of σ² there is no figure. */
    private static final double MOST_MISSED = 0.25;

    /** With this relative error σ² rests on about 25 events or fewer, and is not given. */
    private static final double UNSETTLED = 0.5;

    /** Stays count for as long as the run that is asked for, and for at least so many blocks. */
    private static final int HORIZON = 4 * BatchMeans.COUNT;

    private final SpaceChain chain;
    /** The functions that were asked for, and then the coordinates and their spread: a faint trace of a slow one can make most of τ. */
    private final Observables readout;

    private final Observables wanted;
    private final int asked;
    private final RunGoal goal;
    private final Budget budget;
    private final UnseenVariance oversights;
    private final List<String> notes;
    private final List<Omitted> omitted;

    /** The functions that the run has given up. They still count in the blocks' length. */
    private final BitSet dropped = new BitSet();

    private Ensemble ensemble;
    private int cleared;
    private List<Row> known = List.of();

    private MeanRunLength(
            SpaceChain chain,
            Observables readout,
            UnseenVariance oversights,
            List<Omitted> omitted,
            RunGoal goal,
            Precision precision,
            Budget budget) {
        this.chain = chain;
        this.readout = new RadialObservables(
                readout.withCoordinates(chain.kernel()), chain.reference().moments());
        wanted = readout;
        asked = readout.names().size();
        this.oversights = oversights;
        this.omitted = new ArrayList<>(omitted);
        this.goal = goal;
        this.budget = budget;
        ensemble = chain.ensemble(chains(chain, precision), budget);
        notes = new ArrayList<>(chain.reference().notes());
    }

    static int chains(SpaceChain chain, Precision precision) {
        return precision == Precision.ROUGH ? FEWEST_CHAINS : chain.kernel().cost() < 5000 ? 512 : 128;
    }

    public static SpaceRunLength of(
            SpaceChain chain, Observables readout, RunGoal goal, Precision precision, Budget budget) {
        try {
            SpaceChain stationary = chain.stationary(budget);
            Optional<String> doubt = stationary.reference().doubt();
            if (doubt.isPresent())
                return none(doubt.get(), readout, false, stationary.reference().notes());
            Budget own = budget.on(Budget.Part.RUN_LENGTH);
            return goal.quantile().isPresent()
                    ? new SampleQuantileRunLength(stationary, readout, goal, own).answer()
                    : ofMeans(stationary, readout, goal, precision, own);
        } catch (Budget.Stopped stopped) {
            return none(Budget.Stopped.REASON, readout, true, chain.reference().notes());
        }
    }

    /** By name, the functions whose means have no finite σ², each with a clause that can follow "because". */
    public static Map<String, String> obstacles(SpaceChain chain, Observables readout, Budget budget) {
        return new UnseenVariance(chain, readout, budget).obstacles(Precision.FULL);
    }

    static SpaceRunLength ofMeans(
            SpaceChain chain, Observables readout, RunGoal goal, Precision precision, Budget budget) {
        UnseenVariance oversights = new UnseenVariance(chain, readout, budget.branch(-1));
        Map<String, String> obstacles = oversights.obstacles(precision);
        List<Omitted> omitted = new ArrayList<>();
        obstacles.forEach((name, why) -> omitted.add(new Omitted(readout.key(name), name, why, true)));
        Observables rest = readout.without(obstacles.keySet());
        if (rest.names().isEmpty())
            return summary(List.of(), omitted, "", false, chain.reference().notes());
        if (!omitted.isEmpty()) oversights = new UnseenVariance(chain, rest, budget.branch(-1));
        return new MeanRunLength(chain, rest, oversights, omitted, goal, precision, budget).answer(precision);
    }

    private SpaceRunLength answer(Precision precision) {
        try {
            Optional<String> obstacle = run(precision);
            if (obstacle.isEmpty()) return describe(false);
            if (omitted.isEmpty()) return none(obstacle.get(), wanted, false, notes);
            for (int j = dropped.nextClearBit(0); j < asked; j = dropped.nextClearBit(j)) drop(j, obstacle.get());
            return summary(List.of(), omitted, "", false, notes);
        } catch (Budget.Stopped stopped) {
            if (known.isEmpty()) throw stopped;
            return describe(true);
        }
    }

    /** An answer without figures. */
    public static SpaceRunLength none(String reason, Observables readout, boolean partial, List<String> notes) {
        String first = readout.names().get(0);
        return new SpaceRunLength(
                RunLength.none(reason, Evidence.ESTIMATED, notes),
                readout.key(first),
                first,
                List.of(),
                List.of(),
                partial);
    }

    /** No run serves every function if one is omitted. Otherwise the longest does, for the given reason. */
    static SpaceRunLength summary(
            List<Row> rows, List<Omitted> omitted, String reason, boolean partial, List<String> notes) {
        if (!omitted.isEmpty()) {
            Omitted first = omitted.get(0);
            RunLength none = RunLength.none(first.reason(), Evidence.ESTIMATED, notes);
            return new SpaceRunLength(none, first.name(), first.label(), rows, omitted, partial);
        }
        Row worst = longest(rows);
        return new SpaceRunLength(
                worst.asRunLength(reason, notes), worst.name(), worst.label(), rows, omitted, partial);
    }

    private void drop(int function, String reason) {
        String name = wanted.names().get(function);
        dropped.set(function);
        omitted.add(new Omitted(wanted.key(name), name, reason, false));
        known = known.stream().filter(row -> !row.label().equals(name)).toList();
    }

    /** The worst comes first, since its reason stands for the whole answer. */
    private void dropWhereMissed(double[] shares, UnaryOperator<String> reason) {
        int[] order = Statistics.order(shares);
        for (int i = asked - 1; i >= 0; i--) {
            if (shares[order[i]] > MOST_MISSED)
                drop(order[i], reason.apply(wanted.names().get(order[i])));
        }
    }

    /** Returns why there are no figures, if there are none. */
    private Optional<String> run(Precision precision) {
        Averaging averaging = new Averaging(chain.kernel(), readout, ensemble);
        int length = 2;
        List<BatchMeans> all = averaging.blocks(ensemble.size(), length);
        double horizon = 0;
        boolean again = false;
        for (long due = 0; ; ) {
            if (again && known.isEmpty()) return Optional.empty();
            budget.progress()
                    .report("blocks of " + Numbers.count(length) + " steps, after " + Numbers.count(ensemble.spent())
                            + " " + chain.evaluations());
            // Once a function is dropped, the others are judged again on the same blocks.
            if (!again) averaging.run(ensemble, all, length);
            again = false;
            if (ensemble.hasEscaped()) return Optional.of(Equilibration.ESCAPE);
            if (ensemble.acceptance() == 0) return Optional.of("no move was accepted; a smaller step may be");
            double[] overlaps = overlaps(all);
            int worst = Statistics.largest(overlaps);
            if (overlaps[worst] > OVERLAP) {
                int factor = overlaps[worst] > 0.5 ? 4 : 2;
                if (!affords((long) factor * length)) {
                    return Optional.of(readout.names().get(worst) + " was still correlated over "
                            + Numbers.count(length) + " steps at the end of " + chain.limit(budget));
                }
                length *= factor;
                all = averaging.blocks(ensemble.size(), length);
                known = List.of();
                continue;
            }
            double doubt = tabulate(all, UnseenVariance.Missed.nothing(asked));
            // An event that has not shown yet, or only a few times, is worth a longer run than a figure that is merely
            // rough.
            boolean scarce = known.isEmpty() || doubt >= UNSETTLED;
            if (scarce
                    && precision != Precision.ROUGH
                    && (known.isEmpty() ? 16 : 3) * ensemble.spent() < budget.evaluations()) continue;
            if (known.isEmpty())
                return Optional.of(readout.names().get(dropped.nextClearBit(0))
                        + " had the same value at every draw, as a very rare event has");
            double relaxed = (double) ensemble.spent() / chain.kernel().work() / length;
            if (ensemble.spent() < due || !precision.isEnough(doubt, relaxed, ensemble.spent(), budget.evaluations()))
                continue;
            OptionalInt heavy = heavyTailed(all);
            if (heavy.isPresent()) {
                // An interruption must not report a figure that is in this doubt.
                known = List.of();
                if (all.get(heavy.getAsInt()).evidence() < MOST_MEANS && 2 * ensemble.spent() < budget.evaluations())
                    continue;
                drop(
                        heavy.getAsInt(),
                        "the means of " + readout.names().get(heavy.getAsInt())
                                + " have so heavy a tail that its variance may be infinite");

                again = true;
                continue;
            }
            if (!(doubt < UNSETTLED)) {
                String name = longest(known).label();
                drop(
                        wanted.names().indexOf(name),
                        "a few draws make most of the variance of " + name + ", and it had not settled within "
                                + chain.limit(budget));
                if (precision == Precision.ROUGH) return Optional.empty();
                again = true;
                continue;
            }
            if (precision == Precision.ROUGH) return Optional.empty();

            if (horizon == 0) horizon = Math.max(longest(known).steps() / 2, (double) HORIZON * length);
            UnseenVariance.Missed missed = oversights.missedBy(all, horizon);
            double[] rare = shares(missed.rare(), all);
            double[] slow = shares(missed.slow(), all);
            int rarest = Statistics.largest(rare);
            int slowest = Statistics.largest(slow);
            if (slow[slowest] > MOST_MISSED && rare[rarest] <= MOST_MISSED) {
                if (32 * ensemble.spent() > budget.evaluations() || !affords(4L * length)) {
                    String stays = "chains stay for long where they seldom go, as at "
                            + chain.describe(missed.place().orElseThrow())
                            + ", and that may make much of the error in the mean of ";
                    dropWhereMissed(slow, name -> stays + name);
                    again = true;
                } else {
                    length *= 4;
                    all = averaging.blocks(ensemble.size(), length);
                    known = List.of();
                }
            } else if (rare[rarest] > UNSEEN
                    && (rare[rarest] > MOST_MISSED ? 8 : 64) * ensemble.spent() < budget.evaluations()) {
                due = 4 * ensemble.spent();
            } else if (rare[rarest] > MOST_MISSED) {
                dropWhereMissed(rare, new MissingMoment(2, MissingMoment.Cause.UNSEEN, Double.NaN)::clause);
                again = true;
            } else {
                tabulate(all, missed);
                if (missed.trap().isPresent()) {
                    notes.add(
                            "A chain that reaches "
                                    + chain.describe(missed.trap().get()) + " may stay there for more than "
                                    + Numbers.count((long) horizon)
                                    + " steps. Such rare stays count only up to that length, so τ may be larger for a far longer run.");
                }
                return Optional.empty();
            }
        }
    }

    /** For each function, how far its blocks are from independent. */
    private double[] overlaps(List<BatchMeans> all) {
        // The largest of many figures that are chance alone.
        double errors = 2.5 + Math.sqrt(Math.log(all.size()));
        double[] overlaps = new double[all.size()];
        for (int j = 0; j < overlaps.length; j++) {
            BatchMeans blocks = all.get(j);
            if (!Double.isFinite(blocks.variance()))
                throw new InputException(readout.names().get(j) + " is not a finite number at every draw");
            if (blocks.variance() > 0)
                overlaps[j] = Math.max(blocks.overlap(), blocks.lingers(errors) ? 2 * OVERLAP : 0);
        }
        return overlaps;
    }

    /** The first function asked for whose means may lack a variance. One that has been cleared stays so. */
    private OptionalInt heavyTailed(List<BatchMeans> all) {
        while (cleared < asked && (dropped.get(cleared) || !all.get(cleared).mayLackVariance())) cleared++;
        return cleared < asked ? OptionalInt.of(cleared) : OptionalInt.empty();
    }

    /** Some parts of each σ², as shares of it; 0 for a constant, and for a function that was dropped. */
    private double[] shares(double[] parts, List<BatchMeans> all) {
        double[] shares = new double[parts.length];
        Arrays.setAll(
                shares,
                j -> all.get(j).variance() > 0 && !dropped.get(j)
                        ? parts[j] / Math.abs(all.get(j).longRunVariance().value())
                        : 0);
        return shares;
    }

    /** Whether the budget has room for blocks of this length, if need be with fewer chains. */
    private boolean affords(long length) {
        long chains = (budget.evaluations() - ensemble.spent())
                / (BatchMeans.COUNT * length * chain.kernel().work());
        if (chains < FEWEST_CHAINS || length > 1 << 22) return false;
        if (chains < ensemble.size()) ensemble = ensemble.first(Math.max(FEWEST_CHAINS, (int) chains / 2));
        return true;
    }

    /** Adds what was missed to each figure and to its error. Returns the relative error of the one that needs the most steps. */
    private double tabulate(List<BatchMeans> all, UnseenVariance.Missed missed) {
        List<Row> rows = new ArrayList<>();
        double most = 0;
        double doubt = 0;
        for (int j = 0; j < asked; j++) {
            BatchMeans blocks = all.get(j);
            if (!(blocks.variance() > 0) || dropped.get(j)) continue;
            double more = missed.rare()[j] + missed.slow()[j];
            double variance = blocks.variance() + missed.variances()[j];
            Estimate seen = blocks.longRunVariance();
            Estimate longRun = new Estimate(seen.value() + more, seen.error() + more);
            Estimate time =
                    new Estimate(longRun.value() / variance, blocks.time().error() + more / variance);
            // An error in the function's own units rests on σ² alone, and a relative one on τ.
            double upper = goal.unit() == RunGoal.Unit.OWN
                    ? (longRun.value() + longRun.error()) / variance
                    : time.value() + time.error();
            double draws = goal.drawsFor(Math.sqrt(variance));
            String name = wanted.names().get(j);
            rows.add(new Row(
                    wanted.key(name),
                    name,
                    RunLengths.steps(upper, 1, draws),
                    time,
                    blocks.mean(),
                    Math.sqrt(variance)));
            if (upper * draws > most) doubt = longRun.error() / Math.abs(longRun.value());
            most = Math.max(most, upper * draws);
        }
        known = rows;
        return doubt;
    }

    private static Row longest(List<Row> rows) {
        return Collections.max(rows, Comparator.comparingDouble(Row::steps));
    }

    private SpaceRunLength describe(boolean partial) {
        if (chain.isBiased())
            notes.add(
                    "The sampler has no Metropolis test, so its means are biased however long it runs; the burn-in measures that.");
        chain.reference()
                .tail()
                .ifPresent(tail -> notes.add("Since " + tail + ", a rare long excursion may have been missed."));
        String reason = "that is the 95% upper limit from the means of " + ensemble.size()
                + " stationary chains over long blocks";
        return summary(known, omitted, reason, partial, notes);
    }
}
