package org.mixrate.coupling.moments;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/**
 * The normal scores of a written update's first two steps. Only those of the first are moved far out, but lines run in
 * the second too, since the state that the first leads to may open a branch.
 */
final class NoiseField implements Field {
    /** A search follows so many steps, so that a draw can reach the coordinates that depend on it through another. */
    private static final int SEARCH_STEPS = 3;

    /** The frames cover about so many draws in all, and at most eight functions. */
    private static final int MOST_DRAWS = 32;

    /** Where a draw is inactive they cover so many, and at least one function. */
    private static final int MOST_GATED = 256;

    private static final int MOST_FRAMES = 8;
    private static final int MOST_AXES = 8;
    private static final int MOST_LINES = 192;
    private static final int PAIRS = 8;

    /** A discrete draw seldom changes when its normal moves by so little. */
    private static final double DIFFERENCE = 1e-3;

    private final NoiseLines runs;
    private final double[] everything;
    private final List<Frame> frames = new ArrayList<>();
    private final List<Line> lines = new ArrayList<>();

    /** As {@code [sample][draw][point]}. */
    private final double[][][] samples;

    /** {@code ordered} has the functions, the most suspect first. */
    NoiseField(StateFunctions functions, NoiseLines runs, List<Integer> ordered, long seed) {
        int normals = runs.normals;
        this.runs = runs;
        everything = TailIndex.none(functions.count());
        Streams streams = Streams.of(seed + 1);
        samples = new double[ConditionalLines.DRAWS][2 * normals][SAMPLE];
        for (double[][] sample : samples) {
            for (double[] row : sample) Arrays.setAll(row, i -> streams.normal(0));
        }
        if (normals == 0) return;
        double[] typical = Lanes.column(samples[0], 0);
        boolean[] inactive = inactive(Lanes.column(functions.draws, 0), typical, normals);
        int[] axes = IntStream.range(0, normals)
                .boxed()
                .sorted(Comparator.comparing(k -> !inactive[k]))
                .mapToInt(k -> k)
                .toArray();
        // Where no draw is inactive a rare branch is unlikely, so a large update is spared the search.
        boolean gated = inactive[axes[0]];
        int most = Math.min(MOST_FRAMES, gated ? Math.max(1, MOST_GATED / normals) : MOST_DRAWS / normals);
        if (most == 0) return;
        addLines(typical, inactive, axes, seed);
        double[] origin = typical.clone();
        Arrays.fill(origin, 0, normals, 0);
        double[][] basis = new double[normals][origin.length];
        for (int k = 0; k < normals; k++) basis[k][k] = 1;
        for (int j : ordered.subList(0, Math.min(most, ordered.size())))
            frames.add(new Frame(j, origin, basis, Arrays.copyOf(axes, Math.min(MOST_AXES, normals))));
    }

    /** A draw is inactive if a small change in its score leaves the state as it is: it is discrete, or in a branch not taken. */
    private boolean[] inactive(double[] state, double[] typical, int normals) {
        double[] base = Arrays.copyOf(typical, normals);
        List<double[]> noises = new ArrayList<>();
        for (int k = 0; k < normals; k++) noises.add(Lanes.with(base, k, base[k] + DIFFERENCE));
        noises.add(base);
        double[][] x = runs.update.from(state, noises);
        boolean[] inactive = new boolean[normals];
        for (int k = 0; k < normals; k++) inactive[k] = Arrays.equals(Lanes.column(x, k), Lanes.column(x, normals));
        return inactive;
    }

    /** Each pair of far offsets is applied to the inactive draws alone, which keeps the others typical, and then to all. */
    private void addLines(double[] typical, boolean[] inactive, int[] axes, long seed) {
        int normals = axes.length;
        List<double[]> pushes = FarOffsets.of(normals, PAIRS, seed);
        for (int i = 0; i < 2 * pushes.size(); i++) {
            boolean all = i % 4 >= 2;
            if (!all && !inactive[axes[0]]) continue;
            double[] push = pushes.get(i / 4 * 2 + i % 2);
            double[] point = typical.clone();
            for (int k = 0; k < normals; k++) {
                if (all || inactive[axes[k]]) point[axes[k]] = push[k];
            }
            for (int axis : Arrays.copyOf(axes, Math.min(normals, MOST_LINES / 4))) {
                if (lines.size() >= MOST_LINES) return;
                lines.add(new Line(point, axis));
                if (all && inactive[axis]) lines.add(new Line(point, normals + axis));
            }
        }
    }

    @Override
    public List<Frame> frames() {
        return frames;
    }

    @Override
    public boolean omits(int function) {
        return runs.branches && runs.normals > 0 && frames.stream().noneMatch(frame -> frame.function() == function);
    }

    @Override
    public List<Line> lines() {
        return lines;
    }

    @Override
    public double length() {
        return runs.length();
    }

    /** The distances are the draw's own normal scores. */
    @Override
    public Section section(Line line, double[] distances) {
        double[][] noise = Lanes.repeated(line.through(), distances.length);
        noise[line.axis()] = distances;
        return new Section(
                distances, logDensity(new double[][] {distances}), runs.sizes(0, noise, SEARCH_STEPS, everything));
    }

    @Override
    public StateFunctions.Values valuesAt(double[][] x) {
        return new StateFunctions.Values(logDensity(x), runs.sizes(0, x, SEARCH_STEPS, everything));
    }

    @Override
    public StateFunctions.Values shifted(int sample, double[] shift, double[] seen) {
        double[][] noise = Matrices.shifted(samples[sample], 1, shift);
        return new StateFunctions.Values(logDensity(noise), runs.sizes(sample, noise, Integer.MAX_VALUE, seen));
    }

    @Override
    public double[] logDensity(int sample) {
        return logDensity(samples[sample]);
    }

    private static double[] logDensity(double[][] noise) {
        double[] sums = new double[noise[0].length];
        for (double[] row : noise) {
            for (int i = 0; i < sums.length; i++) sums[i] -= row[i] * row[i] / 2;
        }
        return sums;
    }
}
