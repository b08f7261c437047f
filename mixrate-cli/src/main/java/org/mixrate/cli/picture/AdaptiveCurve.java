package org.mixrate.cli.picture;

import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.mixrate.chain.InputException;
import org.mixrate.cli.view.DrawingBudget;
import org.mixrate.cli.view.Value;
import org.mixrate.math.Vectors;

/**
 * A function traced across a window, most densely where it bends or ends. The points come in a fixed order, so a
 * budget decides only how many there are.
 *
 * @param samples ascending
 * @param incomplete whether the budget ran out first
 */
public record AdaptiveCurve<V>(List<Sample<V>> samples, boolean incomplete) {
    private static final int POINTS = 161;
    private static final int SEED_INTERVALS = 16;

    /** Few, so that a batch of costly values overruns the budget by little. */
    private static final int BATCH = 8;

    /** An interval that is straight counts as one that bends by this share of the curve's height. */
    private static final double STRAIGHT = 0.002;

    /** As a share of the window; wide enough to hold a round state. */
    private static final double FINEST = 2e-4;

    /** The function at x; empty where it has no value. */
    public record Sample<V>(double x, Optional<V> value) {
        Value.Figure figure(ToDoubleFunction<V> part, DoubleFunction<String> rounding) {
            return value.isPresent() ? new Value.Figure(part.applyAsDouble(value.get()), rounding) : Value.MISSING;
        }
    }

    /**
     * Computes the curve, or as much of it as the budget allows.
     *
     * @param function gives a value, or none, for each of some points of the support, and charges the budget
     * @param height what is drawn of a value, on the scale on which it is drawn
     */
    public static <V> AdaptiveCurve<V> trace(
            Window window,
            Function<double[], List<Optional<V>>> function,
            ToDoubleFunction<V> height,
            DrawingBudget budget) {
        Map<Double, Sample<V>> found = new TreeMap<>();
        Function<List<Double>, List<Optional<V>>> atAll = x -> function.apply(Vectors.of(x, Double::doubleValue));
        List<Double> waiting = spreadOut(List.copyOf(window.seeds(SEED_INTERVALS)));
        while (!waiting.isEmpty() && budget.affordable(BATCH) > 0) {
            List<Double> batch = waiting.subList(0, Math.min(budget.affordable(BATCH), waiting.size()));
            List<Double> allowed = batch.stream().filter(window::allows).toList();
            Iterator<Optional<V>> values = compute(allowed, atAll).iterator();
            for (double x : batch) found.put(x, new Sample<>(x, window.allows(x) ? values.next() : Optional.empty()));
            batch.clear();
            if (waiting.isEmpty()) waiting = midpoints(window, List.copyOf(found.values()), height);
        }
        return new AdaptiveCurve<>(List.copyOf(found.values()), !waiting.isEmpty());
    }

    /** In an order in which each batch spans the window. */
    private static List<Double> spreadOut(List<Double> seeds) {
        int stride = (seeds.size() + BATCH - 1) / BATCH;
        List<Double> order = new ArrayList<>();
        for (int first = 0; first < stride; first++) {
            for (int i = first; i < seeds.size(); i += stride) order.add(seeds.get(i));
        }
        return order;
    }

    /** Of the intervals where a straight line strays most from the curve. */
    private static <V> List<Double> midpoints(Window window, List<Sample<V>> samples, ToDoubleFunction<V> height) {
        int count = samples.size();
        double[] y = new double[count];
        double least = Double.POSITIVE_INFINITY;
        double most = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < count; i++) {
            Optional<V> value = samples.get(i).value();
            y[i] = value.isPresent() ? height.applyAsDouble(value.get()) : Double.NaN;
            if (!Double.isFinite(y[i])) continue;
            least = Math.min(least, y[i]);
            most = Math.max(most, y[i]);
        }
        // Rounding noise on a flat curve is no bend.
        double range = Math.max(most - least, 0.01 * Math.abs(most));
        double[] bend = new double[count];
        for (int i = 1; i < count - 1; i++) {
            double before = samples.get(i - 1).x();
            double share = (samples.get(i).x() - before) / (samples.get(i + 1).x() - before);
            double off = Math.abs(y[i] - y[i - 1] - share * (y[i + 1] - y[i - 1])) / range;
            bend[i] = Double.isFinite(off) ? off : 0;
        }
        List<Split> splits = new ArrayList<>();
        double span = samples.get(count - 1).x() / 2 - samples.get(0).x() / 2;
        for (int i = 1; i < count; i++) {
            double left = samples.get(i - 1).x();
            double right = samples.get(i).x();
            double width = (right / 2 - left / 2) / span;
            double middle = left / 2 + right / 2;
            double stray = Double.isFinite(y[i - 1]) == Double.isFinite(y[i]) ? bend[i - 1] + bend[i] : 1;
            if (width > FINEST && middle > left && middle < right)
                splits.add(new Split(middle, width * (STRAIGHT + stray)));
        }
        splits.sort(Comparator.comparingDouble(split -> -split.gain()));
        List<Double> midpoints = new ArrayList<>();
        for (int i = 0; i < Math.min(splits.size(), Math.min(2 * BATCH, POINTS - count)); i++) {
            midpoints.add(window.round(splits.get(i).x(), RoundingMode.HALF_EVEN));
        }
        return midpoints;
    }

    private record Split(double x, double gain) {}

    /** With more samples, which were computed elsewhere. */
    AdaptiveCurve<V> with(List<Sample<V>> more) {
        TreeMap<Double, Sample<V>> all = new TreeMap<>();
        for (Sample<V> sample : samples) all.put(sample.x(), sample);
        for (Sample<V> sample : more) all.put(sample.x(), sample);
        return new AdaptiveCurve<>(List.copyOf(all.values()), incomplete);
    }

    /** A caption's sentence on the points. */
    public String extent() {
        long missing =
                samples.stream().filter(sample -> sample.value().isEmpty()).count();
        return "Drawn from " + samples.size() + " points" + (missing > 0 ? "; a gap is where there is no value." : ".");
    }

    /** A value or none for each place. The user did not choose the places, so a refusal at one is only a gap. */
    static <P, V> List<Optional<V>> compute(List<P> places, Function<List<P>, List<Optional<V>>> function) {
        if (places.isEmpty()) return List.of();
        try {
            return function.apply(places);
        } catch (InputException refused) {
            if (places.size() == 1) return List.of(Optional.empty());
            List<Optional<V>> values = new ArrayList<>();
            for (P place : places) values.addAll(compute(List.of(place), function));
            return values;
        }
    }
}
