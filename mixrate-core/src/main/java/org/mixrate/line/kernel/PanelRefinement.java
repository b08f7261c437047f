package org.mixrate.line.kernel;

import static org.mixrate.line.kernel.NoiseCell.FIXED;
import static org.mixrate.math.Panel.LAST;

import java.util.Arrays;
import java.util.Queue;
import org.mixrate.chain.Moves;
import org.mixrate.math.Panel;
import org.mixrate.math.Roots;
import org.mixrate.math.Statistics;

/**
 * The rule of adaptive quadrature: an evaluated cell is dropped as negligible, cut into smaller ones, or kept. What is
 * dropped or unresolved is added to the error of the law. The factors in these tests are margins chosen by judgement;
 * they decide how the work is spent, and that error decides whether a figure is given.
 */
final class PanelRefinement {
    /** A cell in which rounding decides the test is counted as error, and not refined, below this mass. */
    private static final double UNDECIDABLE_MASS = 1e-6;

    /** Above this roughness the polynomial through a cell's nodes is not trusted. */
    private static final double ROUGH = 1e-4;

    /** Below this roughness it is exact but for rounding, so a wall is where the polynomial puts it. */
    private static final double SMOOTH = 1e-14;

    /** The law fails if its outer lanes must keep so many times a wall's resolution away from it. */
    private static final double WIDEST_INSET = 1e4;

    private static final double EPSILON = Math.ulp(1.0);

    private static final double FARTHEST_NOISE = 38;
    /** A log mass that varies less than this across a cell hides nothing between its nodes. */
    private static final double SMOOTH_LOG_RANGE = 24;

    /** A cell, or all beyond the outermost, is dropped if it holds less than this share of the tolerance. */
    private static final double DROPPED = 0.1;

    /** A break may hide mass from the nodes, so there all the normal probability must be below this share. */
    private static final double DROPPED_AT_BREAK = 1e-3;

    /** A cell at a wall is cut no finer than this many resolutions, but always down to the next width in ξ. */
    private static final double FINEST_AT_WALL = 3e7;

    private static final double ALWAYS_CUT = 1e-3;

    private final boolean adjusted;
    private final boolean tilts;
    private final TargetFeatures features;
    private final Moves moves;
    private final double[] logMass;
    private final double[] density;
    private final Queue<NoiseCell> pending;
    private final HiddenMass hidden = new HiddenMass();
    private final CellLanes lanes;

    PanelRefinement(
            boolean adjusted,
            boolean tilts,
            TargetFeatures features,
            Moves moves,
            double[] logMass,
            double[] density,
            Queue<NoiseCell> pending) {
        this.adjusted = adjusted;
        this.tilts = tilts;
        this.features = features;
        this.moves = moves;
        this.logMass = logMass;
        this.density = density;
        this.pending = pending;
        lanes = new CellLanes(moves, density);
    }

