package org.mixrate.line.power;

import static org.mixrate.line.power.Elements.DENSITY_ORDER;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.Atom;
import org.mixrate.line.kernel.Derivative;
import org.mixrate.line.kernel.MeasurePiece;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.line.kernel.Variation;
import org.mixrate.line.kernel.Weighting;
import org.mixrate.line.scan.ScanLayout;
import org.mixrate.line.weight.LogWeight;
import org.mixrate.line.weight.Majorant;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Grading;
import org.mixrate.math.Panel;
import org.mixrate.math.SplineSpace;
import org.mixrate.math.Vectors;

/** The kernel Q of a {@link MeshSplit}, in the form in which a weight is sought and checked. */
final class Remainder implements Majorant {
    /** On the mesh a smaller Q g / g than this share of σ is raised to it, so that a scan does not chase its zeros. */
    private static final double LEAST_SHARE = 0.6;

    /**
     * A panel's tolerance is relative to its own terms, which may cancel. A row whose error is over this many tolerances,
     * by judgement, is computed again more finely.
     */
    private static final double PANELS = 30;

    private final MeshSplit meshSplit;
    private final Elements mesh;
    private final OneStepLaws steps;
    private final ScanLayout layout;

    /** The states on the mesh at which Q is likely to peak. */
    private final double[] tried;

    Remainder(MeshSplit meshSplit, OneStepLaws steps, ScanLayout layout, double[] tried) {
        this.tried = tried;
        this.layout = layout;
        this.meshSplit = meshSplit;
        this.steps = steps;
        mesh = meshSplit.mesh;
    }

    @Override
    public long steps() {
        return meshSplit.powers.steps();
    }

    @Override
    public double leastRate() {
        return meshSplit.powers.rate;
    }

    /** The remainder is small on the mesh and is all there is beyond it, so its weight jumps at the mesh's ends. */
    @Override
    public SplineSpace space(SplineSpace usual) {
        double[] ends = {mesh.edge(0), mesh.edge(mesh.cells())};
        double[] widths = {mesh.width(0), mesh.width(mesh.cells() - 1)};
        Grading grading =
                new Grading(new DoubleList().addAll(usual.edges()).addAll(ends).toSortedSet());
        for (int side = 0; side < 2; side++) grading.toward(ends[side], widths[side], 2);
        DoubleList edges = new DoubleList().addAll(mesh.edges());
        for (double edge : grading.edges()) {
            if (!isOnMesh(edge)) edges.add(edge);
        }
        return usual.on(edges.toArray(), ends);
    }

    @Override
    public double[] searchPoints(double[] usual) {
        DoubleList points = new DoubleList().addAll(tried).addAll(mesh.besideBreaks(layout::isNarrowAmongKinks));
        for (double x : usual) {
            if (!isOnMesh(x)) points.add(x);
        }
        return points.addAll(besideEnds(usual, 1e-4)).toArray();
    }

    /** Q vanishes at the nodes and peaks between them, so each cell is sampled twice as densely as usual. */
    @Override
    public double[] checkEdges(double[] usual) {
        return new DoubleList()
                .addAll(usual)
                .addAll(DoubleList.halved(mesh.edges()))
                .addAll(besideEnds(usual, 1e-3))
                .toSortedSet();
    }

    /** Points a share of a cell away from each end of the mesh, on both sides, if it lies within the given points. */
    private double[] besideEnds(double[] within, double share) {
        DoubleSummaryStatistics range = Arrays.stream(within).summaryStatistics();
        DoubleList points = new DoubleList();
        for (int side = 0; side < 2; side++) {
            double end = mesh.edge(side * mesh.cells());
            double offset = share * mesh.width(side * (mesh.cells() - 1));
            if (end - offset > range.getMin() && end + offset < range.getMax())
                points.add(end - offset).add(end + offset);
        }
        return points.toArray();
    }

    /** |cₙ| is at most ρⁿ Σⱼ |Aʲ L| g / σʲ⁺¹, and B times that is added to g. */
    @Override
    public LogWeight envelope(LogWeight weight) {
        double reference = weight.logAt(mesh.edge(mesh.cells() / 2));
        double[] integrals = new double[mesh.cells() * DENSITY_ORDER];
        for (int cell = 0; cell < mesh.cells(); cell++) {
            double[] g = Vectors.map(
                    Panel.positions(mesh.edge(cell), mesh.edge(cell + 1)), z -> Math.exp(weight.logAt(z) - reference));
            for (int j = 1; j <= Panel.NODES; j++) {
                double[] basis = Elements.bernstein(DENSITY_ORDER, (1 + Panel.position(j)) / 2);
                double mass = Panel.weight(j) * g[j] * mesh.width(cell) / 2;
                for (int k = 0; k < DENSITY_ORDER; k++) integrals[cell * DENSITY_ORDER + k] += mass * basis[k];
            }
        }
        double[] bounds = meshSplit.powers.series(integrals);
        double[] logHeights = Vectors.of(mesh.cells(), cell -> {
            double[] own = Arrays.copyOfRange(bounds, mesh.first(cell), mesh.first(cell) + Elements.ORDER);
            return reference + Math.log(Vectors.largest(own));
        });
        return weight.plusSteps(mesh.edges(), logHeights);
    }

