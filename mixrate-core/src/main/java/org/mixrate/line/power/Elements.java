package org.mixrate.line.power;

import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Matrices;
import org.mixrate.math.Panel;
import org.mixrate.math.Vectors;

/**
 * Piecewise polynomials on a mesh, zero beyond it, in the Bernstein basis. That basis is positive, so the absolute
 * values of the coefficients bound a function, and lose nothing if it is positive and well resolved.
 *
 * <p>Functions B(x) are continuous except at breaks. Densities in z have a lower degree, and are separate on each cell.
 */
final class Elements {
    /** The numbers of coefficients on one cell, of a function and of a density. */
    static final int ORDER = 4;

    static final int DENSITY_ORDER = 3;

    /** The Chebyshev–Lobatto points of [0, 1], at which functions are interpolated. */
    private static final double[] NODES = Vectors.of(ORDER, Elements::lobatto);

    private static final double[][] FROM_VALUES = inverse(ORDER, k -> bernstein(ORDER, NODES[k]));
    private static final double[][] FROM_MOMENTS = fromMoments();

    private final double[] edges;
    private final boolean[] broken;
    private final int[] first;

    /** Functions may jump at those {@code edges} that are among the {@code breaks}. */
    Elements(double[] edges, double[] breaks) {
        this.edges = edges.clone();
        broken = new boolean[edges.length];
        first = new int[cells()];
        for (int i = 0; i < edges.length; i++)
            broken[i] = i == 0 || i == cells() || Arrays.binarySearch(breaks, edges[i]) >= 0;
        for (int cell = 1; cell < cells(); cell++) first[cell] = first[cell - 1] + (broken[cell] ? ORDER : ORDER - 1);
    }

    private static double lobatto(double index) {
        return (1 - Math.cos(Math.PI * index / (ORDER - 1))) / 2;
    }

    /** The Bernstein polynomials of one order at t in [0, 1]. They sum to 1. */
    static double[] bernstein(int order, double t) {
        double[] values = new double[order];
        bernstein(t, values);
        return values;
    }

    static void bernstein(double t, double[] values) {
        values[0] = 1;
        for (int degree = 1; degree < values.length; degree++) {
            values[degree] = t * values[degree - 1];
            for (int k = degree - 1; k > 0; k--) values[k] += t * (values[k - 1] - values[k]);
            values[0] *= 1 - t;
        }
    }

    private static double[][] inverse(int size, IntFunction<double[]> row) {
        DMatrixRMaj matrix =
                new DMatrixRMaj(IntStream.range(0, size).mapToObj(row).toArray(double[][]::new));
        CommonOps_DDRM.invert(matrix);
        return matrix.get2DData();
    }

    /** Takes a measure's integrals of the functions on [0, 1] to its least-squares density. */
    private static double[][] fromMoments() {
        double[] t = Panel.positions(0, 1);
        double[][] weighted = new double[DENSITY_ORDER][Panel.WIDTH];
        double[][] atNodes = new double[Panel.WIDTH][];
        for (int j = 0; j < Panel.WIDTH; j++) {
            atNodes[j] = bernstein(DENSITY_ORDER, t[j]);
            for (int k = 0; k < DENSITY_ORDER; k++) weighted[k][j] = atNodes[j][k] * Panel.weight(j) / 2;
        }
        double[][] gram = Matrices.times(weighted, atNodes);
        double[][] lower = new double[ORDER][];
        Arrays.setAll(lower, k -> bernstein(DENSITY_ORDER, NODES[k]));
        return Matrices.times(
                inverse(DENSITY_ORDER, k -> gram[k]), Matrices.transpose(Matrices.times(FROM_VALUES, lower)));
    }

    int cells() {
        return edges.length - 1;
    }

    /** The number of basis functions. */
    int size() {
        return first[cells() - 1] + ORDER;
    }

    /** The index of the first basis function that lives on a cell. */
    int first(int cell) {
        return first[cell];
    }

    double[] edges() {
        return edges.clone();
    }

    double edge(int index) {
        return edges[index];
    }

