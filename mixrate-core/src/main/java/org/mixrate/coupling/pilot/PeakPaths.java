package org.mixrate.coupling.pilot;

import java.util.Arrays;
import org.mixrate.chain.States;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * Seeks a path between two points on which log π stays above a floor. Where the straight segment dips, as it does across a
 * curved ridge, its midpoint climbs at right angles to it, and each half is tried in turn. Points are whitened.
 */
final class PeakPaths {
    /** The places on a segment at which a dip is sought. */
    private static final double[] BETWEEN = {0.02, 0.1, 0.3, 0.5, 0.7, 0.9, 0.98};

    /** Each halving brings a segment four times closer to a smooth ridge. */
    private static final int MOST_HALVINGS = 8;

    private static final int MOST_STEPS = 30;

    /** All the climbs together get about a tenth of a second, but at least the steps of a few. */
    private static final double OPERATIONS = 1e9;

    private final PooledModel density;
    private final Whitening whitening;
    private long stepsLeft;

    PeakPaths(PooledModel density, Whitening whitening) {
        this.density = density;
        this.whitening = whitening;
        stepsLeft =
                (long) Math.max(4 * MOST_STEPS, OPERATIONS / density.service().cost(Budget.NARROWEST));
    }

    boolean isStraight(double[] from, double[] to, double floor) {
        double[][] z = new double[from.length][BETWEEN.length];
        for (int k = 0; k < z.length; k++) {
            for (int i = 0; i < BETWEEN.length; i++) z[k][i] = from[k] + BETWEEN[i] * (to[k] - from[k]);
        }
        return Arrays.stream(density.at(whitening.coloured(z)).logDensity).allMatch(value -> value > floor);
    }

    /** False proves nothing, since the search may have ended at its limits. */
    boolean exists(double[] from, double[] to, double floor) {
        return exists(from, to, floor, MOST_HALVINGS);
    }

    private boolean exists(double[] from, double[] to, double floor, int halvings) {
        if (isStraight(from, to, floor)) return true;
        if (halvings == 0) return false;
        double[] gap = Vectors.plus(to, -1, from);
        Lbfgs middle = climb(Vectors.plus(from, 0.5, gap), Matrices.unit(gap));
        return middle.height() > floor
                && exists(from, middle.top(), floor, halvings - 1)
                && exists(middle.top(), to, floor, halvings - 1);
    }

    /** Within the plane that has this normal. */
    private Lbfgs climb(double[] start, double[] normal) {
        Lbfgs climb = new Lbfgs(start);
        States states = new States(start.length, 1);
        try (PooledModel.View view = density.view(whitening, 1)) {
            for (int step = 0; step < MOST_STEPS && !climb.isDone() && stepsLeft-- > 0; step++) {
                Lanes.setColumn(states.x, 0, climb.trial());
                view.evaluate(1, states.x, states.logDensity, states.gradient);
                double[] slope = Lanes.column(states.gradient, 0);
                climb.tell(states.logDensity[0], Vectors.plus(slope, -Matrices.dot(slope, normal), normal));
            }
        }
        return climb;
    }
}
