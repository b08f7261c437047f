package org.mixrate.math;

import java.util.Arrays;
import org.hipparchus.util.CombinatoricsUtils;

/**
 * Quintic B-splines on a mesh, continued to the whole line.
 *
 * <p>Cell 0 is the left tail, cell i lies between edges i − 1 and i, and the last cell is the right tail. On each, the
 * {@link #ORDER} basis functions from {@link #firstBasis} on are polynomials in the cell's own coordinate. A narrow cell
 * between two jumps may have a lower {@link #order}; the rest of those functions are then zero on it.
 */
public final class SplineSpace {
    public static final int ORDER = 6;

    /** A cell between two jumps has a lower order if it is narrower than this share of the scale. */
    public static final double NARROW = 1.0 / 3;

    /** How a spline goes on beyond the mesh. */
    public enum Tail {
        ZERO,
        CONSTANT,
        /** Straight on. */
        LINEAR,
        /** With the same slope at the edge, and linear in the log of the distance from the mesh's middle. */
        LOGARITHMIC
    }

    private final double[] edges;
    private final double[] breaks;
    private final Tail tail;
    private final double lowerPole;
    private final double upperPole;
    private final double scale;
    private final int[] orders;
    private final int dimension;
    private final double[] knots;
    private final int[] firstBasis;
    private final double[] centre;
    private final double[] inverseHalfWidth;
    private final double[][] basis;

    /** Splines are smooth at the {@code edges}, except at those among {@code breaks}, where they may jump. */
    public SplineSpace(double[] edges, double[] breaks, Tail tail) {
        this(edges, breaks, tail, Double.NaN, Double.NaN, 0);
    }

    /**
     * A tail toward a pole that is not NaN is linear in the log of the distance from that pole. A cell is narrow by
     * comparison with the {@code scale}, which may be 0.
     */
    public SplineSpace(double[] edges, double[] breaks, Tail tail, double lowerPole, double upperPole, double scale) {
        this.scale = scale;
        this.edges = edges.clone();
        this.lowerPole = lowerPole;
        this.upperPole = upperPole;
        this.tail = tail;
        int last = edges.length;
        DoubleList allKnots = new DoubleList();
        DoubleList innerBreaks = new DoubleList();
        firstBasis = new int[last + 1];
        for (int i = 0; i < last; i++) {
            boolean outer = i == 0 || i == last - 1;
            boolean broken = Arrays.binarySearch(breaks, edges[i]) >= 0;
            if (broken && !outer) innerBreaks.add(edges[i]);
            for (int copy = 0; copy < (outer || broken ? ORDER : 1); copy++) allKnots.add(edges[i]);
            firstBasis[i + 1] = allKnots.size() - ORDER;
        }
        firstBasis[last] = firstBasis[last - 1];
        knots = allKnots.toArray();
        this.breaks = innerBreaks.toArray();
        centre = new double[last + 1];
        inverseHalfWidth = new double[last + 1];
        basis = new double[last + 1][];
        for (int cell = 1; cell < last; cell++) {
            centre[cell] = edges[cell - 1] + (edges[cell] - edges[cell - 1]) / 2;
            inverseHalfWidth[cell] = 2 / (edges[cell] - edges[cell - 1]);
            basis[cell] = polynomials(cell);
        }
        orders = new int[last + 1];
        int saved = 0;
        for (int cell = 0; cell <= last; cell++) {
            orders[cell] = isTail(cell) ? ORDER : orderBetween(edges[cell - 1], edges[cell]);
            if (orders[cell] < ORDER) basis[cell] = lowered(basis[cell], orders[cell]);
            firstBasis[cell] -= saved;
            saved += ORDER - orders[cell];
        }
        dimension = knots.length - ORDER - saved;
        continueInto(0, 1, 0, 1);
        continueInto(last, last - 1, ORDER - 1, ORDER - 2);
    }

    /** At each of these widths, chosen by judgement, a function that changes by 1 over the scale is missed by under 1e-3. */
    private int orderBetween(double from, double to) {
        if (Arrays.binarySearch(breaks, from) < 0 || Arrays.binarySearch(breaks, to) < 0) return ORDER;
        double width = to - from;
        return width < 1e-4 * scale ? 1 : width < scale / 16 ? 2 : width < NARROW * scale ? 3 : ORDER;
    }

    /** Between two jumps the basis is Bernstein's. This is the j-th coefficient in it of the k-th of a lower order. */
    private static double elevation(int order, int j, int k) {
        if (j < k || j - k > ORDER - order) return 0;
        return CombinatoricsUtils.binomialCoefficientDouble(order - 1, k)
                * CombinatoricsUtils.binomialCoefficientDouble(ORDER - order, j - k)
                / CombinatoricsUtils.binomialCoefficientDouble(ORDER - 1, j);
    }

    private static double[] lowered(double[] full, int order) {
        double[] lowered = new double[ORDER * ORDER];
        for (int k = 0; k < order; k++) {
            for (int j = 0; j < ORDER; j++) {
                for (int p = 0; p < order; p++) lowered[k * ORDER + p] += elevation(order, j, k) * full[j * ORDER + p];
            }
        }
        return lowered;
    }

