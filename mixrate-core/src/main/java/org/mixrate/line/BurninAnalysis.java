package org.mixrate.line;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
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
import org.mixrate.math.DoubleList;
import org.mixrate.math.Numbers;
import org.mixrate.result.Burnin;
import org.mixrate.result.Evidence;

/** The burn-in from a start, or from the worse of two far quantiles. */
public final class BurninAnalysis {
    /** The distance between the quartiles of a normal, in standard deviations. */
    private static final double NORMAL_SPREAD = 1.3489795;

    private final LineChain chain;
    private final ChainStructure ground;
    private final Start start;
    private final Optional<PiecewiseLaw> startLaw;
    private final List<String> notes;

    /** A burn-in, and the same as a real number that is smooth in the sampler's settings. */
    public record Outcome(Burnin burnin, OptionalDouble smoothSteps) {}

    private BurninAnalysis(LineChain chain, Start start) {
        this.chain = chain;
        this.start = start;
        if (start instanceof Start.Vector || start instanceof Start.Each) {
            throw new InputException("the start " + start + " is for R^d; on the line give one number or a density");
        }
        if (start instanceof Start.Point point) chain.state(point.x());
        startLaw = lawOf(start, chain.survey());
        ground = chain.ground();
        notes = Wording.notesOn(chain);
    }

    public static Outcome of(LineChain chain, Start start, Tolerance tolerance) {
        return new BurninAnalysis(chain, start).within(tolerance);
    }

    /** The law of a start that is drawn; refuses one that reaches outside the support or has no mean. */
    static Optional<PiecewiseLaw> lawOf(Start start, Survey chain) {
        if (start instanceof Start.State) {
            throw new InputException("only a finite chain has a " + start + "; start from a number");
        }
        if (!(start instanceof Start.Draw draw)) return Optional.empty();
        Survey survey = new Survey(draw.law());
        if (!survey.hasMoment(1)) {
            throw new InputException("the start " + draw + " has no mean, so its W1 distance to anything is infinite");
        }
        double inside = 0;
        for (Support piece : chain.pieces())
            inside += survey.law().cumulative(piece.upper()) - survey.law().cumulative(piece.lower());
        if (inside < 1 - 1e-9) {
            throw new InputException("the start " + draw + " has probability " + Numbers.text(1 - inside, 2)
                    + " outside the support; choose a law within " + chain.hull());
        }
        return Optional.of(survey.law());
    }

    private Outcome within(Tolerance asked) {
        OptionalDouble absolute =
                asked.inStandardDeviations() ? OptionalDouble.empty() : OptionalDouble.of(asked.value());
        Optional<String> divergence = ground.divergence();
        if (divergence.isPresent()) return without(divergence.get(), absolute);
        if (ground.stationaryLaw().isEmpty()) return without(ground.whyNoLaw(), absolute);
        PiecewiseLaw target = ground.target().orElseThrow();
        double tolerance = absolute.isPresent() ? absolute.getAsDouble() : asked.value() * scale(target);
        double[] points = startingPoints(target);
        List<DistanceCurve> curves;
        try {
            curves = MeshRefinement.curves(chain, points, startLaw, tolerance);
        } catch (MeshRefinement.Unfollowed unfollowed) {
            return without(unfollowed.reason, OptionalDouble.of(tolerance));
        }
        int worse = 0;
        for (int i = 1; i < points.length; i++) {
            double other = curves.get(i).smoothCrossing().orElse(Double.POSITIVE_INFINITY);
            if (other > (1 + 1e-6) * curves.get(worse).smoothCrossing().orElse(Double.POSITIVE_INFINITY)) worse = i;
        }
        DistanceCurve curve = curves.get(worse);
        Burnin.Point first =
                startLaw.isPresent() || chain.sampler().isEmpty() ? curve.pointAt(0) : firstAt(points[worse], target);
        Start from = start instanceof Start.FarQuantile ? Start.at(points[worse]) : start;
        Burnin burnin = BurninVerdict.on(curve, from, first, tolerance, chain.isBiased(), notes);
        return new Outcome(burnin, burnin.steps().isPresent() ? curve.smoothCrossing() : OptionalDouble.empty());
    }

    private double scale(PiecewiseLaw target) {
        if (chain.isCircular()) return target.sdOnCircle(2 * Math.PI);
        if (ground.hasVariance(target)) return target.sd();
        notes.add(
                "The target has no standard deviation that can be computed, so the tolerance counts in that of a normal with the same quartiles.");
        return target.spread() / NORMAL_SPREAD;
    }

    private double[] startingPoints(PiecewiseLaw target) {
        if (start instanceof Start.Point point) return new double[] {chain.state(point.x())};
        if (startLaw.isPresent()) return new double[0];
        DoubleList quantiles = new DoubleList();
        for (double x : new double[] {target.quantile(0.999), target.quantile(0.001)}) {
            if (chain.survey().contains(x)) quantiles.add(x);
        }
        return quantiles.size() > 0 ? quantiles.toArray() : new double[] {chain.state(target.quantile(0.9))};
    }

    private Burnin.Point firstAt(double x, PiecewiseLaw target) {
        Variation distance =
                OneStepLaw.towards(target, x, chain.isCircular()).variation(new Accuracy(1e-10 * target.spread()));
        return new Burnin.Point(0, distance.total(), distance.error(), OptionalDouble.of(1));
    }

    private Outcome without(String reason, OptionalDouble tolerance) {
        OptionalLong none = OptionalLong.empty();
        return new Outcome(
                new Burnin(
                        none,
                        none,
                        reason,
                        start,
                        tolerance,
                        List.of(),
                        OptionalDouble.empty(),
                        Evidence.NUMERICAL,
                        notes),
                OptionalDouble.empty());
    }
}
