package org.mixrate.line.kernel;

import java.util.List;
import org.mixrate.math.SplineSpace;

/** Cuts the pieces of a measure until quadrature on each sees every cell of a mesh, and none of its jumps. */
public final class MeshFit {
    private static final int CELLS_PER_PIECE = 5;
    /** A piece with less mass than this may span twice as many. */
    private static final double SLIGHT = 1e-3;

    private MeshFit() {}

    /** Adds the parts of a piece, whose shifts count from x, on which splines are continuous. */
    public static void cutAtJumps(MeasurePiece piece, double x, SplineSpace space, List<MeasurePiece> parts) {
        MeasurePiece rest = piece;
        double jump = space.nextJump(x + piece.from());
        for (; jump - x < piece.to(); jump = space.nextJump(jump)) {
            if (jump - x <= rest.from()) continue;
            MeasurePiece[] cut = rest.cutAt(jump - x);
            parts.add(cut[0]);
            rest = cut[1];
        }
        parts.add(rest);
    }

    /** Whether a piece spans more cells than its nodes resolve. */
    public static boolean isTooWide(MeasurePiece piece, double x, SplineSpace space) {
        int first = space.cellOf(x + piece.from());
        return reaches(piece, x, space, first + CELLS_PER_PIECE)
                && (reaches(piece, x, space, first + 2 * CELLS_PER_PIECE) || piece.total() > SLIGHT);
    }

    private static boolean reaches(MeasurePiece piece, double x, SplineSpace space, int cell) {
        return cell < space.cells() && space.edge(cell - 1) <= x + piece.to();
    }

    /** Adds the parts of a piece that are neither too wide nor broken. */
    public static void fit(MeasurePiece piece, double x, SplineSpace space, List<MeasurePiece> parts) {
        int first = parts.size();
        cutAtJumps(piece, x, space, parts);
        for (int i = first; i < parts.size() && parts.size() < first + 4 * space.cells(); ) {
            if (isTooWide(parts.get(i), x, space)) {
                MeasurePiece[] halves = parts.get(i).halves();
                parts.set(i, halves[0]);
                parts.add(halves[1]);
            } else i++;
        }
    }
}
