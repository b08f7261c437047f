package org.mixrate.line.evolution;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.mixrate.numerics.Lanes;

/**
 * The vectors (I + E)ⁿ s for any n, by repeated squaring. Each power is stored less I, so that a slow chain keeps its
 * digits. It serves one thread.
 */
final class MatrixIterates {

    /** Smaller entries are set to zero, since subnormal numbers would slow every later product a hundredfold. */
    private static final double FLUSHED = 1e-100;

    /** The columns of each power. */
    private final List<double[][]> powers = new ArrayList<>();

    private DMatrixRMaj highest;
    private final TreeMap<Long, double[]> known = new TreeMap<>();

    MatrixIterates(DMatrixRMaj change, double[] start) {
        highest = change;
        powers.add(columns(change));
        known.put(0L, start);
    }

    double[] at(long step) {
        long from = known.floorKey(step);
        double[] state = known.floorEntry(step).getValue();
        for (int bit = 0; (step - from) >> bit != 0; bit++) {
            if (((step - from) >> bit & 1) == 1) state = advance(power(bit), state);
        }
        known.put(step, state);
        return state;
    }

    private double[][] power(int bit) {
        while (powers.size() <= bit) {
            DMatrixRMaj square = CommonOps_DDRM.mult(highest, highest, null);
            CommonOps_DDRM.addEquals(square, 2, highest);
            for (int i = 0; i < square.data.length; i++) {
                if (Math.abs(square.data[i]) < FLUSHED) square.data[i] = 0;
            }
            highest = square;
            powers.add(columns(square));
        }
        return powers.get(bit);
    }

    private static double[][] columns(DMatrixRMaj matrix) {
        return CommonOps_DDRM.transpose(matrix, null).get2DData();
    }

    /** Multiplies as a sum of columns, which vectorises where a product by rows would not. */
    private static double[] advance(double[][] columns, double[] state) {
        double[] next = new double[state.length];
        Lanes.accumulate(next.length, state, columns, 0, state.length, next);
        for (int i = 0; i < next.length; i++) {
            next[i] += state[i];
            if (Math.abs(next[i]) < FLUSHED) next[i] = 0;
        }
        return next;
    }
}
