package org.mixrate.line.spectrum;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.line.survey.Survey;
import org.mixrate.line.update.StepSample;
import org.mixrate.line.update.StepTails;

/**
 * Where steps from typical states really land. A mesh stops them at its ends, and so would take a rare long jump for a
 * short one.
 */
public final class StepRange {
    private static final Accuracy DEEP = new Accuracy(1e-13);

    private final List<OneStepLaw> stepLaws;

    /** The steps that are too rare for quadrature. */
    private final List<StepSample> rarest;

    StepRange(PiecewiseLaw law, Survey survey, OneStepLaws steps, Optional<StepTails> tails) {
        double[] points = survey.target().support().circular()
                ? new double[0]
                : DoubleStream.of(0.1, 0.53, 0.9)
                        .map(law::quantile)
                        .filter(survey::contains)
                        .toArray();
        stepLaws = steps.stepLaws(points, DEEP).stream()
                .filter(OneStepLaw::isResolved)
                .toList();
        rarest = tails.isPresent() ? stepLaws.stream().map(tails.get()::beyond).toList() : List.of();
    }

    /**
     * The mean of a positive function of the next state, over the steps that a mesh misses: those that land outside its
     * ends, and those too rare for quadrature.
     */
    public double outside(double from, double to, DoubleUnaryOperator function) {
        double sum = 0;
        for (OneStepLaw stepLaw : stepLaws) {
            sum += stepLaw.expect(move -> {
                double landing = stepLaw.x() + move;
                return landing < from || landing > to ? function.applyAsDouble(landing) : 0;
            });
        }
        for (StepSample sample : rarest) sum += sample.meanOfExp(landing -> Math.log(function.applyAsDouble(landing)));
        return sum / Math.max(1, stepLaws.size());
    }

    /** The mean distance by which a step passes an end, on the side −1 or 1. */
    double past(double end, int side) {
        return outside(end, end, landing -> Math.max(0, side * (landing - end)));
    }
}
