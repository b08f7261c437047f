package org.mixrate.line;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.DoubleStream;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Start;
import org.mixrate.chain.Support;
import org.mixrate.chain.Tolerance;
import org.mixrate.line.evolution.DistanceCurve;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.Variation;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.line.survey.Survey;
import org.mixrate.math.Numbers;
import org.mixrate.reason.LineRunReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.Burnin;
import org.mixrate.result.Evidence;

/**
 * The number of steps after which the law of the chain stays within a W1 distance of its target. Unless a start is
 * given, it is the worse of the 0.1% and 99.9% quantiles.
 */
public final class BurninAnalysis {
    /** The distance between the quartiles of a normal, in standard deviations. */
    private static final double NORMAL_SPREAD = 1.3489795;

    /** A starting law may have this probability outside the support, as a margin for quadrature error. */
    private static final double MOST_OUTSIDE = 1e-9;

    /** Burn-ins within this share tie, by judgement, so that rounding does not choose between two starts. */
    private static final double TIED = 1e-6;

    private final LineChain chain;
    private final ChainStructure structure;
    private final Start start;
    private final Optional<PiecewiseLaw> startLaw;
    private final List<Reason> caveats;

    /** A burn-in, and the same as a real number that is smooth in the sampler's settings. */
    public record Outcome(Burnin burnin, OptionalDouble smoothSteps) {}

    private BurninAnalysis(LineChain chain, Start start) {
        this.chain = chain;
        this.start = start;
        if (start instanceof Start.Vector || start instanceof Start.Each || start instanceof Start.Partial) {
            throw new InputException("the start " + start + " is for R^d; on the line give one number or a density");
        }
        if (start instanceof Start.Point point) chain.state(point.x());
        startLaw = lawOf(start, chain.survey());
        structure = chain.structure();
        caveats = chain.caveats();
    }

    public static Outcome of(LineChain chain, Start start, Tolerance tolerance) {
        return new BurninAnalysis(chain, start).within(tolerance);
    }

    /** The law of a start that is drawn; refuses one that reaches outside the support or has no mean. */
    static Optional<PiecewiseLaw> lawOf(Start start, Survey surveyed) {
        if (start instanceof Start.State) {
            throw new InputException("only a finite chain has a " + start + "; start from a number");
        }
        if (!(start instanceof Start.Draw draw)) return Optional.empty();
        Survey survey = new Survey(draw.law());
        if (!survey.hasMoment(1)) {
            throw new InputException("the start " + draw + " has no mean, so its W1 distance to anything is infinite");
        }
        double inside = 0;
        for (Support piece : surveyed.pieces())
            inside += survey.law().cumulative(piece.upper()) - survey.law().cumulative(piece.lower());
        if (inside < 1 - MOST_OUTSIDE) {
            throw new InputException("the start " + draw + " has probability " + Numbers.text(1 - inside, 2)
                    + " outside the support; choose a law within " + surveyed.hull());
        }
        return Optional.of(survey.law());
    }

    private Outcome within(Tolerance asked) {
        OptionalDouble absolute =
                asked.inStandardDeviations() ? OptionalDouble.empty() : OptionalDouble.of(asked.value());
        Optional<Reason> obstacle = structure.divergence().or(structure::whyNoLaw);
        if (obstacle.isPresent()) return without(obstacle.get(), absolute);
        PiecewiseLaw target = chain.target().orElseThrow();
        double tolerance = absolute.orElseGet(() -> asked.value() * scale(target));
        double[] points = startingPoints(target);
        List<DistanceCurve> curves;
        try {
            curves = MeshRefinement.curves(chain, points, startLaw, tolerance);
        } catch (MeshRefinement.Failure failure) {
            return without(failure.reason, OptionalDouble.of(tolerance));
        }
        int worse = 0;
        for (int i = 1; i < points.length; i++) {
            double other = curves.get(i).smoothCrossing().orElse(Double.POSITIVE_INFINITY);
            if (other > (1 + TIED) * curves.get(worse).smoothCrossing().orElse(Double.POSITIVE_INFINITY)) worse = i;
        }
        DistanceCurve curve = curves.get(worse);
        Burnin.Point first =
                startLaw.isPresent() || !chain.hasTarget() ? curve.pointAt(0) : firstAt(points[worse], target);
        Start from = start instanceof Start.FarQuantile ? Start.at(points[worse]) : start;
        Burnin burnin = verdict(curve, from, first, tolerance);
        return new Outcome(burnin, burnin.steps().isPresent() ? curve.smoothCrossing() : OptionalDouble.empty());
    }

