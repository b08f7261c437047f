package org.mixrate.coupling.pilot;

import java.util.Optional;
import org.mixrate.chain.States;
import org.mixrate.coupling.walk.Density;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Numbers;
import org.mixrate.numerics.Statistics;

/**
 * A tail that falls off more slowly than an exponential.
 *
 * @param index α, where the mass beyond r is about r^−α; moments of order α and above do not exist. It is infinite
 *     for a tail that is lighter than any power, such as exp(−√r)
 * @param drawn whether it was read from draws, so that the index is only a lower limit
 */
public record Tail(String coordinate, double index, boolean drawn) {
    /** How far a measured index may be off. */
    static final double MARGIN = 0.02;

    /** A lighter power is as good as none over any distance that a chain travels. */
    private static final double LIGHTEST = 20;

    /** A power that, followed back to the bulk, lies this far below its log density holds no mass to speak of. */
    private static final double FAINT = 30;

    private static final double NEAR = 1e4;
    private static final double FAR = 1e6;

    /** The heaviest, from the slope of log π far out along each axis. {@code level} is its typical value. */
    static Optional<Tail> find(Density density, double[] centre, double[] sd, double level) {
        int d = centre.length;
        double[] powers = new double[2 * d];
        Optional<Tail> stretched = Optional.empty();
        for (int first = 0; first < powers.length; first += density.lanes()) {
            int count = Math.min(density.lanes(), powers.length - first);
            double[] near = powers(density, centre, sd, first, count, NEAR, level);
            double[] far = powers(density, centre, sd, first, count, FAR, level);
            for (int i = 0; i < count; i++) {
                boolean steady = Math.abs(far[i] - near[i]) < 0.5 + 0.1 * Math.abs(near[i]);
                powers[first + i] = steady ? far[i] : Double.POSITIVE_INFINITY;
                if (!steady && stretched.isEmpty() && isStretched(density, centre, sd, first + i, near[i], far[i])) {
                    String name = density.model().coordinates().get((first + i) / 2);
                    stretched = Optional.of(new Tail(name, Double.POSITIVE_INFINITY, false));
                }
            }
        }
        int ray = Statistics.order(powers)[0];
        if (powers[ray] > LIGHTEST + d) return stretched;
        double widening = (logWidth(density, centre, sd, ray, FAR) - logWidth(density, centre, sd, ray, NEAR))
                / Math.log(FAR / NEAR);
        double index = powers[ray] - 1 - (Double.isFinite(widening) ? widening : 0);
        return index > LIGHTEST
                ? stretched
                : Optional.of(new Tail(density.model().coordinates().get(ray / 2), index, false));
    }

    /** Whether log π falls like −c r^β with β < 1 all the way out, and c is so small that the tail begins near the bulk. */
    private static boolean isStretched(
            Density density, double[] centre, double[] sd, int ray, double near, double far) {
        double exponent = Math.log(far / near) / Math.log(FAR / NEAR);
        if (!(exponent > 0 && exponent < 0.95 && near > 0 && near / Math.pow(NEAR, exponent) < LIGHTEST)) return false;
        double farthest = powers(density, centre, sd, ray, 1, FAR * FAR / NEAR, Double.NEGATIVE_INFINITY)[0];
        return farthest / far < 1.5 * far / near;
    }

    /** −d log π / d log r on some rays; ray 2k runs up the axis k and ray 2k + 1 down it. */
    private static double[] powers(
            Density density, double[] centre, double[] sd, int first, int count, double radius, double level) {
        double[][] x = new double[centre.length][count];
        for (int i = 0; i < count; i++) Lanes.setColumn(x, i, point(centre, sd, first + i, radius));
        States states = density.at(x);
        double[] powers = new double[count];
        for (int i = 0; i < count; i++) {
            int k = (first + i) / 2;
            double power = (centre[k] - x[k][i]) * states.gradient[k][i];
            powers[i] = states.logDensity[i] + power * Math.log(radius) > level - FAINT ? power : Double.NaN;
        }
        return powers;
    }

    private static double[] point(double[] centre, double[] sd, int ray, double radius) {
        double[] x = centre.clone();
        x[ray / 2] += (ray % 2 == 0 ? radius : -radius) * sd[ray / 2];
        return x;
    }

    /** The log of the density's width across a ray. It grows along the ray in a multivariate t. */
    private static double logWidth(Density density, double[] centre, double[] sd, int ray, double radius) {
        double[] bends =
                Curvatures.diagonal(density, Whitening.identity(centre.length), point(centre, sd, ray, radius));
        double sum = 0;
        for (int k = 0; k < bends.length; k++) {
            if (k != ray / 2 && bends[k] != 0) sum -= Math.log(Math.abs(bends[k])) / 2;
        }
        return sum;
    }

    /** Whether the density cannot be integrated. */
    public boolean isImproper() {
        return index < MARGIN && !drawn;
    }

    /** As a clause that can follow "because". */
    @Override
    public String toString() {
        if (isImproper())
            return "the density does not fall off along " + coordinate + ", which suggests an improper posterior";
        if (Double.isInfinite(index)) return "the tail of " + coordinate + " falls off more slowly than an exponential";
        return "the tail of " + coordinate + " falls off only like a power, with "
                + (drawn ? "an index that may be as low as " : "the index ") + Numbers.text(index, 2);
    }
}
