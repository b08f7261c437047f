package org.mixrate.lang.solver;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.mixrate.lang.tape.Procedure;
import org.mixrate.lang.tape.TapeEvaluator;
import org.mixrate.numerics.Lanes;

/**
 * Some solutions of one problem, side by side in lanes. A point has a lane for each direction in which it is
 * differentiated, whose rows are the state and then its tangent. A group is the points that share their steps. Those
 * groups that are still going stand at the front. It serves one thread.
 */
final class Trajectories implements AutoCloseable {

    /** Where one group stands. */
    static final class Group {

        /** The index of its first point. */
        final int lead;

        /** It has passed so many of the times, and this share of the way to the next. */
        int passed;

        double share;

        /** The step that it would like to take, and the share of the way that it is trying. */
        double step;

        double stride;
        int steps;
        int stepsSinceTime;
        boolean wasRefused;

        /** Time by time, the rows and then f, each with all the group's lanes. */
        final double[] kept;

        private Group(int lead, double[] kept) {
            this.lead = lead;
            this.kept = kept;
        }
    }

    final InitialValueProblem problem;
    final int states;
    final int rows;

    /** The lanes of one group. */
    final int width;

    final List<Group> groups = new ArrayList<>();

    /** The rows, and their derivatives in time. */
    final double[][] y;

    final double[][] slope;
    final double[][] parameters;

    /** For each lane, the time and the step that is being tried. */
    final double[] time;

    final double[] step;

    private final double[] allowed;
    private final double[] largest;
    private final double[][] points;
    private final int lanesOfPoint;
    private final boolean tangents;
    private final int capacity;
    private final double[][] inputs;
    private final TapeEvaluator evaluator;

    Trajectories(InitialValueProblem problem, double[][] points, List<Integer> leads, int together, boolean slopes) {
        this.problem = problem;
        this.points = points;
        states = problem.f.states;
        tangents = slopes && problem.directions.length > 0;
        lanesOfPoint = tangents ? problem.directions.length : 1;
        width = together * lanesOfPoint;
        capacity = leads.size() * width;
        rows = tangents ? 2 * states : states;
        for (int lead : leads) groups.add(new Group(lead, new double[width * problem.times * (rows + states)]));
        y = newRows();
        slope = newRows();
        time = new double[capacity];
        step = new double[capacity];
        allowed = new double[capacity];
        largest = new double[capacity];
        int count = problem.f.parameters;
        parameters = new double[tangents ? 2 * count : count][capacity];
        inputs = new double[(tangents ? 2 : 1) * (1 + states + count)][];
        for (int k = 0; k < inputs.length; k++) {
            int within = k % (1 + states + count) - 1 - states;
            inputs[k] = within < 0 ? new double[capacity] : parameters[k / (1 + states + count) * count + within];
        }
        evaluator = problem.f.evaluators(tangents).take();
        start();
    }

    double[][] newRows() {
        return new double[rows][capacity];
    }

    int lanes() {
        return groups.size() * width;
    }

    /** To start later is to start at the same time from a state that is less by f. */
    private void start() {
        int first = problem.firstParameter();
        for (int lane = 0; lane < capacity; lane++) {
            double[] point = pointOf(lane);
            time[lane] = point[states];
            for (int r = 0; r < states; r++) y[r][lane] = point[r];
            for (int k = first; k < point.length; k++) parameters[k - first][lane] = point[k];
            int direction = tangents ? problem.directions[lane % lanesOfPoint] : states;
            if (direction < states) y[states + direction][lane] = 1;
            if (direction >= first) parameters[problem.f.parameters + direction - first][lane] = 1;
        }
        evaluate(0, y, slope);
        if (!tangents || IntStream.of(problem.directions).noneMatch(direction -> direction == states)) return;
        for (int lane = 0; lane < capacity; lane++) {
            if (problem.directions[lane % lanesOfPoint] != states) continue;
            for (int r = 0; r < states; r++) y[states + r][lane] = -slope[r][lane];
        }
        evaluate(0, y, slope);
    }

    private double[] pointOf(int lane) {
        return points[groups.get(lane / width).lead + lane % width / lanesOfPoint];
    }

    /** The time from the last one that a group has passed to its next. */
    double span(Group group) {
        double[] point = points[group.lead];
        return point[states + group.passed + 1] - point[states + group.passed];
    }

    double timeLeft(Group group) {
        double[] point = points[group.lead];
        return Math.abs(point[states + problem.times] - point[states + group.passed] - group.share * span(group));
    }

