package org.mixrate.line.scan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Support;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.line.survey.Survey;
import org.mixrate.line.survey.TailSlope;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Grading;
import org.mixrate.math.Rounding;
import org.mixrate.math.SplineSpace;

/**
 * How a scan covers the support: a mesh over a window that holds the mass, and a {@link LimitSequence} toward each end
 * and each side of a break.
 */
public final class ScanLayout {
    private static final double MASS_OUTSIDE = 1e-9;
    private static final int TAIL_RUNGS = 19;

    /** The rungs toward a kink set out from this many times its scale, if there is room. */
    private static final int KINK_REACH = 16;

    private static final int LEAST_RUNGS = 4;

    /**
     * Beyond this much mass the drift gives a weight room, so it need not jump at a kink that changes the slope by less
     * than the second share. Both are chosen by judgement, and neither affects whether a rate is valid.
     */
    private static final double MASS_BEYOND_CORE = 1e-4;

    private static final double SLIGHT_TURN = 1.0 / 8;

    /** A negligible panel adds at most a tenth of this to the error, so a thousand leave a step resolved. */
    private static final double MOST_PER_PANEL = Accuracy.UNRESOLVED / 300;

    /** The mesh may be coarser in a tail of this mass. These margins are chosen by judgement. */
    private static final double COARSE_TAIL = 1e-6;

    /** Rungs in a smaller ratio would show no trend, so a tail with no more room gets none. */
    private static final double LEAST_RUNG_RATIO = 1.05;

    private final Survey survey;
    private final PiecewiseLaw law;
    private final Discontinuities walls;
    private final double from;
    private final double to;

    /** The quantiles at {@link #MASS_BEYOND_CORE}, widened to hold every mode. */
    private final double coreFrom;

    private final double coreTo;
    private final double[] breaks;
    private final double[] edges;
    final List<ScanInterval> scanIntervals = new ArrayList<>();

    /** {@code law} is where the chain keeps its mass, which for an unadjusted chain is not the target. */
    public ScanLayout(Survey survey, PiecewiseLaw law, Discontinuities walls) {
        this.survey = survey;
        this.law = law;
        this.walls = walls;
        from = windowEnd(law, -1);
        to = windowEnd(law, 1);
        coreFrom = Math.min(origin(-1), law.quantile(MASS_BEYOND_CORE));
        coreTo = Math.max(origin(1), law.quantile(1 - MASS_BEYOND_CORE));
        DoubleList jumps = new DoubleList();
        for (Support bridge : walls.bridges()) {
            jumps.add(bridge.lower()).add(bridge.upper());
            scanIntervals.add(new ScanInterval(bridge.lower(), bridge.upper(), List.of()));
        }
        for (double wall : survey.breaks()) {
            if (wall > from && wall < to && !isOnBridge(wall) && !isSlight(wall)) jumps.add(wall);
        }
        breaks = jumps.toSortedSet();
        edges = mesh(law);
        for (Support piece : survey.pieces()) {
            double start = piece.lower();
            for (double wall : survey.breaks()) {
                if (!piece.contains(wall)) continue;
                addInterval(start, wall);
                start = wall;
            }
            addInterval(start, piece.upper());
        }
    }

    private double origin(int direction) {
        double[] modes = survey.modes();
        return direction < 0 ? modes[0] : modes[modes.length - 1];
    }

    /** Four times as far out as the mass, or a few steps, so that a weight has room to take its asymptotic form. */
    private double windowEnd(PiecewiseLaw law, int direction) {
        double origin = origin(direction);
        double end = direction < 0 ? survey.hull().lower() : survey.hull().upper();
        if (survey.target().support().circular()) return end;
        double mass = direction * (law.quantile(direction < 0 ? MASS_OUTSIDE : 1 - MASS_OUTSIDE) - origin);
        mass = Math.max(Math.min(mass, 200 * law.spread()), 3 * survey.markSpacing(origin));
        for (Support bridge : walls.bridges()) {
            mass = Math.max(mass, direction * ((direction < 0 ? bridge.lower() : bridge.upper()) - origin));
        }
        double distance = 4 * Math.max(mass, walls.stride());
        Optional<TailSlope> tail = survey.tail(direction);
        if (tail.isPresent())
            distance = Math.max(1.01 * mass, Math.min(distance, tail.get().horizon() / 4));
        return 2 * distance >= Math.abs(end - origin) ? end : origin + direction * distance;
    }

    public boolean isOnBridge(double x) {
        for (Support bridge : walls.bridges()) {
            if (bridge.contains(x)) return true;
        }
        return false;
    }

