package org.mixrate.coupling.rate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.mixrate.chain.Sweep;
import org.mixrate.coupling.walk.SpaceKernel;

/**
 * The largest λ for which E exp(λ Δ) stays moderate, where Δ is the growth of a written update's radius in one step.
 * No sample of steps shows that. But the scores ξ have the density exp(−|ξ|² / 2), so λ Δ(ξ) must stay below |ξ|² / 2.
 */
final class NoiseTail {
    private static final double[] SCORES = {4, 6, 12, 24};

    /** Doubling the score keeps the limit of an exponential tail, and shrinks that of a heavier one. */
    private static final double STEADY = 0.8;

    private NoiseTail() {}

    /** 0 if the noise at x has a tail that is heavier than exponential. */
    static double largestTilt(Sweep sweep, Mahalanobis scale, double[] x) {
        int draws = sweep.draws();
        int lanes = SpaceKernel.widthFor(x.length, Math.min(sweep.lanes(), 2 * draws + 2));
        Sweep.Evaluator evaluator = sweep.evaluator(lanes);
        double typical = radii(evaluator, scale, x, List.of(new double[draws]))[0];
        double[] tilts = new double[SCORES.length];
        for (int j = 0; j < SCORES.length; j++) {
            double score = SCORES[j];
            double[] joint = new double[draws];
            double largest = 0;
            for (int first = 0; first < draws; first += lanes / 2) {
                List<double[]> noises = new ArrayList<>();
                for (int i = 2 * first; i < Math.min(2 * draws, 2 * first + lanes); i++) {
                    noises.add(new double[draws]);
                    noises.get(i - 2 * first)[i / 2] = i % 2 == 0 ? score : -score;
                }
                double[] radii = radii(evaluator, scale, x, noises);
                for (int i = 0; i < radii.length; i += 2) {
                    largest = Math.max(largest, Math.max(radii[i], radii[i + 1]) - typical);
                    joint[first + i / 2] = radii[i] >= radii[i + 1] ? score : -score;
                }
            }
            // Draws that multiply each other are heavier together than apart.
            double together = radii(evaluator, scale, x, List.of(joint))[0] - typical;
            tilts[j] = score * score / 2 / Math.max(largest, together / Math.max(1, draws));
        }
        if (!(tilts[SCORES.length - 1] >= STEADY * tilts[SCORES.length - 2])) return 0;
        return Arrays.stream(tilts).filter(tilt -> tilt >= 0).min().orElse(0);
    }

    private static double[] radii(Sweep.Evaluator evaluator, Mahalanobis scale, double[] x, List<double[]> noises) {
        double[][] next = new double[x.length][noises.size()];
        evaluator.step(noises.size(), Points.lanes(List.of(x), noises.size()), Points.lanes(noises), next);
        return scale.radii(next);
    }
}
