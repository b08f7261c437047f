package org.mixrate.finite.structure;

import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * The state reduction of Grassmann, Taksar and Heyman (1985), which censors the states of a closed class one by one. It
 * is Gaussian elimination without subtraction, so it stays accurate however rare a state or a move is.
 */
final class Elimination {
    static final int MOST_STATES = 2000;

    private final int[] order;
    /** Left of the diagonal, where a state goes once those after it are gone; right of it, how it is entered. */
    private final double[][] reduced;

    private final double[] leaving;

    /** {@code order} lists the states. */
    Elimination(ClassMatrix matrix, int[] order) {
        this.order = order;
        int size = order.length;
        int[] place = new int[size];
        for (int i = 0; i < size; i++) place[order[i]] = i;
        reduced = new double[size][size];
        leaving = new double[size];
        for (int x = 0; x < size; x++) {
            for (int k = matrix.moves.start(x); k < matrix.moves.end(x); k++) {
                reduced[place[x]][place[matrix.moves.column(k)]] = matrix.moves.value(k);
            }
        }
        for (int gone = size - 1; gone > 0; gone--) {
            double[] from = reduced[gone];
            for (int j = 0; j < gone; j++) leaving[gone] += from[j];
            for (int j = 0; j < gone; j++) from[j] /= leaving[gone];
            for (int i = 0; i < gone; i++) {
                if (reduced[i][gone] != 0) Lanes.plusScaled(gone, reduced[i], reduced[i][gone], from, reduced[i]);
            }
        }
    }

    double[] stationaryLaw() {
        double[] weights = new double[order.length];
        weights[order[0]] = 1;
        for (int j = 1; j < order.length; j++) {
            double inflow = 0;
            for (int i = 0; i < j; i++) inflow += weights[order[i]] * reduced[i][j];
            double weight = inflow / leaving[j];
            weights[order[j]] = weight;
            // The largest weight stays 1, so none overflows.
            for (int i = 0; weight > 1 && i <= j; i++) weights[order[i]] /= weight;
        }
        return ClassMatrix.normalised(weights);
    }

    /** A solution of (I − P) h = f, where f has mean 0. The order must have the likeliest states first. */
    double[] solve(double[] f) {
        double[] values = Vectors.pick(f, order);
        for (int gone = order.length - 1; gone > 0; gone--) {
            values[gone] /= leaving[gone];
            for (int i = 0; i < gone; i++) values[i] += reduced[i][gone] * values[gone];
        }
        values[0] = 0;
        double[] h = new double[order.length];
        for (int i = 1; i < order.length; i++) {
            for (int j = 1; j < i; j++) values[i] += reduced[i][j] * values[j];
            h[order[i]] = values[i];
        }
        return h;
    }
}
