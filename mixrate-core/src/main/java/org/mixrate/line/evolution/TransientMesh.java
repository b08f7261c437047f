package org.mixrate.line.evolution;

import java.util.function.DoubleUnaryOperator;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.line.survey.Survey;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Grading;

/**
 * Extends a mesh over the stationary mass to everywhere that a chain passes on its way in from a start.
 *
 * <p>Only what reaches the bulk needs resolving. On the way a cell may be as wide as the spread of the states from
 * which the chain arrives at the same time, which is the drift there times the sd of the arrival time.
 */
public final class TransientMesh {
    /** The mesh does not reach to points from which fewer moves are accepted. It is chosen by judgement. */
    private static final double LEAST_ACCEPTANCE = 1e-12;

    private static final Accuracy ROUGH = new Accuracy(1e-7);
    private static final int MOST_CELLS_PER_SIDE = 110;
    /**
     * A walk with drift b and variance v goes a distance d against its drift with probability exp(−2 b d / v). The mesh
     * covers d = 9 v / b, at which that is exp(−18).
     */
    private static final double STRAYING = 9;

    /** Cells are graded down to this many interquartile ranges. This and the next three are chosen by judgement. */
    private static final double FINEST = 1e-4;

    /** A starting law of fewer interquartile ranges is a point to the mesh, and its ends need no cells. */
    private static final double POINT = 1e-8;

    /** Nor does an end at which its density, times its own spread, is below this. */
    private static final double LEAST_JUMP = 1e-3;

    /** Nor does a starting point that keeps less mass than this after a step. */
    private static final double LEAST_REJECTION = 1e-4;

    private final Survey survey;
    private final OneStepLaws steps;
    private final double centre;
    private final double spread;
    private double[] edges;
    /** How far below and above the centre the chain starts, or is thrown by its first steps. */
    private final double[] startDistance = new double[2];

    public TransientMesh(double[] bulk, double centre, double spread, Survey survey, OneStepLaws steps) {
        this.edges = bulk;
        this.centre = centre;
        this.spread = spread;
        this.survey = survey;
        this.steps = steps;
    }

    public double[] edges() {
        return edges.clone();
    }

    /** Covers the starts between two points, and the first few steps from both. */
    public void cover(double from, double to) {
        double lowest = from;
        double highest = to;
        for (double start : new double[] {from, to}) {
            double x = start;
            recordStart(start, start);
            for (int step = 0; step < 3 && survey.contains(x); step++) {
                OneStepLaw stepLaw = steps.stepLaw(x, ROUGH);
                if (!isUsable(stepLaw)) break;
                recordStart(x + (x > centre ? stepLaw.lowest() : stepLaw.highest()), start);
                double drift = stepLaw.moment(1);
                double stray = Math.min(
                        STRAYING * (stepLaw.moment(2) - drift * drift) / Math.abs(drift), 4 * Math.abs(x - centre));
                lowest = Math.min(lowest, x + stepLaw.lowest() - stray);
                highest = Math.max(highest, x + stepLaw.highest() + stray);
                x += drift / stepLaw.acceptance();
            }
        }
        extend(Math.max(lowest, survey.hull().lower()), -1);
        extend(Math.min(highest, survey.hull().upper()), 1);
    }

    private void recordStart(double x, double start) {
        int side = x < centre ? 0 : 1;
        startDistance[side] = Math.max(startDistance[side], Math.min(Math.abs(x - centre), Math.abs(start - centre)));
    }

    private void extend(double goal, int direction) {
        double first = end(direction);
        double firstWidth = direction < 0 ? edges[1] - edges[0] : first - edges[edges.length - 2];
        for (double breadth = 2; ; breadth *= 1.5) {
            DoubleList more = edgesToward(first, firstWidth, goal, direction, breadth);
            if (more.size() <= MOST_CELLS_PER_SIDE || breadth > 1e6) {
                append(more, goal, direction);
                return;
            }
        }
    }

    private void append(DoubleList more, double goal, int direction) {
        for (double wall : survey.walls()) {
            if (direction * (wall - end(direction)) > 0 && direction * (goal - wall) >= 0) more.add(wall);
        }
        edges = more.addAll(edges).toSortedSet();
    }

    private double end(int direction) {
        return edges[direction < 0 ? 0 : edges.length - 1];
    }

    /** How far from the centre the mesh goes. */
    public double reach() {
        return Math.max(centre - end(-1), end(1) - centre);
    }

    /** Whether the mass that strays past an end of the mesh may carry more of the distance than this. */
    public boolean leaks(double allowed) {
        return leak(-1) > allowed || leak(1) > allowed;
    }

