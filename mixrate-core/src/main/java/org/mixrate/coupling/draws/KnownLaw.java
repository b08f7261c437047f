package org.mixrate.coupling.draws;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Streams;
import org.mixrate.reason.DrawsReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Sample;
import org.mixrate.result.Sample.Check;

/** Draws of a chain with one coordinate whose law is known. They start in that law, and are checked against it. */
public final class KnownLaw {
    private static final int STARTS = 64;
    private static final int CHECKS = 50;

    /** A share of the draws may miss its probability by so many standard errors. */
    private static final double CHANCE = 5;

    private KnownLaw() {}

    /** {@code quantile} is the law's, and {@code name} says how the draws are made. */
    public static Sample sample(
            SpaceKernel kernel, String name, DoubleUnaryOperator quantile, int draws, Budget budget) {

        Sampling.check(1, draws);
        Snapshots starts = new Snapshots(1, 2, STARTS);
        Streams stream = Streams.of(budget.on(Budget.Part.PILOT).seed());
        Arrays.setAll(starts.x[0], i -> quantile.applyAsDouble(stream.uniform(0)));
        Reference reference = Reference.of(starts, new TraceMoments(starts), Optional.empty(), 0);
        Sampling.Method method = new Sampling.Method(name, OptionalDouble.empty(), Optional.empty());
        try {
            return checked(Sampling.of(new SpaceChain(kernel, reference), method, draws, budget), quantile);
        } catch (Budget.Stopped stopped) {
            return Sampling.interrupted(name);
        }
    }

    /**
     * Compares the draws with the law at a grid of quantiles. R-hat alone would pass chains that all stay in one part
     * of it.
     */
    private static Sample checked(Sample sample, DoubleUnaryOperator quantile) {
        Sample.Draws draws = sample.draws();
        double[] sorted = Vectors.of(draws.count(), draw -> draws.value(draw, 0));
        Arrays.sort(sorted);
        Sample.Summary x = sample.summary().get(0);
        // Draws that are all equal have no effective size, and must be right by themselves.
        double worth = Double.isNaN(x.essBulk()) ? draws.count() : x.leastEss();
        double missed = 0;
        for (int j = 1; j < CHECKS; j++) {
            double probability = (double) j / CHECKS;
            double level = quantile.applyAsDouble(probability);
            double upTo = (double) DoubleList.rank(sorted, level) / sorted.length;
            double below = (double) DoubleList.rank(sorted, Math.nextDown(level)) / sorted.length;
            double gap = Math.max(probability - upTo, below - probability);
            if (gap > CHANCE * Math.sqrt(probability * (1 - probability) / worth)) missed = Math.max(missed, gap);
        }
        List<Check> passed = new ArrayList<>(sample.passed());
        // There was no pilot run or search, and a bounded law has every moment.
        passed.removeAll(List.of(Check.PILOT, Check.MODES, Check.MOMENTS));
        if (missed == 0) {
            passed.add(Check.KNOWN_LAW);
            return sample.passing(passed);
        }
        List<Reason> warnings = new ArrayList<>(sample.doubts());
        warnings.add(DrawsReason.KNOWN_LAW_MISSED.of(missed));
        return sample.qualified(warnings, sample.caveats()).passing(passed);
    }
}
