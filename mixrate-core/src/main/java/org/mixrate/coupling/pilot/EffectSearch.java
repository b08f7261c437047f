package org.mixrate.coupling.pilot;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.mixrate.chain.GeneratedQuantities;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * Moves a scale's effects to their means. It maximises what log π gains as the scale shrinks, from which all other terms cancel.
 * The method is Rprop (Riedmiller and Braun 1993). That reads only the signs of the slopes, so it ends at a kink as at a smooth peak.
 */
final class EffectSearch {
    /** A step grows by this while its slope keeps its sign, and else halves. */
    private static final double GROWTH = 1.2;

    /** The steps halve about every third time, and a double has 53 bits. */
    private static final int MOST_STEPS = 300;

    /** The search has ended once each step is below this share of its effect's size. */
    private static final double ENDED = 1e-15;

    /** An effect that needs so long a step, in standard deviations, has no mean to go to. */
    private static final double RUNAWAY = 1e9;

    /** Fewer coordinates may as well be other scales. */
    private static final int FEWEST = 5;

    private final PooledModel density;
    private final List<LogScale> scales;
    private final double[] middle;

    /** Of the variable with the most coordinates that bear on the gain. The others, such as a common mean, stay as they are. */
    private final int[] effects;

    EffectSearch(PooledModel density, List<LogScale> scales, double[] middle) {
        this.density = density;
        this.scales = scales;
        this.middle = middle;
        List<String> names = density.model().coordinates();
        double[] slopes = slopes(middle);
        effects = IntStream.range(0, middle.length)
                .filter(k -> slopes[k] != 0 && scales.stream().noneMatch(scale -> scale.coordinate() == k))
                .boxed()
                .collect(Collectors.groupingBy(
                        k -> GeneratedQuantities.variable(names.get(k)), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of())
                .stream()
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** The coordinates of its effects, if they are an array of some length. */
    IntStream array() {
        return effects.length >= FEWEST ? IntStream.of(effects) : IntStream.empty();
    }

    /** Of the gain. */
    private double[] slopes(double[] x) {
        double[][] both = density.at(Lanes.of(List.of(x, LogScale.moved(scales, x, 1)))).gradient;
        return Vectors.of(x.length, k -> both[k][1] - both[k][0]);
    }

    /** Whether no effect would move from this point. */
    boolean isLevelAt(double[] x) {
        double[] slopes = slopes(x);
        return Arrays.stream(effects).allMatch(k -> slopes[k] == 0);
    }

    /** The middle of the draws with its effects moved; empty if they do not come to rest. */
    Optional<double[]> run(double[] spreads) {
        double[] x = middle.clone();
        double[] steps = spreads.clone();
        double[] signs = new double[x.length];
        for (int round = 0; round < MOST_STEPS; round++) {
            double[] slopes = slopes(x);
            if (!Matrices.isFinite(slopes)) break;
            boolean ended = true;
            for (int k : effects) {
                double turn = signs[k] * Math.signum(slopes[k]);
                steps[k] *= turn > 0 ? GROWTH : turn < 0 ? 0.5 : 1;
                if (steps[k] > RUNAWAY * spreads[k]) return Optional.empty();
                signs[k] = turn < 0 ? 0 : Math.signum(slopes[k]);
                x[k] += Math.signum(slopes[k]) * steps[k];
                ended &= slopes[k] == 0 || steps[k] < ENDED * (Math.abs(x[k]) + size(k, x, spreads));
            }
            if (ended) return Optional.of(x);
        }
        return Optional.empty();
    }

    /** How far each effect has moved to x, plus its spread; 0 for the other coordinates. */
    double[] sizes(double[] x, double[] spreads) {
        double[] sizes = new double[x.length];
        for (int k : effects) sizes[k] = size(k, x, spreads);
        return sizes;
    }

    private double size(int k, double[] x, double[] spreads) {
        return Math.abs(x[k] - middle[k]) + spreads[k];
    }
}