    void settle(NoiseCell cell, int offset, TrajectoryBreak obstacle, Accuracy accuracy) {
        StartingPoint origin = cell.origin;
        lanes.read(cell, offset);
        double magnification =
                lanes.size > 0 ? accuracy.magnification(origin.x, origin.logWeight, lanes.lowest, lanes.highest) : 1;
        double tolerance = accuracy.tolerance() / magnification;
        if (cell.frontier != 0) advanceFrontier(cell, offset, accuracy);
        origin.rejects |= lanes.leastLogRatio < 0 || lanes.endRefused;

        if (obstacle.kind == TrajectoryBreak.Kind.OUTSIDE) return;
        boolean negligible = lanes.size < DROPPED * tolerance;
        if (origin.isExhausted()) {
            boolean kept = !negligible && obstacle.kind == TrajectoryBreak.Kind.NONE;
            origin.massError += kept ? Panel.error(lanes.mass, 0) : reachableMass(cell);
            if (kept) lanes.keep(cell, offset);
            origin.error += lanes.size * magnification;
            return;
        }
        if (obstacle.kind != TrajectoryBreak.Kind.NONE && cutAtBreak(cell, offset, obstacle, negligible, tolerance))
            return;
        if ((tilts || lanes.endRefused || !(lanes.leastLogRatio > -SMOOTH_LOG_RANGE))
                && isolateHiddenMass(cell, offset, tolerance)) return;
        if (negligible) {
            for (int j = offset; j <= offset + LAST; j++) {
                if (logMass[j] > origin.likeliestLogDensity) origin.likeliestLogDensity = logMass[j];
            }
            origin.error += lanes.size * magnification;
            origin.massError += lanes.totalMass * magnification;
            return;
        }
        double noise = noise(origin);
        if (adjusted && noise > 1 && lanes.leastLogRatio < noise && reachableMass(cell) < UNDECIDABLE_MASS) {
            // Rounding alone decides the test here, and its derivative means nothing.
            origin.massError += 2 * reachableMass(cell) * magnification;
            return;
        }
        if (!Double.isFinite(lanes.size)) {
            origin.fail();
            return;
        }
        if (adjusted && cutWhereRatioIsOne(cell, offset, noise, tolerance)) return;
        double rounding = Math.min(8, adjusted && lanes.leastLogRatio < noise ? noise : roundingOfPosition(origin));
        double massError = Panel.error(lanes.mass, 0) + (tilts ? lanes.unseenAtEnds() : 0);
        double error = massError + lanes.derivativeError(offset);
        // Where the weight varies much across a cell, so may its errors, and only a smaller cell tells how much.
        double evenness = magnification < 10 ? 1 : magnificationAtNearEnd(origin, accuracy) / magnification;
        double relative =
                (accuracy.tolerance() + features.hessianNoise) * evenness + 4 * rounding * Math.min(1, 100 * evenness);
        double allowed = tolerance + relative * lanes.size;
        if (error + rounding * lanes.size / 8 > allowed
                || (lanes.roughness > ROUGH + rounding && lanes.size > tolerance)) {
            // At the resolution limit refining costs the cell's whole mass, which may be more than its error.
            boolean better = !isAtResolutionLimit(cell) || !(error < lanes.totalMass);
            if (better && refine(cell, offset, accuracy, magnification)) return;
        }
        origin.error +=
                (error - massError + (rounding / 8 + features.hessianNoise * evenness) * lanes.size) * magnification;
        origin.massError += (massError + rounding * lanes.totalMass / 8) * magnification;
        if (cell.slides()) {
            double atWalls = (cell.fromStop != FIXED && sinksToward(offset, 1) ? lanes.mass[0] : 0)
                    + (cell.toStop != FIXED && sinksToward(offset + LAST, -1) ? lanes.mass[LAST] : 0);
            origin.error += unseenSource(origin, atWalls * cell.inset / cell.half(), accuracy);
        }
        lanes.keep(cell, offset);
    }

    /** Whether the ratio at an outer lane is above 1 but falling fast, as where the density vanishes. */
    private boolean sinksToward(int lane, int inward) {
        return moves.logRatio[lane] > 0 && moves.logRatio[lane] < moves.logRatio[lane + inward] - 1;
    }

    /**
     * Next to a wall the test may start to refuse moves too close to be seen, and their share grows as π(x) does. A
     * source acts evenly along its move, so the weight's mean there magnifies it, and not its peak at the wall.
     */
    private double unseenSource(StartingPoint origin, double mass, Accuracy accuracy) {
        if (!adjusted || mass == 0) return 0;
        return mass
                * Math.abs(origin.gradient)
                * lanes.longestMove
                * accuracy.meanMagnification(origin.x, origin.logWeight, lanes.lowest, lanes.highest);
    }

    private double magnificationAtNearEnd(StartingPoint origin, Accuracy accuracy) {
        double nearest = Math.max(lanes.lowest, Math.min(lanes.highest, 0));
        return accuracy.magnification(origin.x, origin.logWeight, nearest, nearest);
    }

    /** At least the normal probability of the cell. */
    private static double reachableMass(NoiseCell cell) {
        double nearest = Math.max(0, Math.max(cell.from, -cell.to));
        return Statistics.NORMAL_PEAK * Math.exp(-nearest * nearest / 2) * (cell.to - cell.from);
    }

