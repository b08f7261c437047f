package org.mixrate.line;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.mixrate.chain.Support;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.line.update.StepSample;
import org.mixrate.line.update.StepTails;
import org.mixrate.math.DoubleList;

/** Whether a function has a moment under a chain's stationary law. No mesh can show that, since each gives a number. */
final class MomentExistence {
    /** A mesh leaves out a mass of about 1e-10, in which values of this many sds add a share of 1e-4 to a variance. */
    private static final double HARMLESS = 1e3;

    private static final double[] TYPICAL = {0.01, 0.53, 0.99};

    /** Less mass than this in a computed law may be a ripple of its spline. */
    private static final double LEAST_MASS = 1e-8;

    private static final int MOST_FAR_POLES = 8;

    private final LineChain chain;
    private final PiecewiseLaw law;
    private final double centre;

    MomentExistence(LineChain chain, PiecewiseLaw stationary) {
        this.chain = chain;
        law = stationary;
        centre = law.quantile(0.5);
    }

    /** Of a centred function, whose poles are among the {@code breaks}, and whose sd on a mesh is given. */
    boolean hasVariance(DoubleUnaryOperator centred, double[] breaks, double sd) {
        return isIntegrableAtPoles(centred, breaks)
                && isIntegrableBeyondMesh(centred, breaks)
                && (chain.sampler().isEmpty()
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

    /** A spline does not follow the power law of a density at a wall, so there a computed law is judged by its steps. */
    private boolean isIntegrableAtPoles(DoubleUnaryOperator function, double[] breaks) {
        boolean known = chain.sampler().isPresent();
        TailIntegral integral = known ? TailIntegral.ofTarget(chain.survey()) : TailIntegral.of(law);
        double[] points = new DoubleList().addAll(breaks).toSortedSet();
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

    /** The change over one doubling of the distance has the order of a pole, and lacks the smooth part that may hide it. */
    private static boolean diverges(TailIntegral integral, DoubleUnaryOperator function, double point, double room) {
        DoubleUnaryOperator change = x -> function.applyAsDouble(x) - function.applyAsDouble(x + (x - point));
        double nearest = Math.copySign(TailIntegral.nearest(point), room);
        boolean bounded = Math.abs(change.applyAsDouble(point + nearest))
                <= Math.abs(change.applyAsDouble(point + 1e3 * nearest));
        return !bounded && integral.toward(point, point + room / 2, change) == Double.POSITIVE_INFINITY;
    }

    /** For a computed law: the excursions that one long step starts have the moment, and the drift condition holds at both ends. */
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

    /** Whether the sum of a centred function over the way back from one long step has a variance, as a finite τ needs. */
    boolean excursionSumsHaveVariance(DoubleUnaryOperator centred) {
        return excursionsHaveMoment(centred, 2, 1);
    }

    /** Whether the function at the next state, times a power of the time to return from there, has the moment. */
    private boolean excursionsHaveMoment(DoubleUnaryOperator function, int order, double powerOfTime) {
        if (chain.tails().isEmpty()) return true;
        double[] exponents = new double[2];
        for (TailBehaviour field : chain.ground().fields()) {
            if (field.approach().isTail())
                exponents[field.approach().direction < 0 ? 0 : 1] = powerOfTime * field.returnTimeExponent();
        }
        double spread = law.spread();
        DoubleUnaryOperator weighted = y ->
                function.applyAsDouble(y) * Math.pow(1 + Math.abs(y - centre) / spread, exponents[y < centre ? 0 : 1]);
        DoubleStream telling = chain.tails().get().tellingStates().filter(this::isVisited);
        return DoubleStream.concat(Arrays.stream(TYPICAL).map(law::quantile), telling)
                .filter(chain.survey()::contains)
                .allMatch(x -> chain.tails().get().hasMoment(x, weighted, order));
    }

    private boolean isVisited(double x) {
        double below = law.cumulative(x);
        return Math.min(below, 1 - below) > LEAST_MASS && law.density(x) * law.spread() > LEAST_MASS;
    }

    /** A computed law has no density beyond its mesh. A pole out there counts if a step from beside it can land on it. */
    private boolean isIntegrableBeyondMesh(DoubleUnaryOperator function, double[] breaks) {
        if (chain.tails().isEmpty()) return true;
        return Arrays.stream(breaks)
                .filter(x -> chain.survey().contains(x) && !isVisited(x))
                .boxed()
                .sorted(Comparator.comparingDouble(x -> Math.abs(x - centre)))
                .limit(MOST_FAR_POLES)
                .allMatch(x -> chain.tails().get().hasMoment(x + 1e-3 * (centre - x), function, 2));
    }

    /** The step of an unadjusted sampler is normal. */
    private StepSample langevinStep(double x) {
        OneStepLaw stepLaw = chain.steps().stepLaw(x, new Accuracy(1e-10));
        double mean = stepLaw.isResolved() ? stepLaw.moment(1) : Double.NaN;
        return StepSample.normal(x + mean, Math.sqrt(stepLaw.expect(move -> (move - mean) * (move - mean))));
    }
}
