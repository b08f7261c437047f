package org.mixrate.line.update;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.UpdateKernel;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;

/**
 * A random quadrature rule for the outer draws of an update. A large importance sample, which reaches into the tail of
 * every draw, is thinned to a few dozen points. They keep its mean, variance and slope of the step at several states.
 */
final class OuterRule {
    /** The probability beyond this score, 3e-14, is less than any step is computed to. */
    static final double FARTHEST = 7.5;

    /** The expected number of points that are spent in proportion to probability, to the moments and to the tails. */
    private static final double FOR_MASS = 16;

    private static final double FOR_MOMENTS = 12;
    private static final double FOR_TAILS = 10;

    private static final Accuracy ACCURACY = new Accuracy(1e-10);

    private final List<double[]> scores;
    private final double[] weights;

    /** Each has a value for every point, and is scaled to a mean absolute value of 1. */
    private final List<double[]> balanced = new ArrayList<>();

    /** Those of them whose large values must be sampled often. */
    private final List<double[]> sizes = new ArrayList<>();

    private OuterRule(ScoreMixture.Sample sample) {
        scores = sample.scores();
        weights = Vectors.map(sample.logWeights(), Math::exp);
        balance(Vectors.filled(weights.length, 1));
    }

    /** The first of the states is the most typical. {@code kernel} only integrates over the other draws. */
    static UpdateKernel.Outer.Points of(
            ScoreMixture.Sample sample, UpdateKernel kernel, double[] states, SplittableRandom random) {
        OuterRule rule = new OuterRule(sample);
        double[] means = rule.addMoments(kernel, states[0], 4);
        for (int i = 1; i < states.length; i++) rule.addMoments(kernel, states[i], 2);
        return rule.thinned(Statistics.order(means), random);
    }

    /** Adds the slope and the central moments of the step from x, given each point, and returns the means. */
    private double[] addMoments(UpdateKernel kernel, double x, int highest) {
        List<double[]> given = kernel.given(x, scores, ACCURACY, OuterRule::summary);
        double[] means = Vectors.of(given, row -> row[1]);
        double centre = Matrices.dot(weights, means);
        double[] slopes = Vectors.of(given, row -> row[0]);
        balance(slopes);
        sizes.add(balance(Vectors.map(slopes, slope -> slope * slope)));
        for (int power = 1; power <= highest; power++) {
            double[] moments = new double[means.length];
            for (int i = 0; i < moments.length; i++) {
                double offset = means[i] - centre;
                double variance = given.get(i)[2];
                // The step given the point is taken as symmetric, which is enough to choose points by.
                moments[i] = Math.pow(offset, power)
                        + (power < 2 ? 0 : power * (power - 1) / 2.0 * variance * Math.pow(offset, power - 2));
            }
            balance(moments);
            if (power == 2) sizes.add(moments);
        }
        return means;
    }

    /** The slope of the mean, the mean move and its variance; zeros for a step that cannot be computed. */
    private static double[] summary(OneStepLaw stepLaw) {
        if (!stepLaw.isResolved()) return new double[3];
        double mean = stepLaw.moment(1);
        double variance = stepLaw.expect(move -> (move - mean) * (move - mean)) + stepLaw.rejection() * mean * mean;
        return new double[] {stepLaw.meanSlope(), mean, variance};
    }

    /** Scales the values in place. */
    private double[] balance(double[] values) {
        double scale = Matrices.dot(weights, Vectors.map(values, Math::abs));
        if (scale > 0 && Double.isFinite(scale)) {
            for (int i = 0; i < values.length; i++) values[i] /= scale;
            balanced.add(values);
        } else Arrays.fill(values, 1);
        return values;
    }

    private UpdateKernel.Outer.Points thinned(int[] order, SplittableRandom random) {
        double[] probabilities = inclusion(order);
        double[][] variables = new double[order.length][balanced.size()];
        for (int k = 0; k < order.length; k++) {
            for (int v = 0; v < balanced.size(); v++)
                variables[k][v] = balanced.get(v)[order[k]] * weights[order[k]] / probabilities[k];
        }
        double[] taken = CubeMethod.flightPhase(probabilities, variables, random);
        List<UpdateKernel.Outer.Point> points = new ArrayList<>();
        for (int k = 0; k < order.length; k++) {
            if (taken[k] > 0)
                points.add(new UpdateKernel.Outer.Point(
                        scores.get(order[k]), weights[order[k]] * taken[k] / probabilities[k]));
        }
        return new UpdateKernel.Outer.Points(points);
    }

    /** The share for the tails is spread evenly over the normal score of the step's rank. */
    private double[] inclusion(int[] order) {
        int count = order.length;
        double[] beyond = new double[count];
        double above = 0;
        for (int k = count - 1; k >= 0; k--) beyond[k] = above += weights[order[k]];
        double[] tails = new double[count];
        double below = 0;
        for (int k = 0; k < count; k++) {
            below += weights[order[k]];
            double tail = Math.max(Double.MIN_NORMAL, Math.min(below, beyond[k]));
            tails[k] = weights[order[k]] / tail / Math.max(1, -2 * Math.log(tail));
        }
        double total = Arrays.stream(tails).sum();
        double[] probabilities = new double[count];
        for (int k = 0; k < count; k++) {
            double size = 0;
            for (double[] values : sizes) size += values[order[k]] / sizes.size();
            probabilities[k] =
                    Math.min(1, weights[order[k]] * (FOR_MASS + FOR_MOMENTS * size) + FOR_TAILS * tails[k] / total);
        }
        return probabilities;
    }
}
