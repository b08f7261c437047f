package org.mixrate.coupling.moments;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.mixrate.math.Vectors;

/** Finds where functions become infinite on a line, as a ratio does where its denominator is 0. */
final class Poles {
    /** Only the tallest local maxima on a line are examined. */
    private static final int MOST_PEAKS = 6;

    /** Each round parts the interval about a maximum into so many, and keeps two. */
    private static final int PARTS = 16;

    /** These leave 10⁻¹¹ of the first interval. */
    private static final int ROUNDS = 12;

    /** A pole of order ¼ grows by more than this in two rounds, in which the distance falls at least 32-fold. */
    static final double GROWTH = 2;

    /** Indices are read this many bracket widths from a pole, a margin for its place that is chosen by judgement. */
    private static final double CLEARANCE = 1e3;

    /** For each function, the least tail index of its poles; infinite if it has none. */
    final double[] indices;

    /** The line, and the finer sections about its peaks. */
    final List<Section> sections = new ArrayList<>();

    private final Function<double[], Section> line;
    private final double[] scales;

    /** {@code line} reads the section's line at other distances. */
    Poles(Section section, Function<double[], Section> line, double[] scales) {
        this.line = line;
        this.scales = scales;
        sections.add(section);
        indices = TailIndex.none(scales.length);
        double floor = section.highest() - TailIndex.UNDERFLOW;
        List<int[]> peaks = new ArrayList<>();
        for (int j = 0; j < scales.length; j++) {
            double[] size = section.sizes()[j];
            for (int i = 1; i + 1 < size.length; i++) {
                boolean peak = size[i] > size[i - 1] && size[i] > size[i + 1] && size[i] > scales[j];
                if (peak && Math.max(section.logDensity()[i - 1], section.logDensity()[i + 1]) > floor)
                    peaks.add(new int[] {j, i});
            }
        }
        peaks.sort(Comparator.comparingDouble(peak -> -section.sizes()[peak[0]][peak[1]] / scales[peak[0]]));
        for (int[] peak : peaks.subList(0, Math.min(MOST_PEAKS, peaks.size()))) {
            if (Double.isInfinite(indices[peak[0]]))
                examine(peak[0], section.distances()[peak[1] - 1], section.distances()[peak[1] + 1]);
        }
    }

    private void examine(int function, double lower, double upper) {
        double from = lower;
        double width = upper - lower;
        double[] flanks = new double[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            double[] distances = new double[PARTS + 1];
            for (int i = 0; i <= PARTS; i++) distances[i] = from + width * i / PARTS;
            Section finer = line.apply(distances);
            double[] size = finer.sizes()[function];
            int top = 1;
            for (int i = 2; i < PARTS; i++) {
                if (size[i] > size[top]) top = i;
            }
            // The top may lie at any distance from a pole, but its higher neighbour is between ½ and 1 part away.
            flanks[round] = Math.max(size[top - 1], size[top + 1]);
            sections.add(finer);
            if (round >= 2 && !(flanks[round] > GROWTH * flanks[round - 2])) return;
            from = distances[top - 1];
            width *= 2.0 / PARTS;
        }
        measure(from + width / 2, CLEARANCE * width);
    }

    /** The indices of all the functions on both sides of a pole, from three distances down to {@code nearest}. */
    private void measure(double pole, double nearest) {
        for (int side = -1; side <= 1; side += 2) {
            double[] gaps = {1e4 * nearest, 1e2 * nearest, nearest};
            double[] distances = Vectors.plus(Vectors.filled(gaps.length, pole), side, gaps);
            Section near = line.apply(distances);
            double[] logMasses = Vectors.of(gaps.length, i -> near.logDensity()[i] + Math.log(gaps[i]));
            for (int j = 0; j < indices.length; j++) {
                if (near.sizes()[j][0] > scales[j])
                    indices[j] = Math.min(indices[j], TailIndex.ofPole(gaps, logMasses, near.sizes()[j]));
            }
        }
    }
}
