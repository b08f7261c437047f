package org.mixrate.sampler;

import org.mixrate.numerics.Streams;

/**
 * A maximal coupling of two Barker moves in one coordinate, whose noises have the densities p(ξ) ∝ φ(ξ) s(aξ) and
 * q(ξ) ∝ φ(ξ) s(bξ). The second lands on the first if it can; else on its mirror image; else it draws from what is left.
 */
final class TiltedCoupling {
    private TiltedCoupling() {}

    /** The second's noise, given the first's. The two land together if it is larger by {@code gap}. */
    static double partner(double noise, double gap, double a, double b, Streams streams, int lane) {
        double own = density(noise, a);
        double shared = density(noise + gap, b);
        double level = streams.uniform(lane) * own;
        if (level <= shared) return noise + gap;
        if (level - shared <= density(-noise, b) - density(-noise - gap, a)) return -noise;
        while (true) {
            double other = streams.normal(lane);
            if (streams.uniform(lane) * (1 + Math.exp(-b * other)) > 1) other = -other;
            double mirrored = Math.max(0, density(-other, a) - density(gap - other, b));
            double taken = density(other - gap, a) + mirrored;
            // Written so that NaN ends the loop.
            if (!(streams.uniform(lane) * density(other, b) < taken)) return other;
        }
    }

    private static double density(double noise, double slope) {
        return Math.exp(-noise * noise / 2) / (1 + Math.exp(-slope * noise));
    }
}
