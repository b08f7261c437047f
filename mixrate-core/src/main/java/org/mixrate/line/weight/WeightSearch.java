package org.mixrate.line.weight;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.function.ToDoubleFunction;
import org.mixrate.chain.Support;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.MatrixRow;
import org.mixrate.line.kernel.MeasurePiece;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.line.scan.LimitSequence;
import org.mixrate.line.scan.ScanLayout;
import org.mixrate.line.survey.Survey;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Rounding;
import org.mixrate.math.Spline;
import org.mixrate.math.SplineSpace;
import org.mixrate.math.Vectors;

/** Seeks the weight g with the least sup W_g. It optimises on a mesh, checks the result, and refines the mesh. */
public final class WeightSearch {
    private static final int MOST_ROUNDS = 16;
    private static final int MOST_CELLS = 400;
    private static final int ROWS_PER_CELL = 4;
    private static final int MOST_NEW_ROWS = 40;

    /** A violation is located to so many halvings of the check's spacing. */
    private static final int LOCATING_ROUNDS = 8;

    /** The search sees a discretisation error at fewer points than the check does, and so counts it this many times. */
    private static final double MARGIN = 1.2;

    /** A unit of log C(x) costs this share of the barrier's own effect on the rate, so both fade together. */
    private static final double PRICE_OF_CONSTANT = 0.3;

    /** Keeps the log finite where the step does not depend on x at all. */
    private static final double LEAST_W = 1e-13;

    /** A row with a larger relative error than this, chosen by judgement, is left out. */
    private static final double WORST_ROW_ERROR = 1e-3;

    /** With a smaller share of its rows than this, also by judgement, the weight is too free to pass its check. */
    private static final double LEAST_ROWS = 0.7;

    /** The error on a jump is kept below this share of the rate, which leaves room for the weight to change. */
    private static final double ERROR_ON_A_JUMP = WORST_ROW_ERROR / 10;

    /** That error varies much with the weight, so an atom is at least this share of a step's reach, by judgement. */
    private static final double LEAST_ATOM = 1e-6;

    /** If too many rows fail at a tolerance above this, they are tried at a finer one. */
    private static final double COARSE_ROWS = 1e-5;

    private final ScanLayout layout;
    private final OneStepLaws steps;
    private final Majorant majorant;
    private final Ripples ripples;
    private final RateTolerance goal;
    private final EndConditions ends;
    /** The states at which a check found W_g above the optimised level. They join the constraints. */
    private final DoubleList violations = new DoubleList();

    /** {@code steps} is the kernel interpolated across its jumps. The search adds a spline to the {@code ripples}, and {@code growth} gives the power that it must follow toward a wall. */
    public WeightSearch(
            ScanLayout layout,
            OneStepLaws steps,
            Majorant majorant,
            Ripples ripples,
            ToDoubleFunction<LimitSequence> growth,
            RateTolerance goal) {
        this.ripples = ripples;
        this.majorant = majorant;
        this.layout = layout;
        this.steps = steps;
        this.goal = goal;
        ends = new EndConditions(layout, growth);
    }

    /** The states at which a check has found more than the search did. As a rule K is not smooth there. */
    public double[] violations() {
        return violations.toSortedSet();
    }

    /** The check of the best weight with the given kind of tail; empty if none came near to contracting. */
    public Optional<WeightCheck> run(SplineSpace.Tail tail) {
        return from(firstGuess(majorant.space(ends.firstSpace(tail))));
    }

    /**
     * On the circle the median in W_g makes the problem non-convex. A weight that peaks where the density is least cuts
     * the circle there, and leads to an optimum that a flat one does not.
     */
    public Optional<WeightCheck> runFromCutCircle() {
        SplineSpace space = ends.firstSpace(SplineSpace.Tail.LINEAR);
        double[] coefficients = space.grevillePoints();
        Survey survey = layout.survey();
        survey.target()
                .evaluator()
                .evaluate(coefficients.length, survey.states(coefficients), coefficients, null, null);
        return from(new Spline(space, Vectors.times(-1, coefficients)));
    }

