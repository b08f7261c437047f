package org.mixrate.line;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.mixrate.line.kernel.BridgedKernel;
import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.line.scan.Discontinuities;
import org.mixrate.line.scan.LimitSequence;
import org.mixrate.line.scan.ScanLayout;
import org.mixrate.line.spectrum.DepthMesh;
import org.mixrate.line.spectrum.GalerkinEquilibrium;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.line.survey.Survey;
import org.mixrate.math.DoubleList;

/** What several analyses need to know of a chain: its walls, its far field and its stationary law. */
final class ChainStructure {
    /** In quartile spreads, the length of a step that strains a mesh, and what such steps must add to the mean to matter. */
    private static final int LONG_STEP = 1000;

    private static final double LEAST_PULL = 1e-3;

    private final LineChain chain;
    private final Discontinuities walls;
    private final PointMasses landings;
    private final ScanLayout layout;
    private final Optional<GalerkinEquilibrium> equilibrium;
    private @Nullable List<TailBehaviour> fields;

    ChainStructure(LineChain chain) {
        this.chain = chain;
        Survey survey = chain.survey();
        walls = new Discontinuities(survey, chain.steps());
        landings = new PointMasses(chain, walls);
        ScanLayout onTarget = new ScanLayout(survey, survey.law(), walls);
        boolean unknown = !chain.isReversible()
                && limitation().isEmpty()
                && survey.hasMoment(1)
                && !neverSettles(explore(chain, onTarget));
        if (unknown) chain.progress().report("finding the stationary law");
        equilibrium = unknown
                ? GalerkinEquilibrium.of(survey, onTarget.edges(), walls.stride(), chain.steps(), chain.tails())
                : Optional.empty();
        layout = equilibrium.isPresent()
                ? new ScanLayout(survey, equilibrium.get().laws().get(0), walls)
                : onTarget;
    }

    private static List<TailBehaviour> explore(LineChain chain, ScanLayout layout) {
        List<TailBehaviour> fields = new ArrayList<>();
        for (LimitSequence approach : layout.approaches()) {
            // With some breaks unknown no rate can be given, and trying each of the hundreds that are known takes
            // minutes.
            boolean wanted = chain.survey().knowsAllBreaks() || !chain.survey().isBreak(approach.end);
            if (wanted) fields.add(new TailBehaviour(approach, chain));
        }
        return fields;
    }

    private static boolean neverSettles(List<TailBehaviour> fields) {
        for (TailBehaviour field : fields) {
            if (field.escape().isPresent()) return true;
        }
        return false;
    }

    synchronized List<TailBehaviour> fields() {
        if (fields == null) fields = explore(chain, layout);
        return fields;
    }

    /** Why W1 to the target is infinite or never settles, if it is so. */
    Optional<String> divergence() {
        if (!chain.survey().hasMoment(1)) {
            String what = chain.sampler().isPresent() ? "the target" : "the next state";
            return Optional.of(what + " has no mean, so the W1 distance to it from any point is infinite");
        }
        return escape();
    }

    /** Why the chain has no stationary law, if that can be seen. */
    Optional<String> escape() {
        if (chain.isReversible()) return Optional.empty();
        for (TailBehaviour field : fields()) {
            if (field.escape().isPresent()) return field.escape();
        }
        return Optional.empty();
    }

    /** Why the chain has no geometric rate, if that can be seen. */
    Optional<String> obstacle() {
        Optional<String> found = divergence();
        for (TailBehaviour field : fields()) {
            if (found.isEmpty()) found = field.obstacle();
        }
        return found;
    }

    /** A lower bound on the rate from the tails and, for a chain that is not reversible, the second eigenvalue. */
    double farAndEigenvalueBound() {
        double bound = equilibrium.isPresent() ? Math.min(1, equilibrium.get().secondEigenvalue()) : 0;
        for (TailBehaviour field : fields()) bound = Math.max(bound, field.tailLimit());
        return bound;
    }

    PointMasses landings() {
        return landings;
    }

    /** Why the chain cannot be analysed, if that is so. */
    Optional<String> limitation() {
        return chain.limitation().or(landings::limitation);
    }

    /** For a chain whose stationary law is missing. */
    String whyNoLaw() {
        if (!chain.survey().hasMoment(1))
            return "the next state has no mean, and a stationary law with such tails is not computed";
        return limitation()
                .orElseGet(() -> "the chain's stationary law could not be found"
                        + heavyDraw().map(why -> ", because " + why).orElse(""));
    }

    /** Which draw of an update makes steps that are too long for a mesh, if one does. */
    Optional<String> heavyDraw() {
        double spread = chain.survey().law().spread();
        return chain.tails()
                .flatMap(tails -> tails.drawThatReaches(LONG_STEP * spread, LEAST_PULL * spread))
                .map(name ->
                        "rare values of " + name + " move the state by over " + LONG_STEP + " times its usual spread");
    }

    Discontinuities walls() {
        return walls;
    }

    ScanLayout layout() {
        return layout;
    }

    OneStepLaws bridgedSteps() {
        if (walls.bridges().isEmpty()) return chain.steps();
        return new OneStepLaws(
                new BridgedKernel(chain.steps().kernel(), walls.bridges()),
                chain.steps().workers());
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
        List<PiecewiseLaw> laws = stationary();
        return laws.isEmpty() ? Optional.empty() : Optional.of(laws.get(laws.size() - 1));
    }

    /** What distances are measured to: the target, or a written update's stationary law. */
    Optional<PiecewiseLaw> target() {
        return chain.sampler().isPresent() ? Optional.of(chain.survey().law()) : stationaryLaw();
    }

    /** Whether the target has a finite variance. For a computed law, also whether its far tails hold little of it. */
    boolean hasVariance(PiecewiseLaw target) {
        if (chain.sampler().isPresent()) return chain.survey().hasMoment(2);
        if (!new MomentExistence(chain, target).stateHas(2)) return false;
        double centre = target.quantile(0.5);
        double far = 300 * target.spread();
        DoubleUnaryOperator square = x -> (x - centre) * (x - centre);
        List<PiecewiseLaw.Part> parts = target.parts();
        return target.mean(x -> Math.abs(x - centre) > far ? square.applyAsDouble(x) : 0)
                        + landingOutside(parts.get(0).from, parts.get(parts.size() - 1).to, square)
                < 0.02 * Math.pow(target.sd(), 2);
    }

    /** See {@link org.mixrate.line.spectrum.StepRange#outside}. It is 0 where the law is known, and sets the mesh. */
    double landingOutside(double from, double to, DoubleUnaryOperator function) {
        return equilibrium.isPresent() ? equilibrium.get().overshoot().outside(from, to, function) : 0;
    }

    /** A mesh over the stationary mass, down to about the given depth in nats and out to so many quartile spreads. */
    double[] meshOverMass(double depth, double spreads) {
        if (equilibrium.isPresent())
            return new DoubleList().addAll(equilibrium.get().edges()).toArray();
        return new DepthMesh(chain.survey(), depth, 6, layout.edges(), spreads).edges();
    }
}
