package org.mixrate.chain.finite;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.InputException;
import org.mixrate.math.Numbers;

/** A distance between states: the length of the shortest path along some links. Immutable. */
public final class Metric {
    public static final int MOST_STATES = 2000;

    /** A table written with 15 digits may miss symmetry and the triangle inequality by this share. */
    private static final double ROUNDING = 2e-14;

    private static final double SHORTEST = 1e-300;
    private static final double LONGEST = 1e300;

    private final SparseRows links;
    private final double @Nullable [][] table;

    private Metric(SparseRows links, double @Nullable [][] table) {
        this.links = links;
        this.table = table;
    }

    /** Along the entries of a symmetric matrix, whose values are their lengths. */
    public static Metric along(SparseRows links) {
        return new Metric(links, null);
    }

    static Metric of(double[][] distances, List<String> states) {
        int size = states.size();
        requireTabulable(size);
        TransitionMatrix.requireSquare(distances, size);
        double[][] table = new double[size][size];
        for (int x = 0; x < size; x++) {
            for (int y = 0; y <= x; y++) {
                requireDistance(distances, x, y, states);
                requireDistance(distances, y, x, states);
                if (Math.abs(distances[x][y] - distances[y][x]) > ROUNDING * distances[x][y]) {
                    throw new InputException(TransitionMatrix.place(x, y, states) + " is "
                            + Numbers.text(distances[x][y]) + " but the way back is " + Numbers.text(distances[y][x])
                            + "; a metric must be symmetric");
                }
                table[x][y] = distances[x][y];
                table[y][x] = distances[x][y];
            }
        }
        return new Metric(directLinks(table, states), table);
    }

    /** Checking the triangle inequality takes cubic time. */
    public static void requireTabulable(int states) {
        if (states > MOST_STATES) {
            throw new InputException(
                    "a table of distances may have at most " + Names.count(MOST_STATES, "state") + "; got " + states);
        }
    }

    private static void requireDistance(double[][] distances, int x, int y, List<String> states) {
        double distance = distances[x][y];
        if (x == y ? distance == 0 : distance >= SHORTEST && distance <= LONGEST) return;
        String need = x == y
                ? "the distance from a state to itself must be 0"
                : distance > 0
                        ? "a distance must lie between 1e-300 and 1e300"
                        : distance < 0
                                ? "a distance cannot be negative"
                                : "the distance between two states must be positive";
        throw new InputException(
                TransitionMatrix.place(x, y, states) + " is " + Numbers.text(distance) + ", but " + need);
    }

    /** The pairs with no state between them. Paths along these give every distance. */
    private static SparseRows directLinks(double[][] table, List<String> states) {
        Entries links = new Entries(true);
        for (int x = 0; x < table.length; x++) {
            double[] fromX = table[x];
            for (int y = x + 1; y < table.length; y++) {
                double[] fromY = table[y];
                double distance = fromX[y];
                boolean direct = true;
                for (int z = 0; z < table.length; z++) {
                    double detour = fromX[z] + fromY[z];
                    if (detour > distance) continue;
                    if (detour < distance * (1 - ROUNDING)) throw triangleFault(x, y, z, table, states);
                    // Rounding can swallow the shorter leg, and two pairs must not each excuse the other.
                    direct &= fromX[z] == distance || fromY[z] == distance;
                }
                if (direct) links.add(x, y, distance);
            }
        }
        return links.mirrored(table.length);
    }

    private static InputException triangleFault(int x, int y, int z, double[][] table, List<String> states) {
        return new InputException(TransitionMatrix.place(x, y, states) + " breaks the triangle inequality: it is "
                + Numbers.text(table[x][y]) + ", but the way through state " + Names.quote(states.get(z)) + " is only "
                + Numbers.text(table[x][z]) + " + " + Numbers.text(table[z][y]));
    }

    /** Symmetric. A pattern counts hops. */
    public SparseRows links() {
        return links;
    }

    public boolean countsHops() {
        return links.isPattern();
    }

    /** Whether {@link #between} knows every distance, with no search for a path. */
    public boolean isTabulated() {
        return table != null;
    }

    public double between(int x, int y) {
        return Objects.requireNonNull(table)[x][y];
    }
}
