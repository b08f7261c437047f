package org.mixrate.coupling.decay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.mixrate.chain.GeneratedQuantities;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Quantity;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.Readout;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Lanes;

/**
 * Named functions of a chain's state, which are read from a batch at every step.
 *
 * @param names what people call the functions; no two are the same
 * @param keys what programs call them, by name, where that differs
 * @param readers for a number of lanes, a reader for one thread, whose rows last until its next call
 * @param areCoordinates whether the functions are just the chain's coordinates
 * @param random the one function, if it reads a random generated quantity
 */
public record Observables(
        List<String> names,
        Map<String, String> keys,
        IntFunction<Function<Batch, double[][]>> readers,
        boolean areCoordinates,
        Optional<Quantity> random) {

    Observables(List<String> names, IntFunction<Function<Batch, double[][]>> readers) {
        this(names, Map.of(), readers, false, Optional.empty());
    }

    String key(String name) {
        return keys.getOrDefault(name, name);
    }

    public Function<Batch, double[][]> reader(int lanes) {
        return readers.apply(lanes);
    }

    /** At some points, as {@code [function][point]}. */
    public double[][] at(double[][] x, SpaceKernel kernel, Budget budget) {
        return trace(new Ensemble(Matrices.blend(1, x, 0, x), budget), kernel, 1, 0).x;
    }

    /** Runs the chains, and keeps the functions at every stride-th step. Only the coordinates come with log π. */
    Snapshots trace(Ensemble ensemble, SpaceKernel kernel, int looks, int stride) {
        if (areCoordinates) return ensemble.trace(kernel, looks, stride);
        Snapshots trace = new Snapshots(names.size(), looks, ensemble.size());
        ensemble.run(kernel, looks, stride, (first, lanes) -> {
            Function<Batch, double[][]> reader = reader(lanes);
            return (look, batch, from, count) ->
                    Lanes.copy(reader.apply(batch), 0, trace.x, look * trace.chains + first, lanes);
        });
        return trace;
    }

    /**
     * These functions, and then those whose memory a run must outlast too. A faint trace of a slow coordinate can make
     * most of τ. And a chain can keep its distance from the centre while every coordinate changes sign at each step, as
     * HMC does where its path is a half turn.
     */
    Observables withMonitors(SpaceKernel kernel, TraceMoments moments) {
        List<String> all = new ArrayList<>(names);
        if (!areCoordinates) all.addAll(kernel.labels());
        Collections.addAll(all, "the distance from the centre", "the log density");
        return new Observables(all, lanes -> {
            Function<Batch, double[][]> own = reader(lanes);
            double[][] rows = new double[all.size()][];
            double[] distances = new double[lanes];
            return batch -> {
                System.arraycopy(own.apply(batch), 0, rows, 0, names.size());
                double[][] x = batch.positions(lanes);
                if (!areCoordinates) System.arraycopy(x, 0, rows, names.size(), x.length);
                Arrays.fill(distances, 0);
                for (int k = 0; k < x.length; k++)
                    addDistance(lanes, x[k], moments.mean[k], 1 / moments.sd[k], distances);
                rows[rows.length - 2] = distances;
                rows[rows.length - 1] = batch.logDensity();
                return rows;
            };
        });
    }

    private static void addDistance(int lanes, double[] x, double centre, double factor, double[] sums) {
        for (int i = 0; i < lanes; i++) sums[i] += Math.abs(x[i] - centre) * factor;
    }

    /** These functions but the named ones. */
    public Observables without(Collection<String> unwanted) {
        return unwanted.isEmpty() ? this : only(name -> !unwanted.contains(name));
    }

    private Observables only(Predicate<String> wanted) {
        int[] places = IntStream.range(0, names.size())
                .filter(j -> wanted.test(names.get(j)))
                .toArray();
        IntFunction<Function<Batch, double[][]>> some = lanes -> {
            double[][] rows = new double[places.length][];
            return reader(lanes).andThen(values -> {
                Arrays.setAll(rows, j -> values[places[j]]);
                return rows;
            });
        };
        return new Observables(names.stream().filter(wanted).toList(), keys, some, false, random);
    }

    /** The parameters on their own scale. */
    public static Observables ofParameters(SpaceKernel kernel) {
        if (!kernel.isTransformed() && kernel.parameters().equals(kernel.labels())) return of(kernel, Observable.STATE);
        return new Observables(kernel.outputs(), new Readout(kernel, GeneratedQuantities.none())::reader)
                .only(Set.copyOf(kernel.parameters())::contains);
    }

    /** The observable, of each coordinate. */
    public static Observables of(SpaceKernel kernel, Observable observable) {
        boolean plain = observable.equals(Observable.STATE);
        String prefix = plain ? "" : observable + " of ";
        List<String> names =
                kernel.labels().stream().map(label -> prefix + label).toList();
        Map<String, String> keys = new HashMap<>();
        for (int k = 0; k < names.size(); k++)
            keys.put(names.get(k), prefix + kernel.coordinates().get(k));
        IntFunction<Function<Batch, double[][]>> readers = lanes -> {
            if (plain) return batch -> batch.positions(lanes);
            double[][] values = new double[kernel.dimension()][lanes];
            return batch -> {
                double[][] x = batch.positions(lanes);
                synchronized (observable) {
                    for (int k = 0; k < x.length; k++) {
                        for (int i = 0; i < lanes; i++)
                            values[k][i] = observable.function().applyAsDouble(x[k][i]);
                    }
                }
                return values;
            };
        };
        return new Observables(names, keys, readers, plain, Optional.empty());
    }

    public static Observables of(SpaceKernel kernel, Quantity quantity) {
        return of(Readout.of(kernel, quantity.names()), quantity);
    }

    /** The same, where a distance between states must carry over to the quantity. */
    public static Observables ofState(SpaceKernel kernel, Quantity quantity) {
        Observables observables = of(kernel, quantity);
        if (observables.random.isEmpty()) return observables;
        throw new InputException(quantity.text() + " is random, and so no function of the chain's state; ask about the"
                + " parameters that it is drawn from");
    }

    static Observables of(Readout readout, Quantity quantity) {
        int[] places =
                quantity.names().stream().mapToInt(readout.names()::indexOf).toArray();
        for (int j = 0; j < places.length; j++) {
            if (places[j] < 0)
                throw new InputException(
                        "there is no parameter " + quantity.names().get(j));
        }
        IntFunction<Function<Batch, double[][]>> readers = lanes -> {
            double[][] values = new double[1][lanes];
            double[] arguments = new double[places.length];
            return readout.reader(lanes).andThen(outputs -> {
                for (int i = 0; i < lanes; i++) {
                    for (int j = 0; j < places.length; j++) arguments[j] = outputs[places[j]][i];
                    values[0][i] = quantity.function().applyAsDouble(arguments);
                }
                return values;
            });
        };
        GeneratedQuantities generated = readout.generated();
        boolean random = generated.names().stream().anyMatch(generated::isRandom);
        return new Observables(
                List.of(quantity.text()), Map.of(), readers, false, random ? Optional.of(quantity) : Optional.empty());
    }
}