    /**
     * At least the probability that is accepted in the cell, for a proposal without waypoints. By detailed balance its
     * density in ξ is at most π(y) / π(x) times that of the move back, which is below 0.8 even with a tilt.
     */
    private double acceptableMass(NoiseCell cell, int offset) {
        if (moves.stopShift.length > 1) return Double.POSITIVE_INFINITY;
        double from = cell.origin.x + moves.shift[offset];
        double to = cell.origin.x + moves.shift[offset + LAST];
        double peak = features.logPeak(Math.min(from, to), Math.max(from, to));
        return 2 * Statistics.NORMAL_PEAK * Math.exp(peak - cell.origin.logDensity) * (cell.to - cell.from);
    }

    /** Opens a cell farther out for as long as what lies beyond could matter. */
    private void advanceFrontier(NoiseCell cell, int offset, Accuracy accuracy) {
        StartingPoint origin = cell.origin;
        int lane = cell.frontier < 0 ? 0 : LAST;
        double edge = Math.abs(moves.noise[offset + lane]);
        double shift = moves.shift[offset + lane];
        double beyond = Statistics.NORMAL_PEAK * Math.exp(-edge * edge / 2) / edge;
        double seen = 0;
        if (density[offset + lane] > 0) {
            seen = lanes.sizeAt(lane) / cell.half() / edge;
            seen *= accuracy.magnification(origin.x, origin.logWeight, shift, shift);
        }
        if (beyond + seen < DROPPED * accuracy.tolerance() || edge > FARTHEST_NOISE) {
            origin.massError += beyond;
            origin.error += seen;
            return;
        }
        double from = cell.frontier < 0 ? cell.from - 2.03 : cell.to;
        NoiseCell next = new NoiseCell(origin, from, cell.frontier < 0 ? cell.from : from + 2.03, FIXED, FIXED, 0);
        next.frontier = cell.frontier;
        pending.add(next);
    }

    /** Returns whether the cell is dealt with. Irregular trajectories that are rejected anyway are not followed. */
    private boolean cutAtBreak(
            NoiseCell cell, int offset, TrajectoryBreak obstacle, boolean negligible, double tolerance) {
        boolean irregular = !(obstacle.roughness < ROUGH) && lanes.someLaneIsInside(offset);
        if (negligible
                && (irregular
                        || reachableMass(cell) < DROPPED_AT_BREAK * tolerance
                        || acceptableMass(cell, offset) < DROPPED_AT_BREAK * tolerance)) return false;
        if (obstacle.kind == TrajectoryBreak.Kind.UNKNOWN_BREAKS) {
            if (!negligible) cell.origin.fail();
            return !negligible;
        }
        if (obstacle.kind == TrajectoryBreak.Kind.FEATURES)
            return !isAtResolutionLimit(cell) && cut(cell, FIXED, obstacle.cut);
        if (obstacle.roughness < SMOOTH + obstacle.resolution / cell.half()) {
            if (!negligible && cut(cell, obstacle.stop, obstacle.evenCuts(cell))) return true;
            if (!cut(cell, obstacle.stop, obstacle.cut)) slideNearestEnd(cell, obstacle);
        } else if (!cut(cell, FIXED, obstacle.cut - 0.031, obstacle.cut + 0.029)) cell.origin.fail();
        return true;
    }

    /** The wall is within rounding of an end: tries again with the outer lanes clear of it. */
    private void slideNearestEnd(NoiseCell cell, TrajectoryBreak obstacle) {
        // Outer lanes that have to keep this far from an end would hide too much of the cell.
        if (cell.resolution > WIDEST_INSET * obstacle.resolution) {
            cell.origin.fail();
            return;
        }
        int fromStop = obstacle.cut < 0 ? obstacle.stop : cell.fromStop;
        int toStop = obstacle.cut < 0 ? cell.toStop : obstacle.stop;
        pending.add(new NoiseCell(cell.origin, cell.from, cell.to, fromStop, toStop, 2 * cell.resolution));
    }

    private boolean isolateHiddenMass(NoiseCell cell, int offset, double tolerance) {
        double[] bracket = hidden.bracket(logMass, offset, logFloor(cell, tolerance));
        return bracket.length > 0 && !isAtResolutionLimit(cell) && cut(cell, FIXED, bracket);
    }

    /** The log density in ξ below which a cell is negligible, with room for the derivatives that multiply it. */
    private static double logFloor(NoiseCell cell, double tolerance) {
        return Math.log(Accuracy.NEGLIGIBLE * tolerance / (cell.to - cell.from));
    }