    private Optional<WeightCheck> from(Spline start) {
        Spline spline = start;
        Spline computable = start;
        Optional<WeightCheck> best = Optional.empty();
        double rate = 1;
        double previous = Double.POSITIVE_INFINITY;
        double excess = Double.POSITIVE_INFINITY;
        int rounds = goal.seeksConstant() ? MOST_ROUNDS / 2 : MOST_ROUNDS;
        for (int round = 0; round < rounds; round++) {
            double rowTolerance = Math.max(goal.tolerance(rate) / 10, Math.min(excess, 1 - goal.lower()) / 1000);
            List<MatrixRow> rows = rows(new LogWeight(spline, ripples), rowTolerance);
            // The errors of a mixture's many panels add up. In later rounds, missing rows mean a steep weight.
            while (rows.isEmpty() && round < 2 && rowTolerance > COARSE_ROWS) {
                rowTolerance /= 30;
                rows = rows(new LogWeight(spline, ripples), rowTolerance);
            }
            SplineSpace space = spline.space();
            DoublePredicate refinable = x -> majorant.mayRefine(x) && space.order(space.cellOf(x)) > 1;
            Minimax minimax = new Minimax(spline, rows, penalty(space, rows.size()), refinable, steps.workers());
            if (!Double.isFinite(minimax.worst())) {
                // The weight has grown too steep to integrate, but the one before it may do.
                return best.isPresent() || round < 2 || rate >= 1
                        ? best
                        : Optional.of(check(computable, round, goal.tolerance(rate)));
            }
            computable = spline;
            boolean room = spline.space().cells() < MOST_CELLS && round < rounds - 2;
            double floor = Math.log(round == 0 ? Math.max(goal.lower(), 0.1) : rate);
            excess = Math.max(minimax.worst() - floor, round == 0 ? 1 - goal.lower() : excess) / (round == 0 ? 4 : 1);
            // A weight that still does under the rows computed for it is ready for its check.
            if (round == 0 || !goal.suffices(Math.exp(minimax.worst())))
                excess = minimax.solve(Math.max(excess, 2 * goal.tolerance(rate) / rate), goal, room);
            spline = ends.withTiedSlopes(minimax.spline());
            rate = Math.exp(minimax.worst());
            double tolerance = goal.tolerance(rate) * Math.max(1, round - 8);
            double loss = goal.suffices(rate) ? 0 : minimax.loss() * rate;

            double mayFall = 5 * loss + 2 * excess + 10 * Math.max(0, previous - rate);
            if (rate >= 1 && round > 0 && (Math.log(rate) > mayFall || !room)) break;
            // No weight will do, and a larger rate is better sought with a majorant of its own.
            if (majorant.steps() > 1 && round > 0 && rate - 3 * loss > goal.enough() + 10 * tolerance) break;
            double before = previous;
            previous = rate;
            DoubleList cuts = new DoubleList();
            boolean suffices = goal.suffices(rate);
            // The first rows were computed for a flat weight, and lack the rare moves that this one magnifies.
            if (suffices && round == 0) continue;
            if (room && !suffices && (loss > tolerance || rate >= 1))
                addCuts(spline.space(), minimax.losses(), tolerance / rate, cuts);
            if (cuts.size() == 0 || (loss < 1.5 * tolerance && excess * rate < tolerance)) {
                WeightCheck check = check(spline, round, tolerance);
                if (best.isEmpty() || check.rate() < best.get().rate()) best = Optional.of(check);
                // On the circle a row holds the median of the last weight, so another round may do better.
                boolean stale = majorant.steps() == 1
                        && layout.survey().target().support().circular()
                        && rate < before - tolerance;
                double level = Math.max(rate, goal.enough());
                if (!stale && check.rate() < 1 && check.peak().value() < level + 1.5 * tolerance) break;
                if (majorant.steps() > 1 && RateTolerance.isSharp(check.rate(), goal.lower())) break;
                double[] spots = check.scan().maximaAbove(level + tolerance / 2, LOCATING_ROUNDS);
                if (spots.length == 0 && !stale) break;
                violations.addAll(spots).addAll(check.scan().seenAbove(level + 4 * tolerance, MOST_NEW_ROWS));
                for (double x : check.scan().maximaAbove(level + 4 * tolerance, 0)) {
                    if (room) addCut(spline.space(), spline.space().cellOf(x), 2, cuts);
                }
            }
            spline = spline.refined(cuts.toSortedSet());
        }
        return best;
    }

    private WeightPenalty penalty(SplineSpace space, int rows) {
        WeightPenalty penalty = ends.penalty(space);
        return goal.seeksConstant()
                ? penalty.with(new ConstantPenalty(space, layout.law(), PRICE_OF_CONSTANT * rows))
                : penalty;
    }

