package org.mixrate.coupling.rate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.sampler.Metropolis;

/**
 * Lowers the {@link MoveChance} by compass search (Kolda, Lewis and Torczon 2003), which needs no slope and so also
 * finds the corner of a support. Each round tries a step to both sides along every axis, and then follows the sum of
 * the steps that helped. A move is kept only if other noise confirms it.
 */
record CompassSearch(MoveChance chance, Mahalanobis scale) {
    private static final int PROPOSALS = 128;

    /** In standard deviations. The step is quartered whenever a round gains nothing. */
    private static final double LONGEST = 1;

    private static final double SHORTEST = 0.01;
    private static final double[] MULTIPLES = {0.25, 0.5, 1, 2, 4};

    /** A round gains if it lowers the chance by this share. */
    private static final double GAIN = 0.01;

    private static final int MOST_ROUNDS = 60;

    /** Where moves are either taken or not, so many should be taken from each point. */
    private static final int MOVES = 128;

    private static final int BISECTIONS = 10;

    /** @param settled false if it was still gaining when its rounds or its budget ran out */
    @SuppressWarnings("ArrayRecordComponent")
    record End(double[] x, boolean settled) {}

    /** It stays within the radius. */
    End from(double[] start, double radius) {
        double[] x = start;
        double step = LONGEST;
        boolean gaining = false;
        long affordable =
                chance.budget().evaluations() / 16 / chance.chain().kernel().work();
        double[] first = chance.logRatios(List.of(x), 4 * PROPOSALS, 99)[0];
        double least = Arrays.stream(first).map(Metropolis::chance).sum() / first.length;
        boolean abrupt = !chance.chain().traits().metropolis()
                || Arrays.stream(first).anyMatch(ratio -> ratio == -Double.MAX_VALUE);
        int failures = 0;
        for (int round = 0; round < MOST_ROUNDS && step > SHORTEST && least > 0; round++) {
            // Where a move is taken or not, as at a corner, it takes more proposals to see a change in a small chance.
            int proposals = abrupt ? (int) Math.min(MOVES * PROPOSALS, Math.max(PROPOSALS, MOVES / least)) : PROPOSALS;
            affordable -= (long) proposals * (2 * x.length + 4 * MULTIPLES.length);
            if (affordable < 0) return new End(x, !gaining);
            double[] heading = heading(x, step, proposals, round);
            List<double[]> line = new ArrayList<>(List.of(x));
            for (double multiple : MULTIPLES) line.add(Vectors.plus(x, multiple, heading));
            List<double[]> trials = states(line, radius);
            double[] chances = chance.of(trials, 4 * proposals, 101 + 2 * round);
            int best = Statistics.order(chances)[0];
            gaining = chances[best] < (1 - GAIN) * chances[0];
            if (gaining) x = trials.get(best);
            else if (!abrupt || ++failures % 2 == 0) step /= 4;
            least = chances[gaining ? best : 0];
        }
        return new End(x, !gaining || least == 0);
    }

    /** A support's walls follow the model's axes, and a density's valleys the whitened ones, so the rounds take turns. */
    private double[] heading(double[] x, double step, int proposals, int round) {
        int d = x.length;
        double[] sd = chance.chain().reference().moments().sd;
        double[][] axes = Matrices.identity(d);
        if (round % 2 == 1) axes = Matrices.transpose(scale.spheres.whitening().coloured(axes));
        List<double[]> trials = new ArrayList<>(List.of(x));
        for (int k = 0; k < d; k++) {
            double length = round % 2 == 1 ? step : step * sd[k];
            trials.add(Vectors.plus(x, length, axes[k]));
            trials.add(Vectors.plus(x, -length, axes[k]));
        }
        trials = inside(x, trials);
        double[] chances = chance.of(trials, proposals, 100 + 2 * round);
        double[] gains = Vectors.of(trials.size(), j -> Math.max(0, chances[0] - chances[j]));
        double most = gains[Statistics.largest(gains)];
        double[] heading = new double[d];
        for (int j = 1; j < gains.length && most > 0; j++)
            Vectors.addTimes(heading, gains[j] / most, Vectors.plus(trials.get(j), -1, x));
        return heading;
    }

    /** Each trial that is no state is taken back toward x, to just within the wall between them. */
    private List<double[]> inside(double[] x, List<double[]> trials) {
        SpaceKernel kernel = chance.chain().kernel();
        boolean[] admitted = kernel.admits(Lanes.of(trials));
        List<double[]> inside = new ArrayList<>(trials);
        for (int j = 0; j < admitted.length; j++) {
            if (admitted[j]) continue;
            double[] stride = Vectors.plus(trials.get(j), -1, x);
            inside.set(j, x);
            for (int halving = 1; halving <= BISECTIONS; halving++) {
                double[] trial = Vectors.plus(inside.get(j), Math.scalb(1.0, -halving), stride);
                if (kernel.admits(Lanes.single(trial))[0]) inside.set(j, trial);
            }
        }
        return inside;
    }

    /** The first point is kept in any case. */
    private List<double[]> states(List<double[]> points, double radius) {
        List<double[]> states =
                new ArrayList<>(Representable.among(chance.chain().kernel(), scale, points.subList(1, points.size())));
        states.removeIf(x -> scale.radius(x) > radius);
        states.add(0, points.get(0));
        return states;
    }
}