    /** Sets the times and the steps of a group's lanes. */
    void aim(int index) {
        Group group = groups.get(index);
        for (int j = 0; j < width; j += lanesOfPoint) {
            double[] point = points[group.lead + j / lanesOfPoint];
            double from = point[states + group.passed];
            double span = point[states + group.passed + 1] - from;
            int lane = index * width + j;
            for (int end = lane + lanesOfPoint; lane < end; lane++) {
                time[lane] = from + group.share * span;
                step[lane] = group.stride * span;
            }
        }
    }

    /** The derivatives of some rows, at this share of the step. */
    void evaluate(double share, double[][] at, double[][] into) {
        int lanes = lanes();
        Lanes.plusScaled(lanes, time, share, step, inputs[0]);
        System.arraycopy(at, 0, inputs, 1, states);
        if (tangents) System.arraycopy(at, states, inputs, inputs.length / 2 + 1, states);
        evaluator.run(lanes, inputs, into);
    }

    /** The largest of each group's errors, each in its tolerance at the present rows or at the others; NaN if one is. */
    void measure(double[][] others, double relative, double absolute, double[] sizes, double[][]... errors) {
        int lanes = lanes();
        Arrays.fill(largest, 0, lanes, 0);
        for (int r = 0; r < rows; r++) {
            tolerances(lanes, y[r], others[r], relative, absolute, allowed);
            for (double[][] error : errors) raise(lanes, error[r], allowed, largest);
        }
        for (int g = 0; g < groups.size(); g++) {
            double size = largest[g * width];
            for (int lane = g * width + 1; lane < (g + 1) * width; lane++) size = Math.max(size, largest[lane]);
            sizes[g] = size;
        }
    }

    /** NaN where a row is not finite. */
    private static void tolerances(int lanes, double[] a, double[] b, double relative, double absolute, double[] out) {
        for (int i = 0; i < lanes; i++) {
            double size = Math.max(Math.abs(a[i]), Math.abs(b[i]));
            out[i] = Math.fma(relative, size, absolute) + 0 * size;
        }
    }

    private static void raise(int lanes, double[] errors, double[] allowed, double[] largest) {
        for (int i = 0; i < lanes; i++) largest[i] = Math.max(largest[i], Math.abs(errors[i]) / allowed[i]);
    }

    /** A group has reached its next time. */
    void keep(int index) {
        Group group = groups.get(index);
        int at = group.passed++ * (rows + states) * width;
        for (int r = 0; r < rows + states; r++, at += width)
            System.arraycopy(r < rows ? y[r] : slope[r - rows], index * width, group.kept, at, width);
    }

    /** The last group takes its place. */
    void remove(int index) {
        int last = groups.size() - 1;
        Lanes.copy(y, last * width, y, index * width, width);
        Lanes.copy(slope, last * width, slope, index * width, width);
        Lanes.copy(parameters, last * width, parameters, index * width, width);
        groups.set(index, groups.get(last));
        groups.remove(last);
    }

    /** Gives the points of a group that has passed all the times their solutions. */
    void finish(Group group, Procedure.Solution[] solutions) {
        for (int j = 0; j < width; j += lanesOfPoint)
            solutions[group.lead + j / lanesOfPoint] = solution(problem, group.kept, j, width, rows);
    }

    /** Of the point whose first lane in its group is this one. */
    private static Procedure.Solution solution(
            InitialValueProblem problem, double[] kept, int lane, int width, int rows) {
        int n = problem.f.states;
        double[] values = new double[problem.results()];
        for (int t = 0; t < problem.times; t++) {
            for (int r = 0; r < n; r++) values[t * n + r] = kept[(t * (rows + n) + r) * width + lane];
        }
        return new Procedure.Solution(values, adjoints -> {
            double[] pulled = new double[problem.firstParameter() + problem.f.parameters];
            for (int t = 0; t < problem.times; t++) {
                for (int r = 0; r < n; r++) {
                    int at = (t * (rows + n) + r) * width + lane;
                    double adjoint = adjoints[t * n + r];
                    pulled[n + 1 + t] += adjoint * kept[at + rows * width];
                    for (int j = 0; j < problem.directions.length; j++)
                        pulled[problem.directions[j]] += adjoint * kept[at + n * width + j];
                }
            }
            return pulled;
        });
    }

    @Override
    public void close() {
        problem.f.evaluators(tangents).release(evaluator);
    }
}
