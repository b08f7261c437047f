package org.mixrate.math;

import java.util.function.DoubleUnaryOperator;

/**
 * The first two derivatives of a black box, from five points. The units are unknown, so the spacing shrinks until the
 * function is close to a parabola across them; beside a kink or an end, they all lie on one side. Serves one thread.
 */
public final class Differences {
    private static final int MOST_TRIES = 260;

    // Where the five points start, in spacings from x.
    private static final int CENTRED = -2;
    private static final int RIGHT = 0;
    private static final int LEFT = -4;

    /** A stencil is smooth if its roughness is below this share of the unit, apart from rounding, by judgement. */
    private static final double SMOOTH = 1e-9;

    private final double[] rise = new double[5];
    private double slope;
    private double bend;

    /** Differentiates at x, where the function has the given value; its changes matter in units of {@code unit}. */
    public void take(DoubleUnaryOperator function, double x, double value, double unit) {
        slope = bend = Double.NaN;
        if (!Double.isFinite(value)) return;
        double spacing = Math.scalb(1.0, Math.getExponent(Math.max(Math.abs(x), 1)));
        while (spacing < 1e150 && Math.abs(function.applyAsDouble(x + spacing) - value) < 1e-3 * unit) spacing *= 1024;
        double rounding = 16 * Math.ulp(unit + Math.abs(value));
        for (int tries = 0; tries < MOST_TRIES && spacing >= Math.ulp(x); tries++, spacing /= 4) {
            double smooth = SMOOTH * unit + rounding;
            if (roughness(function, x, value, spacing, CENTRED) <= smooth) return;
            double right = roughness(function, x, value, spacing, RIGHT);
            double left = roughness(function, x, value, spacing, LEFT);
            if (left <= smooth && !(right < left)) return;
            if (right <= smooth && roughness(function, x, value, spacing, RIGHT) <= smooth) return;
        }
    }

    /** Takes the derivatives of the quartic through the points, and returns how far it is from a parabola. */
    private double roughness(DoubleUnaryOperator function, double x, double value, double spacing, int start) {
        for (int j = 0; j < rise.length; j++) {
            rise[j] = start + j == 0 ? 0 : function.applyAsDouble(x + (start + j) * spacing) - value;
        }
        double first = (8 * (rise[3] - rise[1]) - (rise[4] - rise[0])) / 12;
        double second = (16 * (rise[3] + rise[1]) - (rise[4] + rise[0]) - 30 * rise[2]) / 12;
        double third = (rise[4] - rise[0]) / 2 - (rise[3] - rise[1]);
        double fourth = rise[4] + rise[0] - 4 * (rise[3] + rise[1]) + 6 * rise[2];
        double t = -2 - start;
        slope = (first + t * (second + t * (third / 2 + t * fourth / 6))) / spacing;
        bend = (second + t * (third + t * fourth / 2)) / spacing / spacing;
        // Points that lie far apart can seem smooth only because their rounding hides what happens near x.
        double hidden = Math.ulp(Math.abs(rise[0]) + Math.abs(rise[4]));
        return Math.max(hidden, Math.max(Math.abs(third) / 100, Math.abs(fourth)));
    }

    public double slope() {
        return slope;
    }

    public double bend() {
        return bend;
    }
}
