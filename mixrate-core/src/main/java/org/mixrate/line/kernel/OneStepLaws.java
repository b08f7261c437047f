package org.mixrate.line.kernel;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.mixrate.numerics.Workers;

/** Reads a kernel at many points, in batches that fill the lanes and on several threads. */
public record OneStepLaws(LineKernel kernel, Workers workers) {
    private static final int BATCH = 16;

    /** Applies a function to the law at each point, in order. No law is kept, which saves memory. */
    public <T> List<T> read(double[] x, Accuracy accuracy, Function<OneStepLaw, T> reading) {
        return inBatches(x, points -> {
            List<T> read = new ArrayList<>(points.length);
            for (OneStepLaw stepLaw : kernel.at(points, accuracy)) read.add(reading.apply(stepLaw));
            return read;
        });
    }

    /** Joins what a function gives for each batch of the points, in order. */
    public <T> List<T> inBatches(double[] x, Function<double[], List<T>> reading) {
        int batches = (x.length + BATCH - 1) / BATCH;
        List<List<T>> results = new ArrayList<>(Collections.nCopies(batches, List.of()));
        workers.forEach(batches, batch -> {
            double[] points = Arrays.copyOfRange(x, batch * BATCH, Math.min(x.length, (batch + 1) * BATCH));
            results.set(batch, reading.apply(points));
        });
        List<T> all = new ArrayList<>(x.length);
        for (List<T> batch : results) all.addAll(batch);
        return all;
    }

    public List<OneStepLaw> stepLaws(double[] x, Accuracy accuracy) {
        return read(x, accuracy, stepLaw -> stepLaw);
    }

    public OneStepLaw stepLaw(double x, Accuracy accuracy) {
        return kernel.at(new double[] {x}, accuracy)[0];
    }
}
