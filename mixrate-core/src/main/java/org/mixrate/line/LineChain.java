package org.mixrate.line;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Landmarks;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.chain.Update;
import org.mixrate.line.kernel.ChaoticKernel;
import org.mixrate.line.kernel.LineKernel;
import org.mixrate.line.kernel.MeteredKernel;
import org.mixrate.line.kernel.NoiseKernel;
import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.line.survey.Kinks;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.line.survey.Survey;
import org.mixrate.line.update.StepTails;
import org.mixrate.line.update.UpdatePlan;
import org.mixrate.line.update.UpdateProbe;
import org.mixrate.math.Numbers;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Workers;
import org.mixrate.reason.LineChainReason;
import org.mixrate.reason.Reason;

/**
 * A chain on the line or the circle, as every analysis sees it: a kernel, a survey of where its mass lies, and the
 * properties that its step is known to have. Only this class reads the sampler or the update. It is safe to share.
 */
public final class LineChain {
    /** A step from an end of the support is taken from this many interquartile ranges inside it, by judgement. */
    private static final double INSET = 1e-10;

    private final Chain chain;
    private final Optional<Sampler> sampler;
    private final Optional<Update> update;
    private final Optional<UpdatePlan> plan;
    private final Survey survey;
    private final MeteredKernel kernel;
    private final boolean chaotic;
    private final Workers workers;
    final Progress progress;
    private @Nullable ChainStructure structure;

    private LineChain(
            Chain chain,
            Survey survey,
            LineKernel kernel,
            Optional<UpdatePlan> plan,
            Workers workers,
            Progress progress) {
        this.chain = chain;
        sampler = chain instanceof Chain.Sampled sampled ? Optional.of(sampled.sampler()) : Optional.empty();
        update = chain instanceof Chain.Written written ? Optional.of(written.update()) : Optional.empty();
        this.plan = plan;
        this.survey = survey;
        this.kernel = new MeteredKernel(kernel);
        chaotic = kernel instanceof ChaoticKernel;
        this.workers = workers;
        this.progress = progress;
    }

    public static LineChain of(Sampler sampler, Survey survey, Workers workers, Progress progress) {
        Chain.Sampled chain = sampler.on(survey.target());
        return new LineChain(chain, survey, kernelOf(chain.sampler(), survey), Optional.empty(), workers, progress);
    }

    static LineAnalyses.Prepared prepare(Chain chain) {
        if (chain instanceof Chain.Sampled sampled) {
            Survey survey = new Survey(sampled.target());
            List<LineKernel> only = List.of(kernelOf(sampled.sampler(), survey));
            return new LineAnalyses.Prepared(chain, survey, seed -> only, Optional.empty());
        }
        UpdatePlan plan = new UpdatePlan(((Chain.Written) chain).update());
        return new LineAnalyses.Prepared(chain, plan.survey(), plan::kernels, Optional.of(plan));
    }

    /**
     * One chain for each independent randomisation of the quadrature rule, or a single one if the rule is not random.
     */
    static List<LineChain> replicates(LineAnalyses.Prepared prepared, long seed, Workers workers, Progress progress) {
        List<LineKernel> kernels = prepared.kernels().apply(seed);
        List<LineChain> replicates = new ArrayList<>();
        for (LineKernel kernel : kernels) {
            String which = "rule " + (replicates.size() + 1) + " of " + kernels.size() + ": ";
            Progress own = kernels.size() == 1 ? progress : doing -> progress.report(which + doing);
            replicates.add(new LineChain(prepared.chain(), prepared.survey(), kernel, prepared.plan(), workers, own));
        }
        return replicates;
    }

    private static LineKernel kernelOf(Sampler sampler, Survey survey) {
        LineKernel kernel = new NoiseKernel(sampler, survey);
        return sampler.pathLength() > 0 ? ChaoticKernel.screen(kernel, survey) : kernel;
    }

    public Chain chain() {
        return chain;
    }

    /** The survey of the target or, if there is none, of a surrogate density that shows where the chain's mass lies. */
    public Survey survey() {
        return survey;
    }

    OneStepLaws steps() {
        return new OneStepLaws(kernel, workers);
    }

    long panels() {
        return kernel.panels();
    }

    synchronized ChainStructure structure() {
        if (structure == null) structure = new ChainStructure(this);
        return structure;
    }

    /** Whether a target density is given. Otherwise the chain's target is its own stationary law. */
    boolean hasTarget() {
        return sampler.isPresent();
    }

