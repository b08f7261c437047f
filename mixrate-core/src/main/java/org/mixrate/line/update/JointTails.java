package org.mixrate.line.update;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.mixrate.chain.Update;
import org.mixrate.line.update.ScoreMixture.Component;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * Finds the directions in which several draws together make a long step, as z₁ = z₂ does in exp(z₁ z₂).
 *
 * <p>The normal density is constant on a sphere of scores. By Laplace's method, the tail of a function is therefore
 * decided by its extremes on large spheres, which reliability analysis calls design points. They are sought for each
 * subexpression in which draws meet, and by comparisons alone. So neither a tiny factor nor a larger term elsewhere in
 * the update can hide one.
 *
 * @param sense +1 to maximise the subexpression, and −1 to minimise it
 */
@SuppressWarnings("ArrayRecordComponent")
record JointTails(Simulator simulator, Update.Interaction interaction, int[] draws, double x, int sense) {

    /** The search ends at steps of this share of the radius. A tail index is then off by about the square of that. */
    private static final double FINEST_STEP = 0.01;

    /** Lines whose cosine is larger differ by less than two such steps. */
    private static final double SAME_LINE = 1 - 2 * FINEST_STEP * FINEST_STEP;

    /** The distinct directions among the ascending {@code free} draws, out to a radius. None is an axis. */
    static List<Component> among(int[] free, Simulator simulator, double[] states, double radius) {
        List<Component> found = new ArrayList<>();
        for (Update.Interaction interaction : simulator.interactions()) {
            int[] draws = interaction.draws().stream()
                    .mapToInt(d -> d)
                    .filter(d -> Arrays.binarySearch(free, d) >= 0)
                    .toArray();
            // The two starts lie in different orthants, and at the states on either side of the first attractor.
            for (int start = 0; start < 2 && draws.length > 1; start++) {
                for (int sense = -1; sense <= 1; sense += 2) {
                    double[] direction = DrawProfile.ordinaryScores(draws.length);
                    if (start == 1) direction[0] = -direction[0];
                    new JointTails(simulator, interaction, draws, states[(start + 1) % states.length], sense)
                            .follow(Matrices.unit(direction), radius, found);
                }
            }
        }
        return found;
    }

    /** The best direction can turn with the radius, and the values may overflow at the largest, so a smaller comes first. */
    private void follow(double[] start, double largest, List<Component> found) {
        double[] direction = start;
        for (double radius : new double[] {largest / 3, largest}) {
            direction = extreme(direction, radius);
            Component line = Component.tails(draws, direction);
            double[] unit = line.through(new double[simulator.draws()], 1);
            if (Arrays.stream(direction).allMatch(loading -> Math.abs(loading) < SAME_LINE)
                    && found.stream().allMatch(known -> Math.abs(known.of(unit)) < SAME_LINE)) found.add(line);
        }
    }

    /** A compass search on the sphere. It also tries all the improving moves at once, which suits a long sum. */
    private double[] extreme(double[] start, double radius) {
        double[] best = start;
        double height = heights(List.of(start), radius)[0];
        for (double step = 0.5; step > FINEST_STEP; ) {
            List<double[]> trials = new ArrayList<>();
            for (int i = 0; i < 2 * draws.length; i++)
                trials.add(Matrices.unit(Lanes.with(best, i / 2, best[i / 2] + (i % 2 == 0 ? step : -step))));
            double[] heights = Arrays.copyOf(heights(trials, radius), trials.size() + 1);
            double[] combined = best.clone();
            for (int i = 0; i < trials.size(); i++) {
                if (heights[i] > height) combined[i / 2] += i % 2 == 0 ? step : -step;
            }
            trials.add(Matrices.unit(combined));
            heights[heights.length - 1] = heights(List.of(Matrices.unit(combined)), radius)[0];
            double[] before = best;
            for (int i = 0; i < heights.length; i++) {
                if (heights[i] > height) {
                    height = heights[i];
                    best = trials.get(i);
                }
            }
            // A move much shorter than the step shows that the step has little more to gain.
            if (Matrices.dot(best, before) > 1 - step * step / 4) step /= 2;
        }
        return best;
    }

    private double[] heights(List<double[]> directions, double radius) {
        double[] ordinary = DrawProfile.ordinaryScores(simulator.draws());
        List<double[]> sets = new ArrayList<>();
        for (double[] direction : directions) {
            double[] scores = ordinary.clone();
            for (int i = 0; i < draws.length; i++) scores[draws[i]] = radius * direction[i];
            sets.add(scores);
        }
        return Vectors.map(
                simulator.values(interaction.function(), x, sets),
                value -> Double.isNaN(value) ? Double.NEGATIVE_INFINITY : sense * value);
    }
}