    /**
     * Where the drift b and the variance v of a step scale with the distance R, as under multiplicative noise or in a
     * power tail, a chain from r gets to R with a probability of about (r / R)^α, where α = 2 b R / v.
     */
    private double leak(int direction) {
        double end = end(direction);
        if (end <= survey.hull().lower() || end >= survey.hull().upper() || !survey.contains(end)) return 0;
        OneStepLaw stepLaw = steps.stepLaw(end, ROUGH);
        double reach = Math.abs(end - centre);
        // A step that overshoots the centre strays on the other side.
        DoubleUnaryOperator outward = move -> Math.abs(end - centre + move) - reach;
        if (!isUsable(stepLaw)
                || Math.max(outward.applyAsDouble(stepLaw.lowest()), outward.applyAsDouble(stepLaw.highest())) <= 0)
            return 0;
        double drift = stepLaw.expect(outward);
        double square = stepLaw.expect(move -> Math.pow(outward.applyAsDouble(move), 2));
        double index = 2 * Math.max(0, -drift) * reach / Math.max(0, square - drift * drift);
        return reach * Math.pow(Math.min(1, Math.max(startDistance[direction < 0 ? 0 : 1], spread) / reach), index);
    }

    /** Goes so many times as far from the centre, on each side that {@link #leaks}. */
    public void widen(double factor, double allowed) {
        for (int direction = -1; direction <= 1; direction += 2) {
            if (!(leak(direction) > allowed)) continue;
            double reach = end(direction) - centre;
            double goal = Math.max(survey.hull().lower(), Math.min(survey.hull().upper(), centre + factor * reach));
            DoubleList more = new DoubleList().add(goal);
            for (double r = 1.5 * reach; 1.2 * Math.abs(r) < Math.abs(goal - centre); r *= 1.5) more.add(centre + r);
            append(more, goal, direction);
        }
    }

    private static boolean isUsable(OneStepLaw stepLaw) {
        return stepLaw.acceptance() > LEAST_ACCEPTANCE && stepLaw.isResolved();
    }

    private DoubleList edgesToward(double first, double firstWidth, double goal, int direction, double breadth) {
        DoubleList more = new DoubleList();
        double arrivalVariance = Double.NaN;
        double width = firstWidth;
        for (double z = first; direction * (goal - z) > 0 && more.size() <= MOST_CELLS_PER_SIDE; ) {
            double widest = Math.min(0.5 * Math.abs(z - centre), 1.6 * width);
            OneStepLaw stepLaw = steps.stepLaw(z + direction * Math.min(width, direction * (goal - z)) / 2, ROUGH);
            double drift = Math.abs(stepLaw.moment(1));
            if (Double.isNaN(arrivalVariance)) arrivalVariance = spread * spread / (drift * drift);
            double front = breadth * drift * Math.sqrt(arrivalVariance);
            width = front < widest ? Math.max(front, Math.min(width, widest)) : widest;
            arrivalVariance += (stepLaw.moment(2) - drift * drift) / (drift * drift * drift) * width;
            z = direction * (goal - z) < 1.3 * width ? goal : z + direction * width;
            more.add(z);
        }
        return more;
    }

    /** Makes a point an edge and, where the stationary mass is near, resolves the first step from it. */
    public void resolve(OneStepLaw firstStep, double bulkFrom, double bulkTo) {
        double x = firstStep.x();
        double sd = firstStep.spread() * firstStep.acceptance();
        double landing = x + firstStep.moment(1) / firstStep.acceptance();
        pin(x);
        Grading grading = new Grading(edges);
        double finest = Math.max(sd, FINEST * spread);
        if (x > bulkFrom && x < bulkTo && firstStep.rejection() > LEAST_REJECTION) grading.toward(x, finest, 2);
        if (landing + 3 * sd > bulkFrom && landing - 3 * sd < bulkTo) grading.toward(landing, 1.3 * finest, 1.7);
        if (finest > 0) edges = grading.edges();
    }

    /** Gives a starting law cells of its own width. */
    public void resolve(PiecewiseLaw start) {
        edges = new Grading(edges)
                .toward(start.quantile(0.5), Math.max(start.spread() / 2, FINEST * spread), 1.5)
                .edges();
        if (start.spread() < POINT * spread) return;
        for (double end : new double[] {start.quantile(0), start.quantile(1)}) {
            if (start.density(end) * start.spread() < LEAST_JUMP) continue;
            pin(end);
            edges = new Grading(edges).toward(end, start.spread() / 32, 3).edges();
        }
    }

    /** Adds an edge, in place of one that is very near unless that is a wall or an end of the mesh. */
    public void pin(double x) {
        int next = DoubleList.rank(edges, x);
        if (next == 0 || next == edges.length) return;
        int nearest = x - edges[next - 1] < edges[next] - x ? next - 1 : next;
        boolean crowded = Math.abs(edges[nearest] - x) < 0.3 * (edges[next] - edges[next - 1]);
        boolean fixed = nearest == 0 || nearest == edges.length - 1 || survey.isWall(edges[nearest]);
        double[] moved = edges.clone();
        if (crowded && !fixed) moved[nearest] = x;
        edges = new DoubleList().addAll(moved).add(x).toSortedSet();
    }
}
