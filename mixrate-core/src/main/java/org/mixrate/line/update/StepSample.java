package org.mixrate.line.update;

import java.util.function.DoubleUnaryOperator;

/** A weighted sample of the next state. A landing that is not finite stands for a step that is left out. */
@SuppressWarnings("ArrayRecordComponent")
public record StepSample(double[] landings, double[] logWeights) {

    /** A normal step, by the trapezoidal rule. */
    public static StepSample normal(double mean, double sd) {
        double spacing = 0.25;
        int half = (int) (Scores.FARTHEST / spacing);
        double[] landings = new double[2 * half + 1];
        double[] logWeights = new double[landings.length];
        for (int i = 0; i < landings.length; i++) {
            double score = (i - half) * spacing;
            landings[i] = mean + sd * score;
            logWeights[i] = Scores.logDensity(score) + Math.log(spacing);
        }
        return new StepSample(landings, logWeights);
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
