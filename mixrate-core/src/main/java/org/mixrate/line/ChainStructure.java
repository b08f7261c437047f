package org.mixrate.line;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.mixrate.line.kernel.BridgedKernel;
import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.line.scan.Discontinuities;
import org.mixrate.line.scan.ScanLayout;
import org.mixrate.line.spectrum.DepthMesh;
import org.mixrate.line.spectrum.GalerkinEquilibrium;
import org.mixrate.line.spectrum.TransferOperator;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.line.survey.Survey;
import org.mixrate.math.DoubleList;
import org.mixrate.reason.LineChainReason;
import org.mixrate.reason.Reason;

/** What several analyses need to know of a chain: its discontinuities, its tails and its stationary law. */
final class ChainStructure {
    /** A step of this many interquartile ranges is too long for a mesh. It and the next are chosen by judgement. */
    private static final int LONG_STEP = 1000;

    /** Such steps matter if they add this many interquartile ranges to the mean. */
    private static final double LEAST_MEAN_SHIFT = 1e-3;

    /** A computed law's far tails begin this many interquartile ranges from its median, by judgement. */
    private static final double FAR_TAIL = 300;

    /** Its variance is given only if they hold less than this share of it, or about 1% of the sd. */
    private static final double MOST_FAR_VARIANCE = 0.02;

    private final LineChain chain;
    final Discontinuities discontinuities;
    final PointMasses pointMasses;
    final ScanLayout layout;
    private final Optional<GalerkinEquilibrium> equilibrium;
    private @Nullable List<TailBehaviour> tailBehaviours;

    ChainStructure(LineChain chain) {
        this.chain = chain;
        Survey survey = chain.survey();
        discontinuities = new Discontinuities(survey, chain.kinks(), chain.steps());
        pointMasses = new PointMasses(chain, discontinuities);
        ScanLayout onTarget = new ScanLayout(survey, survey.law(), discontinuities);
        boolean unknown = !chain.isReversible()
                && limitation().isEmpty()
                && survey.hasMoment(1)
                && first(explore(chain, onTarget), TailBehaviour::escape).isEmpty();
        if (unknown) chain.progress.report("finding the stationary law");
        equilibrium = unknown
                ? GalerkinEquilibrium.of(
                        survey, onTarget.edges(), discontinuities.stride(), chain.steps(), chain.tails())
                : Optional.empty();
        layout = equilibrium
                .map(found -> new ScanLayout(survey, found.laws().get(0), discontinuities))
                .orElse(onTarget);
    }

    private static List<TailBehaviour> explore(LineChain chain, ScanLayout layout) {
        // If some breaks are unknown no rate can be given, and testing the known ones takes minutes.
        return layout.approaches().stream()
                .filter(approach -> !approach.isToKink())
                .filter(approach ->
                        chain.survey().knowsAllBreaks() || !chain.survey().isBreak(approach.end))
                .map(approach -> new TailBehaviour(approach, chain))
                .toList();
    }

    private static Optional<Reason> first(
            List<TailBehaviour> tailBehaviours, Function<TailBehaviour, Optional<Reason>> test) {
        return tailBehaviours.stream().map(test).flatMap(Optional::stream).findFirst();
    }

    /** What the chain does toward each infinite tail, end of the support and break. */
    synchronized List<TailBehaviour> tailBehaviours() {
        if (tailBehaviours == null) tailBehaviours = explore(chain, layout);
        return tailBehaviours;
    }

    /** Why W1 to the target is infinite or never settles, if it is so. */
    Optional<Reason> divergence() {
        if (chain.survey().hasMoment(1)) return escape();
        return Optional.of(
                (chain.hasTarget() ? LineChainReason.TARGET_HAS_NO_MEAN : LineChainReason.NEXT_STATE_HAS_NO_MEAN).of());
    }

    /** Why the chain has no stationary law, if that can be seen. */
    Optional<Reason> escape() {
        return chain.isReversible() ? Optional.empty() : first(tailBehaviours(), TailBehaviour::escape);
    }

    /** Why the chain has no geometric rate, if that can be seen. */
    Optional<Reason> obstacle() {
        return divergence().or(() -> first(tailBehaviours(), TailBehaviour::obstacle));
    }

