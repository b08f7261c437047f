package org.mixrate.coupling.nuts;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.mixrate.chain.GeneratedQuantities;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.Readout;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/** Reads some of a model's outputs and generated quantities at many points. Safe to share. */
final class OutputReader {

    final List<String> names;

    private final PooledModel model;
    private final int[] places;
    private final GeneratedQuantities generated;

    OutputReader(PooledModel model, List<String> names) {
        this.model = model;
        this.names = names;
        Readout readout = Readout.of(model.densities(), names);
        generated = readout.generated();
        List<String> outputs = readout.names();
        Map<String, Integer> index = new HashMap<>();
        for (int j = 0; j < outputs.size(); j++) index.put(outputs.get(j), j);
        places = names.stream()
                .mapToInt(name -> Objects.requireNonNull(index.get(name)))
                .toArray();
    }

    /** As {@code [output][point]}. */
    double[][] at(List<double[]> points) {
        double[][] values = new double[places.length][points.size()];
        int width = Math.min(model.lanes(), points.size());
        double[][] x = new double[model.dimension()][width];
        double[][] outputs = new double[model.model().outputs().size()][width];
        double[][] made = new double[generated.names().size()][width];
        double[][] rows = Stream.concat(Stream.of(outputs), Stream.of(made)).toArray(double[][]::new);
        try (PooledModel.View view = model.view(Whitening.identity(x.length), width)) {
            for (int first = 0; first < points.size(); first += width) {
                int lanes = Math.min(width, points.size() - first);
                for (int i = 0; i < lanes; i++) Lanes.setColumn(x, i, points.get(first + i));
                view.constrain(lanes, x, outputs);
                int start = first;
                // The points come from seeded chains, so they can key the streams. The index tells repeated points
                // apart.
                generated.fill(
                        lanes,
                        generated.inputs(lanes, x, i -> Streams.key(Double.doubleToLongBits(x[0][i]), start + i)),
                        made);
                for (int j = 0; j < places.length; j++) System.arraycopy(rows[places[j]], 0, values[j], first, lanes);
            }
        }
        return values;
    }

    /** The same, followed by the coordinates. */
    double[][] withCoordinates(List<double[]> points) {
        return Stream.concat(Stream.of(at(points)), Stream.of(Matrices.transpose(points.toArray(new double[0][]))))
                .toArray(double[][]::new);
    }
}
