package org.mixrate;

import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Chain;
import org.mixrate.chain.Limit;
import org.mixrate.chain.Observable;
import org.mixrate.chain.RunGoal;
import org.mixrate.chain.Start;
import org.mixrate.chain.Target;
import org.mixrate.chain.Tolerance;
import org.mixrate.line.LineAnalyses;
import org.mixrate.line.TargetInspection;
import org.mixrate.line.survey.Survey;
import org.mixrate.result.Bound;
import org.mixrate.result.Burnin;
import org.mixrate.result.Curvature;
import org.mixrate.result.Inspection;
import org.mixrate.result.Profile;
import org.mixrate.result.Rate;
import org.mixrate.result.RunLength;
import org.mixrate.result.Sample;

/**
 * Answers questions about how one chain converges, in 1-Wasserstein distance. Immutable and safe to share.
 *
 * <pre>{@code
 * Chain chain = Samplers.randomWalk(0.5).on(Formula.logDensity("-x^2/2"));
 * Rate rate = Convergence.of(chain).rate();
 * }</pre>
 */
public final class Convergence extends Configurable<Convergence> implements Analysis {
    private final LineAnalyses.Prepared prepared;

    private final LineAnalyses analyses;

    private Convergence(LineAnalyses.Prepared prepared, Options options) {
        super(options);
        this.prepared = prepared;

        analyses = new LineAnalyses(prepared, options.seed(), options.workers(), options.progress());
    }

    /**
     * Finds where the chain keeps its mass. Refuses a density that cannot be integrated or is NaN inside its support,
     * and an update that leaves its support or gives a draw an impossible parameter.
     */
    public static Convergence of(Chain chain) {
        return new Convergence(LineAnalyses.Prepared.of(chain), Options.standard());
    }

    /** How a target was read: its support, modes and quantiles, and its log density at the points, by default at 0. */
    public static Inspection inspect(Target target, double... points) {
        Limit.POINTS.require(points.length);
        return TargetInspection.of(new Survey(target), points);
    }

    /** It is computed once. */
    @Override
    public Rate rate() {
        return analyses.rate();
    }

    @Override
    public Profile profile() {
        return profile(new double[0]);
    }

    /** W(x) at the points; with none, across the target's mass. */
    public Profile profile(double... points) {
        Limit.POINTS.require(points.length);
        return analyses.profile(points);
    }

    @Override
    public Curvature curvature() {
        return curvature(List.of());
    }

    /** κ(x, y) for the pairs; with none, for some across the target's mass, and the infimum over all pairs. */
    public Curvature curvature(List<Curvature.Pair> pairs) {
        Limit.POINTS.require(pairs.size());
        return analyses.curvature(pairs);
    }

    @Override
    public Burnin burnin(Start start, Tolerance tolerance) {
        return analyses.burnin(start, tolerance);
    }

    /** The bound that {@link #rate} puts on a burn-in's distances; empty if there is no rate. */
    public Optional<Bound> bound(Burnin burnin) {
        return analyses.bound(burnin);
    }

    @Override
    public RunLength runLength(RunGoal goal) {
        return runLength(prepared.chain().parameter(), goal);
    }

    /** How many steps give the mean of the observable this standard error. */
    public RunLength runLength(Observable observable, double standardError) {
        return runLength(observable, RunGoal.error(standardError));
    }

    /** How many steps meet the goal for the observable, such as {@link Chain#parameter}. */
    public RunLength runLength(Observable observable, RunGoal goal) {
        return analyses.runLength(observable, goal);
    }

    @Override
    public Inspection inspect() {
        return inspect(new double[0]);
    }

    /** The target, or a written update's stationary law, which has no log density to read at the points. */
    public Inspection inspect(double... points) {
        Limit.POINTS.require(points.length);
        return analyses.inspect(points);
    }

    /** An angle comes with its cosine and sine. */
    @Override
    public Sample sample(int draws) {
        return new LineDraws(prepared.survey(), options).of(prepared.chain(), draws);
    }

    /** Draws from the target, whatever the sampler: by HMC with a varied path, or on the circle independently. */
    public Sample sampleTarget(int draws) {
        if (prepared.chain() instanceof Chain.Written) return sample(draws);
        return new LineDraws(prepared.survey(), options).ofTarget(draws);
    }

    /** The normalised density of the target, or of a written update's stationary law; NaN if that is not known. */
    public double[] density(double... points) {
        return analyses.density(points);
    }

    /**
     * How many panels of quadrature this object's answers have taken so far. It measures work without a clock: the same
     * questions give the same count on any number of threads.
     */
    public long panels() {
        return analyses.panels();
    }

    @Override
    Convergence with(Options other) {
        return new Convergence(prepared, other);
    }
}
