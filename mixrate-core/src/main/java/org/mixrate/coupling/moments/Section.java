package org.mixrate.coupling.moments;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;

/**
 * A density and some functions along one of the {@link ConditionalLines}.
 *
 * @param distances ascending
 * @param sizes the distance of each function from its centre, as {@code [function][point]}
 */
@SuppressWarnings("ArrayRecordComponent")
record Section(double[] distances, double[] logDensity, double[][] sizes) {
    /** Distances up to this length on both sides: a quarter apart in the bulk, and then in ever larger ratios. */
    static double[] grid(double length) {
        DoubleList all = new DoubleList().add(0);
        for (double t = 0.25; t <= length; t += t < 8 ? 0.25 : t < 32 ? 2 : t < 4096 ? t / 2 : 7 * t)
            all.add(t).add(-t);
        return all.toSortedSet();
    }

    /** The points of several sections of one line, together. */
    static Section join(List<Section> parts) {
        if (parts.size() == 1) return parts.get(0);
        int[] order = Statistics.order(join(parts, part -> part.distances));
        double[][] sizes = new double[parts.get(0).sizes.length][];
        Arrays.setAll(sizes, j -> Vectors.pick(join(parts, part -> part.sizes[j]), order));
        return new Section(
                Vectors.pick(join(parts, part -> part.distances), order),
                Vectors.pick(join(parts, part -> part.logDensity), order),
                sizes);
    }

    private static double[] join(List<Section> parts, Function<Section, double[]> row) {
        DoubleList all = new DoubleList();
        for (Section part : parts) all.addAll(row.apply(part));
        return all.toArray();
    }

    /** Points that part into eighths each interval in which the density drops to zero from a value that counts. */
    double[] besideWalls() {
        double[] masses = masses();
        DoubleList points = new DoubleList();
        for (int i = 1; i < distances.length; i++) {
            boolean wall = Double.isFinite(logDensity[i - 1]) != Double.isFinite(logDensity[i]);
            if (!wall || masses[i - 1] + masses[i] == 0) continue;
            for (int part = 1; part < 8; part++)
                points.add(distances[i - 1] + (distances[i] - distances[i - 1]) * part / 8);
        }
        return points.toArray();
    }

    double highest() {
        return Arrays.stream(logDensity).filter(Double::isFinite).max().orElse(0);
    }

    /** The share of the line's mass at each point, by the trapezoidal rule. */
    double[] masses() {
        double highest = highest();
        double[] masses = new double[distances.length];
        for (int i = 1; i + 1 < masses.length; i++) {
            if (Double.isFinite(logDensity[i]))
                masses[i] = Math.exp(logDensity[i] - highest) * (distances[i + 1] - distances[i - 1]);
        }
        double total = Arrays.stream(masses).sum();
        return Vectors.map(masses, mass -> mass > 0 ? mass / total : 0);
    }

    /** The lesser of a function's tail indices at the two ends. */
    double index(int function, double scale) {
        for (double size : sizes[function]) {
            if (TailIndex.isUnbounded(size, scale))
                return Math.min(index(function, scale, 1), index(function, scale, -1));
        }
        return Double.POSITIVE_INFINITY;
    }

    private double index(int function, double scale, int side) {
        int origin = Arrays.binarySearch(distances, 0.0);
        TailIndex tail = new TailIndex(scale, logDensity[origin]);
        int end = side > 0 ? distances.length - 1 : 0;
        boolean whole = true;
        for (int i = origin + side; whole && i != end + side; i += side) {
            double distance = Math.abs(distances[i]);
            whole = tail.add(distance, logDensity[i] + Math.log(distance), sizes[function][i]);
        }
        if (whole) return tail.keepsFalling() ? 0 : tail.index();
        // The density can be read far beyond the point at which an exponential overflows.
        double slope = (logDensity[end - side] - logDensity[end]) / Math.abs(distances[end] - distances[end - side]);
        boolean readable = sizes[function][end] == Double.POSITIVE_INFINITY && slope > 0 && Double.isFinite(slope);
        return readable ? Math.min(tail.index(), tail.indexAt(slope)) : tail.index();
    }
}
