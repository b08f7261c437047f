package org.mixrate.line;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mixrate.line.evolution.DistanceCurve;
import org.mixrate.line.evolution.Evolution;
import org.mixrate.line.evolution.TransientMesh;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.spectrum.TransferOperator;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.math.DoubleList;
import org.mixrate.reason.LineRunReason;
import org.mixrate.reason.Reason;

/** Pushes the law of a chain forward on meshes that are widened, and then halved, until two agree on the distances. */
final class MeshRefinement {
    private static final int MOST_EDGES = 700;

    private static final double WIDENING = 16;

    /** The widest mesh, in tolerances. Rounding leaves a mass of about 1e-14 anywhere, which would show farther out. */
    private static final double WIDEST = 3e11;

    /** The share of a distance that may be lost beyond the mesh without widening it, chosen by judgement. */
    private static final double NEGLIGIBLE = 1e-3;

    /** No mesh resolves less than this many interquartile ranges, however small the tolerance. */
    private static final double ROUNDING = 1e-12;

    /** The first mesh leaves out this mass of a starting law on each side. */
    private static final double START_OUTSIDE = 1e-9;

    /** A first step gets no cells of its own in a tail that holds this share of the target. */
    private static final double UNRESOLVED_TAIL = 1e-5;

    private final LineChain chain;
    private final ChainStructure structure;
    private final PiecewiseLaw target;
    private final Optional<PiecewiseLaw> startLaw;
    private final List<OneStepLaw> firstSteps;
    private final double tolerance;
    private final double perStep;

    /** The share of a distance that the last widening added, and that may still be missing. */
    private double lost;

    /** Says why there are no curves. */
    static final class Failure extends Exception {
        private static final long serialVersionUID = 1L;

        final transient Reason reason;

        Failure(Reason reason) {
            this.reason = reason;
        }
    }

    private MeshRefinement(
            LineChain chain, double[] points, Optional<PiecewiseLaw> startLaw, double tolerance, double perStep) {
        this.chain = chain;
        this.startLaw = startLaw;
        this.tolerance = tolerance;
        this.perStep = perStep;
        structure = chain.structure();
        target = chain.target().orElseThrow();
        firstSteps = chain.steps().stepLaws(points, new Accuracy(Math.min(perStep, Accuracy.FINE)));
    }

    /** One curve for each point, or one for the starting law. */
    static List<DistanceCurve> curves(
            LineChain chain, double[] points, Optional<PiecewiseLaw> startLaw, double tolerance) throws Failure {
        double perStep =
                TransferOperator.toleranceFor(chain.target().orElseThrow().spread() / tolerance);
        while (true) {
            MeshRefinement meshes = new MeshRefinement(chain, points, startLaw, tolerance, perStep);
            List<DistanceCurve> curves = meshes.follow();
            if (curves.isEmpty()) throw new Failure(LineRunReason.TRANSIENT_STEPS_UNRESOLVED.of());
            if (meshes.suits(curves)) return curves;
            perStep = TransferOperator.toleranceFor(10 * length(curves));
        }
    }

    private static double length(List<DistanceCurve> curves) {
        return curves.stream().mapToLong(DistanceCurve::lastStep).max().orElse(0);
    }

    /** Whether the error allowed in each step is small enough for curves of this length. */
    private boolean suits(List<DistanceCurve> curves) {
        return perStep <= TransferOperator.toleranceFor(length(curves));
    }

    /** Ends as soon as the curves show that the tolerance for each step is too loose. */
    private List<DistanceCurve> follow() throws Failure {
        if (!firstSteps.stream().allMatch(OneStepLaw::isResolved)) return List.of();
        TransientMesh mesh = mesh();
        List<Evolution> coarse = widen(mesh);
        List<DistanceCurve> best = List.of();
        for (double[] edges = DoubleList.halved(mesh.edges());
                !coarse.isEmpty() && (edges.length <= MOST_EDGES || best.isEmpty());
                edges = DoubleList.halved(edges)) {
            List<Evolution> fine = evolve(edges);
            if (fine.isEmpty()) break;
            best = compare(coarse, fine, lost);
            if (best.stream().allMatch(DistanceCurve::isConverged) || !suits(best)) break;
            coarse = fine;
        }
        return best;
    }