    /** Whether x is a kink that a mesh ignores. A scan still samples both its sides. */
    private boolean isSlight(double x) {
        return (x < coreFrom || x > coreTo)
                && walls.kinks
                        .at(x)
                        .filter(kink -> kink.turn() < SLIGHT_TURN * kink.slope())
                        .isPresent()
                && !isOnBridge(x);
    }

    /** The target's own marks, with the cells that hold the mass cut finer. */
    private double[] mesh(PiecewiseLaw law) {
        DoubleList coarse = new DoubleList().add(from).add(to).addAll(breaks);
        double massFrom = law.quantile(COARSE_TAIL);
        double massTo = law.quantile(1 - COARSE_TAIL);
        double last = from;
        double[] all = survey.breaks();
        for (double mark : survey.marks()) {
            double margin = Math.min(survey.markSpacing(mark), to - from) / 4;
            // Where there is little mass, the bound has enough slack for the weight to ignore oscillations.
            double beyond = survey.mayRipple() ? Math.max(massFrom - mark, mark - massTo) : 0;
            // Among slight kinks the marks say nothing of the scale, and cells grow with the distance from the core.
            int next = DoubleList.rank(all, mark);
            if (next > 0 && next < all.length && isSlight(all[next - 1]) && isSlight(all[next])) {
                beyond = law.spread() + Math.max(coreFrom - mark, mark - coreTo) / 2;
                margin = beyond / 4;
            }
            if (mark - last < beyond / 2 || mark <= from + margin || mark >= to - margin || isOnBridge(mark)) continue;
            coarse.add(mark);
            last = mark;
        }
        double[] ends = coarse.toSortedSet();
        DoubleList fine = new DoubleList().addAll(ends);
        for (int i = 0; i + 1 < ends.length; i++) {
            if (isOnBridge(ends[i] / 2 + ends[i + 1] / 2) || isNarrowAmongKinks(ends[i + 1] - ends[i])) continue;
            double mass = law.cumulative(ends[i + 1]) - law.cumulative(ends[i]);
            int parts = mass > 0.2 ? 4 : mass > 1e-3 ? 2 : 1;
            for (int part = 1; part < parts; part++) fine.add(ends[i] + (ends[i + 1] - ends[i]) * part / parts);
        }
        return graded(fine.toSortedSet(), law);
    }

    /** The rejection probability has a feature one step wide at each wall, and wherever the density turns. */
    private double[] graded(double[] mesh, PiecewiseLaw law) {
        DoubleList spots = new DoubleList().addAll(breaks).addAll(survey.modes());
        double[] modes = survey.modes();
        for (int i = 0; i + 1 < modes.length; i++) spots.add(law.valley(modes[i], modes[i + 1]));
        if (!isOpen(-1)) spots.add(from);
        if (!isOpen(1)) spots.add(to);
        Grading grading = new Grading(mesh);
        for (double spot : spots.toSortedSet()) {
            grading.toward(spot, Math.max(walls.stride() / 4, Rounding.CELL_ULPS * Math.ulp(spot)), 2);
        }
        return Arrays.stream(grading.edges()).filter(edge -> !isOnBridge(edge)).toArray();
    }

    private void addInterval(double lower, double upper) {
        scanIntervals.add(new ScanInterval(
                isOnBridge(lower) ? lower + walls.hair(lower) : lower,
                isOnBridge(upper) ? upper - walls.hair(upper) : upper,
                List.of(approach(lower, -1, upper), approach(upper, 1, lower))));
    }

    private LimitSequence approach(double end, int direction, double otherEnd) {
        DoubleList rungs = new DoubleList();
        double origin = origin(direction);
        double start = direction < 0 ? Math.min(from, otherEnd) : Math.max(to, otherEnd);
        double distance = Math.abs(start - origin);
        Optional<TailSlope> tail = survey.tail(direction);
        if (Double.isInfinite(end) && tail.isPresent()) {
            double ratio = Math.min(2, Math.pow(0.9 * tail.get().horizon() / distance, 1.0 / 6));
            for (int k = 0; k < TAIL_RUNGS && ratio > LEAST_RUNG_RATIO; k++) {
                distance *= ratio;
                if (distance < tail.get().horizon()) rungs.add(origin + direction * distance);
            }
            return new LimitSequence(end, direction, start, rungs.toArray(), LEAST_RUNGS);
        }
        double smooth = walls.kinkScale(end);
        double gap = Math.min(
                smooth > 0 ? Math.max(survey.markSpacing(end), KINK_REACH * smooth) : survey.markSpacing(end),
                Math.abs(end - otherEnd) / 2);
        if (direction * (end - start) > 0) {
            for (distance *= 2; distance < Math.abs(end - origin) / 2; distance *= 2) {
                rungs.add(origin + direction * distance);
            }
            gap = Math.abs(end - (rungs.size() == 0 ? start : rungs.get(rungs.size() - 1)));
        } else start = end - direction * gap;
        if (smooth > 0) {
            double nearest = Math.min(gap / 4, Math.max(Discontinuities.HAIR * smooth, 2 * walls.hair(end)));
            for (gap /= 4; gap > Math.max(smooth / 4, 2 * nearest); gap /= 4) rungs.add(end - direction * gap);
            return LimitSequence.toKink(
                    end, direction, start, rungs.add(end - direction * nearest).toArray());
        }
        int least = rungs.size() + LEAST_RUNGS;
        for (gap /= 4; gap > 2 * walls.hair(end); gap /= 4) {
            rungs.add(end - direction * gap);
            if (gap > walls.scale(end)) least++;
        }
        return new LimitSequence(end, direction, start, rungs.toArray(), least);
    }

