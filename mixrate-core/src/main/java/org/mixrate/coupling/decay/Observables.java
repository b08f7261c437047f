package org.mixrate.coupling.decay;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Quantity;
import org.mixrate.coupling.moments.StateFunctions;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.SpaceKernel;

/** Some functions of a chain's state, read from a batch at every step. */
public interface Observables {
    /** What people call the functions. No two are the same. */
    List<String> names();

    /** What programs call the function of this name. */
    default String key(String name) {
        return name;
    }

    /** A reader for one thread and up to so many lanes. The rows that it returns last until its next call. */
    Function<Batch, double[][]> reader(int lanes);

    /** These functions, and then the coordinates unless they are those. */
    default Observables withCoordinates(SpaceKernel kernel) {
        Observables own = this;
        List<String> names =
                Stream.concat(names().stream(), kernel.labels().stream()).toList();
        return new Observables() {
            @Override
            public List<String> names() {
                return names;
            }

            @Override
            public Function<Batch, double[][]> reader(int lanes) {
                Function<Batch, double[][]> first = own.reader(lanes);
                int count = own.names().size();
                double[][] rows = new double[names.size()][];
                return batch -> {
                    System.arraycopy(first.apply(batch), 0, rows, 0, count);
                    System.arraycopy(batch.positions(lanes), 0, rows, count, kernel.dimension());
                    return rows;
                };
            }
        };
    }

    /** These functions but the named ones. */
    default Observables without(Collection<String> unwanted) {
        if (unwanted.isEmpty()) return this;
        return new NamedObservables(
                this, names().stream().filter(name -> !unwanted.contains(name)).toList());
    }

    /** The parameters on their own scale. */
    static Observables ofParameters(SpaceKernel kernel) {
        if (!kernel.isTransformed() && kernel.parameters().equals(kernel.labels())) return of(kernel, Observable.STATE);
        Observables outputs = new Observables() {
            @Override
            public List<String> names() {
                return kernel.outputs();
            }

            @Override
            public Function<Batch, double[][]> reader(int lanes) {
                return StateFunctions.outputReader(kernel, lanes);
            }
        };
        return new NamedObservables(outputs, kernel.parameters());
    }

    /** The observable, of each coordinate. */
    static Observables of(SpaceKernel kernel, Observable observable) {
        boolean plain = observable.equals(Observable.STATE);
        String prefix = plain ? "" : observable + " of ";
        List<String> names =
                kernel.labels().stream().map(label -> prefix + label).toList();
        Map<String, String> keys = new HashMap<>();
        for (int k = 0; k < names.size(); k++)
            keys.put(names.get(k), prefix + kernel.coordinates().get(k));
        return new Observables() {
            @Override
            public List<String> names() {
                return names;
            }

            @Override
            public String key(String name) {
                return keys.getOrDefault(name, name);
            }

            @Override
            public Observables withCoordinates(SpaceKernel same) {
                return plain ? this : Observables.super.withCoordinates(same);
            }

            @Override
            public Function<Batch, double[][]> reader(int lanes) {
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
            }
        };
    }

    static Observables of(SpaceKernel kernel, Quantity quantity) {
        int[] places = new int[quantity.names().size()];
        for (int j = 0; j < places.length; j++) {
            places[j] = kernel.outputs().indexOf(quantity.names().get(j));
            if (places[j] < 0)
                throw new InputException(
                        "there is no parameter " + quantity.names().get(j));
        }
        return new Observables() {
            @Override
            public List<String> names() {
                return List.of(quantity.text());
            }

            @Override
            public Function<Batch, double[][]> reader(int lanes) {
                double[][] outputs = new double[kernel.outputs().size()][lanes];
                double[][] values = new double[1][lanes];
                double[] arguments = new double[places.length];
                return batch -> {
                    batch.outputs(lanes, outputs);
                    for (int i = 0; i < lanes; i++) {
                        for (int j = 0; j < places.length; j++) arguments[j] = outputs[places[j]][i];
                        values[0][i] = quantity.function().applyAsDouble(arguments);
                    }
                    return values;
                };
            }
        };
    }
}
