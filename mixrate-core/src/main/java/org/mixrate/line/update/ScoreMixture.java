package org.mixrate.line.update;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import org.mixrate.math.Vectors;

/**
 * A defensive mixture for importance sampling of the scores (Hesterberg 1995). One component is their own normal law, so
 * that no weight is large. Each of the others spreads one linear form of the scores over its rare values, and leaves the
 * rest normal.
 *
 * <p>Each set has {@code size} scores, of which those of the {@code draws} and the {@code gates} are filled, out to {@code farthest}.
 */
@SuppressWarnings("ArrayRecordComponent")
record ScoreMixture(int size, int[] draws, int[] gates, List<Component> components, double farthest) {
    /** The scale of the Cauchy law that spreads a score over its tails. */
    private static final double WIDTH = 6;

    private static final double SAME_SPIKE = 1e-6;

    private static final int FEWEST_PAIRS = 16;

    /**
     * The linear form Σ loadings[i] · score[draws[i]], whose loadings have unit length, and its proposal law.
     *
     * @param spike the value around which the form is concentrated; NaN to spread it over its tails
     * @param nearest the distance from the spike is at most 1, and with this added it is log-uniform
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Component(int[] draws, double[] loadings, double spike, double nearest) {

        static Component tails(int[] draws, double... loadings) {
            return new Component(draws, loadings, Double.NaN, Double.NaN);
        }

        static Component spike(int draw, double score, double nearest) {
            return new Component(new int[] {draw}, new double[] {1}, score, nearest);
        }

        static Component axis(int draw) {
            return tails(new int[] {draw}, 1);
        }

        boolean involves(int draw) {
            return Arrays.binarySearch(draws, draw) >= 0;
        }

        /** The scores, moved along the loadings until the form has the given value. */
        double[] through(double[] scores, double value) {
            double[] moved = scores.clone();
            double was = of(scores);
            for (int i = 0; i < draws.length; i++)
                moved[draws[i]] = (scores[draws[i]] - was * loadings[i]) + value * loadings[i];
            return moved;
        }

        boolean crowdsAround(int draw, double score) {
            return draws[0] == draw && Math.abs(spike - score) < SAME_SPIKE;
        }

        double of(double[] scores) {
            double sum = 0;
            for (int i = 0; i < draws.length; i++) sum += loadings[i] * scores[draws[i]];
            return sum;
        }
    }

    /** Sets of scores, and the logs of weights that add up to 1. */
    @SuppressWarnings("ArrayRecordComponent")
    record Sample(List<double[]> scores, double[] logWeights) {}

    /** Antithetic pairs of Sobol' points: {@code pairs} from the normal law, and about as many from the rest. */
    Sample sample(int pairs, SplittableRandom random) {
        int each = Math.max(FEWEST_PAIRS, Integer.highestOneBit(pairs / Math.max(1, components.size())));
        List<double[]> sets = new ArrayList<>();
        for (int c = -1; c < components.size(); c++) {
            for (double[] point : Scores.sobol(c < 0 ? pairs : each, 2 + draws.length + gates.length, random)) {
                for (int sign = -1; sign <= 1; sign += 2) {
                    if (c < 0) sets.add(scores(point, sign, gate -> false));
                    else {
                        Component component = components.get(c);
                        sets.add(component.through(
                                scores(point, sign, component::involves), value(component, point[0], sign)));
                    }
                }
            }
        }
        double[] logWeights = Vectors.of(sets.size(), i -> -logRatio(sets.get(i), pairs, each));
        double logTotal = Math.log(Arrays.stream(logWeights).map(Math::exp).sum());
        for (int i = 0; i < logWeights.length; i++) logWeights[i] -= logTotal;
        return new Sample(sets, logWeights);
    }

    /** In half of the points one gate is spread too, since its rare outcome may be what lets a tail act. */
    private double[] scores(double[] point, int sign, IntPredicate keptNormal) {
        double[] scores = new double[size];
        int next = 1;
        for (int d : draws) scores[d] = sign * Scores.at(point[next++]);
        int rare = (int) (2 * gates.length * point[point.length - 1]);
        for (int i = 0; i < gates.length; i++, next++)
            scores[gates[i]] = sign
                    * (i == rare && !keptNormal.test(gates[i]) ? wide(2 * point[next] - 1) : Scores.at(point[next]));
        return scores;
    }

    private double value(Component component, double uniform, int sign) {
        return Double.isNaN(component.spike)
                ? sign * wide(uniform)
                : component.spike + sign * component.nearest * Math.expm1(uniform * Math.log1p(1 / component.nearest));
    }

    private double wide(double share) {
        return WIDTH * Math.tan(share * Math.atan(farthest / WIDTH));
    }

    /** The log of the mixture's density over the normal one, up to a constant. */
    private double logRatio(double[] scores, int pairs, int each) {
        double ofGates = gateRatio(scores, gate -> false);
        double ofComponents = pairs;
        for (Component component : components) {
            double value = component.of(scores);
            double distance = Math.abs(value - component.spike);
            if (distance >= 1) continue;
            double ratio = Double.isNaN(distance)
                    ? each * wideRatio(value)
                    : each
                            * Math.exp(-Scores.logDensity(value))
                            / (2 * Math.log1p(1 / component.nearest) * (distance + component.nearest));
            ofComponents += ratio * (gateRatio(scores, component::involves) / ofGates);
        }
        return Math.log(ofComponents) + Math.log(ofGates);
    }

    /** A gate that belongs to a component is not also spread as a gate, and so has the ratio 1 there. */
    private double gateRatio(double[] scores, IntPredicate keptNormal) {
        double ratio = 1;
        for (int d : gates) ratio += (keptNormal.test(d) ? 1 : wideRatio(scores[d])) / gates.length;
        return ratio;
    }

    private double wideRatio(double score) {
        if (Math.abs(score) > farthest) return 0;
        double density = 1 / (2 * WIDTH * Math.atan(farthest / WIDTH) * (1 + score * score / (WIDTH * WIDTH)));
        return density * Math.exp(-Scores.logDensity(score));
    }
}
