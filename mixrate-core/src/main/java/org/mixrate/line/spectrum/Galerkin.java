package org.mixrate.line.spectrum;

import static org.mixrate.numerics.SplineSpace.ORDER;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.Forms;
import org.mixrate.line.kernel.MeshFit;
import org.mixrate.line.kernel.Piece;
import org.mixrate.line.kernel.Row;
import org.mixrate.line.kernel.Slice;
import org.mixrate.line.kernel.Steps;
import org.mixrate.numerics.DoubleList;
import org.mixrate.numerics.GaussRule;
import org.mixrate.numerics.SplineSpace;

/** A chain's matrices on a spline space, under a measure ω that is given by quadrature nodes. */
final class Galerkin {
    private static final GaussRule RULE = new GaussRule(ORDER);
    private static final int ROWS_A_THREAD = 64;

    /** ∫ Bᵢ Bⱼ dω. */
    final DMatrixRMaj gram;
    /** The matrix of the step, of the kind asked for. */
    final DMatrixRMaj step;
    /** The largest error in the probabilities of any step. A generator with an unresolved step is left unfinished. */
    double error;

    private final SplineSpace space;
    private final Forms forms;
    private final Forms.Band mean;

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
            for (int j = 0; j < RULE.size(); j++) {
                x.add(from + (to - from) / 2 * (1 + RULE.node(j)));
                weight.add((to - from) / 2 * RULE.weight(j));
            }
        }
    }

    Galerkin(SplineSpace space, double[] x, double[] weight, Steps steps, Accuracy accuracy, Kind kind) {
        int size = space.dimension();
        gram = new DMatrixRMaj(size, size);
        step = new DMatrixRMaj(size, size);
        this.space = space;
        forms = new Forms(space);
        mean = new Forms.Band(size);
        // A step with many branches makes a long row, so few rows are held at a time.
        int atOnce = ROWS_A_THREAD * steps.workers().threads();
        for (int done = 0;
                done < x.length && (kind == Kind.INCREMENTS || error < Accuracy.UNRESOLVED);
                done += atOnce) {
            double[] points = Arrays.copyOfRange(x, done, Math.min(x.length, done + atOnce));
            List<Step> read = steps.read(points, accuracy, slice -> {
                boolean useful = kind == Kind.INCREMENTS || slice.isResolved();
                List<Piece> moves = useful ? fittedMoves(slice, space) : List.of();
                Row row = new Row(space, slice.x(), 0, moves, kind == Kind.INCREMENTS ? 2 : 1);
                row.takeMoments();
                return new Step(row, slice.massError());
            });
            for (int i = 0; i < points.length; i++) {
                error = Math.max(error, read.get(i).error());
                add(read.get(i).row(), weight[done + i], kind);
            }
        }
        if (kind == Kind.INCREMENTS) forms.drainInto(step.data, size);
    }

    private void add(Row row, double weight, Kind kind) {
        if (kind == Kind.INCREMENTS) forms.add(row, 1, weight, mean);
        else forms.mean(row, 1, mean);
        double[] basis = forms.basisAtHome(row);
        int first = space.firstBasis(row.home);
        for (int j = 0; j < ORDER; j++) {
            int start = (first + j) * space.dimension();
            Forms.addScaled(basis, 0, weight * basis[j], gram.data, start + first, ORDER);
            if (kind == Kind.INCREMENTS) continue;
            Forms.addScaled(
                    mean.entries, mean.first, weight * basis[j], step.data, start + mean.first, mean.end - mean.first);
        }
    }

    private record Step(Row row, double error) {}

    static List<Piece> fittedMoves(Slice slice, SplineSpace space) {
        List<Piece> pieces = new ArrayList<>();
        for (Piece piece : slice.moves()) MeshFit.fit(piece, slice.x(), space, pieces);
        return pieces;
    }
}
