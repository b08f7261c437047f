package org.mixrate.coupling.decay;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.mixrate.coupling.walk.Batch;

/** Those functions of a readout that have these names, which are in its order. */
record NamedObservables(Observables all, List<String> names) implements Observables {
    @Override
    public String key(String name) {
        return all.key(name);
    }

    @Override
    public Function<Batch, double[][]> reader(int lanes) {
        Set<String> wanted = new HashSet<>(names);
        List<String> offered = all.names();
        int[] places = IntStream.range(0, offered.size())
                .filter(j -> wanted.contains(offered.get(j)))
                .toArray();
        Function<Batch, double[][]> whole = all.reader(lanes);
        double[][] rows = new double[places.length][];
        return batch -> {
            double[][] values = whole.apply(batch);
            Arrays.setAll(rows, j -> values[places[j]]);
            return rows;
        };
    }
}
