package org.mixrate.lang;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Landmarks;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.math.Vectors;

/**
 * A density of many observations on the line. Its formula keeps its digits in the far tails, but its tape, or a table
 * of its kinks, is several times faster. That serves from 0 outwards, for as long as the two agree on a geometric grid.
 */
final class LongTarget implements Target {
    private static final int GRID_POINTS = 60;
    private static final double FIRST_POINT = 0.3;

    /** The relative difference up to which the two agree. It is a margin for rounding, chosen by judgement. */
    private static final double AGREEMENT = 1e-12;

    private final Target formula;
    private final Target quick;
    private final long cost;
    private final Landmarks landmarks;
    private final double lowest;
    private final double highest;

    LongTarget(Target formula, Target quick, Landmarks landmarks, long cost) {
        this.formula = formula;
        this.quick = quick;
        this.cost = cost;
        this.landmarks = landmarks;
        lowest = reach(-1);
        highest = reach(1);
    }

    @Override
    public Support support() {
        return Support.LINE;
    }

    @Override
    public Optional<Landmarks> landmarks() {
        return Optional.of(landmarks);
    }

    @Override
    public long cost() {
        return cost;
    }

    @Override
    public Evaluator evaluator() {
        Evaluator near = quick.evaluator();
        Evaluator far = formula.evaluator();
        return (lanes, x, logDensity, gradient, hessian) -> {
            double[] value = logDensity == null ? new double[lanes] : logDensity;
            near.evaluate(lanes, x, value, gradient, hessian);
            boolean sound = isFinite(lanes, value) && isFinite(lanes, gradient) && isFinite(lanes, hessian);
            for (int i = 0; i < lanes && sound; i++) sound = x[i] > lowest && x[i] < highest;
            if (sound) return;
            List<double[]> outputs = new ArrayList<>(List.of(value));
            if (gradient != null) outputs.add(gradient);
            if (hessian != null) outputs.add(hessian);
            int[] chosen = new int[lanes];
            double[] points = new double[lanes];
            int count = 0;
            for (int i = 0; i < lanes; i++) {
                boolean trusted = x[i] > lowest && x[i] < highest;
                for (double[] output : outputs) trusted &= Double.isFinite(output[i]);
                chosen[count] = i;
                points[count] = x[i];
                if (!trusted) count++;
            }

            double[][] again = new double[outputs.size()][count];
            far.evaluate(
                    count,
                    points,
                    again[0],
                    gradient == null ? null : again[1],
                    hessian == null ? null : again[again.length - 1]);
            for (int k = 0; k < again.length; k++) {
                for (int j = 0; j < count; j++) outputs.get(k)[chosen[j]] = again[k][j];
            }
        };
    }

    private static boolean isFinite(int lanes, double @Nullable [] values) {
        for (int i = 0; values != null && i < lanes; i++) {
            if (!Double.isFinite(values[i])) return false;
        }
        return true;
    }

    @Override
    public String toString() {
        return formula.toString();
    }

    /** The last grid point on one side up to which the two agree, to within the size of the density and its derivatives. */
    private double reach(int side) {
        double[] x = Vectors.of(GRID_POINTS, i -> side * FIRST_POINT * Math.pow(1.5, i));
        double[][] exact = new double[3][GRID_POINTS];
        double[][] rounded = new double[3][GRID_POINTS];
        formula.evaluator().evaluate(GRID_POINTS, x, exact[0], exact[1], exact[2]);
        quick.evaluator().evaluate(GRID_POINTS, x, rounded[0], rounded[1], rounded[2]);
        for (int i = 0; i < GRID_POINTS; i++) {
            double size = 1 + Math.abs(exact[0][i]) + Math.abs(exact[1][i]) + Math.abs(exact[2][i]);
            for (int k = 0; k < exact.length; k++) {
                if (!(Math.abs(exact[k][i] - rounded[k][i]) <= AGREEMENT * size && Double.isFinite(size)))
                    return i == 0 ? 0 : x[i - 1];
            }
        }
        return x[GRID_POINTS - 1];
    }
}
