package org.mixrate.line;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.mixrate.chain.Landmarks;
import org.mixrate.chain.Support;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.line.update.StepSample;
import org.mixrate.line.update.StepTails;
import org.mixrate.math.DoubleList;

/**
 * Decides whether a function has a finite moment under a chain's stationary law. Quadrature cannot show that, since
 * every mesh gives a finite number.
 */
final class MomentExistence {
    /** A mesh leaves out a mass of about 1e-10, in which values of this many sds add a share of 1e-4 to a variance. */
    private static final double HARMLESS = 1e3;

    private static final double[] TYPICAL = {0.01, 0.53, 0.99};

    /** Less mass than this in a computed law may be an artefact of its spline. It is a margin chosen by judgement. */
    private static final double LEAST_MASS = 1e-8;

    private static final int MOST_FAR_POLES = 8;

    /** A function is bounded at a point if it changes no more there than this many times farther away. */
    private static final double FARTHER = 1e3;

    /** The step that may land on a far pole starts this share of the way from it to the centre. */
    private static final double BESIDE_POLE = 1e-3;

    private final LineChain chain;
    private final PiecewiseLaw law;
    private final double centre;

    MomentExistence(LineChain chain, PiecewiseLaw stationary) {
        this.chain = chain;
        law = stationary;
        centre = law.quantile(0.5);
    }

    /**
     * Whether a centred function has a variance. Its poles are among its landmarks, and {@code sd} is its sd on a mesh.
     */
    boolean hasVariance(DoubleUnaryOperator centred, Landmarks landmarks, double sd) {
        double[] breaks = new DoubleList()
                .addAll(chain.survey().walls())
                .addAll(landmarks.breaks())
                .addAll(landmarks.centres())
                .toSortedSet();
        return isIntegrableAtPoles(centred, breaks)
                && isIntegrableBeyondMesh(centred, breaks)
                && (!chain.hasTarget()
                        || beyond(centre - law.spread(), centre + law.spread(), centred) < Double.POSITIVE_INFINITY)
                && hasMomentInTails(centred, 2, sd);
    }

    /** Whether the state itself has a moment of this order under a computed law. */
    boolean stateHas(int order) {
        return hasMomentInTails(x -> x - centre, order, law.spread());
    }

    /** The integral of a function's square against the target, over its infinite tails outside two points. */
    double beyond(double from, double to, DoubleUnaryOperator function) {
        TailIntegral integral = TailIntegral.ofTarget(chain.survey());
        Support hull = chain.survey().hull();
        return (Double.isInfinite(hull.lower()) ? integral.outward(centre, from, function) : 0)
                + (Double.isInfinite(hull.upper()) ? integral.outward(centre, to, function) : 0);
    }

    /** A spline cannot follow a power law at an end of the support, so there a computed law is judged by its steps. */
    private boolean isIntegrableAtPoles(DoubleUnaryOperator function, double[] points) {
        boolean known = chain.hasTarget();
        TailIntegral integral = known ? TailIntegral.ofTarget(chain.survey()) : TailIntegral.of(law);
        for (int i = 0; i < points.length; i++) {
            if (!known && !chain.survey().contains(points[i])) continue;
            for (int side = -1; side <= 1; side += 2) {
                double room = i + side >= 0 && i + side < points.length
                        ? Math.min(law.spread(), Math.abs(points[i + side] - points[i]) / 2)
                        : law.spread();
                if (diverges(integral, function, points[i], side * room)) return false;
            }
        }
        return true;
    }

    /** The difference f(x) − f(2x) has the same order of pole as f, without the smooth part that may hide it. */
    private static boolean diverges(TailIntegral integral, DoubleUnaryOperator function, double point, double room) {
        DoubleUnaryOperator change = x -> function.applyAsDouble(x) - function.applyAsDouble(x + (x - point));
        double nearest = Math.copySign(TailIntegral.nearest(point), room);
        boolean bounded = Math.abs(change.applyAsDouble(point + nearest))
                <= Math.abs(change.applyAsDouble(point + FARTHER * nearest));
        return !bounded && integral.toward(point, point + room / 2, change) == Double.POSITIVE_INFINITY;
    }

    /** For a computed law, whether excursions after one long step have the moment, and the drift condition holds. */
    private boolean hasMomentInTails(DoubleUnaryOperator function, int order, double scale) {
        if (chain.isReversible() || chain.isCircular()) return true;
        if (!excursionsHaveMoment(function, order, 1.0 / order)) return false;
        Optional<StepTails> tails = chain.tails();
        DoubleFunction<StepSample> steps = tails.isPresent() ? tails.get()::from : this::langevinStep;
        List<PiecewiseLaw.Part> parts = law.parts();
        for (double meshEnd : new double[] {parts.get(0).from, parts.get(parts.size() - 1).to}) {
            if (!new DriftCondition(steps, chain.survey().hull(), centre, meshEnd)
                    .holds(function, order, HARMLESS * scale)) return false;
        }
        return true;
    }

    /**
     * Whether the sum of a centred function over the way back from one long step has a variance, as a finite τ needs.
     */
    boolean excursionSumsHaveVariance(DoubleUnaryOperator centred) {
        return excursionsHaveMoment(centred, 2, 1);
    }

    /** Whether the function at the next state, times a power of the time to return from there, has the moment. */
    private boolean excursionsHaveMoment(DoubleUnaryOperator function, int order, double powerOfTime) {
        if (chain.tails().isEmpty()) return true;
        double[] exponents = new double[2];
        for (TailBehaviour behaviour : chain.structure().tailBehaviours()) {
            if (behaviour.approach.isTail())
                exponents[behaviour.approach.direction < 0 ? 0 : 1] = powerOfTime * behaviour.returnTimeExponent();
        }
        double spread = law.spread();
        DoubleUnaryOperator weighted = y ->
                function.applyAsDouble(y) * Math.pow(1 + Math.abs(y - centre) / spread, exponents[y < centre ? 0 : 1]);
        DoubleStream critical = chain.tails().get().tellingStates().filter(this::isVisited);
        return DoubleStream.concat(Arrays.stream(TYPICAL).map(law::quantile), critical)
                .filter(chain.survey()::contains)
                .allMatch(x -> chain.tails().get().hasMoment(x, weighted, order));
    }

    private boolean isVisited(double x) {
        double below = law.cumulative(x);
        return Math.min(below, 1 - below) > LEAST_MASS && law.density(x) * law.spread() > LEAST_MASS;
    }

    /**
     * A computed law has no density beyond its mesh. A pole out there counts if a step from beside it can land on it.
     */
    private boolean isIntegrableBeyondMesh(DoubleUnaryOperator function, double[] breaks) {
        if (chain.tails().isEmpty()) return true;
        return Arrays.stream(breaks)
                .filter(x -> chain.survey().contains(x) && !isVisited(x))
                .boxed()
                .sorted(Comparator.comparingDouble(x -> Math.abs(x - centre)))
                .limit(MOST_FAR_POLES)
                .allMatch(x -> chain.tails().get().hasMoment(x + BESIDE_POLE * (centre - x), function, 2));
    }

    /** A chain that has a target and is not reversible is taken to make normal steps, as unadjusted Langevin does. */
    private StepSample langevinStep(double x) {
        OneStepLaw stepLaw = chain.steps().stepLaw(x, new Accuracy(Accuracy.FINE));
        double mean = stepLaw.isResolved() ? stepLaw.moment(1) : Double.NaN;
        return StepSample.normal(x + mean, Math.sqrt(stepLaw.expect(move -> (move - mean) * (move - mean))));
    }
}
