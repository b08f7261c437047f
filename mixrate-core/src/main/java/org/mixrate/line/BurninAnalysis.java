package org.mixrate.line;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Start;
import org.mixrate.chain.Support;
import org.mixrate.chain.Tolerance;
import org.mixrate.line.evolution.Curve;
import org.mixrate.line.evolution.Evolution;
import org.mixrate.line.evolution.Route;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.Slice;
import org.mixrate.line.kernel.Variation;
import org.mixrate.line.spectrum.Transfer;
import org.mixrate.line.survey.Law;
import org.mixrate.line.survey.Survey;
import org.mixrate.numerics.DoubleList;
import org.mixrate.numerics.Numbers;
import org.mixrate.result.Burnin;
import org.mixrate.result.Evidence;

/** Pushes the law of a chain forward from its start, on ever finer meshes until two agree on the distances. */
public final class BurninAnalysis {
    private static final int MOST_EDGES = 700;
    /** The distance between the quartiles of a normal, in standard deviations. */
    private static final double NORMAL_SPREAD = 1.3489795;

    private final LineChain chain;
    private final Groundwork ground;
    private final Start start;
    private final Optional<Law> startLaw;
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
    static Optional<Law> lawOf(Start start, Survey chain) {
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
        Law target = ground.target().orElseThrow();
        double tolerance = absolute.isPresent() ? absolute.getAsDouble() : asked.value() * scale(target);
        double[] points = startingPoints(target);
        double perStep = Transfer.toleranceFor(target.spread() / tolerance);
        Optional<List<Curve>> curves = follow(points, target, tolerance, perStep);
        while (curves.isPresent() && !suits(perStep, curves.get())) {
            perStep = Transfer.toleranceFor(10 * length(curves.get()));
            curves = follow(points, target, tolerance, perStep);
        }
        if (curves.isEmpty()) {
            return without("the steps on the way from the start could not be computed", OptionalDouble.of(tolerance));
        }
        int worse = 0;
        for (int i = 1; i < points.length; i++) {
            double other = curves.get().get(i).smoothCrossing().orElse(Double.POSITIVE_INFINITY);
            if (other > (1 + 1e-6) * curves.get().get(worse).smoothCrossing().orElse(Double.POSITIVE_INFINITY))
                worse = i;
        }
        Curve curve = curves.get().get(worse);
        Burnin.Point first =
                startLaw.isPresent() || chain.sampler().isEmpty() ? curve.pointAt(0) : firstAt(points[worse], target);
        Start from = start instanceof Start.FarQuantile ? Start.at(points[worse]) : start;
        Burnin burnin = BurninVerdict.on(curve, from, first, tolerance, chain.isBiased(), notes);
        return new Outcome(burnin, burnin.steps().isPresent() ? curve.smoothCrossing() : OptionalDouble.empty());
    }

    private double scale(Law target) {
        if (chain.isCircular()) return target.sdOnCircle(2 * Math.PI);
        if (ground.hasVariance(target)) return target.sd();
        notes.add(
                "The target has no standard deviation that can be computed, so the tolerance counts in that of a normal with the same quartiles.");
        return target.spread() / NORMAL_SPREAD;
    }

    private double[] startingPoints(Law target) {
        if (start instanceof Start.Point point) return new double[] {chain.state(point.x())};
        if (startLaw.isPresent()) return new double[0];
        DoubleList quantiles = new DoubleList();
        for (double x : new double[] {target.quantile(0.999), target.quantile(0.001)}) {
            if (chain.survey().contains(x)) quantiles.add(x);
        }
        return quantiles.size() > 0 ? quantiles.toArray() : new double[] {chain.state(target.quantile(0.9))};
    }

    private static double length(List<Curve> curves) {
        long longest = 0;
        for (Curve curve : curves) longest = Math.max(longest, curve.lastStep());
        return longest;
    }

    private static boolean suits(double perStep, List<Curve> curves) {
        return perStep <= Transfer.toleranceFor(length(curves));
    }

    /** One curve for each point, or one for the starting law; as soon as they show that {@code perStep} is too loose. */
    private Optional<List<Curve>> follow(double[] points, Law target, double tolerance, double perStep) {
        List<Slice> firstSteps = chain.steps().slices(points, new Accuracy(Math.min(perStep, 1e-10)));
        for (Slice slice : firstSteps) {
            if (!(slice.massError() < 1e-3)) return Optional.empty();
        }
        Evolution.Reference reference = new Evolution.Reference(
                chain.sampler().isPresent() ? Optional.of(target) : Optional.empty(),
                chain.isBiased(),
                chain.isCircular());
        double[] breaks = chain.survey().walls();
        Optional<List<Curve>> best = Optional.empty();
        List<Evolution> coarse = List.of();
        for (double[] edges = mesh(firstSteps, target);
                edges.length <= MOST_EDGES || best.isEmpty();
                edges = DoubleList.halved(edges)) {
            chain.progress().report("following the law on a mesh of " + edges.length + " cells");
            Optional<Transfer> transfer =
                    Transfer.on(edges, breaks, ground.walls().stride(), chain.survey(), chain.steps(), perStep);
            if (transfer.isEmpty() || edges.length > 2 * MOST_EDGES) break;
            List<Evolution> fine = new ArrayList<>();
            for (Slice slice : firstSteps) fine.add(Evolution.fromPoint(transfer.get(), reference, slice));
            if (startLaw.isPresent()) fine.add(Evolution.fromLaw(transfer.get(), reference, startLaw.get()));
            if (!coarse.isEmpty()) {
                List<Curve> curves = new ArrayList<>();
                double roughness = 0;
                for (int i = 0; i < fine.size(); i++) {
                    curves.add(new Curve(
                            coarse.get(i),
                            fine.get(i),
                            tolerance,
                            ground.truncation(),
                            ground.landings().exist()));
                    roughness = Math.max(roughness, curves.get(i).roughness());
                }
                best = Optional.of(curves);
                if (roughness < 1 || !suits(perStep, curves)) break;
            }
            coarse = fine;
        }
        return best;
    }

    private double[] mesh(List<Slice> firstSteps, Law target) {
        Law stationary = ground.stationaryLaw().orElseThrow();
        Route route = new Route(
                ground.meshOverMass(20, 1e5),
                stationary.quantile(0.5),
                stationary.spread(),
                chain.survey(),
                chain.steps());
        for (Slice slice : firstSteps) route.cover(slice.x(), slice.x());
        if (startLaw.isPresent()) {
            route.cover(startLaw.get().quantile(1e-9), startLaw.get().quantile(1 - 1e-9));
            route.resolve(startLaw.get());
        }
        for (Slice slice : firstSteps) route.resolve(slice, target.quantile(1e-5), target.quantile(1 - 1e-5));
        for (Slice slice : firstSteps) route.pin(slice.x());
        return route.edges();
    }

    private Burnin.Point firstAt(double x, Law target) {
        Variation distance =
                Slice.towards(target, x, chain.isCircular()).variation(new Accuracy(1e-10 * target.spread()));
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
