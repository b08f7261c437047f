package org.mixrate;

import java.util.function.Function;
import org.mixrate.chain.Objective;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.result.BurninResult;
import org.mixrate.result.RateResult;
import org.mixrate.result.RunLengthResult;
import org.mixrate.result.Sample;
import org.mixrate.result.SamplerChoice;

/**
 * Questions about a sampler that is given without its step. Each first tunes the sampler for what it asks, and is then
 * answered with other random numbers. It comes from {@link SamplerSelection#tuned}. Immutable and safe to share.
 */
public final class TunedAnalysis {
    /** A result, and the settings that it is about. */
    public record Answer<R>(SamplerChoice choice, R result) {}

    private final SamplerSelection selection;
    private final SamplerFamily family;

    TunedAnalysis(SamplerSelection selection, SamplerFamily family) {
        this.selection = selection;
        this.family = family;
    }

    public Answer<RateResult> rate() {
        return ask(new Objective.Rate(), Analysis::rate);
    }

    public Answer<BurninResult> burnin(Start start, Tolerance tolerance) {
        return ask(new Objective.Burnin(start, tolerance), chain -> chain.burnin(start, tolerance));
    }

    public Answer<RunLengthResult> runLength(RunGoal goal) {
        return ask(new Objective.PrecisionOfParameters(), chain -> chain.runLength(goal));
    }

    public Answer<Sample> sample(int draws) {
        return ask(new Objective.PrecisionOfParameters(), chain -> chain.sample(draws));
    }

    /** Any other question, at the settings that are best for the objective. */
    public <R> Answer<R> ask(Objective objective, Function<Analysis, R> question) {
        SamplerChoice choice = selection.choose(family, objective);
        return new Answer<>(choice, question.apply(selection.under(choice.sampler())));
    }
}
