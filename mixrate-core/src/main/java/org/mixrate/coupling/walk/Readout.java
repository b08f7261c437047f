package org.mixrate.coupling.walk;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.mixrate.chain.GeneratedQuantities;
import org.mixrate.numerics.Streams;

/**
 * What is read from a kernel's batches: its outputs, and then some generated quantities. Their scores come from a stream
 * that is keyed by the state of the chain's own, so they are new at each step and take no draw from the chain.
 *
 * @param freed the scores that are read instead from the coordinates of a {@link ScoredModel}
 */
public record Readout(SpaceKernel kernel, GeneratedQuantities generated, List<Integer> freed) {

    /** The index of the scores' stream among those that a chain's state keys. */
    private static final long SCORES = -7;

    public Readout(SpaceKernel kernel, GeneratedQuantities generated) {
        this(kernel, generated, List.of());
    }

    /** With those generated quantities whose names are among these. */
    public static Readout of(SpaceKernel kernel, List<String> names) {
        Set<String> wanted = new HashSet<>(names);
        kernel.outputs().forEach(wanted::remove);
        GeneratedQuantities all = wanted.isEmpty() ? GeneratedQuantities.none() : kernel.generated();
        return new Readout(
                kernel, all.only(all.names().stream().filter(wanted::contains).toList()));
    }

    public List<String> names() {
        return Stream.concat(kernel.outputs().stream(), generated.names().stream())
                .toList();
    }

    /** A reader of so many lanes for one thread, whose rows last until its next call. */
    public Function<Batch, double[][]> reader(int lanes) {
        double[][] outputs = new double[kernel.outputs().size()][lanes];
        double[][] values = new double[generated.names().size()][lanes];
        double[][] rows = Stream.concat(Stream.of(outputs), Stream.of(values)).toArray(double[][]::new);
        return batch -> {
            batch.outputs(lanes, outputs);
            if (values.length > 0) generated.fill(lanes, inputs(batch, lanes), values);
            return rows;
        };
    }

    private double[][] inputs(Batch batch, int lanes) {
        int d = kernel.dimension();
        double[][] x = batch.positions(lanes);
        double[][] inputs =
                generated.inputs(lanes, Arrays.copyOf(x, d), i -> Streams.key(batch.streams.states[i], SCORES));
        for (int k = 0; k < freed.size(); k++) inputs[d + freed.get(k)] = x[d + k];
        return inputs;
    }
}
