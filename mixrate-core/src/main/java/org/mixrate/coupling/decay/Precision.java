package org.mixrate.coupling.decay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.mixrate.chain.InputException;
import org.mixrate.coupling.moments.Lack;
import org.mixrate.coupling.pilot.Settling;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Crew;
import org.mixrate.coupling.walk.Effort;
import org.mixrate.numerics.Numbers;
import org.mixrate.numerics.Statistics;
import org.mixrate.result.Estimate;
import org.mixrate.result.Evidence;
import org.mixrate.result.RunLength;
import org.mixrate.result.SpaceRunLength;

/** Autocorrelation times and run lengths in R^d, from {@link Blocks} that are lengthened until they are nearly independent. */
public final class Precision {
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
    private static final int HORIZON = 4 * Blocks.COUNT;

    private final SpaceChain chain;
    /** The functions that were asked for, and then the coordinates and their spread: a faint trace of a slow one can make most of τ. */
    private final Readout readout;

    private final int asked;
    private final double error;
    private final Effort effort;
    private final Oversights oversights;
    private final List<String> notes;
    private Crew crew;
    private int cleared;
    private List<SpaceRunLength.Row> known = List.of();

    private Precision(SpaceChain chain, Readout readout, double error, Care care, Effort effort) {
        this.chain = chain;
        this.readout = new Spread(
                readout.withCoordinates(chain.kernel()), chain.reference().moments());
        asked = readout.names().size();
        this.error = error;
        this.effort = effort.on(Effort.Part.RUN_LENGTH);
        oversights = new Oversights(chain, readout, this.effort.branch(-1));
        crew = chain.crew(care == Care.ROUGH ? FEWEST_CHAINS : chain.kernel().cost() < 5000 ? 512 : 128, this.effort);
        notes = new ArrayList<>(chain.reference().notes());
    }

    public static SpaceRunLength of(SpaceChain chain, Readout readout, double error, Care care, Effort effort) {
        try {
            return new Precision(chain.stationary(effort), readout, error, care, effort).answer(care);
        } catch (Effort.Stopped stopped) {
            return none(
                    Effort.Stopped.REASON,
                    readout.names().get(0),
                    true,
                    chain.reference().notes());
        }
    }

    private SpaceRunLength answer(Care care) {
        try {
            Optional<String> obstacle = chain.reference().doubt();
            if (obstacle.isEmpty()) obstacle = oversights.obstacle(care);
            if (obstacle.isEmpty()) obstacle = run(care);
            return obstacle.isPresent() ? none(obstacle.get(), readout.names().get(0), false, notes) : describe(false);
        } catch (Effort.Stopped stopped) {
            if (known.isEmpty()) throw stopped;
            return describe(true);
        }
    }

    /** An answer without figures. */
    public static SpaceRunLength none(String reason, String of, boolean partial, List<String> notes) {
        OptionalDouble none = OptionalDouble.empty();
        return new SpaceRunLength(
                new RunLength(none, Optional.empty(), reason, none, none, Evidence.ESTIMATED, notes),
                of,
                List.of(),
                partial);
    }