    /** The coefficients that a spline would have if every cell had the full order. */
    private double[] elevated(double[] coefficients) {
        double[] full = new double[knots.length - ORDER];
        for (int cell = 1, saved = 0; cell < edges.length; saved += ORDER - orders[cell++]) {
            int first = firstBasis[cell];
            for (int j = 0; j < ORDER; j++) {
                double sum = 0;
                for (int k = 0; k < orders[cell]; k++) sum += elevation(orders[cell], j, k) * coefficients[first + k];
                full[first + saved + j] = sum;
            }
        }
        return full;
    }

    /** The inverse of that. A quadratic's middle coefficient follows from its slope at the left end. */
    private double[] reduced(double[] full) {
        double[] coefficients = new double[dimension];
        for (int cell = 1, saved = 0; cell < edges.length; saved += ORDER - orders[cell++]) {
            int first = firstBasis[cell];
            int at = first + saved;
            System.arraycopy(full, at, coefficients, first, orders[cell]);
            coefficients[first + orders[cell] - 1] = full[at + ORDER - 1];
            if (orders[cell] == 3) coefficients[first + 1] = full[at] + (ORDER - 1) / 2.0 * (full[at + 1] - full[at]);
        }
        return coefficients;
    }

    /** The Cox–de Boor recurrence, on coefficients. */
    private double[] polynomials(int cell) {
        int span = firstBasis[cell] + ORDER - 1;
        double half = 1 / inverseHalfWidth[cell];
        double[] current = new double[ORDER * ORDER];
        current[0] = 1;
        for (int degree = 1; degree < ORDER; degree++) {
            double[] next = new double[ORDER * ORDER];
            for (int j = 0; j < degree; j++) {
                double left = knots[span - degree + 1 + j];
                double width = knots[span + 1 + j] - left;
                double offset = (centre[cell] - left) / width;
                for (int power = 0; power < degree; power++) {
                    double term = current[j * ORDER + power];
                    next[j * ORDER + power] += (1 - offset) * term;
                    next[j * ORDER + power + 1] -= half / width * term;
                    next[(j + 1) * ORDER + power] += offset * term;
                    next[(j + 1) * ORDER + power + 1] += half / width * term;
                }
            }
            current = next;
        }
        return current;
    }

    /** A tail's coordinate counts outward, in units that make its slope the difference of the outer coefficients. */
    private void continueInto(int cell, int neighbour, int outer, int inner) {
        centre[cell] = cell == 0 ? edges[0] : edges[cell - 1];
        inverseHalfWidth[cell] = (cell == 0 ? -1 : 1) * (ORDER - 1) * inverseHalfWidth[neighbour] / 2;
        basis[cell] = new double[ORDER * ORDER];
        if (tail != Tail.ZERO) basis[cell][outer * ORDER] = 1;
        if (tail == Tail.LINEAR || tail == Tail.LOGARITHMIC) {
            basis[cell][outer * ORDER + 1] = 1;
            basis[cell][inner * ORDER + 1] = -1;
        }
    }

    public Tail tail() {
        return tail;
    }

    public int dimension() {
        return dimension;
    }

    /** How many basis functions are not zero on a cell. */
    public int order(int cell) {
        return orders[cell];
    }

    /** The number of cells, the two tails included. */
    public int cells() {
        return edges.length + 1;
    }

    public boolean isTail(int cell) {
        return cell == 0 || cell == edges.length;
    }

    public double[] edges() {
        return edges.clone();
    }

    public double edge(int index) {
        return edges[index];
    }

    public int cellOf(double x) {
        return DoubleList.rank(edges, x);
    }

    /** The cell of x, found by walking from a cell nearby. */
    public int cellOf(double x, int near) {
        int cell = near;
        while (cell < edges.length && edges[cell] <= x) cell++;
        while (cell > 0 && edges[cell - 1] > x) cell--;
        return cell;
    }

    /** The first point above x at which a spline may jump, or +∞. */
    public double nextJump(double x) {
        if (tail == Tail.ZERO && x < edges[0]) return edges[0];
        int next = DoubleList.rank(breaks, x);
        if (next < breaks.length) return breaks[next];
        return tail == Tail.ZERO && x < edges[edges.length - 1] ? edges[edges.length - 1] : Double.POSITIVE_INFINITY;
    }

    /** The coordinate of origin + shift in a cell. The two stay apart so that a small shift keeps its digits. */
    public double coordinate(int cell, double origin, double shift) {
        double t = ((origin - centre[cell]) + shift) * inverseHalfWidth[cell];
        if (!isTail(cell)) return t;
        if (hasPole(cell)) {
            double pole = cell == 0 ? lowerPole : upperPole;
            double distance = Math.max(Math.abs((origin - pole) + shift), Math.ulp(origin) + Math.ulp(shift));
            return poleRadius(cell) * Math.log(Math.abs(centre[cell] - pole) / distance);
        }
        if (tail != Tail.LOGARITHMIC) return t;
        double radius = (edges[edges.length - 1] - edges[0]) / 2 * Math.abs(inverseHalfWidth[cell]);
        return radius * Math.log1p(t / radius);
    }

