package org.mixrate.line.survey;

import org.mixrate.chain.Target;
import org.mixrate.math.DoubleList;

/**
 * Finds the jumps and kinks of a black box. On halving the spacing, a fourth difference shrinks 16-fold where the
 * function is smooth, 2-fold at a kink and not at all at a jump.
 */
final class HiddenBreaks {
    private static final int POINTS = 13;
    /** A smooth function's differences sink into rounding within fewer halvings than this. */
    private static final int HALVINGS_OF_A_BREAK = 18;

    /** Breaks within this share of the spacing are one break, found twice, by judgement. */
    private static final double SAME = 1e-4;

    private HiddenBreaks() {}

    /** The breaks near an evenly spaced grid, ascending. */
    static double[] near(Target.Evaluator target, double[] grid) {
        DoubleList breaks = new DoubleList();
        double spacing = grid[1] - grid[0];
        for (int i = 0; i < grid.length; i += 4) {
            double found = zoom(target, grid[i], spacing);
            boolean repeated = breaks.size() > 0 && Math.abs(found - breaks.get(breaks.size() - 1)) < SAME * spacing;
            if (!Double.isNaN(found) && !repeated) breaks.add(found);
        }
        return breaks.toSortedSet();
    }

    private static double zoom(Target.Evaluator target, double start, double startSpacing) {
        double[] x = new double[POINTS];
        double[] value = new double[POINTS];
        double centre = start;
        double spacing = startSpacing;
        int halvings = 0;
        for (; halvings < 60 && spacing > Math.ulp(centre); halvings++, spacing /= 2) {
            for (int j = 0; j < POINTS; j++) x[j] = centre + (j - (POINTS - 1) / 2.0) * spacing;
            target.evaluate(POINTS, x, value, null, null);
            double largest = 0;
            int at = 0;
            for (int j = 2; j < POINTS - 2; j++) {
                double fourth =
                        Math.abs(value[j - 2] + value[j + 2] - 4 * (value[j - 1] + value[j + 1]) + 6 * value[j]);
                if (!Double.isFinite(fourth)) return Double.NaN;
                if (fourth > largest) {
                    largest = fourth;
                    at = j;
                }
            }
            double slope = Math.min(Math.abs(value[1] - value[0]), Math.abs(value[POINTS - 1] - value[POINTS - 2]));
            if (largest < 256 * (Math.ulp(1 + Math.abs(value[at])) + slope / spacing * Math.ulp(centre))) break;
            centre = x[at];
        }
        if (halvings < HALVINGS_OF_A_BREAK) return Double.NaN;
        return Math.abs(centre) < 16 * spacing ? 0 : centre;
    }
}
