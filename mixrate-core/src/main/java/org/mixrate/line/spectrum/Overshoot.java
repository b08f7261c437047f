package org.mixrate.line.spectrum;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.Slice;
import org.mixrate.line.kernel.Steps;
import org.mixrate.line.survey.Law;
import org.mixrate.line.survey.Survey;
import org.mixrate.line.update.StepSample;
import org.mixrate.line.update.StepTails;
import org.mixrate.numerics.DoubleList;

/**
 * Where steps from typical states really land. A mesh stops them at its ends, and so would take a rare jump, however
 * long, for a short one.
 */
public final class Overshoot {
    private static final Accuracy DEEP = new Accuracy(1e-13);

    private final List<Slice> slices;

    /** The steps that are rarer than the slices go. */
    private final List<StepSample> rarest;

    Overshoot(Law law, Survey survey, Steps steps, Optional<StepTails> tails) {
        DoubleList points = new DoubleList();
        for (double probability : new double[] {0.1, 0.53, 0.9}) {
            double x = law.quantile(probability);
            if (survey.contains(x) && !survey.target().support().circular()) points.add(x);
        }
        slices = steps.slices(points.toArray(), DEEP).stream()
                .filter(Slice::isResolved)
                .toList();
        rarest = tails.isPresent() ? slices.stream().map(tails.get()::beyond).toList() : List.of();
    }

    /** The mean of a positive function of the next state, over the steps that a mesh misses: those that land outside its ends, and those too rare for quadrature. */
    public double outside(double from, double to, DoubleUnaryOperator function) {
        double sum = 0;
        for (Slice slice : slices) {
            sum += slice.expect(move -> {
                double landing = slice.x() + move;
                return landing < from || landing > to ? function.applyAsDouble(landing) : 0;
            });
        }
        for (StepSample sample : rarest) sum += sample.meanOfExp(landing -> Math.log(function.applyAsDouble(landing)));
        return sum / Math.max(1, slices.size());
    }

    /** The mean distance by which a step passes an end, on the side −1 or 1. */
    double past(double end, int side) {
        return outside(end, end, landing -> Math.max(0, side * (landing - end)));
    }
}
