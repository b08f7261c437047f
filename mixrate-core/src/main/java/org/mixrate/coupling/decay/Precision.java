package org.mixrate.coupling.decay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.mixrate.chain.InputException;
import org.mixrate.coupling.pilot.Settling;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Crew;
import org.mixrate.coupling.walk.Effort;
import org.mixrate.numerics.Lanes;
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

    private final SpaceChain chain;
    /** The functions that were asked for, and then the coordinates: a faint trace of a slow one can make most of τ. */
    private final Readout readout;

    private final int asked;
    private final double error;
    private final Effort effort;
    private final double[] centres;
    private final List<String> notes;
    private Crew crew;
    private List<SpaceRunLength.Row> known = List.of();

    private Precision(SpaceChain chain, Readout readout, double error, Care care, Effort effort) {
        this.chain = chain;
        this.readout = readout.withCoordinates(chain.kernel());
        asked = readout.names().size();
        this.error = error;
        this.effort = effort.on(Effort.Part.RUN_LENGTH);
        crew = chain.crew(care == Care.ROUGH ? FEWEST_CHAINS : chain.kernel().cost() < 5000 ? 512 : 128, this.effort);
        centres = new double[this.readout.names().size()];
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
            if (obstacle.isEmpty())
                obstacle = chain.reference()
                        .tail()
                        .filter(tail -> tail.index() < 4.5 && !tail.drawn())
                        .map(tail ->
                                tail + ", and with so heavy a tail a mean need not obey the central limit theorem");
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
        centre();
        // The largest of many figures that are chance alone.
        double errors = 2.5 + Math.sqrt(Math.log(centres.length));
        List<Blocks> all = new ArrayList<>();
        int cleared = 0;
        for (int length = 2; ; ) {
            effort.progress()
                    .report("blocks of " + Numbers.count(length) + " steps, after " + Numbers.count(crew.spent()) + " "
                            + chain.evaluations());
            while (all.size() < centres.length) all.add(new Blocks(crew.size()));
            follow(all, length);
            if (crew.hasEscaped()) return Optional.of(Settling.ESCAPE);
            if (crew.acceptance() == 0) return Optional.of("no move was accepted; a smaller step may be");
            double[] overlaps = new double[centres.length];
            for (int j = 0; j < overlaps.length; j++) {
                Blocks blocks = all.get(j);
                if (!Double.isFinite(blocks.variance()))
                    throw new InputException(readout.names().get(j) + " is not a finite number at every draw");
                if (blocks.variance() > 0)
                    overlaps[j] = Math.max(blocks.overlap(), blocks.lingers(errors) ? 2 * OVERLAP : 0);
            }
            int worst = Statistics.largest(overlaps);
            if (overlaps[worst] > OVERLAP) {
                int factor = overlaps[worst] > 0.5 ? 4 : 2;
                if (length > 1 << 20 || !affords((long) factor * length)) {
                    return Optional.of(readout.names().get(worst) + " was still correlated over "
                            + Numbers.count(length) + " steps at the end of " + chain.budget(effort));
                }
                length *= factor;
                all.clear();
                known = List.of();
                continue;
            }
            double doubt = tabulate(all);
            if (known.isEmpty())
                return Optional.of(
                        readout.names().get(0) + " had the same value at every draw, as a very rare event has");
            if (care.isEnough(
                    doubt, (double) crew.spent() / chain.kernel().work() / length, crew.spent(), effort.budget())) {
                while (cleared < asked && !all.get(cleared).mayLackVariance()) cleared++;
                if (cleared < asked) {
                    if (all.get(cleared).evidence() < MOST_MEANS && 2 * crew.spent() < effort.budget()) continue;
                    return Optional.of("the means of " + readout.names().get(cleared)
                            + " have so heavy a tail that its variance may be infinite");
                }
                return doubt < 0.5
                        ? Optional.empty()
                        : Optional.of("a few draws make most of the variance, and it had not settled within "
                                + chain.budget(effort));
            }
        }
    }

    /** Whether the budget has room for blocks of this length, if need be with fewer chains. */
    private boolean affords(long length) {
        long chains = (effort.budget() - crew.spent())
                / (Blocks.COUNT * length * chain.kernel().work());
        if (chains < FEWEST_CHAINS) return false;
        if (chains < crew.size()) crew = crew.first(Math.max(FEWEST_CHAINS, (int) chains / 2));
        return true;
    }

    /** Sums about a value near the mean keep their digits. */
    private void centre() {
        double[][] values = new double[centres.length][crew.size()];
        crew.run(
                chain.kernel(),
                1,
                1,
                (look, batch, first, lanes) -> Lanes.copy(readout.reader(lanes).apply(batch), 0, values, first, lanes));
        Arrays.setAll(centres, j -> Statistics.quantile(values[j], 0.5));
    }

    private void follow(List<Blocks> all, int length) {
        crew.run(chain.kernel(), Blocks.COUNT * length, 1, (first, lanes) -> {
            Function<Batch, double[][]> reader = readout.reader(lanes);
            double[][] sums = new double[centres.length][lanes];
            double[][] squares = new double[centres.length][lanes];
            double[] centred = new double[lanes];
            return (step, batch, sameFirst, sameLanes) -> {
                double[][] values = reader.apply(batch);
                for (int j = 0; j < centres.length; j++) {
                    Lanes.standardise(lanes, values[j], centres[j], 1, centred);
                    Lanes.plusScaled(lanes, sums[j], 1.0 / length, centred, sums[j]);
                    Lanes.plusProduct(lanes, squares[j], centred, centred, squares[j]);
                    if ((step + 1) % length != 0) continue;
                    System.arraycopy(sums[j], 0, all.get(j).means[step / length], first, lanes);
                    Arrays.fill(sums[j], 0);
                    Lanes.scaled(lanes, 1.0 / (step + 1), squares[j], centred);
                    System.arraycopy(centred, 0, all.get(j).squares, first, lanes);
                }
            };
        });
        for (Blocks blocks : all) blocks.absorb(length);
    }

    /** Returns the relative error of the figure that needs the most steps. */
    private double tabulate(List<Blocks> all) {
        List<SpaceRunLength.Row> rows = new ArrayList<>();
        double most = 0;
        double doubt = 0;
        for (int j = 0; j < asked; j++) {
            Blocks blocks = all.get(j);
            if (!(blocks.variance() > 0)) continue;
            Estimate longRun = blocks.longRunVariance();
            // The least n with σ² / n + Var f / n² ≤ error².
            double half = (longRun.value() + longRun.error()) / (2 * error * error);
            double steps = Math.max(1, Math.ceil(half + Math.sqrt(half * half + blocks.variance() / (error * error))));
            rows.add(new SpaceRunLength.Row(
                    readout.names().get(j),
                    steps,
                    blocks.time(),
                    centres[j] + blocks.offset(),
                    Math.sqrt(blocks.variance())));
            if (half > most) doubt = longRun.error() / Math.abs(longRun.value());
            most = Math.max(most, half);
        }
        known = rows;
        return doubt;
    }

    private SpaceRunLength describe(boolean partial) {
        SpaceRunLength.Row worst = Collections.max(known, Comparator.comparingDouble(SpaceRunLength.Row::steps));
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
