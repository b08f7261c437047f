package org.mixrate.coupling.walk;

import java.util.stream.IntStream;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Start;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/** Draws the first states of chains. */
public final class Starts {
    /** As often as Stan tries. */
    private static final int ATTEMPTS = 100;

    private Starts() {}

    /** One state for each stream, which it advances. A drawn state at which no chain can start is drawn again. */
    public static double[][] draw(SpaceKernel kernel, Start start, long[] keys) {
        return draw(kernel, start, keys, true);
    }

    /** The same, but a chain that finds no start keeps its last attempt. It refuses only if none finds one. */
    public static double[][] attempt(SpaceKernel kernel, Start start, long[] keys) {
        return draw(kernel, start, keys, false);
    }

    private static double[][] draw(SpaceKernel kernel, Start start, long[] keys, boolean all) {
        check(kernel, start);
        int count = keys.length;
        Streams streams = new Streams(count);
        System.arraycopy(keys, 0, streams.states, 0, count);
        double[][] x = new double[kernel.dimension()][count];
        boolean[] done = new boolean[count];
        boolean fixed = start instanceof Start.Point || start instanceof Start.Vector;
        for (int attempt = 1; ; attempt++) {
            for (int k = 0; k < x.length; k++) {
                for (int i = 0; i < count; i++) {
                    if (!done[i]) x[k][i] = coordinate(kernel, start, k, streams, i);
                }
            }
            if (start.equals(Start.DEFAULT) || start instanceof Start.Partial) constrain(kernel, x, done);
            if (start instanceof Start.Partial partial) complete(partial, x, done);
            done = kernel.admits(x);
            int failed = 0;
            while (failed < count && done[failed]) failed++;
            if (failed == count) break;
            String why = kernel.refusal(Lanes.column(x, failed));
            if (fixed) throw new InputException("no chain can start at " + start + ", because " + why);
            if (attempt == ATTEMPTS) {
                boolean[] found = done;
                if (!all && IntStream.range(0, count).anyMatch(i -> found[i])) break;
                throw new InputException("no start was found in " + ATTEMPTS + " draws from "
                        + (start.equals(Start.DEFAULT) ? "uniform(-2, 2)" : start) + "; at the last, " + why);
            }
        }
        System.arraycopy(streams.states, 0, keys, 0, count);
        return x;
    }

    private static void constrain(SpaceKernel kernel, double[][] x, boolean[] done) {
        for (int i = 0; i < done.length && kernel.sweep().isPresent(); i++) {
            if (done[i]) continue;
            double[] state = Lanes.column(x, i);
            kernel.sweep().get().constrain(state);
            Lanes.setColumn(x, i, state);
        }
    }

    /** The same point with every int that has a bound on this side, −1 or 1, at that bound. */
    public static double[] corner(SpaceKernel kernel, double[] x, int side) {
        return Vectors.of(x.length, k -> {
            double end = kernel.isInteger(k) ? kernel.reflect(k, side * Double.POSITIVE_INFINITY) : Double.NaN;
            return Double.isFinite(end) ? end : kernel.reflect(k, x[k]);
        });
    }

    /** The same point with every int that has two bounds mirrored between them, which reverses all the spins of a phase. */
    public static double[] opposite(SpaceKernel kernel, double[] x) {
        return Vectors.of(x.length, k -> {
            double sum = kernel.isInteger(k)
                    ? kernel.reflect(k, Double.NEGATIVE_INFINITY) + kernel.reflect(k, Double.POSITIVE_INFINITY)
                    : Double.NaN;
            return Double.isFinite(sum) ? sum - x[k] : x[k];
        });
    }

    private static void complete(Start.Partial start, double[][] x, boolean[] done) {
        double[][] completed = start.completion().apply(x);
        if (completed.length != x.length) throw new InputException(start + " was read for another model");
        for (int i = 0; i < done.length; i++) {
            if (!done[i]) Lanes.setColumn(x, i, Lanes.column(completed, i));
        }
    }

    private static void check(SpaceKernel kernel, Start start) {
        if (start instanceof Start.Vector vector && vector.x().size() != kernel.dimension()) {
            throw new InputException("the start has " + vector.x().size() + " numbers, and the state has "
                    + kernel.dimension() + "; give one for each coordinate, or one for all");
        }
        if (start instanceof Start.Draw || start instanceof Start.State) {
            throw new InputException("a start in R^d is a point, or a distribution for each coordinate; got " + start);
        }
    }

    private static double coordinate(SpaceKernel kernel, Start start, int k, Streams streams, int lane) {
        if (start instanceof Start.Point point) return point.x();
        if (start instanceof Start.Vector vector) return vector.x().get(k);
        if (start instanceof Start.Each each) {
            double x = each.law().atScore(streams.normal(lane));
            return kernel.isInteger(k) ? kernel.reflect(k, x) : x;
        }
        return kernel.confine(k, 4 * streams.uniform(lane) - 2);
    }
}
