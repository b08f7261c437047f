package org.mixrate.lang.solver;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.lang.solver.Trajectories.Group;
import org.mixrate.lang.tape.Procedure;
import org.mixrate.numerics.Lanes;

/** Takes each group through its times with steps of its own, by the controller of Hairer, Nørsett and Wanner (1993). */
final class StepControl {

    /** A step aims at this share of the longest that the error allows, and changes by at most this factor. */
    private static final double SAFETY = 0.9;

    private static final double MOST_CHANGE = 5;

    /** Of the way between two times. */
    private static final double SHORTEST = 1e-30;

    /** Stiffness is looked for once in so many steps. */
    private static final int STEPS_PER_LOOK = 32;

    /** The implicit method starts afresh, which pays if more steps than this are left. It is chosen by judgement. */
    private static final int WORTH_HANDING_OVER = 400;

    private final Trajectories paths;
    private final StepMethod method;
    private final int mostSteps;
    private final double mostBetweenTimes;
    private final double[][] next;
    private final double[][] nextSlope;

    /** A group may take {@code mostSteps} beyond one for each time. */
    StepControl(Trajectories paths, StepMethod method, int mostSteps, double mostBetweenTimes) {
        this.mostBetweenTimes = mostBetweenTimes;
        this.paths = paths;
        this.method = method;
        this.mostSteps = mostSteps + paths.problem.times;
        next = paths.newRows();
        nextSlope = paths.newRows();
    }

    /**
     * Fills the solutions that it finds, and gives the leads of the groups that met stiffness or ran out of steps. The
     * rest have failed, and count among those if another method is to {@code retry} them.
     */
    List<Integer> run(Procedure.Solution[] solutions, boolean retry) {
        List<Group> groups = paths.groups;
        List<Integer> unfinished = new ArrayList<>();
        double[] errors = new double[groups.size()];
        double[] speeds = new double[groups.size()];
        boolean[] stiff = new boolean[groups.size()];
        InitialValueProblem.Control control = paths.problem.control;
        paths.measure(paths.y, control.relative(), control.absolute(), errors, paths.y);
        paths.measure(paths.y, control.relative(), control.absolute(), speeds, paths.slope);
        for (int g = groups.size() - 1; g >= 0; g--) {
            groups.get(g).step = firstStep(groups.get(g), errors[g], speeds[g]);
            if (Double.isNaN(groups.get(g).step)) paths.remove(g);
        }
        while (!groups.isEmpty()) {
            for (int g = 0; g < groups.size(); g++) {
                Group group = groups.get(g);
                group.stride = Math.min(1 - group.share, group.step / Math.abs(paths.span(group)));
                paths.aim(g);
            }
            method.attempt(next, nextSlope, errors);
            for (int g = 0; g < groups.size(); g++) {
                Group group = groups.get(g);
                stiff[g] = (group.steps + 1) % STEPS_PER_LOOK == 0
                        && paths.timeLeft(group) > WORTH_HANDING_OVER * group.step
                        && method.isHeldBack(g, next);
            }
            takeRows(errors);
            for (int g = groups.size() - 1; g >= 0; g--) {
                Group group = groups.get(g);
                boolean going = advance(g, errors[g]);
                if (group.passed == paths.problem.times) paths.finish(group, solutions);
                else if (going && !stiff[g] && group.steps < mostSteps) continue;
                else if (going || retry) unfinished.add(group.lead);
                paths.remove(g);
            }
        }
        return unfinished;
    }

    /** The new rows of the steps that are taken. Most are, so they are copied in runs. */
    private void takeRows(double[] errors) {
        int count = paths.groups.size();
        for (int from = 0, to = 0; from < count; from = ++to) {
            while (to < count && errors[to] <= 1) to++;
            Lanes.copy(next, from * paths.width, paths.y, from * paths.width, (to - from) * paths.width);
            Lanes.copy(nextSlope, from * paths.width, paths.slope, from * paths.width, (to - from) * paths.width);
        }
    }

    /** One that changes the rows by about a hundredth; NaN if they or their derivatives are not finite. */
    private double firstStep(Group group, double rows, double speed) {
        if (!Double.isFinite(rows + speed)) return Double.NaN;
        double span = Math.abs(paths.span(group));
        return Math.max(Double.MIN_NORMAL, 0.01 * Math.min(span, Math.max(1, rows) / speed));
    }

    /** Moves a group on by the step that was tried, or shortens that. False if the group has failed. */
    private boolean advance(int index, double error) {
        Group group = paths.groups.get(index);
        double length = group.stride * Math.abs(paths.span(group));
        double factor = Double.isNaN(error) ? 0 : SAFETY * Math.pow(error, -1.0 / method.order());
        factor = Math.max(1 / MOST_CHANGE, Math.min(group.wasRefused ? 1 : MOST_CHANGE, factor));
        group.steps++;
        group.wasRefused = !(error <= 1);
        if (group.wasRefused) {
            group.step = factor * length;
            return factor * group.stride > Math.max(SHORTEST, Math.ulp(group.share));
        }
        if (group.stride < 1 - group.share) {
            group.step = factor * length;
            group.share += group.stride;
            return ++group.stepsSinceTime < mostBetweenTimes && group.stride > Math.ulp(group.share);
        }
        // A step that a time cut short says little about the next.
        group.step = Math.max(group.step, factor * length);
        group.share = 0;
        group.stepsSinceTime = 0;
        paths.keep(index);
        return true;
    }
}