    public boolean hasPole(int cell) {
        return isTail(cell) && !Double.isNaN(cell == 0 ? lowerPole : upperPole);
    }

    /** A tail's slope times this is the power of the inverse distance from its pole that exp(spline) follows. */
    public double poleRadius(int cell) {
        return Math.abs((centre[cell] - (cell == 0 ? lowerPole : upperPole)) * inverseHalfWidth[cell]);
    }

    public int firstBasis(int cell) {
        return firstBasis[cell];
    }

    /** The coefficient of tᵖ in the cell's j-th basis function. */
    public double basis(int cell, int j, int power) {
        return basis[cell][j * ORDER + power];
    }

    /** Writes the cell's basis functions at the coordinate t into {@code out}. */
    public void basisAt(int cell, double t, double[] out) {
        double[] b = basis[cell];
        for (int j = 0, at = 0; j < ORDER; j++, at += ORDER) {
            out[j] = b[at] + t * (b[at + 1] + t * (b[at + 2] + t * (b[at + 3] + t * (b[at + 4] + t * b[at + 5]))));
        }
    }

    /** Adds {@code scale} · ∫ Bⱼ to {@code out[outStart + j]}, for a measure on the cell with the given moments. */
    public void addBasisIntegrals(int cell, double[] m, int start, double scale, double[] out, int outStart) {
        double[] b = basis[cell];
        for (int j = 0, at = 0; j < ORDER; j++, at += ORDER) {
            double sum = b[at] * m[start] + b[at + 1] * m[start + 1];
            if (!isTail(cell)) {
                sum += b[at + 2] * m[start + 2] + b[at + 3] * m[start + 3];
                sum += b[at + 4] * m[start + 4] + b[at + 5] * m[start + 5];
            }
            out[outStart + firstBasis[cell] + j] += scale * sum;
        }
    }

    /** Writes a spline's polynomial on each cell into {@code out}, {@link #ORDER} coefficients a cell. */
    public void polynomials(double[] coefficients, double[] out) {
        for (int cell = 0; cell < basis.length; cell++) {
            // The basis sums to 1, so taking out one coefficient keeps a large level from blurring the slopes.
            double level = tail == Tail.ZERO && isTail(cell) ? 0 : coefficients[firstBasis[cell]];
            double[] b = basis[cell];
            int first = firstBasis[cell];
            double c0 = coefficients[first] - level,
                    c1 = coefficients[first + 1] - level,
                    c2 = coefficients[first + 2] - level;
            double c3 = coefficients[first + 3] - level,
                    c4 = coefficients[first + 4] - level,
                    c5 = coefficients[first + 5] - level;
            for (int p = 0; p < ORDER; p++) {
                out[cell * ORDER + p] = c0 * b[p]
                        + c1 * b[ORDER + p]
                        + c2 * b[2 * ORDER + p]
                        + c3 * b[3 * ORDER + p]
                        + c4 * b[4 * ORDER + p]
                        + c5 * b[5 * ORDER + p];
            }
            out[cell * ORDER] += level;
        }
    }

    /** For each basis function, the point whose value its coefficient roughly is. */
    public double[] grevillePoints() {
        double[] points = new double[knots.length - ORDER];
        for (int i = 0; i < points.length; i++) {
            for (int j = 1; j < ORDER; j++) points[i] += knots[i + j] / (ORDER - 1);
        }
        return reduced(points);
    }

    /** The space with more edges, each inside the mesh. */
    public SplineSpace refined(double[] moreEdges) {
        return new SplineSpace(
                new DoubleList().addAll(edges).addAll(moreEdges).toSortedSet(),
                breaks,
                tail,
                lowerPole,
                upperPole,
                scale);
    }

    /** The space with the same tails on other edges, which keeps its breaks and gains more. */
    public SplineSpace on(double[] otherEdges, double[] moreBreaks) {
        double[] allBreaks = new DoubleList().addAll(breaks).addAll(moreBreaks).toSortedSet();
        double[] allEdges =
                new DoubleList().addAll(otherEdges).addAll(allBreaks).toSortedSet();
        return new SplineSpace(allEdges, allBreaks, tail, lowerPole, upperPole, scale);
    }

    /** The coefficients in a {@link #refined} space of the same spline, by Boehm's knot insertion. */
    double[] transfer(double[] coefficients, SplineSpace finer) {
        double[] result = Arrays.copyOf(elevated(coefficients), finer.knots.length - ORDER);
        double[] partial = Arrays.copyOf(knots, finer.knots.length);
        int size = knots.length;
        for (int at = 0; size < partial.length; at++) {
            double knot = finer.knots[at];
            if (partial[at] == knot) continue;
            System.arraycopy(result, at - 1, result, at, size - ORDER - at + 1);
            for (int j = at - 1; j > at - ORDER; j--) {
                double share = (knot - partial[j]) / (partial[j + ORDER - 1] - partial[j]);
                result[j] = share * result[j] + (1 - share) * result[j - 1];
            }
            System.arraycopy(partial, at, partial, at + 1, size - at);
            partial[at] = knot;
            size++;
        }
        return finer.reduced(result);
    }
}
