package org.mixrate.line.update;

import java.util.function.DoubleUnaryOperator;
import org.mixrate.math.Vectors;

/** A weighted sample of the next state. A landing that is not finite stands for a step that is left out. */
@SuppressWarnings("ArrayRecordComponent")
public record StepSample(double[] landings, double[] logWeights) {

    /** A normal step, by the trapezoidal rule. */
    public static StepSample normal(double mean, double sd) {
        double spacing = 0.25;
        int half = (int) (Scores.FARTHEST / spacing);
        double[] scores = Vectors.of(2 * half + 1, i -> (i - half) * spacing);
        double[] logWeights = Vectors.map(scores, score -> Scores.logDensity(score) + Math.log(spacing));
        return new StepSample(Vectors.map(scores, score -> mean + sd * score), logWeights);
    }

    /** The mean of a positive function that is given by its log. Where that is NaN, the function counts as 0. */
    public double meanOfExp(DoubleUnaryOperator logFunction) {
        double sum = 0;
        for (int i = 0; i < landings.length; i++) {
            if (!Double.isFinite(landings[i])) continue;
            double term = Math.exp(logWeights[i] + logFunction.applyAsDouble(landings[i]));
            if (term > 0) sum += term;
        }
        return sum;
    }
}
