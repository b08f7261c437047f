package org.mixrate;

import java.util.List;
import org.mixrate.chain.Limit;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Target;
import org.mixrate.line.survey.Survey;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;
import org.mixrate.result.Comparison;
import org.mixrate.result.Tuning;
import org.mixrate.tuning.ComparisonAnalysis;
import org.mixrate.tuning.LineTuning;

/** Chooses among samplers and their settings for one target. Immutable and safe to share. */
public final class Tuner {
    private final Survey survey;
    private final Workers workers;
    private final Progress progress;

    private Tuner(Survey survey, Workers workers, Progress progress) {
        this.survey = survey;
        this.workers = workers;
        this.progress = progress;
    }

    /** Finds the target's mass. Refuses a density that cannot be integrated, or is NaN inside its support. */
    public static Tuner on(Target target) {
        return new Tuner(new Survey(target), Workers.onEveryProcessor(), Progress.NONE);
    }

    /** The same on at most this many threads, in place of one for each processor. No answer depends on it. */
    public Tuner withThreads(int threads) {
        return new Tuner(survey, Options.workers(threads), progress);
    }

    /** The same, telling a listener what it is doing. */
    public Tuner withProgress(Progress listener) {
        return new Tuner(survey, workers, listener);
    }

    /** The settings that need the least work, beside those that the usual acceptance rule picks. */
    public Tuning tune(SamplerFamily family, Objective objective) {
        return LineTuning.of(survey, family, objective, workers, progress);
    }

    /** The same under a mass with this inverse: steps, given and found, are in its standard deviations. */
    public Tuning tune(SamplerFamily family, Objective objective, double inverseMass) {
        if (inverseMass == 1) return tune(family, objective);
        return LineTuning.underMass(survey, family, objective, inverseMass, workers, progress);
    }

    /** The rate, the burn-in and the autocorrelation time of each sampler. */
    public Comparison compare(List<Sampler> samplers) {
        Limit.SAMPLERS.require(samplers.size());
        return ComparisonAnalysis.of(survey, samplers, workers, progress);
    }
}
