package org.mixrate.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleSupplier;

/** Repeated measurements of one thing. */
record Samples(List<Double> sorted) {
    /** Takes the measurements in turn, round after round, so that a change in the machine's load falls on all. */
    static List<Samples> interleaved(int rounds, DoubleSupplier... measurements) {
        List<List<Double>> series = new ArrayList<>();
        for (int i = 0; i < measurements.length; i++) series.add(new ArrayList<>());
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < measurements.length; i++) series.get(i).add(measurements[i].getAsDouble());
        }
        series.forEach(Collections::sort);
        return series.stream().map(Samples::new).toList();
    }

    double median() {
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    double max() {
        return sorted.get(sorted.size() - 1);
    }

    /** The median, then the least and the most. */
    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%.2f (%.2f to %.2f)", median(), sorted.get(0), max());
    }
}
