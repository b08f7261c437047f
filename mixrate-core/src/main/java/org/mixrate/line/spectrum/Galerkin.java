package org.mixrate.line.spectrum;

import static org.mixrate.math.SplineSpace.ORDER;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.hipparchus.analysis.integration.gauss.GaussIntegrator;
import org.hipparchus.analysis.integration.gauss.LegendreRuleFactory;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.DirichletForms;
import org.mixrate.line.kernel.MatrixRow;
import org.mixrate.line.kernel.MeasurePiece;
import org.mixrate.line.kernel.MeshFit;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.math.DoubleList;
import org.mixrate.math.SplineSpace;

/** A chain's matrices on a spline space, under a measure ω that is given by quadrature nodes. */
final class Galerkin {
    private static final GaussIntegrator RULE = new GaussIntegrator(new LegendreRuleFactory().getRule(ORDER));
    private static final int ROWS_PER_THREAD = 64;

    /** ∫ Bᵢ Bⱼ dω. */
    final DMatrixRMaj gram;
    /** The matrix of the step, of the kind asked for. */
    final DMatrixRMaj step;
    /** The largest error in the probabilities of any step. A generator with an unresolved step is left unfinished. */
    double error;
    /** The longest move of any step. */
    double reach;

    private final SplineSpace space;
    private final DirichletForms forms;
    private final DirichletForms.Band mean;

    enum Kind {
        /** ∫ Bᵢ (P − I) Bⱼ dω. */
        GENERATOR,
        /** ∫∫ (Bᵢ(y) − Bᵢ(x)) (Bⱼ(y) − Bⱼ(x)) P(x, dy) dω, twice the Dirichlet form. Moves off the mesh count twice. */
        INCREMENTS
    }

    /** Quadrature nodes and their weights. */
    static final class Nodes {
        final DoubleList x = new DoubleList();
        final DoubleList weight = new DoubleList();

        void addCell(double from, double to) {
            for (int j = 0; j < RULE.getNumberOfPoints(); j++) {
                x.add(from + (to - from) / 2 * (1 + RULE.getPoint(j)));
                weight.add((to - from) / 2 * RULE.getWeight(j));
            }
        }
    }

    Galerkin(SplineSpace space, double[] x, double[] weight, OneStepLaws steps, Accuracy accuracy, Kind kind) {
        int size = space.dimension();
        gram = new DMatrixRMaj(size, size);
        step = new DMatrixRMaj(size, size);
        this.space = space;
        forms = new DirichletForms(space);
        mean = new DirichletForms.Band(size);
        // A step with many branches makes a long row, so few rows are held at a time.
        int atOnce = ROWS_PER_THREAD * steps.workers().threads();
        for (int done = 0;
                done < x.length && (kind == Kind.INCREMENTS || error < Accuracy.UNRESOLVED);
                done += atOnce) {
            double[] points = Arrays.copyOfRange(x, done, Math.min(x.length, done + atOnce));
            List<Step> read = steps.read(points, accuracy, stepLaw -> {
                boolean useful = kind == Kind.INCREMENTS || stepLaw.isResolved();
                List<MeasurePiece> moves = useful ? fittedMoves(stepLaw, space) : List.of();
                MatrixRow row = new MatrixRow(space, stepLaw.x(), 0, moves, kind == Kind.INCREMENTS ? 2 : 1);
                row.takeMoments();
                return new Step(row, stepLaw.massError(), stepLaw.reach());
            });
            for (int i = 0; i < points.length; i++) {
                error = Math.max(error, read.get(i).error());
                reach = Math.max(reach, read.get(i).reach());
                add(read.get(i).row(), weight[done + i], kind);
            }
        }
        if (kind == Kind.INCREMENTS) forms.drainInto(step.data, size);
    }

    private void add(MatrixRow row, double weight, Kind kind) {
        if (kind == Kind.INCREMENTS) forms.add(row, 1, weight, mean);
        else forms.mean(row, 1, mean);
        double[] basis = forms.basisAtHome(row);
        int first = space.firstBasis(row.home);
        for (int j = 0; j < ORDER; j++) {
            int start = (first + j) * space.dimension();
            DirichletForms.addScaled(basis, 0, weight * basis[j], gram.data, start + first, ORDER);
            if (kind == Kind.INCREMENTS) continue;
            DirichletForms.addScaled(
                    mean.entries, mean.first, weight * basis[j], step.data, start + mean.first, mean.end - mean.first);
        }
    }

    private record Step(MatrixRow row, double error, double reach) {}

    static List<MeasurePiece> fittedMoves(OneStepLaw stepLaw, SplineSpace space) {
        List<MeasurePiece> pieces = new ArrayList<>();
        for (MeasurePiece piece : stepLaw.moves()) MeshFit.fit(piece, stepLaw.x(), space, pieces);
        return pieces;
    }
}
