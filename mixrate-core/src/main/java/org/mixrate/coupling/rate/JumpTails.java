package org.mixrate.coupling.rate;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.mixrate.chain.Sweep;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Matrices;

/**
 * How heavy the jumps are by which a written update leaves the bulk. A chain that walks back from a jump at a steady
 * speed takes a time with the same tail, so its rate is limited by the jump's exponential moments (Kendall 1959).
 */
final class JumpTails {
    private static final double[] SCORES = {6, 12, 24, 36};

    /** A Bernoulli draw with a chance above 10⁻⁹ succeeds at this score, to one side. */
    private static final double GATE = 6;

    /** With more draws than this, they are pushed out only one at a time. */
    private static final int MOST_GATED = 16;

    private static final int MOST_STATES = 16;

    /** Under an exponential tail a jump grows steadily with minus the log density. One that quickens by more is heavier. */
    private static final double HEAVY = 1.02;

    /** In standard deviations. An exponential law reaches 648 at the last score, so a shorter jump shows no heavier tail. */
    private static final double SHORT = 100;

    /** The share of the limit that is used, since the moment at the limit itself is infinite. */
    private static final double MARGIN = 0.9;

    /** A power tail whose index is within this of 1 is taken to have no mean. */
    private static final double LEAST_INDEX = 1.05;

    /** The longest jumps, in standard deviations, as {@code [score][coordinate]}. */
    private final double[][] longest;

    JumpTails(Sweep sweep, Reference reference) {
        int draws = sweep.draws();
        double[][] states = Matrices.transpose(reference
                .draws()
                .pick(Math.max(2, Math.min(MOST_STATES, 256 / Math.max(1, draws)))));
        int lanes = SpaceKernel.widthFor(sweep.dimension(), Math.min(sweep.lanes(), 2 * draws + 2));
        Sweep.Evaluator evaluator = sweep.evaluator(lanes);
        longest = new double[SCORES.length][sweep.dimension()];
        TraceMoments moments = reference.moments();
        for (int j = 0; j < SCORES.length; j++) {
            List<double[]> noises = noises(draws, SCORES[j]);
            for (int first = 0; first < noises.size(); first += lanes) {
                int count = Math.min(lanes, noises.size() - first);
                double[][] noise = Points.lanes(noises.subList(first, first + count));
                double[][] next = new double[sweep.dimension()][count];
                for (double[] x : states) {
                    evaluator.step(count, Points.lanes(List.of(x), count), noise, next);
                    for (int k = 0; k < next.length; k++) {
                        for (double value : next[k]) {
                            // An overflow is taken for a jump without bound.
                            double jump = Math.abs(value - moments.mean[k]) / moments.sd[k];
                            longest[j][k] =
                                    Math.max(longest[j][k], Double.isNaN(jump) ? Double.POSITIVE_INFINITY : jump);
                        }
                    }
                }
            }
        }
    }

    /** A λ for which a jump of Δ standard deviations in a coordinate has a finite E exp(λ Δ); 0 if there is none. */
    double tilt(int k) {
        int last = SCORES.length - 1;
        double outer = (longest[last][k] - longest[last - 1][k]) / cost(last);
        double inner = (longest[last - 1][k] - longest[last - 2][k]) / cost(last - 1);
        boolean light = longest[last][k] <= SHORT || (outer <= HEAVY * inner && Double.isFinite(outer));
        return light ? MARGIN / Math.max(0, Math.max(inner, outer)) : 0;
    }

    /** A coordinate whose jumps have no mean, so that no distance is finite. Its index is read before the jumps overflow. */
    OptionalInt withoutMean() {
        return IntStream.range(0, longest[0].length)
                .filter(k -> {
                    int last = SCORES.length - 1;
                    while (last > 0 && Double.isInfinite(longest[last][k])) last--;
                    return last > 0 && cost(last) < LEAST_INDEX * Math.log(longest[last][k] / longest[last - 1][k]);
                })
                .findFirst();
    }

    /** By how much minus the log density grows from the score before to this one. */
    private static double cost(int score) {
        return (SCORES[score] * SCORES[score] - SCORES[score - 1] * SCORES[score - 1]) / 2;
    }

    /** Each score at either end, alone and beside each other one that is far enough out to open a rare branch. */
    private static List<double[]> noises(int draws, double score) {
        List<double[]> noises = new ArrayList<>();
        for (int i = 0; i < 2 * draws; i++) {
            for (int gate = -1; gate < (draws <= MOST_GATED ? 2 * draws : 0); gate++) {
                double[] noise = new double[draws];
                if (gate >= 0) noise[gate / 2] = gate % 2 == 0 ? GATE : -GATE;
                noise[i / 2] = i % 2 == 0 ? score : -score;
                noises.add(noise);
            }
        }
        return noises;
    }
}
