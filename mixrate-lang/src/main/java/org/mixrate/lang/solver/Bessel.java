package org.mixrate.lang.solver;

import java.util.Arrays;
import org.apache.commons.numbers.gamma.Digamma;
import org.apache.commons.numbers.gamma.LogGamma;
import org.mixrate.math.Vectors;

/**
 * Bessel functions. Each gives its value, its slope in the order and its slope in x; the value is NaN where it is out of
 * reach. The formulas are numbered as in the NIST Digital Library of Mathematical Functions.
 */
final class Bessel {

    /** The most terms of a sum or a recurrence. */
    private static final int MOST_TERMS = 100_000;

    /** Hankel's expansions err by about e⁻²ˣ, which is below rounding from here on. */
    private static final double LARGE = 25;

    private static final double NEGLIGIBLE = 1e-18;
    private static final double EULER = 0.5772156649015329;

    private Bessel() {}

    private static double[] none() {
        return new double[] {Double.NaN, 0, 0};
    }

    /** J, or else Y, of a whole order. */
    static double[] ordinary(int order, double x, boolean second) {
        if (Math.abs((double) order) > MOST_TERMS || (second && x <= 0)) return none();
        int n = Math.abs(order);
        double size = Math.abs(x);
        double[] all = second || size >= Math.max(LARGE, n + 1) ? upwards(n + 1, size, second) : downwards(n + 1, size);
        double slope = n == 0 ? -all[1] : (all[n - 1] - all[n + 1]) / 2;
        double sign = n % 2 == 1 && (order < 0) != (x < 0) ? -1 : 1;
        return new double[] {sign * all[n], 0, (x < 0 ? -sign : sign) * slope};
    }

    /** The orders up to n by the recurrence 10.6.1, which is stable for Y, and for J below the order x. */
    private static double[] upwards(int n, double x, boolean second) {
        double[] all = x < LARGE ? neumann(x) : new double[] {hankel(0, x, second), hankel(1, x, second)};
        all = Arrays.copyOf(all, n + 1);
        for (int k = 1; k < n; k++) all[k + 1] = Double.isInfinite(all[k]) ? all[k] : 2 * k / x * all[k] - all[k - 1];
        return all;
    }

    /** J of the orders up to n and well beyond, by Miller's algorithm on their ratios, scaled by 10.12.4. */
    private static double[] downwards(int n, double x) {
        double reach = Math.max(n, x);
        double[] all = new double[(int) (reach + 40 + 8 * Math.sqrt(reach))];
        for (int k = all.length - 2; k >= 1; k--) all[k] = x / (2 * k - x * all[k + 1]);
        all[0] = 1;
        double total = 1;
        for (int k = 1; k < all.length; k++) {
            all[k] *= all[k - 1];
            if (k % 2 == 0) total += 2 * all[k];
        }
        return Vectors.times(1 / total, all);
    }

    /** Y₀ by Neumann's series 10.23.17, and Y₁ as its negative slope. */
    private static double[] neumann(double x) {
        double[] j = downwards(1, x);
        double log = Math.log(x / 2) + EULER;
        double zeroth = log * j[0];
        double first = log * j[1] - j[0] / x;
        for (int k = 1; 2 * k + 1 < j.length; k++) {
            double weight = (k % 2 == 0 ? 1.0 : -1.0) / k;
            zeroth -= 2 * weight * j[2 * k];
            first += weight * (j[2 * k - 1] - j[2 * k + 1]);
        }
        return new double[] {2 / Math.PI * zeroth, 2 / Math.PI * first};
    }

    /** 10.17.3 and 10.17.4, for the orders 0 and 1. The phase is split so that a large x keeps its digits. */
    private static double hankel(int n, double x, boolean second) {
        double[] sums = {1, 0};
        double term = 1;
        for (int k = 1; k < 2 * LARGE && Math.abs(term) > NEGLIGIBLE; k++) {
            term *= (4.0 * n - (2 * k - 1) * (2 * k - 1)) / (8 * k * x);
            sums[k % 2] += k % 4 < 2 ? term : -term;
        }
        double plus = Math.sin(x) + Math.cos(x);
        double minus = Math.sin(x) - Math.cos(x);
        double cosine = n == 0 ? plus : minus;
        double sine = n == 0 ? minus : -plus;
        return (second ? sums[0] * sine + sums[1] * cosine : sums[0] * cosine - sums[1] * sine)
                / Math.sqrt(Math.PI * x);
    }