    /** Each check has points of its own, since the last one's worst points have joined the search. */
    private WeightCheck check(Spline spline, int round, double tolerance) {
        double phase = 0.1 + 0.8 * ((0.37 + 0.618034 * round) % 1);
        return WeightCheck.of(new LogWeight(spline, ripples), layout, majorant, phase, tolerance);
    }

    /** Flat, except across a jump of the kernel, where g must be about as large as W. */
    private Spline firstGuess(SplineSpace space) {
        double[] coefficients = new double[space.dimension()];
        Accuracy rough = new Accuracy(Accuracy.ROUGH);
        for (Support bridge : layout.walls().bridges()) {
            double middle = bridge.lower() / 2 + bridge.upper() / 2;
            double w = steps.stepLaw(middle, rough).variation(rough).total();
            int cell = space.cellOf(middle);
            for (int j = 0; j < space.order(cell); j++)
                coefficients[space.firstBasis(cell) + j] = Math.log(Math.max(1, w));
        }
        ends.penalty(space).makeFeasible(coefficients);
        return new Spline(space, coefficients);
    }

    /** Cuts the cells that lose the most, the more finely the more they lose. */
    private void addCuts(SplineSpace space, double[] losses, double tolerance, DoubleList cuts) {
        double largest = Vectors.largest(losses);
        for (int cell = 0; cell < losses.length; cell++) {
            if (losses[cell] > Math.min(largest / 4, Math.max(largest / 100, tolerance / 10))) {
                addCut(space, cell, losses[cell] > 10 * tolerance && losses[cell] > largest / 4 ? 4 : 2, cuts);
            }
        }
    }

    private void addCut(SplineSpace space, int cell, int parts, DoubleList cuts) {
        if (space.isTail(cell)) return;
        double from = space.edge(cell - 1);
        double to = space.edge(cell);
        if (to - from < Rounding.CELL_ULPS * Math.ulp(from)
                || layout.isOnBridge(from / 2 + to / 2)
                || !majorant.mayRefine(from / 2 + to / 2)) return;
        for (int part = 1; part < parts; part++) cuts.add(from + (to - from) * part / parts);
    }

    private List<MatrixRow> rows(LogWeight weight, double asked) {
        double tolerance = layout.perPanel(asked);
        SplineSpace space = weight.spline.space();
        DoubleList points = layout.searchPointsTowardLimits(space)
                .addAll(majorant.searchPoints(
                        layout.searchPoints(space, ROWS_PER_CELL).toArray()));
        points.addAll(violations.toArray()).addAll(ripples.points());
        List<MatrixRow> rows = majorant
                .under(weight, tolerance, MARGIN)
                .read(points.toSortedSet(), row -> constraints(row, weight, tolerance))
                .stream()
                .flatMap(List::stream)
                .toList();
        return rows.size() < LEAST_ROWS * points.size() ? List.of() : rows;
    }

    /** The row of Q, unless rounding has spoilt it. On a jump at a kink, also one that keeps its error small. */
    private List<MatrixRow> constraints(Majorant.Row row, LogWeight weight, double tolerance) {
        OneStepLaw stepLaw = row.stepLaw();
        WeightIntegral moves = WeightIntegral.of(row, weight, tolerance);
        SplineSpace space = weight.spline.space();
        double x = stepLaw.x();
        List<MatrixRow> rows = new ArrayList<>(2);
        if (moves.error < WORST_ROW_ERROR * Math.max(1, moves.total))
            rows.add(new MatrixRow(space, x, stepLaw.rejection() + LEAST_W, weight.ripples.tilt(x, moves.pieces), 1));
        int cell = space.cellOf(x);
        if (space.order(cell) == 1 && layout.isOnBridge(x) && Double.isFinite(moves.error)) {
            // The error of a secant is inversely proportional to the weight's atom, however small the jump itself is.
            double width = space.edge(cell) - space.edge(cell - 1);
            double error = Math.min(stepLaw.error(), row.moves().error());
            double beside = Math.exp(weight.logAt(x - 2 * width) - weight.logAt(x))
                    + Math.exp(weight.logAt(x + 2 * width) - weight.logAt(x));
            double mass = Math.max(error / ERROR_ON_A_JUMP / beside, LEAST_ATOM * stepLaw.reach() / width);
            List<MeasurePiece> sides =
                    List.of(MeasurePiece.point(-2 * width, mass), MeasurePiece.point(2 * width, mass));
            rows.add(new MatrixRow(space, x, LEAST_W, sides, 1));
        }
        return rows;
    }
}
