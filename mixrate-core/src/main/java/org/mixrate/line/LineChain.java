package org.mixrate.line;

import java.util.Optional;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Sampler;
import org.mixrate.line.kernel.LineKernel;
import org.mixrate.line.kernel.NoiseKernel;
import org.mixrate.line.kernel.Steps;
import org.mixrate.line.survey.Survey;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;

/**
 * A chain on the line or the circle, surveyed and ready for any analysis.
 *
 * @param survey of the target; for a written update, of a stand-in that shows where its mass is
 */
public record LineChain(Chain chain, Survey survey, LineKernel kernel, Workers workers, Progress progress) {
    public static LineChain of(Sampler sampler, Survey survey, Workers workers, Progress progress) {
        return new LineChain(sampler.on(survey.target()), survey, new NoiseKernel(sampler, survey), workers, progress);
    }

    public LineChain with(Workers otherWorkers, Progress otherProgress) {
        return new LineChain(chain, survey, kernel, otherWorkers, otherProgress);
    }

    Steps steps() {
        return new Steps(kernel, workers);
    }

    /** Empty for a written update. */
    Optional<Sampler> sampler() {
        return chain instanceof Chain.Sampled sampled ? Optional.of(sampled.sampler()) : Optional.empty();
    }

    /** Whether it is known to be reversible, with the target as its stationary law. */
    boolean isReversible() {
        return sampler().isPresent() && sampler().get().adjusted();
    }

    /** Whether it has a target, and converges to another law. */
    boolean isBiased() {
        return sampler().isPresent() && !sampler().get().adjusted();
    }

    boolean isCircular() {
        return chain.support().circular();
    }

    /** The state that a user's point stands for; refuses one outside the support. */
    double state(double x) {
        return survey.state(x);
    }
}