    /** I of a whole order. */
    static double[] modifiedFirst(int order, double x) {
        double n = Math.abs((double) order);
        if (x == 0) return new double[] {n == 0 ? 1 : 0, 0, n == 1 ? 0.5 : 0};
        double[] log = logModifiedFirst(n, Math.abs(x));
        double value = (x < 0 && n % 2 == 1 ? -1 : 1) * Math.exp(log[0]);
        return new double[] {value, 0, Math.signum(x) * value * log[2]};
    }

    /** log I, by the series 10.25.2 from its largest term outwards. */
    static double[] logModifiedFirst(double v, double x) {
        if (!(v > -1 && x >= 0)) return none();
        if (x == 0) return new double[] {v == 0 ? 0 : -v * Double.POSITIVE_INFINITY, 0, 0};
        if (x > LARGE + v * v) return logModifiedFar(v, x);
        double peak = Math.floor(x / 2 * (x / (Math.hypot(v, x) + Math.abs(v))));
        if (peak > (double) MOST_TERMS * MOST_TERMS / 100) return none();
        double[] sums = new double[3];
        for (int side = -1; side <= 1; side += 2) {
            double term = 1;
            double digamma = Digamma.value(peak + v + 1);
            for (double m = peak; m >= 0 && term > NEGLIGIBLE; m += side) {
                double weight = m == peak ? 0.5 : term;
                sums[0] += weight;
                sums[1] += weight * digamma;
                sums[2] += weight * (2 * m + v);
                double upper = side > 0 ? m + 1 : m;
                double ratio = x / 2 / upper * (x / 2 / (upper + v));
                term = side > 0 ? term * ratio : term / ratio;
                digamma += side / (upper + v);
            }
        }
        double log = Math.log(x / 2);
        double top = (2 * peak + v) * log - LogGamma.value(peak + 1) - LogGamma.value(peak + v + 1);
        return new double[] {top + Math.log(sums[0]), log - sums[1] / sums[0], sums[2] / sums[0] / x};
    }

    /** 10.40.1. */
    private static double[] logModifiedFar(double v, double x) {
        double[] sums = {1, 0, 0};
        double term = 1;
        double byOrder = 0;
        for (int k = 1; k < 2 * LARGE && Math.abs(term) + Math.abs(byOrder) > NEGLIGIBLE; k++) {
            double ratio = ((2 * k - 1) * (2 * k - 1) - 4 * v * v) / (8 * k * x);
            byOrder = byOrder * ratio - term * v / (k * x);
            term *= ratio;
            sums[0] += term;
            sums[1] += byOrder;
            sums[2] -= k * term / x;
        }
        return new double[] {
            x - Math.log(2 * Math.PI * x) / 2 + Math.log(sums[0]), sums[1] / sums[0], 1 - 0.5 / x + sums[2] / sums[0]
        };
    }

    /** K as half the integral of exp(vt − x cosh t), by the trapezoidal rule from the peak, with steps of at most half its width. */
    static double[] modifiedSecond(double v, double x) {
        if (!(x > 0)) return none();
        double height = Math.hypot(v, x);
        double peak = Math.copySign(Math.log(Math.abs(v) + height) - Math.log(x), v);
        double step = Math.min(0.2, 0.5 / Math.sqrt(height));
        double sum = 0;
        double slope = 0;
        for (int side = -1; side <= 1; side += 2) {
            double term = 1;
            for (int k = 0; term > NEGLIGIBLE; k++) {
                double shift = side * k * step;
                term = Math.exp(v * shift - 2 * x * Math.sinh(peak + shift / 2) * Math.sinh(shift / 2));
                sum += k == 0 ? 0.5 : term;
                slope -= (k == 0 ? 0.5 : term) * Math.cosh(peak + shift);
            }
        }
        double value = Math.exp(v * peak - height + Math.log(sum * step / 2));
        return new double[] {value, 0, value * slope / sum};
    }
}
