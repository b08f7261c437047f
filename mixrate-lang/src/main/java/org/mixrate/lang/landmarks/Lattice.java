package org.mixrate.lang.landmarks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The levels offset + n·spacing for whole n up to {@code last}: the steps of floor, say, or the poles of tan. */
record Lattice(double offset, double spacing, double last) {
    /** Up to this many crossings are all listed. */
    private static final int MOST = 512;
    /** Of more, about this many are. */
    private static final int SAMPLE = 128;

    /** The crossings that are listed, and the intervals that hold those which are not. */
    record Listing(List<Double> points, List<Enclosure> unlisted) {}

    /** Where a function, monotone between the samples {@code x}, passes the levels. Foci must be among the samples. */
    Listing crossings(MeteredEvaluator function, double[] x, List<Double> foci) {
        double[][] samples = function.at(x);
        if (samples == null) return new Listing(List.of(), List.of());
        double[] value = samples[0];
        int cells = x.length - 1;
        double total = 0;
        for (int cell = 0; cell < cells; cell++) total += count(value[cell], value[cell + 1]);

        Crossings crossings = new Crossings();
        boolean[] listed = new boolean[Math.max(cells, 0)];
        List<Enclosure> unlisted = new ArrayList<>();
        if (total <= MOST) {
            walk(x, value, 0, 1, MOST, crossings, listed);
        } else {
            Set<Integer> starts = starts(x, value, foci);
            for (int start : starts) {
                walk(x, value, start, 1, SAMPLE / 2 / starts.size(), crossings, listed);
                walk(x, value, start, -1, SAMPLE / 2 / starts.size(), crossings, listed);
            }
            for (int cell = 0; cell < cells; cell++) {
                if (!listed[cell]) unlisted.add(new Enclosure(x[cell], x[cell + 1]));
            }
        }
        return new Listing(crossings.solve(function), unlisted);
    }

    /** The samples at the foci. Where waves crowd a focus, as in sin(1/x), the function's smallest value stands in. */
    private Set<Integer> starts(double[] x, double[] value, List<Double> foci) {
        int smallest = 0;
        for (int i = 0; i < x.length; i++) {
            if (Double.isNaN(value[smallest]) || Math.abs(value[i]) < Math.abs(value[smallest])) smallest = i;
        }
        Set<Integer> starts = new TreeSet<>();
        for (double focus : foci) {
            int found = Arrays.binarySearch(x, focus);
            int start = found >= 0 ? found : Math.min(-found - 1, x.length - 1);
            starts.add(Math.ulp(value[start]) < spacing ? start : smallest);
        }
        return starts;
    }

    boolean misses(Enclosure range) {
        return index(Math.nextDown(range.low())) == index(range.high());
    }

    /** Brackets the first {@code quota} crossings on one side of a sample. */
    private void walk(
            double[] x, double[] value, int start, int direction, int quota, Crossings crossings, boolean[] listed) {
        for (int from = start, to = start + direction; to >= 0 && to < x.length; from = to, to += direction) {
            double count = count(value[from], value[to]);
            boolean rising = value[to] > value[from];
            for (int i = 0; i < Math.min(count, quota); i++) {
                double level = offset + spacing * (rising ? index(value[from]) + 1 + i : index(value[from]) - i);
                if (Double.isFinite(level)) crossings.add(level, x[rising ? from : to], x[rising ? to : from]);
            }
            if (count > quota) return;
            quota -= (int) count;
            listed[Math.min(from, to)] = true;
        }
    }

    private double count(double from, double to) {
        double count = Math.abs(index(to) - index(from));
        return Double.isNaN(count) ? 0 : count;
    }

    /** The n of the highest level at or under a value. */
    private double index(double value) {
        return Math.min(last, Math.floor((value - offset) / spacing));
    }
}
