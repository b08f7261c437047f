package org.mixrate.coupling.moments;

import org.mixrate.chain.States;
import org.mixrate.coupling.pilot.RidgeSearch;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Vectors;

/**
 * The log of the integrand of a moment: log π + p log √(1 + y²), where y is a function's distance from its centre in
 * its own scale. The function's gradient is a difference in each coordinate that it depends on.
 *
 * @param spreads the scale of every coordinate
 */
@SuppressWarnings("ArrayRecordComponent")
record MomentIntegrand(
        PooledModel density, StateFunctions functions, int function, int order, int[] arguments, double[] spreads)
        implements RidgeSearch.Objective {
    /** The relative step of a forward difference, near the square root of the rounding error. */
    private static final double STEP = 1e-7;

    @Override
    public States at(double[][] x) {
        int count = x[0].length;
        double[][] moved = new double[x.length][count * (1 + arguments.length)];
        for (int k = 0; k < x.length; k++) {
            for (int first = 0; first < moved[k].length; first += count)
                System.arraycopy(x[k], 0, moved[k], first, count);
        }
        for (int a = 0; a < arguments.length; a++) {
            int k = arguments[a];
            for (int i = 0; i < count; i++) moved[k][(a + 1) * count + i] += STEP * (Math.abs(x[k][i]) + spreads[k]);
        }
        double[] y = standardised(moved);
        States states = density.at(x);
        for (int i = 0; i < count; i++) {
            double root = Math.hypot(1, y[i]);
            states.logDensity[i] += order * Math.log(root);
            for (int a = 0; a < arguments.length; a++) {
                int k = arguments[a];
                int lane = (a + 1) * count + i;
                states.gradient[k][i] += order * y[i] / root * ((y[lane] - y[i]) / root) / (moved[k][lane] - x[k][i]);
            }
        }
        return states;
    }

    @Override
    public double[] values(double[][] x) {
        StateFunctions.Values values = functions.at(function, x);
        double[] own = values.rows()[0];
        return Vectors.of(
                own.length, i -> values.logDensity()[i] + tilt(Math.abs(own[i] - functions.centres[function])));
    }

    /** What is added to log π where the function is this far from its centre. */
    double tilt(double size) {
        return order * Math.log(Math.hypot(1, size / functions.scales[function]));
    }

    private double[] standardised(double[][] x) {
        double[] values = functions.valuesAt(function, x);
        for (int i = 0; i < values.length; i++)
            values[i] = (values[i] - functions.centres[function]) / functions.scales[function];
        return values;
    }
}
