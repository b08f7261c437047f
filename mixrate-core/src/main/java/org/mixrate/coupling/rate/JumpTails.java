package org.mixrate.coupling.rate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.mixrate.chain.Sweep;
import org.mixrate.coupling.moments.GivenNoise;
import org.mixrate.coupling.moments.MissingMoment;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;

/**
 * How heavy the jumps of a written update are, read by setting its normal scores far out. A chain that walks back from
 * a jump at a steady speed takes a time with the same tail, so its rate is limited by the jump's exponential moments
 * (Kendall 1959). No sample of steps shows those. But the scores ξ have the density exp(−|ξ|² / 2), so E exp(λ Δ) is
 * finite only while λ Δ(ξ) stays below |ξ|² / 2. The margins here are chosen by judgement.
 */
final class JumpTails {
    /** The scores that are tried from the bulk, and from a state in a tail. */
    private static final double[] SCORES = {6, 12, 24, 36};

    private static final double[] TAIL_SCORES = {4, 6, 12, 24};

    /** Doubling the score keeps the largest λ of an exponential tail. A heavier tail keeps less than this share of it. */
    private static final double STEADY = 0.8;

    /** A Bernoulli draw with a chance above 10⁻⁹ succeeds at this score, to one side. */
    private static final double GATE = 6;

    /** With more draws than this, a second one is pushed out only where a branch needs it. */
    private static final int MOST_GATED = 16;

    private static final int MOST_STATES = 16;

    /** Under an exponential tail a jump grows steadily with minus the log density. One that quickens by more is heavier. */
    private static final double HEAVY = 1.02;

    /** In standard deviations. An exponential law reaches 648 at the last score, so a shorter jump shows no heavier tail. */
    private static final double SHORT = 100;

    /** The share of the limit that is used, since the moment at the limit itself is infinite. */
    private static final double MARGIN = 0.9;

    private final GivenNoise update;
    private final int draws;

    /** The longest jumps, in standard deviations, as {@code [score][coordinate]}. */
    private final double[][] longest;

    /** {@code branches} holds scores that between them take every branch of the update. */
    JumpTails(Sweep sweep, Reference reference, List<double[]> branches) {
        update = new GivenNoise(sweep);
        draws = sweep.draws();
        double[][] states = Matrices.transpose(reference
                .draws()
                .pick(Math.max(2, Math.min(MOST_STATES, 256 / Math.max(1, draws)))));

        longest = new double[SCORES.length][sweep.dimension()];
        TraceMoments moments = reference.moments();
        // Each draw is pushed out alone, within each branch, and beside each other one that is far enough out to open a
        // rare branch.
        List<double[]> bases = new ArrayList<>(List.of(new double[draws]));
        bases.addAll(branches);
        if (draws <= MOST_GATED) bases.addAll(GivenNoise.eachPushed(new double[draws], GATE));
        for (int j = 0; j < SCORES.length; j++) {
            List<double[]> noises = new ArrayList<>();
            for (double[] base : bases) noises.addAll(GivenNoise.eachPushed(base, SCORES[j]));
            for (double[] x : states) {
                double[][] next = update.from(x, noises);
                for (int k = 0; k < next.length; k++) {
                    for (double value : next[k]) {
                        // An overflow is taken for a jump without bound.
                        double jump = Math.abs(value - moments.mean[k]) / moments.sd[k];
                        longest[j][k] = Math.max(longest[j][k], Double.isNaN(jump) ? Double.POSITIVE_INFINITY : jump);
                    }
                }
            }
        }
    }

    /** The largest λ for which E exp(λ Δ) stays moderate, where Δ is the growth of the radius in a step from x; 0 if none. */
    double radialTilt(Mahalanobis scale, double[] x) {
        double[] zeros = new double[draws];
        double typical = scale.radii(update.from(x, List.of(zeros)))[0];
        double[] tilts = new double[TAIL_SCORES.length];
        for (int j = 0; j < tilts.length; j++) {
            double score = TAIL_SCORES[j];
            double[] radii = scale.radii(update.from(x, GivenNoise.eachPushed(zeros, score)));
            double alone = Arrays.stream(radii).map(radius -> radius - typical).reduce(0, Math::max);
            // Draws that multiply each other are heavier together than apart.
            double[] joint = Vectors.of(draws, k -> radii[2 * k] >= radii[2 * k + 1] ? score : -score);
            double together = scale.radii(update.from(x, List.of(joint)))[0] - typical;
            tilts[j] = score * score / 2 / Math.max(alone, together / Math.max(1, draws));
        }
        if (!(tilts[tilts.length - 1] >= STEADY * tilts[tilts.length - 2])) return 0;
        return Arrays.stream(tilts).filter(tilt -> tilt >= 0).min().orElse(0);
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
                    return last > 0
                            && cost(last)
                                    < (1 + MissingMoment.MARGIN) * Math.log(longest[last][k] / longest[last - 1][k]);
                })
                .findFirst();
    }

    /** By how much minus the log density grows from the score before to this one. */
    private static double cost(int score) {
        return (SCORES[score] * SCORES[score] - SCORES[score - 1] * SCORES[score - 1]) / 2;
    }
}
