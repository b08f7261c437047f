package org.mixrate.line.kernel;

import static org.mixrate.math.SplineSpace.ORDER;

import java.util.Arrays;
import java.util.List;
import org.mixrate.math.Panel;
import org.mixrate.math.SplineSpace;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.LaneMath;

/**
 * A measure of moves from x, as quadrature nodes sorted into the cells of a spline space. It gives one row of a
 * Galerkin matrix.
 */
public final class MatrixRow {
    /** A product of two basis functions has this many coefficients. */
    static final int MOMENTS = 2 * ORDER - 1;

    public final double x;
    /** The cell of x. */
    public final int home;
    /** The coordinate of x in its cell. */
    final double homeCoordinate;

    /** Nodes that follow each other in one cell form a run. */
    final int runs;

    final int[] runCell;
    /** Σ mass · tᵏ over each run, as last taken. */
    final double[] moments;

    private final int[] runEnd;
    private final double[] coordinate;
    private final double[] mass;

    /** Takes {@code stay} at x, and the pieces, whose mass beyond the mesh counts {@code outsideFactor} times. */
    public MatrixRow(SplineSpace space, double x, double stay, List<MeasurePiece> pieces, double outsideFactor) {
        this.x = x;
        home = space.cellOf(x);
        int capacity = 1 + Panel.NODES * pieces.size();
        coordinate = new double[capacity];
        mass = new double[capacity];
        int[] cells = new int[capacity];
        int[] ends = new int[capacity];
        coordinate[0] = space.coordinate(home, x, 0);
        mass[0] = stay;
        cells[0] = home;
        int run = 0;
        int nodes = 1;
        boolean allAtHome = true;
        for (MeasurePiece piece : pieces) {
            for (int j = 1; j <= Panel.NODES; j++) {
                int cell = space.cellOf(x + piece.shift[j], cells[run]);
                if (cell != cells[run]) {
                    ends[run++] = nodes;
                    cells[run] = cell;
                    allAtHome = false;
                }
                coordinate[nodes] = space.coordinate(cell, x, piece.shift[j]);
                mass[nodes++] = Math.max(0, Panel.weight(j) * piece.mass[j]) * (space.isTail(cell) ? outsideFactor : 1);
            }
        }
        ends[run] = nodes;
        runs = run + 1;
        runCell = Arrays.copyOf(cells, runs);
        runEnd = Arrays.copyOf(ends, runs);
        moments = new double[runs * MOMENTS];
        // Splines are linear along a tail, so only differences matter, and powers of a far coordinate would cancel.
        if (allAtHome && space.isTail(home)) {
            for (int node = nodes - 1; node >= 0; node--) coordinate[node] -= coordinate[0];
        }
        homeCoordinate = coordinate[0];
    }

    /** Scratch space for {@link #tilt}, for one thread. */
    public static final class Scratch {
        private double[] factor = {};
        private LaneMath math = new LaneMath(0);
    }

    /** Takes the moments of the measure itself. */
    public void takeMoments() {
        double[] ones = Vectors.filled(mass.length, 1);
        for (int run = 0; run < runs; run++) takeMoments(run, ones);
    }

    /** Takes the moments of the measure times exp(h(z) − h(x)), for h given by its polynomials; returns its total. */
    public double tilt(double[] polynomials, Scratch scratch) {
        if (scratch.factor.length < mass.length) {
            scratch.factor = new double[2 * mass.length];
            scratch.math = new LaneMath(2 * mass.length);
        }
        double[] factor = scratch.factor;
        for (int run = 0; run < runs; run++) evaluate(run, polynomials, factor);
        double atHome = factor[0];
        for (int node = 0; node < mass.length; node++) factor[node] -= atHome;
        scratch.math.exp(mass.length, factor, factor);
        double total = 0;
        for (int run = 0; run < runs; run++) total += takeMoments(run, factor);
        return total;
    }

    private void evaluate(int run, double[] polynomials, double[] out) {
        int at = runCell[run] * ORDER;
        double p0 = polynomials[at], p1 = polynomials[at + 1], p2 = polynomials[at + 2];
        double p3 = polynomials[at + 3], p4 = polynomials[at + 4], p5 = polynomials[at + 5];
        for (int node = run == 0 ? 0 : runEnd[run - 1]; node < runEnd[run]; node++) {
            double t = coordinate[node];
            out[node] = Math.fma(t, Math.fma(t, Math.fma(t, Math.fma(t, Math.fma(t, p5, p4), p3), p2), p1), p0);
        }
    }

    private double takeMoments(int run, double[] factor) {
        double m0 = 0, m1 = 0, m2 = 0, m3 = 0, m4 = 0, m5 = 0, m6 = 0, m7 = 0, m8 = 0, m9 = 0, m10 = 0;
        for (int node = run == 0 ? 0 : runEnd[run - 1]; node < runEnd[run]; node++) {
            double t = coordinate[node];
            double square = t * t;
            double term = mass[node] * factor[node];
            m0 += term;
            m1 += term * t;
            m2 += term *= square;
            m3 += term * t;
            m4 += term *= square;
            m5 += term * t;
            m6 += term *= square;
            m7 += term * t;
            m8 += term *= square;
            m9 += term * t;
            m10 += term * square;
        }
        int at = run * MOMENTS;
        moments[at] = m0;
        moments[at + 1] = m1;
        moments[at + 2] = m2;
        moments[at + 3] = m3;
        moments[at + 4] = m4;
        moments[at + 5] = m5;
        moments[at + 6] = m6;
        moments[at + 7] = m7;
        moments[at + 8] = m8;
        moments[at + 9] = m9;
        moments[at + 10] = m10;
        return m0;
    }
}
