package org.mixrate.line.update;

import java.util.Optional;
import java.util.SplittableRandom;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Update;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/** Runs an update on a fixed set of scores, to see roughly what it does. No reported figure comes from here. */
public final class UpdateProbe {
    /** Scores come in opposite pairs, so that symmetric noise has no drift at all. */
    static final int LANES = 64;

    private final Update update;
    private final Update.Evaluator evaluator;
    private final double[][] common;

    public UpdateProbe(Update update) {
        this.update = update;
        evaluator = update.evaluator();
        common = scores(new SplittableRandom(1));
    }

    double[][] scores(SplittableRandom random) {
        double[][] scores = new double[update.draws().size()][LANES];
        for (double[] draw : scores) {
            for (int i = 0; i < LANES; i += 2) {
                draw[i] = Scores.at(random.nextDouble(1e-9, 1));
                draw[i + 1] = -draw[i];
            }
        }
        return scores;
    }

    /** One step from each state, NaN where it fails. If {@code strict}, a failure that is the update's fault is refused. */
    double[] step(double[] x, double[][] scores, boolean strict) {
        double[] next = new double[x.length];
        evaluator.simulate(x.length, x, scores, next);
        for (int lane = 0; lane < x.length && strict; lane++) {
            if (!Double.isNaN(next[lane]) || !Double.isFinite(x[lane])) continue;
            Optional<String> fault = evaluator.fault(x[lane], Lanes.column(scores, lane), true);
            if (fault.isPresent()) throw new InputException(fault.get());
        }
        return next;
    }

    /** One step from x on the common scores. */
    double[] from(double x, boolean strict) {
        return step(Vectors.filled(LANES, x), common, strict);
    }

    /** The mean of |ΔT / Δx| between two points, on the common scores; NaN if a step fails. */
    public double slope(double a, double b) {
        double[] fromA = from(a, false);
        double[] fromB = from(b, false);
        double sum = 0;
        for (int i = 0; i < LANES; i++) sum += Math.abs((fromB[i] - fromA[i]) / (b - a));
        return sum / LANES;
    }
}
