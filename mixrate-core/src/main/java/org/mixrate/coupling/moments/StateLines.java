package org.mixrate.coupling.moments;

import java.util.stream.IntStream;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Lanes;

/** Lines in a model's coordinates: along each axis, and along the regression of the state on each coordinate. */
final class StateLines implements ConditionalLines {
    /** A regression whose cosine with its axis is above this, in whitened coordinates, adds nothing to the axis. */
    private static final double PARALLEL = 0.999;

    private final StateFunctions functions;
    private final Whitening whitening;

    /** 2k stands for the axis k, and 2k + 1 for the regression on it. */
    private final int[] directions;

    StateLines(StateFunctions functions, Whitening whitening) {
        this.functions = functions;
        this.whitening = whitening;
        directions = IntStream.range(0, 2 * functions.kernel.dimension())
                .filter(j ->
                        j % 2 == 0 || (whitening.isDense() && Matrices.dot(whitened(j - 1), whitened(j)) < PARALLEL))
                .toArray();
    }

    private double[][] axis(int coordinate) {
        double[][] axis = new double[functions.kernel.dimension()][1];
        axis[coordinate][0] = 1;
        return axis;
    }

    /** As a unit vector in whitened coordinates. */
    private double[] whitened(int code) {
        double[][] axis = axis(code / 2);
        if (code % 2 == 0) return Matrices.unit(Lanes.column(whitening.whitened(axis), 0));
        double[][] pulled = new double[axis.length][1];
        whitening.pullBack(1, axis, pulled);
        return Matrices.unit(Lanes.column(pulled, 0));
    }

    /** The same in the model's coordinates. An axis must leave the others exactly as they are, however far it is followed. */
    private double[] direction(int code) {
        double[] along = whitening.coloured(whitened(code));
        for (int k = 0; code % 2 == 0 && k < along.length; k++) {
            if (k != code / 2) along[k] = 0;
        }
        return along;
    }

    /** The regression on a coordinate, as a unit vector in whitened coordinates. */
    double[] regression(int coordinate) {
        return whitened(2 * coordinate + 1);
    }

    /** About a coordinate's standard deviation when the others are fixed. */
    double width(int coordinate) {
        return direction(2 * coordinate)[coordinate];
    }

    @Override
    public int count() {
        return directions.length;
    }

    @Override
    public double length() {
        return 1e13;
    }

    @Override
    public int work() {
        return 1;
    }

    /** As {@code [coordinate][point]}. */
    double[][] points(int direction, int draw, double[] distances) {
        double[] along = direction(directions[direction]);
        double[][] x = new double[along.length][distances.length];
        for (int k = 0; k < x.length; k++) {
            for (int i = 0; i < distances.length; i++) x[k][i] = functions.draws[k][draw] + distances[i] * along[k];
        }
        return x;
    }

    @Override
    public Section section(int direction, int draw, double[] distances, double[] seen) {
        StateFunctions.Values values = functions.at(points(direction, draw, distances));
        return new Section(distances, values.logDensity(), functions.sizes(values.rows()));
    }
}