    /** A lower bound on the rate from the tails and, for a chain that is not reversible, the second eigenvalue. */
    double tailAndEigenvalueBound() {
        double bound = equilibrium.isPresent() ? Math.min(1, equilibrium.get().secondEigenvalue()) : 0;
        for (TailBehaviour behaviour : tailBehaviours()) bound = Math.max(bound, behaviour.tailLimit());
        return bound;
    }

    /** Why the chain cannot be analysed, if that is so. */
    Optional<Reason> limitation() {
        return chain.limitation().or(pointMasses::limitation);
    }

    /** Why the stationary law is missing, if it is. */
    Optional<Reason> whyNoLaw() {
        if (stationaryLaw().isPresent()) return Optional.empty();
        if (!chain.survey().hasMoment(1)) return Optional.of(LineChainReason.STATIONARY_TAILS_TOO_HEAVY.of());
        return limitation()
                .or(() -> heavyDraw().map(LineChainReason.STATIONARY_LAW_HAS_LONG_STEPS::of))
                .or(() -> Optional.of(LineChainReason.STATIONARY_LAW_NOT_FOUND.of()));
    }

    /** Which draw of an update makes steps that are too long for a mesh, if one does. */
    Optional<Reason> heavyDraw() {
        double spread = chain.survey().law().spread();
        return chain.tails()
                .flatMap(tails -> tails.drawThatReaches(LONG_STEP * spread, LEAST_MEAN_SHIFT * spread))
                .map(name -> LineChainReason.RARE_LONG_STEPS.of(name, LONG_STEP));
    }

    Optional<TransferOperator> transferOn(double[] edges, double[] breaks, double tolerance) {
        return TransferOperator.on(edges, breaks, discontinuities.stride(), chain.survey(), chain.steps(), tolerance);
    }

    /** The kernel, interpolated across its jumps and across the gaps in the support. */
    OneStepLaws bridgedSteps() {
        OneStepLaws steps = chain.steps();
        if (discontinuities.bridges().isEmpty()) return steps;
        return new OneStepLaws(new BridgedKernel(steps.kernel(), discontinuities.bridges()), steps.workers());
    }

    /** The stationary law, or a coarser and a finer approximation of it, or nothing if it was not found. */
    List<PiecewiseLaw> stationary() {
        if (chain.isReversible()) return List.of(chain.survey().law());
        return equilibrium.isPresent() ? equilibrium.get().laws() : List.of();
    }

    /** About how far, in W1, the part of the stationary law that could not be computed moves it. */
    double truncation() {
        return equilibrium.isPresent() ? equilibrium.get().truncation() : 0;
    }

    /** The best that is known of the stationary law. */
    Optional<PiecewiseLaw> stationaryLaw() {
        return stationary().stream().reduce((coarser, finer) -> finer);
    }

    /** Whether the target has a finite variance. For a computed law, also whether its far tails hold little of it. */
    boolean hasVariance(PiecewiseLaw target) {
        if (chain.hasTarget()) return chain.survey().hasMoment(2);
        if (!new MomentExistence(chain, target).stateHas(2)) return false;
        double centre = target.quantile(0.5);
        double far = FAR_TAIL * target.spread();
        DoubleUnaryOperator square = x -> (x - centre) * (x - centre);
        List<PiecewiseLaw.Part> parts = target.parts();
        return target.mean(x -> Math.abs(x - centre) > far ? square.applyAsDouble(x) : 0)
                        + landingOutside(parts.get(0).from, parts.get(parts.size() - 1).to, square)
                < MOST_FAR_VARIANCE * Math.pow(target.sd(), 2);
    }

    /** See {@link org.mixrate.line.spectrum.StepRange#outside}. It is 0 for a reversible chain, whose law is known. */
    double landingOutside(double from, double to, DoubleUnaryOperator function) {
        return equilibrium.isPresent() ? equilibrium.get().stepRange().outside(from, to, function) : 0;
    }

    /**
     * A mesh over the stationary mass, to where the log density has fallen by {@code depth}, or to that many
     * interquartile ranges.
     */
    double[] meshOverMass(double depth, double spreads) {
        if (equilibrium.isPresent()) return DoubleList.unboxed(equilibrium.get().edges());
        return new DepthMesh(chain.survey(), depth, 6, layout.edges(), spreads).edges();
    }
}
