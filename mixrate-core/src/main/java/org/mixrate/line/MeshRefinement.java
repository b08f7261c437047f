package org.mixrate.line;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.line.evolution.DistanceCurve;
import org.mixrate.line.evolution.Evolution;
import org.mixrate.line.evolution.TransientMesh;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.spectrum.TransferOperator;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.math.DoubleList;

/** Pushes the law of a chain forward on meshes that are widened, and then halved, until two agree on the distances. */
final class MeshRefinement {
    private static final int MOST_EDGES = 700;

    private static final double WIDENING = 16;

    /** In tolerances. Rounding leaves a mass of about 1e-14 anywhere, which farther out would show in the distance. */
    private static final double WIDEST = 3e11;

    /** The share of a distance that may be lost beyond the mesh without a second look. */
    private static final double NEGLIGIBLE = 1e-3;

    private final LineChain chain;
    private final ChainStructure ground;
    private final PiecewiseLaw target;
    private final Optional<PiecewiseLaw> startLaw;
    private final List<OneStepLaw> firstSteps;
    private final double tolerance;
    private final double perStep;

    /** The share of a distance that the last widening added, and that may still be missing. */
    private double lost;

    /** Says why there are no curves, as a clause that can follow "because". */
    static final class Unfollowed extends Exception {
        private static final long serialVersionUID = 1L;

        final String reason;

        Unfollowed(String reason) {
            this.reason = reason;
        }
    }

    private MeshRefinement(
            LineChain chain, double[] points, Optional<PiecewiseLaw> startLaw, double tolerance, double perStep) {
        this.chain = chain;
        this.startLaw = startLaw;
        this.tolerance = tolerance;
        this.perStep = perStep;
        ground = chain.ground();
        target = ground.target().orElseThrow();
        firstSteps = chain.steps().stepLaws(points, new Accuracy(Math.min(perStep, 1e-10)));
    }

    /** One curve for each point, or one for the starting law. */
    static List<DistanceCurve> curves(
            LineChain chain, double[] points, Optional<PiecewiseLaw> startLaw, double tolerance) throws Unfollowed {
        double perStep = TransferOperator.toleranceFor(
                chain.ground().target().orElseThrow().spread() / tolerance);
        while (true) {
            MeshRefinement meshes = new MeshRefinement(chain, points, startLaw, tolerance, perStep);
            List<DistanceCurve> curves = meshes.follow();
            if (curves.isEmpty()) throw new Unfollowed("the steps on the way from the start could not be computed");
            if (meshes.suits(curves)) return curves;
            perStep = TransferOperator.toleranceFor(10 * length(curves));
        }
    }

    private static double length(List<DistanceCurve> curves) {
        long longest = 0;
        for (DistanceCurve curve : curves) longest = Math.max(longest, curve.lastStep());
        return longest;
    }

    private boolean suits(List<DistanceCurve> curves) {
        return perStep <= TransferOperator.toleranceFor(length(curves));
    }

    /** Ends as soon as the curves show that the tolerance for each step is too loose. */
    private List<DistanceCurve> follow() throws Unfollowed {
        for (OneStepLaw stepLaw : firstSteps) {
            if (!stepLaw.isResolved()) return List.of();
        }
        TransientMesh route = route();
        List<Evolution> coarse = widen(route);
        List<DistanceCurve> best = List.of();
        for (double[] edges = DoubleList.halved(route.edges());
                !coarse.isEmpty() && (edges.length <= MOST_EDGES || best.isEmpty());
                edges = DoubleList.halved(edges)) {
            List<Evolution> fine = evolve(edges);
            if (fine.isEmpty()) break;
            best = compare(coarse, fine, lost);
            if (agree(best) || !suits(best)) break;
            coarse = fine;
        }
        return best;
    }

    /** Halving keeps the ends of a mesh, so it cannot show what is lost beyond them. */
    private List<Evolution> widen(TransientMesh route) throws Unfollowed {
        List<Evolution> narrow = evolve(route.edges());
        // No mesh resolves less than rounding, however small the tolerance.
        double allowed = Math.max(NEGLIGIBLE * tolerance, 1e-12 * target.spread());
        double before = 0;
        while (!narrow.isEmpty() && route.leaks(allowed)) {
            route.widen(WIDENING, allowed);
            List<Evolution> wide = evolve(route.edges());
            if (wide.isEmpty() || !route.leaks(allowed)) return wide;
            double change = 0;
            for (DistanceCurve curve : compare(narrow, wide, 0)) change = Math.max(change, curve.largestShare());
            double room = WIDEST * tolerance / route.reach();
            // Changes that halve add up to no more than the last.
            if (room >= 1 && (change < NEGLIGIBLE || (room < WIDENING && change < before / 2))) {
                lost = change;
                return wide;
            }
            if (room < WIDENING) {
                throw new Unfollowed(
                        "the chain strays too far out, as under multiplicative noise, for its law to be followed");
            }
            before = change;
            narrow = wide;
        }
        return narrow;
    }

    private TransientMesh route() {
        PiecewiseLaw stationary = ground.stationaryLaw().orElseThrow();
        TransientMesh route = new TransientMesh(
                ground.meshOverMass(20, 1e5),
                stationary.quantile(0.5),
                stationary.spread(),
                chain.survey(),
                chain.steps());
        for (OneStepLaw stepLaw : firstSteps) route.cover(stepLaw.x(), stepLaw.x());
        if (startLaw.isPresent()) {
            route.cover(startLaw.get().quantile(1e-9), startLaw.get().quantile(1 - 1e-9));
            route.resolve(startLaw.get());
        }
        for (OneStepLaw stepLaw : firstSteps) route.resolve(stepLaw, target.quantile(1e-5), target.quantile(1 - 1e-5));
        for (OneStepLaw stepLaw : firstSteps) route.pin(stepLaw.x());
        return route;
    }

    /** From each start; from none if the mesh is too large, or some step from it cannot be computed. */
    private List<Evolution> evolve(double[] edges) {
        if (edges.length > 2 * MOST_EDGES) return List.of();
        chain.progress().report("following the law on a mesh of " + edges.length + " cells");
        Optional<TransferOperator> transfer = TransferOperator.on(
                edges, chain.survey().walls(), ground.walls().stride(), chain.survey(), chain.steps(), perStep);
        if (transfer.isEmpty()) return List.of();
        Evolution.Reference reference = new Evolution.Reference(
                chain.sampler().isPresent() ? Optional.of(target) : Optional.empty(),
                chain.isBiased(),
                chain.isCircular());
        List<Evolution> all = new ArrayList<>();
        for (OneStepLaw stepLaw : firstSteps) all.add(Evolution.fromPoint(transfer.get(), reference, stepLaw));
        if (startLaw.isPresent()) all.add(Evolution.fromLaw(transfer.get(), reference, startLaw.get()));
        return all;
    }

    private List<DistanceCurve> compare(List<Evolution> rough, List<Evolution> better, double share) {
        List<DistanceCurve> curves = new ArrayList<>();
        for (int i = 0; i < better.size(); i++) {
            curves.add(new DistanceCurve(
                    rough.get(i),
                    better.get(i),
                    tolerance,
                    ground.truncation(),
                    share,
                    ground.landings().exist()));
        }
        return curves;
    }

    private static boolean agree(List<DistanceCurve> curves) {
        for (DistanceCurve curve : curves) {
            if (!(curve.roughness() < 1)) return false;
        }
        return true;
    }
}
