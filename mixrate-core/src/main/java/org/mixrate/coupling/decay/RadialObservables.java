package org.mixrate.coupling.decay;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.coupling.walk.Batch;

/**
 * Some functions, and then two that follow the distance from the centre. A chain can keep that distance for very long
 * while every coordinate changes sign at each step, as HMC does where its path is a half turn.
 */
record RadialObservables(Observables others, TraceMoments moments) implements Observables {
    @Override
    public List<String> names() {
        return Stream.concat(others.names().stream(), Stream.of("the distance from the centre", "the log density"))
                .toList();
    }

    @Override
    public Function<Batch, double[][]> reader(int lanes) {
        Function<Batch, double[][]> first = others.reader(lanes);
        int count = others.names().size();
        double[][] rows = new double[count + 2][];
        double[] distances = new double[lanes];
        return batch -> {
            double[][] x = batch.positions(lanes);
            Arrays.fill(distances, 0);
            for (int k = 0; k < x.length; k++) addDistance(lanes, x[k], moments.mean[k], 1 / moments.sd[k], distances);
            System.arraycopy(first.apply(batch), 0, rows, 0, count);
            rows[count] = distances;
            rows[count + 1] = batch.logDensity();
            return rows;
        };
    }

    private static void addDistance(int lanes, double[] x, double centre, double factor, double[] sums) {
        for (int i = 0; i < lanes; i++) sums[i] += Math.abs(x[i] - centre) * factor;
    }
}
