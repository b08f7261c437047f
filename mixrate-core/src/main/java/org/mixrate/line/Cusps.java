package org.mixrate.line;

import java.util.Arrays;
import org.mixrate.math.DoubleList;

/**
 * The states at which K has a cusp, for a test that compares w(y) with w(x). Where w(x) passes a local extremum of w, an
 * interval of moves that are always accepted opens or closes, with a width that goes as a square root.
 */
final class Cusps {
    /** Each cell is halved so often. That places a cusp to about a thousandth of a cell. */
    private static final int HALVINGS = 4;

    /** With more extrema than this, by judgement, the cusps are left for the checks to find. */
    private static final int MOST_EXTREMA = 24;

    private Cusps() {}

    /** Those between two points. Any that is missed costs a search more rounds, and does not affect a rate. */
    static double[] of(LineChain chain, double from, double to) {
        DoubleList cusps = new DoubleList();
        if (!chain.comparesDensities()) return cusps.toArray();
        double[] x = chain.structure().layout.edges();
        for (int i = 0; i < HALVINGS; i++) x = DoubleList.halved(x);
        x = Arrays.stream(x).filter(point -> point > from && point < to).toArray();
        double[] logW = chain.logImportance(x);
        DoubleList levels = new DoubleList();
        for (int i = 1; i + 1 < x.length; i++) {
            double left = (logW[i] - logW[i - 1]) / (x[i] - x[i - 1]);
            double right = (logW[i + 1] - logW[i]) / (x[i + 1] - x[i]);
            if (!(left * right < 0)) continue;
            // The extremum of the parabola through the three points.
            double bend = (right - left) / (x[i + 1] - x[i - 1]);
            levels.add(logW[i] - Math.pow(left + bend * (x[i] - x[i - 1]), 2) / (4 * bend));
        }
        for (int k = 0; k < levels.size() && levels.size() <= MOST_EXTREMA; k++) {
            for (int i = 0; i + 1 < x.length; i++) {
                double share = (levels.get(k) - logW[i]) / (logW[i + 1] - logW[i]);
                if (share > 0 && share < 1) cusps.add(x[i] + share * (x[i + 1] - x[i]));
            }
        }
        return cusps.toArray();
    }
}