    double width(int cell) {
        return edges[cell + 1] - edges[cell];
    }

    /** −1 below the mesh, and {@link #cells} above it. */
    int cellOf(double x) {
        return DoubleList.rank(edges, x) - 1;
    }

    boolean has(int cell) {
        return cell >= 0 && cell < cells();
    }

    /** The coordinate in [0, 1] of x + shift in a cell. The two stay apart so that a small shift keeps its digits. */
    double coordinate(int cell, double x, double shift) {
        return Math.max(0, Math.min(1, ((x - edges[cell]) + shift) / width(cell)));
    }

    /** A point for each basis function. Those at a break are drawn into their cell. */
    double[] nodes() {
        double[] nodes = new double[size()];
        for (int cell = 0; cell < cells(); cell++) {
            double inset = Math.max(1e-6 * width(cell), 4 * Math.ulp(edges[cell]));
            for (int k = 0; k < ORDER; k++) nodes[first[cell] + k] = edges[cell] + NODES[k] * width(cell);
            nodes[first[cell]] = edges[cell] + (broken[cell] ? inset : 0);
            nodes[first[cell] + ORDER - 1] = edges[cell + 1] - (broken[cell + 1] ? inset : 0);
        }
        return nodes;
    }

    /** The points halfway between the nodes, where interpolation errs most. */
    double[] betweenNodes() {
        return Vectors.of(cells() * (ORDER - 1), i -> {
            int cell = i / (ORDER - 1);
            return edges[cell] + lobatto(i % (ORDER - 1) + 0.5) * width(cell);
        });
    }

    /** Evenly spaced points in each cell that ends at a break, where a spline has more freedom than elsewhere. */
    double[] besideBreaks(DoublePredicate endsSuffice) {
        DoubleList points = new DoubleList();
        for (int cell = 0; cell < cells(); cell++) {
            if (!broken[cell] && !broken[cell + 1]) continue;
            for (int k = 0; k <= 12; k += endsSuffice.test(width(cell)) ? 12 : 1)
                points.add(edges[cell] + (1e-3 + 0.998 * k / 12) * width(cell));
        }
        return points.toArray();
    }

    /** The coefficients of the interpolant of one vector at each node. */
    double[][] interpolate(double[][] atNodes) {
        double[][] coefficients = new double[size()][];
        for (int cell = 0; cell < cells(); cell++) {
            double[][] own = Matrices.times(FROM_VALUES, Arrays.copyOfRange(atNodes, first[cell], first[cell] + ORDER));
            System.arraycopy(own, 0, coefficients, first[cell], ORDER);
        }
        return coefficients;
    }

    /** B(x) times a matrix with a row for each basis function. */
    double[] at(double x, double[][] coefficients) {
        int cell = cellOf(x);
        if (!has(cell)) return new double[coefficients[0].length];
        return Matrices.times(
                bernstein(ORDER, coordinate(cell, x, 0)),
                Arrays.copyOfRange(coefficients, first[cell], first[cell] + ORDER));
    }

    /** The coefficients of the density nearest to a measure, given its integrals of each cell's polynomials. */
    double[] density(double[][] moments) {
        double[] density = new double[cells() * DENSITY_ORDER];
        for (int i = 0; i < density.length; i++) {
            int cell = i / DENSITY_ORDER;
            density[i] = Matrices.dot(FROM_MOMENTS[i % DENSITY_ORDER], moments[cell]) / width(cell);
        }
        return density;
    }

    /** A density's value at the coordinate t of a cell, by de Casteljau's rule. */
    static double densityAt(double[] density, int cell, double t) {
        int at = cell * DENSITY_ORDER;
        double left = density[at] + t * (density[at + 1] - density[at]);
        double right = density[at + 1] + t * (density[at + 2] - density[at + 1]);
        return left + t * (right - left);
    }

    /** A density's mass on a cell. */
    double mass(double[] density, int cell) {
        double sum = 0;
        for (int k = 0; k < DENSITY_ORDER; k++) sum += density[cell * DENSITY_ORDER + k];
        return sum * width(cell) / DENSITY_ORDER;
    }
}
