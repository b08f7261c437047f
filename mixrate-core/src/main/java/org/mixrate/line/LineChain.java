package org.mixrate.line;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Support;
import org.mixrate.line.kernel.ChaoticKernel;
import org.mixrate.line.kernel.LineKernel;
import org.mixrate.line.kernel.MeteredKernel;
import org.mixrate.line.kernel.NoiseKernel;
import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.line.survey.Survey;
import org.mixrate.line.update.StepTails;
import org.mixrate.line.update.UpdatePlan;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;

/** A chain on the line or the circle, surveyed and ready for any analysis. Safe to share. */
public final class LineChain {
    private final Chain chain;
    private final Survey survey;
    private final LineKernel kernel;
    private final MeteredKernel metered;
    private final Optional<UpdatePlan> plan;
    private final Workers workers;
    private final Progress progress;
    private @Nullable ChainStructure ground;

    /** {@code survey} is of the target; for a written update, of a stand-in that shows where its mass is. */
    LineChain(
            Chain chain,
            Survey survey,
            LineKernel kernel,
            Optional<UpdatePlan> plan,
            Workers workers,
            Progress progress) {
        this.chain = chain;
        this.survey = survey;
        this.kernel = kernel;
        this.metered = new MeteredKernel(kernel);
        this.plan = plan;
        this.workers = workers;
        this.progress = progress;
    }

    public static LineChain of(Sampler sampler, Survey survey, Workers workers, Progress progress) {
        Chain.Sampled chain = sampler.on(survey.target());
        return new LineChain(chain, survey, kernelOf(chain.sampler(), survey), Optional.empty(), workers, progress);
    }

    static LineKernel kernelOf(Sampler sampler, Survey survey) {
        LineKernel kernel = new NoiseKernel(sampler, survey);
        return sampler.pathLength() > 0 ? ChaoticKernel.screen(kernel, survey) : kernel;
    }

    public Chain chain() {
        return chain;
    }

    public Survey survey() {
        return survey;
    }

    Progress progress() {
        return progress;
    }

    OneStepLaws steps() {
        return new OneStepLaws(metered, workers);
    }

    long panels() {
        return metered.panels();
    }

    /** The steps that are too rare for quadrature; only a written update on the line has any that can matter. */
    Optional<StepTails> tails() {
        return isCircular() ? Optional.empty() : plan.map(UpdatePlan::tails);
    }

    /** Why no step of a written update can be computed, if that is so. */
    Optional<String> limitation() {
        return plan.flatMap(UpdatePlan::limitation).map(Object::toString);
    }

    synchronized ChainStructure ground() {
        if (ground == null) ground = new ChainStructure(this);
        return ground;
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
        return chain().isBiased();
    }

    boolean isChaotic() {
        return kernel instanceof ChaoticKernel;
    }

    boolean isCircular() {
        return chain.support().circular();
    }

    /** Whether a Java function, with no structure to read, defines it. */
    boolean isBlackBox() {
        return chain instanceof Chain.Written written
                ? written.update().landmarks().isEmpty()
                : survey.isBlackBox();
    }

    /** The state that a user's point stands for; refuses one outside the support. */
    double state(double x) {
        Support support = chain.support();
        if (sampler().isPresent() || !Double.isFinite(x) || (x != support.lower() && x != support.upper()))
            return survey.state(x);
        // An update may start on an end of its support, where its step is the limit from inside.
        double inset = Math.max(1e-10 * survey.law().spread(), 1024 * Math.ulp(x));
        return survey.state(x == support.lower() ? x + inset : x - inset);
    }
}