    @Override
    public Rows under(LogWeight weight, double tolerance, double margin) {
        LogWeight envelope = envelope(weight);
        Weighting whole = new OffBridges(envelope, layout);
        // An error in K acts on the whole of uₙ, and so is measured with the envelope.
        DoubleUnaryOperator magnification = x -> Math.exp(whole.logAt(x) - weight.logAt(x));
        return new Rows(steps, x -> {
            // Across a jump K and its errors are as large as the envelope's atom, so that sets the accuracy.
            double needed =
                    tolerance / Vectors.largest(Vectors.map(x, z -> Math.exp(envelope.logAt(z) - weight.logAt(z))));
            Accuracy accuracy = accuracy(needed, whole);
            List<MeshRow> rows = new ArrayList<>();
            for (OneStepLaw stepLaw : steps.kernel().at(x, accuracy)) {
                Derivative derivative = stepLaw.derivative(accuracy);
                double excess = derivative.error() * magnification.applyAsDouble(stepLaw.x()) / (PANELS * tolerance);
                // Beside a break the error is rounding, and a scan ends its approach where it sees that.
                if (excess > 1 && Double.isFinite(excess) && !isBesideBreak(stepLaw.x())) {
                    Accuracy finer = accuracy(needed / (PANELS * excess), whole);
                    OneStepLaw again = steps.stepLaw(stepLaw.x(), finer);
                    rows.add(new MeshRow(mesh, again, again.derivative(finer)));
                } else rows.add(new MeshRow(mesh, stepLaw, derivative));
            }
            return meshSplit.residuals(rows).stream()
                    .map(residual -> row(residual, margin, magnification.applyAsDouble(residual.row().x)))
                    .toList();
        });
    }

    private boolean isBesideBreak(double x) {
        return Arrays.stream(layout.survey().breaks())
                .anyMatch(wall -> Math.abs(x - wall) < layout.walls().scale(wall));
    }

    private static Accuracy accuracy(double tolerance, Weighting weighting) {
        return new Accuracy(tolerance > Accuracy.FINEST ? tolerance : Accuracy.FINEST, weighting);
    }

    private Row row(MeshSplit.Residual residual, double margin, double magnification) {
        MeshRow row = residual.row();
        List<MeasurePiece> pieces =
                row.onMesh(residual.approximation(), residual.series(), isOnMesh(row.x) ? margin : 1);
        pieces.addAll(row.beyond());
        for (Atom atom : row.derivative.atoms()) pieces.add(MeasurePiece.point(atom.shift(), Math.abs(atom.flow())));
        double error = row.derivative.error() * magnification;
        // The envelope can magnify the error of a resolved step past what a scan accepts. Q then takes in the excess.
        if (row.derivative.error() < Accuracy.UNRESOLVED && error > Accuracy.UNRESOLVED / 2) {
            pieces.add(MeasurePiece.point(0, error - Accuracy.UNRESOLVED / 2));
            error = Accuracy.UNRESOLVED / 2;
        }
        return new Row(row.stepLaw, new Variation(pieces, error));
    }

    /** A weight that has its neighbours' value across a jump, so that errors there are on the scale of those nearby. */
    private record OffBridges(LogWeight weight, ScanLayout layout) implements Weighting {
        @Override
        public double logAt(double x) {
            return layout.isOnBridge(x) ? weight.logPeak(x, x) : weight.logAt(x);
        }

        @Override
        public double logPeak(double from, double to) {
            return weight.logPeak(from, to);
        }

        @Override
        public double logMean(double from, double to) {
            return weight.logMean(from, to);
        }
    }

    private boolean isOnMesh(double x) {
        return mesh.has(mesh.cellOf(x));
    }

    /** On the mesh the weight stays smooth on each cell, where Q is integrated by a fixed rule. */
    @Override
    public boolean mayRefine(double x) {
        return !isOnMesh(x);
    }

    @Override
    public double leastValue(double x) {
        return isOnMesh(x) ? LEAST_SHARE * leastRate() : 0;
    }
}