    /** Returns why there are no figures, if there are none. */
    private Optional<String> run(Care care) {
        Averaging averaging = new Averaging(chain.kernel(), readout, crew);
        int length = 2;
        List<Blocks> all = averaging.blocks(crew.size(), length);
        double horizon = 0;
        for (long due = 0; ; ) {
            effort.progress()
                    .report("blocks of " + Numbers.count(length) + " steps, after " + Numbers.count(crew.spent()) + " "
                            + chain.evaluations());
            averaging.run(crew, all, length);
            if (crew.hasEscaped()) return Optional.of(Settling.ESCAPE);
            if (crew.acceptance() == 0) return Optional.of("no move was accepted; a smaller step may be");
            double[] overlaps = overlaps(all);
            int worst = Statistics.largest(overlaps);
            if (overlaps[worst] > OVERLAP) {
                int factor = overlaps[worst] > 0.5 ? 4 : 2;
                if (!affords((long) factor * length)) {
                    return Optional.of(readout.names().get(worst) + " was still correlated over "
                            + Numbers.count(length) + " steps at the end of " + chain.budget(effort));
                }
                length *= factor;
                all = averaging.blocks(crew.size(), length);
                known = List.of();
                continue;
            }
            double doubt = tabulate(all, Oversights.Missed.nothing(asked));
            // An event that has not shown yet, or only a few times, is worth a longer run than a figure that is merely
            // rough.
            boolean scarce = known.isEmpty() || doubt >= UNSETTLED;
            if (scarce && care != Care.ROUGH && (known.isEmpty() ? 16 : 3) * crew.spent() < effort.budget()) continue;
            if (known.isEmpty())
                return Optional.of(
                        readout.names().get(0) + " had the same value at every draw, as a very rare event has");
            double relaxed = (double) crew.spent() / chain.kernel().work() / length;
            if (crew.spent() < due || !care.isEnough(doubt, relaxed, crew.spent(), effort.budget())) continue;
            OptionalInt heavy = heavyTailed(all);
            if (heavy.isPresent()) {
                // An interruption must not report a figure that is in this doubt.
                known = List.of();
                if (all.get(heavy.getAsInt()).evidence() < MOST_MEANS && 2 * crew.spent() < effort.budget()) continue;
                return Optional.of("the means of " + readout.names().get(heavy.getAsInt())
                        + " have so heavy a tail that its variance may be infinite");
            }
            if (!(doubt < UNSETTLED))
                return Optional.of(
                        "a few draws make most of the variance, and it had not settled within " + chain.budget(effort));
            if (care == Care.ROUGH) return Optional.empty();

            if (horizon == 0) horizon = Math.max(longest().steps() / 2, (double) HORIZON * length);
            Oversights.Missed missed = oversights.missedBy(all, horizon);
            double[] rare = shares(missed.rare(), all);
            double[] slow = shares(missed.slow(), all);
            int rarest = Statistics.largest(rare);
            int slowest = Statistics.largest(slow);
            if (slow[slowest] > MOST_MISSED && rare[rarest] <= MOST_MISSED) {
                if (32 * crew.spent() > effort.budget() || !affords(4L * length)) {
                    return Optional.of("chains stay for long where they seldom go, as at "
                            + chain.describe(missed.place().orElseThrow())
                            + ", and that may make much of the error in the mean of "
                            + readout.names().get(slowest));
                }
                length *= 4;
                all = averaging.blocks(crew.size(), length);
                known = List.of();
            } else if (rare[rarest] > UNSEEN
                    && (rare[rarest] > MOST_MISSED ? 8 : 64) * crew.spent() < effort.budget()) {
                due = 4 * crew.spent();
            } else if (rare[rarest] > MOST_MISSED) {
                return Optional.of(new Lack(2, Lack.Cause.UNSEEN, Double.NaN)
                        .clause(readout.names().get(rarest)));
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
    private double[] overlaps(List<Blocks> all) {
        // The largest of many figures that are chance alone.
        double errors = 2.5 + Math.sqrt(Math.log(all.size()));
        double[] overlaps = new double[all.size()];
        for (int j = 0; j < overlaps.length; j++) {
            Blocks blocks = all.get(j);
            if (!Double.isFinite(blocks.variance()))
                throw new InputException(readout.names().get(j) + " is not a finite number at every draw");
            if (blocks.variance() > 0)
                overlaps[j] = Math.max(blocks.overlap(), blocks.lingers(errors) ? 2 * OVERLAP : 0);
        }
        return overlaps;
    }

    /** The first function asked for whose means may lack a variance. One that has been cleared stays so. */
    private OptionalInt heavyTailed(List<Blocks> all) {
        while (cleared < asked && !all.get(cleared).mayLackVariance()) cleared++;
        return cleared < asked ? OptionalInt.of(cleared) : OptionalInt.empty();
    }

    /** Some parts of each σ², as shares of it; 0 for a constant. */
    private static double[] shares(double[] parts, List<Blocks> all) {
        double[] shares = new double[parts.length];
        Arrays.setAll(
                shares,
                j -> all.get(j).variance() > 0
                        ? parts[j] / Math.abs(all.get(j).longRunVariance().value())
                        : 0);
        return shares;
    }

    /** Whether the budget has room for blocks of this length, if need be with fewer chains. */
    private boolean affords(long length) {
        long chains = (effort.budget() - crew.spent())
                / (Blocks.COUNT * length * chain.kernel().work());
        if (chains < FEWEST_CHAINS || length > 1 << 22) return false;
        if (chains < crew.size()) crew = crew.first(Math.max(FEWEST_CHAINS, (int) chains / 2));
        return true;
    }

    /** Adds what was missed to each figure and to its error. Returns the relative error of the one that needs the most steps. */
    private double tabulate(List<Blocks> all, Oversights.Missed missed) {
        List<SpaceRunLength.Row> rows = new ArrayList<>();
        double most = 0;
        double doubt = 0;
        for (int j = 0; j < asked; j++) {
            Blocks blocks = all.get(j);
            if (!(blocks.variance() > 0)) continue;
            double more = missed.rare()[j] + missed.slow()[j];
            double variance = blocks.variance() + missed.variances()[j];
            Estimate seen = blocks.longRunVariance();
            Estimate longRun = new Estimate(seen.value() + more, seen.error() + more);
            // The least n with σ² / n + Var f / n² ≤ error².
            double half = (longRun.value() + longRun.error()) / (2 * error * error);
            double steps = Math.max(1, Math.ceil(half + Math.sqrt(half * half + variance / (error * error))));
            rows.add(new SpaceRunLength.Row(
                    readout.names().get(j),
                    steps,
                    new Estimate(longRun.value() / variance, blocks.time().error() + more / variance),
                    blocks.mean(),
                    Math.sqrt(variance)));
            if (half > most) doubt = longRun.error() / Math.abs(longRun.value());
            most = Math.max(most, half);
        }
        known = rows;
        return doubt;
    }

    private SpaceRunLength.Row longest() {
        return Collections.max(known, Comparator.comparingDouble(SpaceRunLength.Row::steps));
    }

    private SpaceRunLength describe(boolean partial) {
        SpaceRunLength.Row worst = longest();
        if (chain.isBiased())
            notes.add(
                    "The sampler has no Metropolis test, so its means are biased however long it runs; the burn-in measures that.");
        chain.reference()
                .tail()
                .ifPresent(tail -> notes.add("Since " + tail + ", a rare long excursion may have been missed."));
        RunLength longest = new RunLength(
                OptionalDouble.of(worst.steps()),
                Optional.of(worst.autocorrelationTime()),
                "that is the 95% upper limit from the means of " + crew.size() + " stationary chains over long blocks",
                OptionalDouble.of(worst.mean()),
                OptionalDouble.of(worst.sd()),
                Evidence.ESTIMATED,
                notes);
        return new SpaceRunLength(longest, worst.name(), known, partial);
    }
}