    /** Halving keeps the ends of a mesh, so it cannot show what is lost beyond them. */
    private List<Evolution> widen(TransientMesh mesh) throws Failure {
        List<Evolution> narrow = evolve(mesh.edges());
        double allowed = Math.max(NEGLIGIBLE * tolerance, ROUNDING * target.spread());
        double before = 0;
        while (!narrow.isEmpty() && mesh.leaks(allowed)) {
            mesh.widen(WIDENING, allowed);
            List<Evolution> wide = evolve(mesh.edges());
            if (wide.isEmpty() || !mesh.leaks(allowed)) return wide;
            double change = 0;
            for (DistanceCurve curve : compare(narrow, wide, 0)) change = Math.max(change, curve.largestShare());
            double room = WIDEST * tolerance / mesh.reach();
            // If the changes keep halving, all later ones add up to no more than this one.
            if (room >= 1 && (change < NEGLIGIBLE || (room < WIDENING && change < before / 2))) {
                lost = change;
                return wide;
            }
            if (room < WIDENING) throw new Failure(LineRunReason.LAW_ESCAPES_MESH.of());
            before = change;
            narrow = wide;
        }
        return narrow;
    }

    private TransientMesh mesh() {
        PiecewiseLaw stationary = structure.stationaryLaw().orElseThrow();
        TransientMesh mesh = new TransientMesh(
                structure.meshOverMass(20, 1e5),
                stationary.quantile(0.5),
                stationary.spread(),
                chain.survey(),
                chain.steps());
        for (OneStepLaw stepLaw : firstSteps) mesh.cover(stepLaw.x(), stepLaw.x());
        if (startLaw.isPresent()) {
            mesh.cover(startLaw.get().quantile(START_OUTSIDE), startLaw.get().quantile(1 - START_OUTSIDE));
            mesh.resolve(startLaw.get());
        }
        for (OneStepLaw stepLaw : firstSteps)
            mesh.resolve(stepLaw, target.quantile(UNRESOLVED_TAIL), target.quantile(1 - UNRESOLVED_TAIL));
        for (OneStepLaw stepLaw : firstSteps) mesh.pin(stepLaw.x());
        return mesh;
    }

    /** The evolution from each start, or none if the mesh is too large or some step from it cannot be computed. */
    private List<Evolution> evolve(double[] edges) {
        if (edges.length > 2 * MOST_EDGES) return List.of();
        chain.progress.report("following the law on a mesh of " + edges.length + " cells");
        Optional<TransferOperator> transfer =
                structure.transferOn(edges, chain.survey().walls(), perStep);
        if (transfer.isEmpty()) return List.of();
        Optional<PiecewiseLaw> given = chain.hasTarget() ? Optional.of(target) : Optional.empty();
        Evolution.Reference reference = new Evolution.Reference(given, chain.isBiased(), chain.isCircular());
        List<Evolution> all = new ArrayList<>();
        for (OneStepLaw stepLaw : firstSteps) all.add(Evolution.fromPoint(transfer.get(), reference, stepLaw));
        if (startLaw.isPresent()) all.add(Evolution.fromLaw(transfer.get(), reference, startLaw.get()));
        return all;
    }

    private List<DistanceCurve> compare(List<Evolution> rough, List<Evolution> better, double share) {
        boolean atoms = structure.pointMasses.exist();
        return IntStream.range(0, better.size())
                .mapToObj(i ->
                        new DistanceCurve(rough.get(i), better.get(i), tolerance, structure.truncation(), share, atoms))
                .toList();
    }
}
