package org.mixrate.line.evolution;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * The states (I + E)ⁿ s for any n. Far steps are reached through the powers 2ᵏ, which are held less I so that a slow
 * chain keeps its digits. Serves one thread.
 */
final class Orbit {
    private final List<DMatrixRMaj> powers = new ArrayList<>();
    private final TreeMap<Long, double[]> known = new TreeMap<>();

    Orbit(DMatrixRMaj change, double[] start) {
        powers.add(change);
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

    private DMatrixRMaj power(int bit) {
        while (powers.size() <= bit) {
            DMatrixRMaj last = powers.get(powers.size() - 1);
            DMatrixRMaj square = CommonOps_DDRM.mult(last, last, null);
            CommonOps_DDRM.addEquals(square, 2, last);
            for (int i = 0; i < square.data.length; i++) {
                // Subnormal numbers would slow every later product a hundredfold.
                if (Math.abs(square.data[i]) < 1e-100) square.data[i] = 0;
            }
            powers.add(square);
        }
        return powers.get(bit);
    }

    private static double[] advance(DMatrixRMaj change, double[] state) {
        DMatrixRMaj next = DMatrixRMaj.wrap(state.length, 1, state.clone());
        CommonOps_DDRM.multAdd(change, DMatrixRMaj.wrap(state.length, 1, state), next);
        for (int i = 0; i < state.length; i++) {
            if (Math.abs(next.data[i]) < 1e-100) next.data[i] = 0;
        }
        return next.data;
    }
}
