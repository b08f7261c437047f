package org.mixrate.coupling.moments;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/**
 * Seeks where the density times a function's square is greatest, among the points at which the function exceeds a level.
 * Importance sampling is centred there. The point may be at a jump or in a corner, so the search uses no gradient.
 */
final class DominatingPoint {
    /** The climbs start from the best points when the log density has these weights, since a far start looks poor. */
    private static final double[] TEMPERS = {1, 1.0 / 8, 1.0 / 64};

    private static final int PAIRS = 16;
    private static final int SCATTERED = 224;
    private static final int ROUNDS = 16;
    private static final int TRIALS = 24;

    private final Field field;
    private final Field.Frame frame;
    private final double level;
    private final Streams streams;
    private final int n;

    private DominatingPoint(Field field, Field.Frame frame, double level, long seed) {
        this.field = field;
        this.frame = frame;
        this.level = level;
        streams = Streams.of(seed);
        n = frame.basis().length;
    }

    /** As an offset along the frame's basis; empty if the function was nowhere above the level. */
    static Optional<double[]> of(Field field, Field.Frame frame, double level, long seed) {
        DominatingPoint search = new DominatingPoint(field, frame, level, seed);
        List<double[]> starts = new ArrayList<>(FarOffsets.of(search.n, PAIRS, seed));
        for (int i = 0; i < SCATTERED; i++) starts.add(search.near(new double[search.n], i % 2 == 0 ? 3 : 6));
        StateFunctions.Values values = search.read(starts);
        List<double[]> tops = Arrays.stream(TEMPERS)
                .mapToInt(temper -> Statistics.largest(search.heights(values, temper)))
                .distinct()
                .filter(start -> Double.isFinite(search.heights(values, 1)[start]))
                .mapToObj(start -> search.climb(search.pruned(starts.get(start))))
                .toList();
        return tops.isEmpty() ? Optional.empty() : Optional.of(search.best(tops));
    }

    /** A random step in about three directions of the basis, since a rare value seldom needs more. */
    private double[] near(double[] from, double step) {
        double[] to = from.clone();
        for (int a = 0; a < n; a++) {
            if (Statistics.normalBelow(streams.normal(0)) * n < 3) to[a] += step * streams.normal(0);
        }
        return to;
    }

    /** Without the offsets that only cost density. */
    private double[] pruned(double[] start) {
        List<double[]> trials = new ArrayList<>();
        for (int a = 0; a < n; a++) trials.add(Lanes.with(start, a, 0));
        trials.add(start);
        double[] heights = heights(read(trials), 0);
        double[] bare = start.clone();
        for (int a = 0; a < n; a++) {
            if (heights[a] > heights[n] - 1) bare[a] = 0;
        }
        return best(List.of(start, bare));
    }

    /** The steps shrink from 2 standard deviations to an eighth. */
    private double[] climb(double[] start) {
        double[] top = start;
        for (int round = 0; round < ROUNDS; round++) {
            double step = 2 * Math.pow(16, -round / (ROUNDS - 1.0));
            double inward = Math.max(0, 1 - step / Matrices.norm(top));
            List<double[]> trials = new ArrayList<>(List.of(top, Vectors.map(top, t -> inward * t)));
            while (trials.size() < TRIALS) trials.add(near(top, step));
            top = best(trials);
        }
        return top;
    }

    private double[] best(List<double[]> offsets) {
        return offsets.get(Statistics.largest(heights(read(offsets), 1)));
    }

    private StateFunctions.Values read(List<double[]> offsets) {
        return field.valuesAt(Lanes.of(offsets.stream()
                .map(offset -> frame.moved(frame.origin(), offset))
                .toList()));
    }

    private double[] heights(StateFunctions.Values values, double temper) {
        double[] sizes = values.rows()[frame.function()];
        double[] heights = new double[sizes.length];
        for (int i = 0; i < sizes.length; i++) {
            double height = temper * values.logDensity()[i] + 2 * Math.log(sizes[i]);
            heights[i] = sizes[i] > level && Double.isFinite(height) ? height : Double.NEGATIVE_INFINITY;
        }
        return heights;
    }
}
