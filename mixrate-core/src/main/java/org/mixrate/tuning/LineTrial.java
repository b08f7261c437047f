package org.mixrate.tuning;

import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Objective;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.line.BurninAnalysis;
import org.mixrate.line.LineChain;
import org.mixrate.line.RunLengthAnalysis;
import org.mixrate.line.TuningFigures;
import org.mixrate.line.survey.Survey;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;
import org.mixrate.result.Estimate;
import org.mixrate.result.Tuning;

/** Measures single settings of a sampler family against an objective. */
record LineTrial(Survey survey, SamplerFamily family, Objective objective) {
    /** Below this acceptance a setting is not worth the cost of measuring it. */
    private static final double HOPELESS = 1e-3;

    LineChain chain(double step, int leapfrogs) {
        return LineChain.of(family.with(step, leapfrogs), survey, Workers.ONE, Progress.NONE);
    }

    /** A step longer than a turn of the circle lands anywhere on it, so a longer one changes nothing. */
    double longestStep() {
        return survey.target().support().circular() ? 2 * Math.PI : Double.POSITIVE_INFINITY;
    }

    Tuning.Setting run(double step, int leapfrogs) {
        LineChain chain = chain(step, leapfrogs);
        Sampler sampler = family.with(step, leapfrogs);
        double acceptance = TuningFigures.acceptance(chain);
        OptionalDouble figure = OptionalDouble.empty();
        double steps = Double.NaN;
        if (objective instanceof Objective.PrecisionOf || objective instanceof Objective.PrecisionOfParameters) {
            throw new InputException("on the line the precision is that of an observable; use Objective.Precision");
        } else if (Double.isNaN(acceptance) || (acceptance < HOPELESS && sampler.gradients() > 0)) {
            return new Tuning.Setting(sampler, step, leapfrogs, acceptance, figure, figure, figure, false);
        } else if (objective instanceof Objective.Burnin burnin) {
            figure =
                    BurninAnalysis.of(chain, burnin.start(), burnin.tolerance()).smoothSteps();
            Cautions.requireDistance(figure.orElse(1));
            steps = figure.orElse(Double.NaN);
        } else if (objective instanceof Objective.Precision precision) {
            Optional<Estimate> time = RunLengthAnalysis.of(chain, precision.observable(), RunGoal.DEFAULT)
                    .autocorrelationTime();
            if (time.isPresent()) figure = OptionalDouble.of(time.get().value());
            steps = figure.orElse(Double.NaN);
        } else {
            figure = TuningFigures.spectralRate(chain);
            steps = -1 / Math.log(figure.orElse(Double.NaN));
        }
        OptionalDouble work = figure.isPresent() ? OptionalDouble.of(steps * Math.max(1, sampler.gradients())) : figure;
        return new Tuning.Setting(
                sampler,
                step,
                leapfrogs,
                acceptance,
                figure,
                work,
                OptionalDouble.empty(),
                Resonance.afflicts(chain, acceptance));
    }
}
