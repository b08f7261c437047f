package org.mixrate.line.update;

import java.util.List;
import java.util.SplittableRandom;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Moves;
import org.mixrate.chain.Update;
import org.mixrate.math.Vectors;

/**
 * Chooses the inner draw, which is the continuous draw that gets adaptive quadrature. It must decide every condition at
 * which the update jumps, because only its quadrature accounts for the movement of a jump with x. Among the draws that
 * do, the one that spreads the next state most makes the outer integrand smoothest.
 */
final class InnerDraw {
    private static final int TRIALS = 128;

    /** A relative change in the move, or a change in its probability, that is more than bisection leaves. */
    private static final double LEAST_JUMP = 1e-6;

    private static final double LEAST_REWEIGHING = 1e-8;

    /** A move counts as at least this share of the state, by judgement, so that rounding is not taken for a jump. */
    private static final double LEAST_MOVE = 1e-6;

    private final Update update;
    private final Update.Evaluator evaluator;
    private final Update.Outcomes outcomes;
    private final double[] x = new double[TRIALS];
    private final double[][] draws;

    InnerDraw(Update update, List<Attractors.Attractor> attractors) {
        this.update = update;
        evaluator = update.evaluator();
        outcomes = new Update.Outcomes(update.switches());
        draws = new double[update.draws().size()][Moves.LANES];
        SplittableRandom random = new SplittableRandom(3);
        for (int i = 0; i < TRIALS; i++) {
            Attractors.Attractor attractor = attractors.get(i % attractors.size());
            double away = attractor.centre() + 2 * attractor.sd() * random.nextGaussian();
            x[i] = update.support().contains(away) ? away : attractor.centre();
        }
        double[] lowest = new double[TRIALS];
        double[] highest = new double[TRIALS];
        for (int d = 0; d < draws.length; d++) {
            boolean discrete = update.draws().get(d) == Update.Draw.DISCRETE;
            if (discrete) evaluator.range(TRIALS, x, draws, d, lowest, highest);
            for (int i = 0; i < TRIALS; i++) {
                double share = (random.nextDouble() + random.nextDouble()) / 2;
                draws[d][i] =
                        discrete ? Math.rint(lowest[i] + share * (highest[i] - lowest[i])) : random.nextGaussian();
            }
        }
    }

    int among(int[] continuous) {
        int best = -1;
        double widest = -1;
        for (int candidate : continuous) {
            if (continuous.length > 1 && missesAJump(candidate, continuous)) continue;
            evaluator.differentiate(TRIALS, x, draws, candidate, outcomes);
            double spread = 0;
            for (int i = 0; i < TRIALS; i++) {
                if (Double.isFinite(outcomes.landingByNoise[i]))
                    spread += Math.sqrt(Math.abs(outcomes.landingByNoise[i]));
            }
            if (spread >= widest) {
                widest = spread;
                best = candidate;
            }
        }
        if (best < 0 && continuous.length > 0) {
            throw new InputException(
                    "the update jumps on conditions that no single continuous draw decides, which cannot"
                            + " be analysed; write all but one of those conditions as bernoulli_rng draws");
        }
        return best;
    }

    /** Whether the step jumps, as another draw varies, at a switch that the candidate does not move. */
    boolean missesAJump(int candidate, int[] continuous) {
        for (int other : continuous) {
            for (int s = 0; s < update.switches() && other != candidate; s++) {
                double[] kept = draws[other].clone();
                boolean misses = jumpsAlong(other, s, candidate);
                draws[other] = kept;
                if (misses) return true;
            }
        }
        return false;
    }

    private boolean jumpsAlong(int other, int s, int candidate) {
        double[] lo = Vectors.filled(TRIALS, -7);
        double[] hi = Vectors.filled(TRIALS, 7);
        double[] sideAtLo = read(other, lo, candidate).switchValue[s].clone();
        for (int halving = 0; halving < 40; halving++) {
            double[] middle = Vectors.of(TRIALS, i -> (lo[i] + hi[i]) / 2);
            double[] side = read(other, middle, candidate).switchValue[s];
            for (int i = 0; i < TRIALS; i++) ((side[i] > 0) == (sideAtLo[i] > 0) ? lo : hi)[i] = middle[i];
        }
        double[] landing = read(other, lo, candidate).landing.clone();
        double[] logWeight = outcomes.logWeight.clone();
        read(other, hi, candidate);
        for (int i = 0; i < TRIALS; i++) {
            double leap = Math.abs(outcomes.landing[i] - landing[i])
                    / (Math.abs(landing[i] - x[i]) + LEAST_MOVE * Math.abs(x[i]));
            double reweighed = Math.abs(Math.exp(outcomes.logWeight[i]) - Math.exp(logWeight[i]));
            if (hi[i] < 7 && outcomes.switchByNoise[s][i] == 0 && (leap > LEAST_JUMP || reweighed > LEAST_REWEIGHING))
                return true;
        }
        return false;
    }

    private Update.Outcomes read(int draw, double[] scores, int candidate) {
        System.arraycopy(scores, 0, draws[draw], 0, TRIALS);
        evaluator.differentiate(TRIALS, x, draws, candidate, outcomes);
        return outcomes;
    }
}
