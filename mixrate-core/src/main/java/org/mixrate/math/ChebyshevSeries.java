package org.mixrate.math;

import static org.mixrate.math.Panel.NODES;
import static org.mixrate.math.Panel.WIDTH;

/** The polynomial through the nodes of a {@link Panel}, as a Chebyshev series. */
public final class ChebyshevSeries {
    private static final int HALF = NODES / 2;

    /** Newton's method squares its error, so a step this short leaves only rounding. */
    private static final double LAST_STEP = 1e-9;

    /** A bracket this narrow spans only a few doubles near ±1. */
    private static final double NARROWEST = 1e-15;

    private static final double[] TO_CHEBYSHEV = new double[NODES * HALF];

    static {
        // Pₙ(cos θ) = Σₘ cₘ cₙ₋ₘ cos((n − 2m) θ), with cₘ = (2m choose m) / 4ᵐ.
        double[] central = new double[NODES];
        central[0] = 1;
        for (int m = 1; m < NODES; m++) central[m] = central[m - 1] * (2 * m - 1) / (2 * m);
        for (int n = 0; n < NODES; n++) {
            for (int m = 0; m <= n; m++) {
                for (int j = 0; j < HALF; j++) {
                    TO_CHEBYSHEV[Math.abs(n - 2 * m) * HALF + j] +=
                            central[m] * central[n - m] * Panel.TO_LEGENDRE[n][j + 1];
                }
            }
        }
    }

    private final double[] coefficients;

    private ChebyshevSeries(double[] coefficients) {
        this.coefficients = coefficients;
    }

    public static ChebyshevSeries of(double[] values) {
        return of(values, 0);
    }

    public static ChebyshevSeries of(double[] values, int offset) {
        double[] coefficients = new double[NODES];
        // Taking out a middle value keeps a large constant from leaking into the higher coefficients.
        double base = values[offset + HALF];
        for (int k = 0; k < NODES; k += 2) {
            double even = 0;
            double odd = 0;
            for (int j = 0; j < HALF; j++) {
                double left = values[offset + 1 + j] - base;
                double right = values[offset + NODES - j] - base;
                even = Math.fma(TO_CHEBYSHEV[k * HALF + j], left + right, even);
                odd = Math.fma(TO_CHEBYSHEV[(k + 1) * HALF + j], left - right, odd);
            }
            coefficients[k] = even;
            coefficients[k + 1] = odd;
        }
        coefficients[0] += base;
        return new ChebyshevSeries(coefficients);
    }

    /** Clenshaw's recurrence. */
    public double at(double u) {
        double next = 0;
        double afterNext = 0;
        for (int k = NODES - 1; k > 0; k--) {
            double term = Math.fma(2 * u, next, coefficients[k] - afterNext);
            afterNext = next;
            next = term;
        }
        return Math.fma(u, next, coefficients[0] - afterNext);
    }

    public ChebyshevSeries derivative() {
        double[] slope = new double[NODES];
        for (int k = NODES - 1; k > 0; k--) {
            slope[k - 1] = 2 * k * coefficients[k] + (k + 1 < NODES ? slope[k + 1] : 0);
        }
        slope[0] /= 2;
        return new ChebyshevSeries(slope);
    }

    /** Where the slope changes sign in (−1, 1). */
    public double[] turningPoints() {
        return Roots.of(derivative().on(-1, 1, 1), 0, 0, 0);
    }

    /** The panel of {@code factor} times this polynomial on the part from {@code from} to {@code to}. */
    public double[] on(double from, double to, double factor) {
        double[] values = new double[WIDTH];
        double half = (to - from) / 2;
        for (int j = 0; j < WIDTH; j += 4) atFour(from + half, half, factor, j, values);
        return values;
    }

    /** Four recurrences at once, since one alone waits on each of its own terms. */
    private void atFour(double middle, double half, double factor, int first, double[] values) {
        double u0 = 2 * (middle + half * Panel.POSITION[first]);
        double u1 = 2 * (middle + half * Panel.POSITION[first + 1]);
        double u2 = 2 * (middle + half * Panel.POSITION[first + 2]);
        double u3 = 2 * (middle + half * Panel.POSITION[first + 3]);
        double odd0 = coefficients[NODES - 1], odd1 = odd0, odd2 = odd0, odd3 = odd0;
        double even0 = 0, even1 = 0, even2 = 0, even3 = 0;
        for (int k = NODES - 2; k > 0; k -= 2) {
            double even = coefficients[k];
            even0 = u0 * odd0 + (even - even0);
            even1 = u1 * odd1 + (even - even1);
            even2 = u2 * odd2 + (even - even2);
            even3 = u3 * odd3 + (even - even3);
            double odd = coefficients[k - 1];
            odd0 = u0 * even0 + (odd - odd0);
            odd1 = u1 * even1 + (odd - odd1);
            odd2 = u2 * even2 + (odd - odd2);
            odd3 = u3 * even3 + (odd - odd3);
        }
        values[first] = factor * (u0 / 2 * odd0 + (coefficients[0] - even0));
        values[first + 1] = factor * (u1 / 2 * odd1 + (coefficients[0] - even1));
        values[first + 2] = factor * (u2 / 2 * odd2 + (coefficients[0] - even2));
        values[first + 3] = factor * (u3 / 2 * odd3 + (coefficients[0] - even3));
    }

    /**
     * Where the polynomial equals {@code level} between {@code lo} and {@code hi}, by Newton's method kept inside the
     * bracket. If it does not cross the level there, the end at which it comes closer.
     */
    public double solve(double level, double lo, double hi) {
        double atLo = at(lo) - level;
        double atHi = at(hi) - level;
        if (!(Math.signum(atLo) * Math.signum(atHi) < 0)) return Math.abs(atLo) <= Math.abs(atHi) ? lo : hi;
        double u = lo + (hi - lo) * (atLo / (atLo - atHi));
        for (int iteration = 0; iteration < 80; iteration++) {
            double next = 0;
            double afterNext = 0;
            double nextSlope = 0;
            double afterNextSlope = 0;
            for (int k = NODES - 1; k > 0; k--) {
                double slope = Math.fma(2 * u, nextSlope, 2 * next - afterNextSlope);
                double term = Math.fma(2 * u, next, coefficients[k] - afterNext);
                afterNextSlope = nextSlope;
                nextSlope = slope;
                afterNext = next;
                next = term;
            }
            double miss = Math.fma(u, next, coefficients[0] - level - afterNext);
            if (miss == 0) return u;
            if ((miss < 0) == (atLo < 0)) lo = u;
            else hi = u;
            double step = miss / Math.fma(u, nextSlope, next - afterNextSlope);
            boolean inside = u - step >= lo && u - step <= hi;
            u = inside ? u - step : (lo + hi) / 2;
            if ((inside && Math.abs(step) < LAST_STEP) || hi - lo < NARROWEST) break;
        }
        return u;
    }
}