    public Survey survey() {
        return survey;
    }

    /** Where the chain keeps its mass. */
    public PiecewiseLaw law() {
        return law;
    }

    public Discontinuities walls() {
        return walls;
    }

    /** A first mesh over the window. */
    public double[] edges() {
        return edges.clone();
    }

    /** The edges at which a weight may jump. */
    public double[] breaks() {
        return breaks.clone();
    }

    /** Whether the support goes on beyond the window on the right (+1) or the left (−1). */
    public boolean isOpen(int direction) {
        return direction < 0 ? from > survey.hull().lower() : to < survey.hull().upper();
    }

    public List<LimitSequence> approaches() {
        List<LimitSequence> all = new ArrayList<>();
        for (ScanInterval interval : scanIntervals) all.addAll(interval.approaches());
        return all;
    }

    /** The scale on which a weight changes between kinks; 0 unless they are many. */
    public double scaleAmongKinks() {
        return walls.kinks.isEmpty() ? 0 : Math.min(walls.stride(), law.spread());
    }

    /** Whether a cell of this width between kinks needs neither a cut nor a weight of the full degree. */
    public boolean isNarrowAmongKinks(double width) {
        return width < SplineSpace.NARROW * scaleAmongKinks();
    }

    /** The tolerance for one panel of a step. Among many kinks or oscillations the errors of many panels add up. */
    public double perPanel(double tolerance) {
        boolean rippledTail = survey.mayRipple() && (isOpen(-1) || isOpen(1));
        return walls.kinks.isEmpty() && !rippledTail ? tolerance : Math.min(tolerance, MOST_PER_PANEL);
    }

    /** The points at which a search constrains a weight, with so many in each cell that has the full degree. */
    public DoubleList searchPoints(SplineSpace space, int perCell) {
        DoubleList points = new DoubleList();
        for (double x : grid(space.edges(), perCell, 0)) {
            if (space.order(space.cellOf(x)) == SplineSpace.ORDER) points.add(x);
        }
        for (int cell = 1; cell + 1 < space.cells(); cell++) {
            if (space.order(cell) < SplineSpace.ORDER) points.add(space.edge(cell - 1) / 2 + space.edge(cell) / 2);
        }
        return points;
    }

    /** The same along the limit sequences. */
    public DoubleList searchPointsTowardLimits(SplineSpace space) {
        DoubleList points = new DoubleList();
        for (LimitSequence approach : approaches()) {
            if (!approach.isToKink()) points.addAll(approach.betweenRungs());
            else if (!isSlight(approach.end)) {
                double last = approach.before(approach.rungs.length);
                points.add(last);
                if (space.order(space.cellOf(last)) == SplineSpace.ORDER) points.addAll(approach.betweenRungs());
            }
        }
        return points;
    }

    /** Evenly spaced points in each cell of a mesh, the first at {@code phase} of the spacing; none on a wall. */
    public double[] grid(double[] mesh, int perCell, double phase) {
        DoubleList points = new DoubleList();
        for (int i = 0; i + 1 < mesh.length; i++) {
            double spacing = (mesh[i + 1] - mesh[i]) / perCell;
            for (int j = 0; j < perCell; j++) {
                double x = mesh[i] + (j + phase) * spacing;
                for (ScanInterval interval : scanIntervals) {
                    if (x > interval.from() && x < interval.to()) points.add(x);
                }
            }
        }
        for (Support bridge : walls.bridges()) {
            double inset =
                    Math.max(1e-3 * (1 + phase) * (bridge.upper() - bridge.lower()), 4 * Math.ulp(bridge.lower()));
            points.add(bridge.lower() + inset).add(bridge.upper() - inset);
        }
        return points.toArray();
    }
}
