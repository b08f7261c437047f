package org.mixrate.coupling.moments;

import java.util.Arrays;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Workers;

/** Some functions of a chain's state, which can be read at any points, each with its centre and scale. Safe to share. */
public final class StateFunctions {
    /** The centres and scales come from so many of the pilot's draws. */
    private static final int DRAWS = 256;

    final SpaceKernel kernel;

    /** Some stationary states, as {@code [coordinate][draw]}. */
    final double[][] draws;

    /** The functions there, as {@code [function][draw]}. */
    final double[][] drawn;

    /** The medians. */
    final double[] centres;

    /** The median distance from the centre, of the draws that are not at it; 1 if all are. */
    final double[] scales;

    private final Readers readers;

    /** Makes what reads the functions from a batch of so many lanes. */
    @FunctionalInterface
    public interface Readers {
        Function<Batch, double[][]> of(int lanes);

        /** The rows after the first {@code count} may be left out, if they are dear. */
        default Function<Batch, double[][]> ofFirst(int count, int lanes) {
            return of(lanes);
        }
    }

    /** log π, which is 0 without a density, and the functions, as {@code [function][point]}. */
    @SuppressWarnings("ArrayRecordComponent")
    record Values(double[] logDensity, double[][] rows) {}

    public StateFunctions(SpaceKernel kernel, int count, Readers readers, Snapshots stationary) {
        // A random walk without a mass reads no gradient, and keeps a point's digits.
        this.kernel = kernel.target().map(PooledModel::densities).orElse(kernel);
        this.readers = readers;
        centres = new double[count];
        scales = new double[count];
        draws = stationary.pick(Math.min(DRAWS, stationary.draws()));
        drawn = valuesAt(draws);
        for (int j = 0; j < count; j++) {
            double centre = Statistics.quantile(drawn[j], 0.5);
            double[] apart = Arrays.stream(drawn[j])
                    .map(value -> Math.abs(value - centre))
                    .filter(distance -> distance > 0)
                    .toArray();
            centres[j] = centre;
            scales[j] = apart.length == 0 ? 1 : Statistics.quantile(apart, 0.5);
        }
    }

    public int count() {
        return centres.length;
    }

    /** The median of a function, from which its sizes are measured. */
    public double centre(int function) {
        return centres[function];
    }

    /** 1 plus the distance of a value from the function's centre, in its scale. */
    public double outlying(int function, double value) {
        return 1 + Math.abs(value - centres[function]) / scales[function];
    }

    /** The largest distance of a function from its centre among the {@link #draws}. */
    double farthest(int function) {
        return Arrays.stream(drawn[function])
                .map(value -> Math.abs(value - centres[function]))
                .max()
                .orElseThrow();
    }

    /** The functions at the points {@code [coordinate][point]}, as {@code [function][point]}. */
    public double[][] valuesAt(double[][] x) {
        return read(x, 0, count(), false).rows();
    }

    /** Of one function. */
    double[] valuesAt(int function, double[][] x) {
        return read(x, function, function + 1, false).rows()[0];
    }

    /** Shows, for each coordinate k in turn, the functions at the point that is {@code from} but has to[k] there. */
    void alongAxes(double[] from, double[] to, ObjIntConsumer<double[]> taker) {
        for (int first = 0; first < from.length; first += kernel.lanes()) {
            double[][] x = Lanes.repeated(from, Math.min(kernel.lanes(), from.length - first));
            for (int i = 0; i < x[0].length; i++) x[first + i][i] = to[first + i];
            double[][] values = valuesAt(x);
            for (int i = 0; i < x[0].length; i++) taker.accept(Lanes.column(values, i), first + i);
        }
    }

    Values at(double[][] x) {
        return read(x, 0, count(), true);
    }

    /** With one row, of this function. */
    Values at(int function, double[][] x) {
        return read(x, function, function + 1, true);
    }

    private Values read(double[][] x, int from, int to, boolean withDensity) {
        int points = x[0].length;
        Values values = new Values(new double[points], new double[to - from][points]);
        for (int first = 0; first < points; first += kernel.lanes()) {
            int lanes = Math.min(kernel.lanes(), points - first);
            double[][] part = new double[x.length][lanes];
            Lanes.copy(x, first, part, 0, lanes);
            try (Batch batch = kernel.batch(0, lanes, Workers.ONE)) {
                if (withDensity) batch.place(lanes, part);
                else batch.show(lanes, part);
                System.arraycopy(batch.logDensity(), 0, values.logDensity, first, lanes);
                double[][] rows = readers.ofFirst(to, lanes).apply(batch);
                Lanes.copy(Arrays.copyOfRange(rows, from, to), 0, values.rows, first, lanes);
            }
        }
        return values;
    }

    /** The distances of the functions from their centres, in place. */
    double[][] sizes(double[][] rows) {
        for (int j = 0; j < rows.length; j++) fold(rows[j], centres[j]);
        return rows;
    }

    private static void fold(double[] row, double centre) {
        for (int i = 0; i < row.length; i++) row[i] = Math.abs(row[i] - centre);
    }
}