    /** The law that distances are measured to. It is empty if it is a stationary law that could not be computed. */
    Optional<PiecewiseLaw> target() {
        return hasTarget() ? Optional.of(survey.law()) : structure().stationaryLaw();
    }

    /** Whether the step is known to be reversible with respect to the target. */
    boolean isReversible() {
        return hasTarget() && !isBiased();
    }

    /** Whether the chain has a target but converges to another law. */
    boolean isBiased() {
        return chain.isBiased();
    }

    /** Whether a move grows with the gradient of the log density. */
    boolean followsGradient() {
        return sampler.filter(Sampler::followsGradient).isPresent();
    }

    /** The density of the proposals, if they do not depend on the state. */
    Optional<Target> independentProposal() {
        return sampler.flatMap(Sampler::proposalDensity);
    }

    /** The sd of the proposed moves, if their sizes are normal and do not depend on the state. */
    OptionalDouble normalStep() {
        return sampler.map(Sampler::normalStep).orElse(OptionalDouble.empty());
    }

    /** Whether the Metropolis ratio is w(y) / w(x) for the importance weight w. Barker's has a further factor. */
    boolean comparesDensities() {
        return normalStep().isPresent() || independentProposal().isPresent();
    }

    /** log w: the log density of the target, less that of the proposals if they are independent. */
    double[] logImportance(double[] x) {
        return Vectors.plus(logDensities(survey.target(), x), -1, logProposal(x));
    }

    /** The log density of independent proposals; otherwise 0. */
    double[] logProposal(double[] x) {
        return independentProposal().map(proposal -> logDensities(proposal, x)).orElse(new double[x.length]);
    }

    private static double[] logDensities(Target density, double[] x) {
        double[] values = new double[x.length];
        density.evaluator().evaluate(x.length, x, values, null, null);
        return values;
    }

    /** For a chain without a target, the mean of |T(a) − T(b)| / |a − b| on common draws. It serves one thread. */
    DoubleBinaryOperator meanSlope() {
        return new UpdateProbe(update.orElseThrow())::slope;
    }

    /** The kinks of the target, if nothing but the target can make a step irregular at them. */
    Kinks kinks() {
        return hasTarget() && independentProposal().isEmpty() ? survey.kinks() : Kinks.NONE;
    }

    /** The states at which the formula of an update is not smooth. */
    List<Double> updateBreaks() {
        return update.flatMap(Update::landmarks).map(Landmarks::breaks).orElse(List.of());
    }

    boolean isCircular() {
        return chain.support().circular();
    }

    /** Whether a Java function defines the chain, so that it may jump where no formula says so. */
    boolean isBlackBox() {
        return hasTarget()
                ? survey.isBlackBox()
                : update.flatMap(Update::landmarks).isEmpty();
    }

    /** The steps that are too rare for quadrature. Only an update on the line has any that can matter. */
    Optional<StepTails> tails() {
        return isCircular() ? Optional.empty() : plan.map(UpdatePlan::tails);
    }

    /** Why no step can be computed, if that is so. */
    Optional<Reason> limitation() {
        return plan.flatMap(UpdatePlan::limitation);
    }

    /** The state that a user's point stands for. A point outside the support is refused. */
    double state(double x) {
        Support support = chain.support();
        if (hasTarget() || !Double.isFinite(x) || (x != support.lower() && x != support.upper()))
            return survey.state(x);
        // An update may start on an end of its support, where its step is the limit from inside.
        double inset = Math.max(INSET * survey.law().spread(), 1024 * Math.ulp(x));
        return survey.state(x == support.lower() ? x + inset : x - inset);
    }

    /** A state, or a tail if x is infinite, as other reasons name it. */
    Reason place(double x) {
        if (Double.isInfinite(x)) return (x < 0 ? LineChainReason.IN_LEFT_TAIL : LineChainReason.IN_RIGHT_TAIL).of();
        return LineChainReason.NEAR_STATE.of(chain.describe(x, Numbers.text(x, 9)));
    }

    /** A new list of the caveats that every result about this chain starts with. */
    List<Reason> caveats() {
        List<Reason> caveats = TargetInspection.caveats(survey);
        if (isBlackBox() && !hasTarget()) caveats.add(LineChainReason.BLACK_BOX_TRANSITION.of());
        if (chaotic) caveats.add(LineChainReason.CHAOTIC_TRAJECTORIES.of());
        return caveats;
    }
}
