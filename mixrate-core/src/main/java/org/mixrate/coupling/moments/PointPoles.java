package org.mixrate.coupling.moments;

import java.util.Arrays;
import org.mixrate.chain.States;
import org.mixrate.coupling.pilot.Lbfgs;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * Finds a pole that no line meets, because several equations hold there, as in 1 / (a² + b²). If a function is about
 * δ^−k at the distance δ from a set of codimension c, on which π is not zero, its tail index is c / k.
 */
final class PointPoles {
    /** A function of more coordinates is not examined; the codimension of its poles would leave it a variance. */
    static final int MOST_ARGUMENTS = 8;

    /** The order of the moment whose integrand is climbed. It is high, so that a pole draws climbs from afar. */
    private static final int ORDER = 64;

    private static final int MOST_STEPS = 80;

    /** Distances from the pole in standard deviations. The climb's differences place it to about 10⁻⁷. */
    private static final double[] GAPS = {1e-2, 1e-3, 1e-4};

    /** Across the pole's set log|f| has a curvature of about 1 / δ², and along it of at most about 1 / δ. */
    private static final double ACROSS = 1e-2;

    /** The step of the Hessian's differences is the distance from the pole over this. */
    private static final double DIFFERENCES = 64;

    private PointPoles() {}

    /** The index of the pole that a climb from the largest draw leads to; infinite if there is none. */
    static double index(
            PooledModel density, StateFunctions functions, int function, int[] arguments, double[] spreads) {
        MomentIntegrand tilted = new MomentIntegrand(density, functions, function, ORDER, arguments, spreads);
        double[] sizes = Vectors.map(functions.drawn[function], value -> Math.abs(value - functions.centres[function]));
        double[] start = Lanes.column(functions.draws, Statistics.largest(sizes));
        Lbfgs climb = new Lbfgs(new double[arguments.length]);
        for (int step = 0; step < MOST_STEPS && !climb.isDone(); step++) {
            States states = tilted.at(points(start, arguments, spreads, climb.trial()));
            double[] slope =
                    Vectors.of(arguments.length, a -> states.gradient[arguments[a]][0] * spreads[arguments[a]]);
            climb.tell(states.logDensity[0], slope);
        }
        double[] pole = Lanes.column(points(start, arguments, spreads, climb.top()), 0);
        // Back toward the draw, which is not on the pole's set.
        double[] away = Matrices.unit(climb.top());
        double[][] offsets = new double[GAPS.length][arguments.length];
        for (int i = 0; i < GAPS.length; i++) Lanes.scaled(away.length, -GAPS[i], away, offsets[i]);
        StateFunctions.Values near = functions.at(points(pole, arguments, spreads, offsets));
        double[] growing = functions.sizes(near.rows())[function];
        if (!(growing[GAPS.length - 1] > Poles.GROWTH * growing[0])) return Double.POSITIVE_INFINITY;
        int codimension = codimension(functions, function, pole, arguments, spreads, offsets[GAPS.length - 1]);
        double[] logMasses = Vectors.of(GAPS.length, i -> near.logDensity()[i] + codimension * Math.log(GAPS[i]));
        return codimension == 0 ? Double.POSITIVE_INFINITY : TailIndex.ofPole(GAPS, logMasses, growing);
    }

    /** The rank of the large part of the Hessian of log|f|, at this offset from the pole. */
    private static int codimension(
            StateFunctions functions, int function, double[] pole, int[] arguments, double[] spreads, double[] offset) {
        int n = arguments.length;
        double step = Matrices.norm(offset) / DIFFERENCES;
        double[][] offsets = new double[4 * n * n][];
        for (int i = 0; i < offsets.length; i++) {
            offsets[i] = offset.clone();
            offsets[i][i / 4 / n] += i % 2 == 0 ? step : -step;
            offsets[i][i / 4 % n] += i % 4 < 2 ? step : -step;
        }
        double[] f = functions.sizes(functions.valuesAt(points(pole, arguments, spreads, offsets)))[function];
        double[][] hessian = new double[n][n];
        for (int i = 0; i < offsets.length; i += 4)
            hessian[i / 4 / n][i / 4 % n] =
                    Math.log(f[i] / f[i + 1] * f[i + 3] / f[i + 2]) * DIFFERENCES * DIFFERENCES / 4;
        if (!Matrices.isFinite(hessian)) return 0;
        return (int) Arrays.stream(Matrices.spectrum(hessian).values())
                .filter(bend -> Math.abs(bend) > ACROSS)
                .count();
    }

    /** The point with its arguments moved by each offset, in standard deviations, as {@code [coordinate][offset]}. */
    private static double[][] points(double[] from, int[] arguments, double[] spreads, double[]... offsets) {
        double[][] x = Lanes.repeated(from, offsets.length);
        for (int a = 0; a < arguments.length; a++) {
            for (int i = 0; i < offsets.length; i++) x[arguments[a]][i] += offsets[i][a] * spreads[arguments[a]];
        }
        return x;
    }
}
