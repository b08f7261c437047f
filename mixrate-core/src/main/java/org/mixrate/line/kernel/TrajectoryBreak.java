package org.mixrate.line.kernel;

import static org.mixrate.math.Panel.LAST;
import static org.mixrate.math.Panel.NODES;

import java.util.Arrays;
import org.mixrate.chain.Moves;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Panel;
import org.mixrate.math.Roots;
import org.mixrate.math.Rounding;

/** The first reason why one cell's trajectories cannot be integrated as they are, such as a break that some cross. */
final class TrajectoryBreak {
    enum Kind {
        NONE,
        /** Every trajectory leaves the support. */
        OUTSIDE,
        WALL,
        FEATURES,
        /** The trajectories reach breaks that are not known. */
        UNKNOWN_BREAKS
    }

    /** A cell with more walls is halved first, since a half may prove negligible. These affect only speed. */
    private static final int MOST_AT_ONCE = 24;

    private static final int FEWEST_AT_ONCE = 4;

    Kind kind = Kind.NONE;
    /** The point of the trajectory at which that happens. */
    int stop;
    /** The panel coordinate at which to cut. */
    double cut;
    /** The error of the stop's polynomial, relative to its range. */
    double roughness;
    /** The change in ξ that rounding can hide at that stop. */
    double resolution;

    private final TargetFeatures atWaypoints;
    private final TargetFeatures atLanding;
    /** Those that apply to the current stop. */
    private TargetFeatures features;

    private final Moves moves;
    private final int offset;

    TrajectoryBreak(TargetFeatures atWaypoints, TargetFeatures atLanding, Moves moves, int offset) {
        this.atWaypoints = atWaypoints;
        this.atLanding = atLanding;
        features = atLanding;
        this.moves = moves;
        this.offset = offset;
    }

    /** Follows the stops in order. Lanes that leave the support are marked as rejected, and sliding ends are noted. */
    void find(NoiseCell cell) {
        kind = Kind.NONE;
        for (stop = 0; stop < moves.stopShift.length; stop++) {
            features = stop + 1 < moves.stopShift.length ? atWaypoints : atLanding;
            double x = features.origin(cell.origin.x);
            double[] shift = moves.stopShift[stop];
            double lowest = Double.POSITIVE_INFINITY;
            double highest = Double.NEGATIVE_INFINITY;
            for (int j = offset; j <= offset + LAST; j++) {
                if (shift[j] < lowest) lowest = shift[j];
                if (shift[j] > highest) highest = shift[j];
            }
            if (!(lowest <= highest)) return;
            if (features.walls.length > 0) findWall(cell, shift, lowest, highest);
            if (kind == Kind.NONE && !features.knowsBreaksBetween(x + lowest, x + highest)) kind = Kind.UNKNOWN_BREAKS;
            if (kind == Kind.NONE && highest - lowest > features.finestSpan) findFeatures(x, shift, lowest, highest);
            if (kind != Kind.NONE) {
                roughness = Panel.error(shift, offset) / (highest - lowest);
                return;
            }
        }
    }

    /**
     * The panel coordinates of all the walls that the stop meets, if it is linear in ξ and they are many; else none. To
     * cut at all of them at once takes half the evaluations that halving does.
     */
    double[] evenCuts(NoiseCell cell) {
        double[] shift = moves.stopShift[stop];
        double[] slope = moves.stopByNoise[stop];
        double x = features.origin(cell.origin.x);
        int first = DoubleList.rank(features.walls, x + shift[offset]);
        int count = DoubleList.rank(features.walls, x + shift[offset + LAST]) - first;
        if (count < FEWEST_AT_ONCE || count > MOST_AT_ONCE || moves.stopShift.length > 1) return new double[0];
        int middle = offset + NODES / 2;
        if (slope[offset + 1] != slope[middle] || slope[offset + NODES] != slope[middle]) return new double[0];
        double[] cuts = new double[count];
        for (int i = 0; i < count; i++) {
            double level = features.walls[first + i] - x;
            cuts[i] = Panel.position(NODES / 2) + (level - shift[middle]) / (slope[middle] * cell.half());
            cell.resolution = Math.max(cell.resolution, Math.ulp(Math.abs(x) + Math.abs(level)) / slope[middle]);
        }
        return cuts;
    }

    private void findWall(NoiseCell cell, double[] shift, double lowest, double highest) {
        double x = features.origin(cell.origin.x);
        double margin = 0.05 * (highest - lowest) + 4 * Math.ulp(Math.abs(x) + Math.abs(lowest));
        double[] walls = features.walls;
        int first = DoubleList.rank(walls, x + lowest - margin);
        int count = DoubleList.rank(walls, x + highest + margin) - first;
        // Starting at the middle wall halves a cell that has hundreds, which keeps the subdivision shallow.
        for (int i = 0; i < count && kind == Kind.NONE; i++) {
            meet(
                    cell,
                    shift,
                    walls[first + (i + (count - 1) / 2) % count] - x,
                    (highest - lowest) / (cell.to - cell.from));
        }
        if (kind == Kind.WALL) {
            for (int j = offset; j <= offset + LAST; j++) {
                if (!features.hasPositiveDensity(x, shift[j])) moves.logRatio[j] = Double.NEGATIVE_INFINITY;
            }
        } else if (!features.hasPositiveDensity(x, shift[offset + NODES / 2])) {
            kind = Kind.OUTSIDE;
            Arrays.fill(moves.logRatio, offset, offset + Panel.WIDTH, Double.NEGATIVE_INFINITY);
        }
    }

    private void meet(NoiseCell cell, double[] shift, double level, double speed) {
        double x = features.origin(cell.origin.x);
        resolution = Math.ulp(Math.max(-cell.from, cell.to)) + Math.ulp(Math.abs(x) + Math.abs(level)) / speed;
        resolution += features.leastResolution();
        if (!(speed > 0)) return;
        if (Double.isFinite(resolution)) cell.resolution = Math.max(cell.resolution, resolution);
        // In so narrow a cell rounding decides the side of the outer lanes, and one end is on the wall already.
        if (cell.slides() && cell.to - cell.from < Rounding.CELL_ULPS * resolution) return;
        double[] roots = Roots.of(shift, offset, level, 0);
        if (roots.length > 0) {
            kind = Kind.WALL;
            cut = roots[0];
            return;
        }
        double[] byNoise = moves.stopByNoise[stop];
        if (Math.abs(shift[offset] - level) <= 2 * cell.inset * Math.abs(byNoise[offset])) cell.fromStop = stop;
        int last = offset + LAST;
        if (Math.abs(shift[last] - level) <= 2 * cell.inset * Math.abs(byNoise[last])) cell.toStop = stop;
    }

    private void findFeatures(double x, double[] shift, double lowest, double highest) {
        int first = DoubleList.rank(features.marks, x + lowest);
        int end = DoubleList.rank(features.marks, x + highest);
        if (end - first <= TargetFeatures.MARKS_PER_PANEL) return;
        double[] roots = Roots.of(shift, offset, features.marks[(first + end) / 2] - x, 0);
        kind = Kind.FEATURES;
        cut = roots.length > 0 ? roots[0] : 0;
    }
}
