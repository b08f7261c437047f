package org.mixrate.line.kernel;

import static org.mixrate.line.kernel.NoiseCell.FIXED;
import static org.mixrate.math.Panel.LAST;
import static org.mixrate.math.Panel.NODES;
import static org.mixrate.math.Panel.WIDTH;

import java.util.Arrays;
import org.mixrate.chain.Moves;
import org.mixrate.math.Panel;
import org.mixrate.math.Roots;
import org.mixrate.math.Rounding;

/**
 * Converts the proposals at the nodes of one {@link NoiseCell} into the densities of a {@link Branch}, and computes the
 * sizes and errors that {@link PanelRefinement} tests.
 */
final class CellLanes {
    double[] mass = new double[WIDTH];
    private double[] flow = new double[WIDTH];
    private double[] source = new double[WIDTH];

    double totalMass;
    /** About the most that the cell can add to W. */
    double size;
    /** The range of the shifts that carry mass. */
    double lowest;

    double highest;
    /** The longest of those shifts, by which a source is multiplied. */
    double longestMove;
    /** The largest |∂T/∂ξ|. */
    double widest;
    /** Over the nodes; NaN counts as −∞. */
    double leastLogRatio;

    /** Whether an outer lane has no probability at all. */
    boolean endRefused;

    double typicalLogRatioByX;
    /** The error of the polynomial for ∂T/∂ξ, relative to its size. Set by {@link #derivativeError}. */
    double roughness;

    private final Moves moves;
    private final double[] density;

    CellLanes(Moves moves, double[] density) {
        this.moves = moves;
        this.density = density;
    }

    void read(NoiseCell cell, int offset) {
        endRefused = false;
        double half = cell.half();
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        double least = Double.POSITIVE_INFINITY;
        double total = 0;
        double carried = 0;
        double gained = 0;
        for (int j = 0; j <= LAST; j++) {
            int lane = offset + j;
            double probability = half * density[lane];
            double logRatio = moves.logRatio[lane];
            if (probability > 0) {
                double shift = moves.shift[lane];
                if (shift < low) low = shift;
                if (shift > high) high = shift;
                if (logRatio < least && j != 0 && j != LAST) least = logRatio;
                mass[j] = probability;
                flow[j] = probability * moves.landingByX[lane];
                source[j] = probability
                        * (logRatio < 0 ? moves.logRatioByX[lane] + moves.logTiltByX[lane] : moves.logTiltByX[lane]);
                total += Panel.weight(j) * probability;
                carried += Panel.weight(j) * Math.abs(flow[j]);
                gained += Panel.weight(j) * Math.abs(source[j]);
            } else {
                mass[j] = flow[j] = source[j] = 0;
                if (j == 0 || j == LAST) endRefused = true;
                else least = Double.NEGATIVE_INFINITY;
            }
        }
        lowest = low;
        highest = high;
        leastLogRatio = least;
        totalMass = total;
        longestMove = low <= high ? Math.max(-low, high) : 0;
        size = total + carried + longestMove * gained;
        if (cell.fromStop != FIXED && mass[0] > 0)
            size += longestMove * mass[0] / half * Math.abs(slide(cell.fromStop, offset));
        if (cell.toStop != FIXED && mass[LAST] > 0) {
            size += longestMove * mass[LAST] / half * Math.abs(slide(cell.toStop, offset + LAST));
        }
        typicalLogRatioByX = gained / total;
        widest = Math.max(
                Math.abs(moves.landingByNoise[offset + 1]), Math.abs(moves.landingByNoise[offset + NODES / 2]));
    }

    /** The density of {@link #size} at one position. */
    double sizeAt(int j) {
        return mass[j] + Math.abs(flow[j]) + longestMove * Math.abs(source[j]);
    }

    /** The mass between an end and the nearest node that the polynomial misses when the density is steep there. */
    double unseenAtEnds() {
        double miss =
                Math.abs(mass[0] - Panel.atEnd(mass, 0, false)) + Math.abs(mass[LAST] - Panel.atEnd(mass, 0, true));
        return miss * (1 + Panel.position(1));
    }

    boolean someLaneIsInside(int offset) {
        for (int j = offset; j <= offset + LAST; j++) {
            if (moves.logRatio[j] != Double.NEGATIVE_INFINITY) return true;
        }
        return false;
    }

