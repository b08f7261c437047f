package org.mixrate.coupling.pilot;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.mixrate.chain.States;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * A partly non-centred form of one array of effects (Papaspiliopoulos, Roberts and Sköld 2007). With t the log scale less its mean,
 * an effect is x = m + exp(c t) (z − m). Its power c keeps the conditional width of z the same at every scale. Its centre m is a
 * constant plus a combination of some other coordinates, such as the effects' common mean.
 */
final class Rescaling {
    /** The widths must change by this share over one standard deviation of the scale, by judgement. */
    private static final double LEAST_CHANGE = 0.1;

    private static final int PASSES = 3;

    private final int scale;
    private final double middle;
    private final int[] effects;
    private final double[] powers;
    private final double[] centres;
    private final int[] shared;
    private final double[] weights;

    private Rescaling(int scale, double middle, int[] effects, double[] powers, int[] shared) {
        this.scale = scale;
        this.middle = middle;
        this.effects = effects;
        this.powers = powers;
        this.shared = shared;
        centres = new double[effects.length];
        weights = new double[shared.length];
    }

    /** From draws of the target; empty if the scale has little bearing on these effects. */
    static Optional<Rescaling> fit(States draws, int scale, int[] effects, int[] others) {
        double middle = Statistics.mean(draws.x[scale]);
        double[] t = Statistics.less(draws.x[scale], middle);
        double power = Statistics.mean(powers(draws, t, effects, any -> true));
        double change = Math.abs(power) * Math.sqrt(Statistics.variance(t));
        if (!(change > LEAST_CHANGE && Double.isFinite(change))) return Optional.empty();
        // It is the neck that holds a chain up, and there the widths follow the scale most closely.
        double[] powers = powers(draws, t, effects, i -> power * t[i] < 0);
        int[] shared = Arrays.stream(others).filter(k -> k != scale).toArray();
        Rescaling found = new Rescaling(scale, middle, effects, powers, shared);
        found.fitCentres(draws);
        return Optional.of(found);
    }

    /** Over some of the draws. A width is about 1 over the gradient. */
    private static double[] powers(States draws, double[] t, int[] effects, IntPredicate among) {
        int[] some = IntStream.range(0, t.length).filter(among).toArray();
        double[] own = Vectors.of(some.length, i -> t[some[i]]);
        double[] centred = Statistics.less(own, Statistics.mean(own));
        return Vectors.of(
                effects.length,
                j -> -regression(
                        Vectors.of(some.length, i -> Math.log(Math.abs(draws.gradient[effects[j]][some[i]]))),
                        centred));
    }

    /** The scale's gradient is linear in the centres. They make its variance least, which leaves the scale most free to move. */
    private void fitCentres(States draws) {
        int n = draws.logDensity.length;
        double[] rest = draws.gradient[scale].clone();
        double[] pull = new double[n];
        for (int j = 0; j < effects.length; j++) {
            double[] g = Vectors.times(powers[j], draws.gradient[effects[j]]);
            Lanes.plusProduct(n, rest, g, draws.x[effects[j]], rest);
            Lanes.plusScaled(n, pull, 1, g, pull);
        }
        double[] term = new double[n];
        for (int pass = 0; pass < PASSES; pass++) {
            for (int j = 0; j < effects.length; j++)
                centres[j] += take(rest, Vectors.times(powers[j], draws.gradient[effects[j]]));
            for (int s = 0; s < shared.length; s++) {
                double mean = Statistics.mean(draws.x[shared[s]]);
                Lanes.product(n, 1, pull, Statistics.less(draws.x[shared[s]], mean), term);
                double weight = take(rest, term);
                weights[s] += weight;
                Arrays.setAll(centres, j -> centres[j] - weight * mean);
            }
        }
    }

    /** Takes from {@code rest} its regression on a term, and returns the coefficient. */
    private static double take(double[] rest, double[] term) {
        double coefficient = regression(rest, Statistics.less(term, Statistics.mean(term)));
        Lanes.plusScaled(rest.length, rest, -coefficient, term, rest);
        return coefficient;
    }

    private static double regression(double[] y, double[] centred) {
        double squares = Matrices.dot(centred, centred);
        return squares > 0 ? Matrices.dot(y, centred) / squares : 0;
    }

    /** In place: from z to x if the {@code direction} is 1, and back if it is −1. */
    void move(int lanes, double[][] x, int direction) {
        for (int i = 0; i < lanes; i++) {
            double t = direction * (x[scale][i] - middle);
            double common = common(x, i);
            for (int j = 0; j < effects.length; j++) {
                double centre = centres[j] + common;
                x[effects[j]][i] = centre + Math.exp(powers[j] * t) * (x[effects[j]][i] - centre);
            }
        }
    }

    /** Turns a point x into z, and log π and its gradient there into those of z, all in place. */
    void pullBack(int lanes, double[][] x, double[] logDensity, double[][] gradient) {
        for (int i = 0; i < lanes; i++) {
            double t = x[scale][i] - middle;
            double common = common(x, i);
            double byCommon = 0;
            for (int j = 0; j < effects.length; j++) {
                int k = effects[j];
                double centre = centres[j] + common;
                double offset = x[k][i] - centre;
                double factor = Math.exp(powers[j] * t);
                x[k][i] = centre + offset / factor;
                logDensity[i] += powers[j] * t;
                gradient[scale][i] += powers[j] * (gradient[k][i] * offset + 1);
                byCommon += gradient[k][i] * (1 - factor);
                gradient[k][i] *= factor;
            }
            for (int s = 0; s < shared.length; s++) gradient[shared[s]][i] += weights[s] * byCommon;
        }
    }

    private double common(double[][] x, int lane) {
        double sum = 0;
        for (int s = 0; s < shared.length; s++) sum += weights[s] * x[shared[s]][lane];
        return sum;
    }
}
