package org.mixrate.lang.ir;

import org.apache.commons.numbers.gamma.Digamma;
import org.apache.commons.numbers.gamma.Erf;
import org.apache.commons.numbers.gamma.Erfcx;
import org.apache.commons.numbers.gamma.Gamma;
import org.apache.commons.numbers.gamma.InverseErfc;
import org.apache.commons.numbers.gamma.LogGamma;
import org.mixrate.math.Statistics;

/** The tails, negative arguments and higher derivatives that Commons Numbers leaves out. */
public final class Special {
    /** Below this, eᵘ is lost in rounding beside 1. */
    static final double LOG_ROUNDING = -37;

    private static final double ROOT_HALF = Math.sqrt(0.5);
    private static final double ROOT_TWO_OVER_PI = Math.sqrt(2 / Math.PI);
    /** B₂ⱼ / (2j)!, for the Euler–Maclaurin sum. */
    private static final double[] BERNOULLI = {1.0 / 12, -1.0 / 720, 1.0 / 30240, -1.0 / 1209600, 1.0 / 47900160};

    private Special() {}

    public static double asinh(double u) {
        double size = Math.abs(u);
        double value =
                size > 1e9 ? Math.log(size) + Scalars.LN2 : Math.log1p(size + u * u / (1 + Math.sqrt(1 + u * u)));
        return Math.copySign(value, u);
    }

    public static double log1mExp(double u) {
        return u > -Scalars.LN2 ? Math.log(-Math.expm1(u)) : Math.log1p(-Math.exp(u));
    }

    /**
     * See {@link Op#GAMMA_DEVIANCE}. Near 1 its terms cancel, and the series of log r = 2 atanh v in v = (r − 1) / (r + 1)
     * replaces them (Loader, 2000). Within 1/4 of 1, the next term is below 1e-15 of the sum.
     */
    public static double gammaDeviance(double logRatio, double ratio) {
        double excess = ratio - 1;
        if (!(Math.abs(excess) < 0.25)) return excess - logRatio;
        double v = excess / (ratio + 1);
        double w = v * v;
        double late = 1.0 / 11 + w * (1.0 / 13 + w * (1.0 / 15 + w * (1.0 / 17)));
        return v * (excess - 2 * w * (1.0 / 3 + w * (1.0 / 5 + w * (1.0 / 7 + w * (1.0 / 9 + w * late)))));
    }

    public static double logPhi(double u) {
        return u > 0 ? Math.log1p(-Statistics.normalBelow(-u)) : Math.log(Erfcx.value(-u * ROOT_HALF) / 2) - u / 2 * u;
    }

    /** The u at which Φ is p. */
    public static double inversePhi(double p) {
        return -InverseErfc.value(2 * p) / ROOT_HALF;
    }

    /** The u at which log Φ is this. Where Φ underflows, Newton's steps on the concave log Φ rise to it. */
    public static double inverseLogPhi(double log) {
        if (log > -Scalars.LN2) return -inversePhi(-Math.expm1(log));
        if (!(log < -700) || log == Double.NEGATIVE_INFINITY) return inversePhi(Math.exp(log));
        double u = -Math.sqrt(-2 * log);
        for (int i = 0; i < 4; i++) u -= (logPhi(u) - log) / mills(u);
        return u;
    }

    public static double mills(double u) {
        return ROOT_TWO_OVER_PI / Erfcx.value(-u * ROOT_HALF);
    }

    /** In the left tail, Laplace's continued fraction 1 / (t + 2 / (t + 3 / …)) at t = −u. */
    public static double millsExcess(double u) {
        return u > -6 ? u + mills(u) : laplaceFraction(1, -u);
    }

    /** With Fₙ = n / (t + Fₙ₊₁), the excess is F₁, and the derivative of its log is F₂ − F₁. */
    static double millsExcessGrowth(double u) {
        if (u <= -6) {
            double second = laplaceFraction(2, -u);
            return second - 1 / (second - u);
        }
        double mills = mills(u);
        return 1 / (u + mills) - mills;
    }

    private static double laplaceFraction(int first, double t) {
        double fraction = 0;
        for (int k = t < 30 ? 28 : 10; k >= first; k--) fraction = k / (fraction + t);
        return fraction;
    }

    /** Where z < k, the square in log Φ is cancelled against the other terms by hand. */
    static double logExpModNormal(double z, double k) {
        return z < k ? Math.log(Erfcx.value((k - z) * ROOT_HALF) / 2) - z / 2 * z : k * (k / 2 - z) + logPhi(z - k);
    }

    /** It is u − eᵘ/2 + …, and far to the left the second term is lost in rounding. */
    static double logInvCloglog(double u) {
        return u < LOG_ROUNDING ? u : log1mExp(-Math.exp(u));
    }

    /** Below zero, by Γ(u) Γ(1 − u) = π / sin πu. */
    static double logAbsGamma(double u) {
        if (u == Double.POSITIVE_INFINITY) return u;
        if (u > 0) return LogGamma.value(u);
        return Math.log(Math.PI / Math.abs(Math.sin(Math.PI * (u - Math.rint(u))))) - LogGamma.value(1 - u);
    }

    /** ψ⁽ⁿ⁾(u) = (−1)ⁿ⁺¹ n! ζ(n + 1, u) from order 1 on. */
    static double polygamma(int order, double u) {
        if (order == 0) return digamma(u);
        int s = order + 1;
        double sign = s % 2 == 0 ? 1 : -1;
        if (u > 0) return sign * Gamma.value(s) * zeta(s, u);
        // The terms left of zero are the difference of two sums that run right.
        double fraction = u - Math.floor(u);
        return Gamma.value(s) * (sign * zeta(s, fraction) + zeta(s, Math.ceil(u) - u) - zeta(s, 1 - u));
    }

    /** One step of the recurrence avoids the library's shortcut near zero, which keeps only ten digits. */
    private static double digamma(double u) {
        if (u > 0) return Digamma.value(u + 1) - 1 / u;
        return u == Math.rint(u) ? Double.NaN : Digamma.value(1 - u) - Math.PI / Math.tan(Math.PI * (u - Math.rint(u)));
    }

    /** Hurwitz's Σ (u + k)⁻ˢ over k ≥ 0. It serves trigamma too, as the library's keeps only twelve digits. */
    private static double zeta(int s, double u) {
        double sum = 0;
        for (; u < 30; u++) sum += Math.pow(u, -s);
        double tail = 1.0 / (s - 1) + 0.5 / u;
        double term = s / (u * u);
        for (int j = 0; j < BERNOULLI.length; j++) {
            tail += BERNOULLI[j] * term;
            term *= (s + 2.0 * j + 1) * (s + 2.0 * j + 2) / (u * u);
        }
        return sum + tail * Math.pow(u, 1 - s);
    }

    /** Near 0 the two logs would cancel. */
    static double logitPhi(double u) {
        if (!(Math.abs(u) < 1)) return logPhi(u) - logPhi(-u);
        double excess = Erf.value(u * ROOT_HALF);
        return Math.log1p(2 * excess / (1 - excess));
    }
}
