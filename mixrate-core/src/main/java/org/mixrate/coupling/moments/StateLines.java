package org.mixrate.coupling.moments;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Matrices;

/** Lines in a model's coordinates: along each axis, and along the regression of the state on each coordinate. */
final class StateLines implements Lines {
    /** A regression whose cosine with its axis is above this, in whitened coordinates, adds nothing to the axis. */
    private static final double PARALLEL = 0.999;

    private final Functions functions;

    /** Each has the whitened length 1. */
    private final List<double[]> directions = new ArrayList<>();

    StateLines(Functions functions, Whitening whitening) {
        this.functions = functions;
        int d = functions.kernel.dimension();
        double[][] axes = Matrices.identity(d);
        double[][] whitened = whitening.whitened(axes);
        double[][] pulled = new double[d][d];
        whitening.pullBack(d, axes, pulled);
        for (int k = 0; k < d; k++) {
            double[] axis = Matrices.unit(Lanes.column(whitened, k));
            double[] regression = Matrices.unit(Lanes.column(pulled, k));
            Lanes.scaled(d, 1 / Matrices.norm(Lanes.column(whitened, k)), axes[k], axes[k]);
            directions.add(axes[k]);
            if (Matrices.dot(axis, regression) < PARALLEL) directions.add(whitening.coloured(regression));
        }
    }

    @Override
    public int count() {
        return directions.size();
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
        double[] along = directions.get(direction);
        double[][] x = new double[along.length][distances.length];
        for (int k = 0; k < x.length; k++) {
            for (int i = 0; i < distances.length; i++) x[k][i] = functions.draws[k][draw] + distances[i] * along[k];
        }
        return x;
    }

    @Override
    public Section section(int direction, int draw, double[] distances, double[] seen) {
        Functions.Values values = functions.at(points(direction, draw, distances));
        return new Section(distances, values.logDensity(), functions.sizes(values.rows()));
    }
}