    /** How far W would be off if the ratio's crossing of 1 at this panel coordinate were ignored. */
    double effectOfMissing(double root, int offset) {
        int first = root > Panel.position(NODES) ? NODES : 0;
        int last = root < Panel.position(1) ? 1 : LAST;
        double worst = 0;
        for (int j = first; j <= last; j++) {
            if (mass[j] == 0) continue;
            int lane = offset + j;
            double jump = Math.abs(moves.logRatioByX[lane] * moves.shift[lane]);
            worst = Math.max(worst, mass[j] * (jump + Math.min(1, Math.abs(moves.logRatio[lane]))));
        }
        return worst * (1 - Math.abs(root));
    }

    /** The error in W that comes from the derivatives and from the landing points. */
    double derivativeError(int offset) {
        roughness = isAffine(offset) ? 0 : Panel.error(moves.landingByNoise, offset) / widest;
        if (Double.isNaN(roughness)) roughness = 1;
        return Panel.error(flow, 0) + longestMove * Panel.error(source, 0) + Math.min(roughness, 1) * size;
    }

    private boolean isAffine(int offset) {
        double[] slope = moves.landingByNoise;
        return slope[offset + 1] == slope[offset + NODES] && slope[offset + 1] == slope[offset + NODES / 2];
    }

    /** Adds the cell to the law of its starting point, split wherever ∂T/∂ξ changes sign. */
    void keep(NoiseCell cell, int offset) {
        double[] shift = Arrays.copyOfRange(moves.shift, offset, offset + WIDTH);
        double[] stretch = new double[WIDTH];
        for (int j = 0; j <= LAST; j++) stretch[j] = cell.half() * moves.landingByNoise[offset + j];
        double breadth = Math.abs(shift[NODES] - shift[1]);
        shift[0] = end(shift[0] - cell.inset * moves.landingByNoise[offset], breadth);
        shift[LAST] = end(shift[LAST] + cell.inset * moves.landingByNoise[offset + LAST], breadth);
        StartingPoint origin = cell.origin;
        if (!Double.isFinite(Panel.integral(shift, 0) + Panel.integral(stretch, 0) + shift[0] + shift[LAST])) {
            origin.error += size;
            origin.massError += totalMass;
            return;
        }
        origin.accepted += totalMass;
        if (cell.fromStop != FIXED) addBoundaryTerm(cell, offset, cell.fromStop, false, shift[0]);
        if (cell.toStop != FIXED) addBoundaryTerm(cell, offset, cell.toStop, true, shift[LAST]);
        Branch branch = new Branch(shift, stretch, mass, flow, source);
        if (isAffine(offset)) origin.branches.add(stretch[1] < 0 ? branch.mirrored() : branch);
        else unfold(branch, origin);
        mass = new double[WIDTH];
        flow = new double[WIDTH];
        source = new double[WIDTH];
    }

    /** A cut where the move is nil belongs exactly at x, where k changes its formula. */
    private static double end(double shift, double breadth) {
        return Math.abs(shift) < Rounding.RELATIVE * breadth ? 0 : shift;
    }

    /** dξ/dx = −∂ₓq / ∂_ξ q: how the noise must change with x to keep the trajectory's point q on a break. */
    private double slide(int stop, int lane) {
        return -moves.stopByX[stop][lane] / moves.stopByNoise[stop][lane];
    }

    /** By Leibniz's rule, a limit of integration that moves with x adds a point source. */
    private void addBoundaryTerm(NoiseCell cell, int offset, int stop, boolean upper, double shift) {
        double slide =
                -Panel.atEnd(moves.stopByX[stop], offset, upper) / Panel.atEnd(moves.stopByNoise[stop], offset, upper);
        double atEnd = Math.max(0, Panel.atEnd(mass, 0, upper)) / cell.half();
        cell.origin.atoms.add(new Atom(shift, 0, 0, (upper ? slide : -slide) * atEnd));
    }

    private static void unfold(Branch whole, StartingPoint origin) {
        double[] folds = Roots.of(whole.stretch, 0, 0, Rounding.SAME * Panel.absoluteIntegral(whole.stretch, 0));
        if (folds.length == 0) {
            origin.branches.add(whole.to() < whole.from() ? whole.mirrored() : whole);
            return;
        }
        double start = whole.from();
        for (int i = 0; i <= folds.length; i++) {
            Branch part = whole.between(i == 0 ? -1 : folds[i - 1], i == folds.length ? 1 : folds[i]);
            part.shift[0] = start;
            if (i == folds.length) part.shift[LAST] = whole.to();
            start = part.to();
            origin.branches.add(part.to() < part.from() ? part.mirrored() : part);
        }
    }
}
