package org.mixrate.coupling.pilot;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mixrate.chain.States;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;

/**
 * A partly non-centred form of one array of effects (Papaspiliopoulos, Roberts and Sköld 2007). Each effect x is taken to be normal given the
 * rest, with a prior whose precision is a multiple of r = exp(c t), where t is a log scale. Its gradient is then r u + v − (r a + b) x,
 * with u and v linear in some shared coordinates, such as the effects' mean. Regressions on draws give those terms, and the new
 * coordinate z is x standardised by them. So z is non-centred in the neck, however deep, and centred where the data prevail.
 */
final class Rescaling {
    /** The c of a scale and of a variance, and those of their inverses. */
    private static final double[] POWERS = {-2, -1, 1, 2};

    /** So many effects choose the scale and its c. */
    private static final int TRIED = 3;

    /** The log of a width must have this standard deviation over the draws, by judgement. */
    private static final double LEAST_CHANGE = 0.1;

    /** A prior counts as normal if its terms leave less than this share of its gradient. Any more would misplace the neck. */
    private static final double UNEXPLAINED = 0.01;

    /** A likelihood that is not log-concave gets a precision of this share of the prior's usual one. */
    private static final double LEAST_DATA = 1e-4;

    private final int scale;
    private final double middle;
    private final double power;
    private final int[] shared;
    private final List<Effect> effects;

    /** The terms of one effect's gradient. Both u and v are a constant, followed by a weight for every shared coordinate. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Effect(int coordinate, double a, double b, double[] u, double[] v) {}

    /** Some draws, and the gradients where one coordinate of each is larger by 1. The likelihood cancels from the difference. */
    @SuppressWarnings("ArrayRecordComponent")
    record Shift(States draws, int scale, double[][] gradient) {
        static Shift of(PooledModel density, States draws, int scale) {
            double[][] x = draws.x.clone();
            x[scale] = Statistics.less(x[scale], -1);
            return new Shift(draws, scale, density.at(x).gradient);
        }
    }

    private Rescaling(Shift shift, double power, int[] others, int[] array) {
        this.power = power;
        scale = shift.scale;
        shared = IntStream.of(others).filter(k -> k != scale).toArray();
        middle = Statistics.mean(shift.draws.x[scale]);
        double[] r = Vectors.map(shift.draws.x[scale], this::precision);
        effects = IntStream.of(array)
                .boxed()
                .flatMap(k -> regress(shift, k, r).stream())
                .toList();
    }

    /** With the one of the shifted coordinates that bears most on these effects as their scale; empty if none does. */
    static Optional<Rescaling> fit(List<Shift> shifts, int[] array) {
        int[] others = shifts.stream().mapToInt(Shift::scale).toArray();
        Optional<Rescaling> best = Optional.empty();
        double most = LEAST_CHANGE;
        for (Shift shift : shifts) {
            for (double power : POWERS) {
                double change = new Rescaling(shift, power, others, Arrays.copyOf(array, TRIED)).change(shift.draws);
                if (!(change > most)) continue;
                most = change;
                best = Optional.of(new Rescaling(shift, power, others, array));
            }
        }
        return best;
    }

    private double precision(double t) {
        return Math.exp(power * (t - middle));
    }

    private double change(States draws) {
        return effects.stream()
                .map(effect -> Vectors.map(draws.x[scale], t -> Math.log(precision(t) * effect.a + effect.b) / 2))
                .mapToDouble(logs -> Math.sqrt(Statistics.variance(logs)))
                .max()
                .orElse(0);
    }

    /** First the prior's gradient over r, and then what is left. Empty if the prior is not normal. */
    private Optional<Effect> regress(Shift shift, int k, double[] r) {
        double[][] x = shift.draws.x;
        double[] gradient = shift.draws.gradient[k];
        double[][] terms = new double[r.length][];
        Arrays.setAll(
                terms, i -> Vectors.of(shared.length + 2, j -> j == 0 ? -x[k][i] : j == 1 ? 1 : x[shared[j - 2]][i]));
        double[] prior = Vectors.of(r.length, i -> (shift.gradient[k][i] - gradient[i]) / (r[i] * Math.expm1(power)));
        double[] own = Matrices.leastSquares(terms, prior);
        double left = Matrices.norm(Vectors.plus(prior, -1, Matrices.times(terms, own)));
        if (!(own[0] > 0 && left < UNEXPLAINED * Matrices.norm(prior))) return Optional.empty();
        double[] data = Matrices.leastSquares(terms, Vectors.of(r.length, i -> gradient[i] - r[i] * prior[i]));
        double b = Math.max(data[0], LEAST_DATA * own[0]);
        data[1] += (b - data[0]) * Statistics.mean(x[k]);
        return Optional.of(new Effect(
                k, own[0], b, Arrays.copyOfRange(own, 1, own.length), Arrays.copyOfRange(data, 1, data.length)));
    }

    /** In place, from z to x. */
    void restore(int lanes, double[][] x) {
        for (int i = 0; i < lanes; i++) {
            double r = precision(x[scale][i]);
            for (Effect effect : effects) {
                double total = r * effect.a + effect.b;
                double mean = (r * linear(effect.u, x, i) + linear(effect.v, x, i)) / total;
                x[effect.coordinate][i] = mean + x[effect.coordinate][i] / Math.sqrt(total);
            }
        }
    }

    /** Turns a point x into z, and log π and its gradient there into those of z, all in place. */
    void pullBack(int lanes, double[][] x, double[] logDensity, double[][] gradient) {
        for (int i = 0; i < lanes; i++) {
            double r = precision(x[scale][i]);
            for (Effect effect : effects) {
                int k = effect.coordinate;
                double variance = 1 / (r * effect.a + effect.b);
                double width = Math.sqrt(variance);
                double u = linear(effect.u, x, i);
                double mean = (r * u + linear(effect.v, x, i)) * variance;
                double offset = x[k][i] - mean;
                double g = gradient[k][i];
                gradient[scale][i] += power * r * variance * (g * (u - effect.a * (mean + offset / 2)) - effect.a / 2);
                for (int s = 0; s < shared.length; s++)
                    gradient[shared[s]][i] += g * variance * (r * effect.u[s + 1] + effect.v[s + 1]);
                gradient[k][i] = g * width;
                x[k][i] = offset / width;
                logDensity[i] += Math.log(width);
            }
        }
    }

    private double linear(double[] weights, double[][] x, int lane) {
        double sum = weights[0];
        for (int s = 0; s < shared.length; s++) sum += weights[s + 1] * x[shared[s]][lane];
        return sum;
    }
}