    private Burnin verdict(DistanceCurve curve, Start from, Burnin.Point first, double tolerance) {
        List<Burnin.Point> points = new ArrayList<>(List.of(first));
        points.addAll(curve.points());
        Burnin.Point last = points.get(points.size() - 1);
        boolean trusted = curve.isComplete();
        OptionalLong steps = trusted ? curve.crossing(1) : OptionalLong.empty();
        OptionalLong lower = trusted ? curve.crossing(-1) : OptionalLong.empty();
        if (steps.isPresent() && points.stream().noneMatch(point -> point.step() == steps.getAsLong())) {
            points.add(curve.pointAt(steps.getAsLong()));
            points.sort(Comparator.comparingLong(Burnin.Point::step));
        }
        Reason cause;
        if (steps.isPresent()) cause = LineRunReason.LAW_WITHIN_TOLERANCE.of();
        else if (curve.bias() - curve.biasError() > tolerance) {
            lower = OptionalLong.empty();
            cause = LineRunReason.LIMIT_LAW_BEYOND_TOLERANCE.of(curve.bias());
        } else if (!trusted) cause = LineRunReason.LAW_NOT_CONVERGED.of(last.step());
        else if (last.distance() - last.error() > tolerance) {
            lower = OptionalLong.of(last.step());
            cause = LineRunReason.LAW_STILL_DISTANT.of(last.step(), last.distance());
        } else cause = LineRunReason.TOLERANCE_WITHIN_MESH_ERROR.of(last.error() + curve.biasError());
        OptionalDouble bias = chain.isBiased() ? OptionalDouble.of(curve.bias()) : OptionalDouble.empty();
        return new Burnin(
                steps, lower, cause, from, OptionalDouble.of(tolerance), points, bias, Evidence.NUMERICAL, caveats);
    }

    private double scale(PiecewiseLaw target) {
        if (chain.isCircular() || structure.hasVariance(target)) return TargetInspection.sd(target, chain.isCircular());
        caveats.add(LineRunReason.TOLERANCE_FROM_QUARTILES.of());
        return target.spread() / NORMAL_SPREAD;
    }

    private double[] startingPoints(PiecewiseLaw target) {
        if (start instanceof Start.Point point) return new double[] {chain.state(point.x())};
        if (startLaw.isPresent()) return new double[0];
        double[] far = DoubleStream.of(PiecewiseLaw.BULK_TO, PiecewiseLaw.BULK_FROM)
                .map(target::quantile)
                .filter(chain.survey()::contains)
                .toArray();
        return far.length > 0 ? far : new double[] {chain.state(target.quantile(0.9))};
    }

    private Burnin.Point firstAt(double x, PiecewiseLaw target) {
        Variation distance = OneStepLaw.towards(target, x, chain.isCircular())
                .variation(new Accuracy(Accuracy.FINE * target.spread()));
        return new Burnin.Point(0, distance.total(), distance.error(), OptionalDouble.of(1));
    }

    private Outcome without(Reason reason, OptionalDouble tolerance) {
        return new Outcome(Burnin.none(reason, start, tolerance, Evidence.NUMERICAL, caveats), OptionalDouble.empty());
    }
}
