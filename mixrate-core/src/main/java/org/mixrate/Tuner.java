package org.mixrate;

import java.util.List;
import org.mixrate.chain.Limit;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Target;
import org.mixrate.line.survey.Survey;
import org.mixrate.result.Comparison;
import org.mixrate.result.SamplerChoice;
import org.mixrate.result.Tuning;
import org.mixrate.tuning.Choosing;
import org.mixrate.tuning.ComparisonAnalysis;
import org.mixrate.tuning.LineTuning;

/** Chooses among samplers and their settings for one target. Immutable and safe to share. */
public final class Tuner extends Configurable<Tuner> implements SamplerSelection {
    private final Survey survey;

    private Tuner(Survey survey, Options options) {
        super(options);
        this.survey = survey;
    }

    /** Finds the target's mass. Refuses a density that cannot be integrated, or is NaN inside its support. */
    public static Tuner on(Target target) {
        return new Tuner(new Survey(target), Options.standard());
    }

    @Override
    public Tuning tune(SamplerFamily family, Objective objective) {
        return LineTuning.of(survey, family, objective, options.workers(), options.progress());
    }

    /** The same under a mass with this inverse: steps, given and found, are in its standard deviations. */
    public Tuning tune(SamplerFamily family, Objective objective, double inverseMass) {
        if (inverseMass == 1) return tune(family, objective);
        return LineTuning.underMass(survey, family, objective, inverseMass, options.workers(), options.progress());
    }

    @Override
    public SamplerChoice choose(SamplerFamily family, Objective objective) {
        return choose(family, objective, 1);
    }

    /** The same under a mass with this inverse. */
    public SamplerChoice choose(SamplerFamily family, Objective objective, double inverseMass) {
        return Choosing.of(
                family,
                objective instanceof Objective.PrecisionOfParameters
                        ? new Objective.Precision(survey.target().parameter())
                        : objective,
                aim -> tune(family, aim, inverseMass),
                () -> LineTuning.byAcceptance(survey, family, inverseMass));
    }

    @Override
    public Convergence under(Sampler sampler) {
        return Convergence.of(sampler.on(survey.target())).afresh(options);
    }

    @Override
    public Comparison compare(List<Sampler> samplers) {
        Limit.SAMPLERS.require(samplers.size());
        return ComparisonAnalysis.of(survey, samplers, options.workers(), options.progress());
    }

    @Override
    Tuner with(Options other) {
        return new Tuner(survey, other);
    }
}
