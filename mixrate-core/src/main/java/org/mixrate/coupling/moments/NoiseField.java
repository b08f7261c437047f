package org.mixrate.coupling.moments;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/**
 * The normal noise of a written update's first two steps. Only the first is pushed, but lines run in the second too,
 * since the state that a push leads to may open a gate.
 */
final class NoiseField implements Field {
    /** A glance follows so many steps, in which a draw reaches the coordinates that read another. */
    private static final int GLANCE = 3;

    /** The frames cover about so many draws in all, and at most eight functions. */
    private static final int MOST_DRAWS = 32;

    /** Where a draw is dormant they cover so many, and at least one function. */
    private static final int MOST_GATED = 256;

    private static final int MOST_FRAMES = 8;
    private static final int MOST_AXES = 8;
    private static final int MOST_LINES = 192;
    private static final int PAIRS = 8;

    /** A discrete draw seldom changes when its normal moves by so little. */
    private static final double NUDGE = 1e-3;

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
        everything = new double[functions.count()];
        Arrays.fill(everything, Double.POSITIVE_INFINITY);
        Streams streams = Streams.of(seed + 1);
        samples = new double[ConditionalLines.DRAWS][2 * normals][SAMPLE];
        for (double[][] sample : samples) {
            for (double[] row : sample) Arrays.setAll(row, i -> streams.normal(0));
        }
        if (normals == 0) return;
        double[] typical = Lanes.column(samples[0], 0);
        boolean[] dormant = dormant(typical, normals);
        int[] axes = IntStream.range(0, normals)
                .boxed()
                .sorted(Comparator.comparing(k -> !dormant[k]))
                .mapToInt(k -> k)
                .toArray();
        // Where no draw is dormant a gate is unlikely, so a large update is spared the search.
        boolean gated = dormant[axes[0]];
        int most = Math.min(MOST_FRAMES, gated ? Math.max(1, MOST_GATED / normals) : MOST_DRAWS / normals);
        if (most == 0) return;
        addLines(typical, dormant, axes, seed);
        double[] origin = typical.clone();
        Arrays.fill(origin, 0, normals, 0);
        double[][] basis = new double[normals][origin.length];
        for (int k = 0; k < normals; k++) basis[k][k] = 1;
        for (int j : ordered.subList(0, Math.min(most, ordered.size())))
            frames.add(new Frame(j, origin, basis, Arrays.copyOf(axes, Math.min(MOST_AXES, normals))));
    }

    /** The draws that a nudge does not show in the state: the discrete ones, and those behind a shut gate. */
    private boolean[] dormant(double[] typical, int normals) {
        double[][] noise = new double[normals][normals + 1];
        for (int k = 0; k < normals; k++) {
            Arrays.fill(noise[k], typical[k]);
            noise[k][k] += NUDGE;
        }
        double[][] x = runs.firstStates(noise);
        boolean[] dormant = new boolean[normals];
        for (int k = 0; k < normals; k++) dormant[k] = Arrays.equals(Lanes.column(x, k), Lanes.column(x, normals));
        return dormant;
    }

    /** Each pair of pushes is made in the dormant draws alone, which keeps the others typical, and then in all. */
    private void addLines(double[] typical, boolean[] dormant, int[] axes, long seed) {
        int normals = axes.length;
        List<double[]> pushes = FarOffsets.of(normals, PAIRS, seed);
        for (int i = 0; i < 2 * pushes.size(); i++) {
            boolean all = i % 4 >= 2;
            if (!all && !dormant[axes[0]]) continue;
            double[] push = pushes.get(i / 4 * 2 + i % 2);
            double[] point = typical.clone();
            for (int k = 0; k < normals; k++) {
                if (all || dormant[axes[k]]) point[axes[k]] = push[k];
            }
            for (int axis : Arrays.copyOf(axes, Math.min(normals, MOST_LINES / 4))) {
                if (lines.size() >= MOST_LINES) return;
                lines.add(new Line(point, axis));
                if (all && dormant[axis]) lines.add(new Line(point, normals + axis));
            }
        }
    }

    @Override
    public List<Frame> frames() {
        return frames;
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
        double[][] noise = new double[line.through().length][distances.length];
        for (int k = 0; k < noise.length; k++) Arrays.fill(noise[k], line.through()[k]);
        noise[line.axis()] = distances;
        return new Section(distances, logDensity(new double[][] {distances}), runs.sizes(0, noise, GLANCE, everything));
    }

    @Override
    public StateFunctions.Values glance(double[][] x) {
        return new StateFunctions.Values(logDensity(x), runs.sizes(0, x, GLANCE, everything));
    }

    @Override
    public StateFunctions.Values shifted(int sample, double[] shift, double[] seen) {
        double[][] noise = new double[shift.length][];
        Arrays.setAll(noise, k -> Statistics.less(samples[sample][k], -shift[k]));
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