    /** ∂ₓa jumps where the ratio crosses 1. */
    private boolean cutWhereRatioIsOne(NoiseCell cell, int offset, double noise, double tolerance) {
        double[] roots = Roots.of(moves.logRatio, offset, 0, noise);
        int significant = 0;
        for (double root : roots) {
            double effect = lanes.effectOfMissing(root, offset);
            if (effect > Accuracy.NEGLIGIBLE * tolerance) roots[significant++] = root;
            else cell.origin.error += effect;
        }
        return significant > 0 && !isAtResolutionLimit(cell) && cut(cell, FIXED, Arrays.copyOf(roots, significant));
    }

    private boolean refine(NoiseCell cell, int offset, Accuracy accuracy, double magnification) {
        double tolerance = accuracy.tolerance() / magnification;
        if (!isAtResolutionLimit(cell))
            return cut(cell, FIXED, HiddenMass.trim(logMass, offset, logFloor(cell, tolerance)));
        if (cell.fromStop != FIXED && cell.toStop != FIXED) return false;
        // A density like z^0.1 makes ∂ₓa singular at its wall. Moving the wall slightly inward turns the unresolved
        // part into a boundary term, and changes the chain by less than the mass that is cut off.
        double middle = cell.noiseAt(0);
        boolean atFrom = cell.fromStop != FIXED;
        cell.origin.massError += lanes.totalMass * magnification;
        cell.origin.error += unseenSource(cell.origin, lanes.totalMass, accuracy);
        pending.add(new NoiseCell(
                cell.origin,
                atFrom ? middle : cell.from,
                atFrom ? cell.to : middle,
                cell.fromStop,
                cell.toStop,
                cell.resolution / 1e3));
        return true;
    }

    /** Whether the cell touches a wall and is so narrow that rounding would dominate any smaller one. */
    private static boolean isAtResolutionLimit(NoiseCell cell) {
        return cell.slides() && cell.to - cell.from < finestWidthAtWall(cell);
    }

    private static double finestWidthAtWall(NoiseCell cell) {
        return Math.min(FINEST_AT_WALL * cell.resolution, ALWAYS_CUT);
    }

    private static double clearOfWalls(NoiseCell cell, double at) {
        double clearance = Math.min(0.4 * finestWidthAtWall(cell), cell.half());
        double above = cell.fromStop == FIXED ? at : Math.max(at, cell.from + clearance);
        return cell.toStop == FIXED ? above : Math.min(above, cell.to - clearance);
    }

    /** Cuts at ascending panel coordinates, where {@code stop} meets a wall. False if rounding allows no cut. */
    private boolean cut(NoiseCell cell, int stop, double... coordinates) {
        double from = cell.from;
        int fromStop = cell.fromStop;
        double least = 64 * Math.max(cell.resolution, Math.ulp(Math.max(-cell.from, cell.to)));
        for (double u : coordinates) {
            double at = stop == FIXED ? clearOfWalls(cell, cell.noiseAt(u)) : cell.noiseAt(u);
            if (!(at - from > least && cell.to - at > least)) continue;
            pending.add(new NoiseCell(cell.origin, from, at, fromStop, stop, cell.resolution));
            from = at;
            fromStop = stop;
        }
        if (from == cell.from) return false;
        pending.add(new NoiseCell(cell.origin, from, cell.to, fromStop, cell.toStop, cell.resolution));
        return true;
    }

    /** The rounding error in the log ratio: of the two log densities, and of the point that the second is read at. */
    private double noise(StartingPoint origin) {
        double slope = Math.abs(origin.gradient) + lanes.typicalLogRatioByX;
        double far = Math.abs(origin.x) + lanes.longestMove;
        double own = EPSILON * (Math.abs(origin.logDensity) + slope * far) + roundingOfPosition(origin);
        return 2 * own * Math.sqrt(moves.stopShift.length);
    }

    /** The relative error that remains when every move is accepted. */
    private double roundingOfPosition(StartingPoint origin) {
        double curvature = Math.min(Math.sqrt(Math.abs(origin.hessian)), 8 / (lanes.highest - lanes.lowest));
        return features.noise
                + EPSILON * (2 + curvature * Math.abs(origin.x))
                + (lanes.widest > 0 ? (EPSILON * lanes.longestMove + origin.shiftRounding) / lanes.widest : 0);
    }
}
