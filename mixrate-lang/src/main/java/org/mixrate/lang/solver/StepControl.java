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

    private final Trajectories paths;
    private final StepMethod method;
    private final int mostSteps;
    private final double[][] next;
    private final double[][] nextSlope;

    /** A group may take {@code mostSteps} beyond one for each time. */
    StepControl(Trajectories paths, StepMethod method, int mostSteps) {
        this.paths = paths;
        this.method = method;
        this.mostSteps = mostSteps + paths.problem.times;
        next = paths.newRows();
        nextSlope = paths.newRows();
    }

    /** Fills the solutions that it finds, and gives the leads of the groups that ran out of steps. The rest have failed. */
    List<Integer> run(Procedure.Solution[] solutions) {
        List<Group> groups = paths.groups;
        List<Integer> unfinished = new ArrayList<>();
        double[] errors = new double[groups.size()];
        for (int g = groups.size() - 1; g >= 0; g--) {
            groups.get(g).step = firstStep(g);
            if (Double.isNaN(groups.get(g).step)) paths.remove(g);
        }
        while (!groups.isEmpty()) {
            for (int g = 0; g < groups.size(); g++) {
                Group group = groups.get(g);
                group.stride = Math.min(1 - group.share, group.step / Math.abs(paths.span(group)));
                paths.aim(g);
            }
            method.attempt(next, nextSlope, errors);
            for (int g = groups.size() - 1; g >= 0; g--) {
                Group group = groups.get(g);
                boolean going = advance(g, errors[g]);
                if (group.passed == paths.problem.times) paths.finish(group, solutions);
                else if (going && group.steps < mostSteps) continue;
                else if (going) unfinished.add(group.lead);
                paths.remove(g);
            }
        }
        return unfinished;
    }

    /** One that changes the rows by about a hundredth; NaN if they or their derivatives are not finite. */
    private double firstStep(int index) {
        InitialValueProblem.Control control = paths.problem.control;
        double rows = paths.size(index, paths.y, paths.y, control.relative(), control.absolute());
        double speed = paths.size(index, paths.slope, paths.y, control.relative(), control.absolute());
        if (!Double.isFinite(rows + speed)) return Double.NaN;
        double span = Math.abs(paths.span(paths.groups.get(index)));
        return Math.max(Double.MIN_NORMAL, 0.01 * Math.min(span, Math.max(1, rows) / speed));
    }

    /** Takes or refuses the step that was tried. False if the group has failed. */
    private boolean advance(int index, double error) {
        Group group = paths.groups.get(index);
        double taken = group.stride * Math.abs(paths.span(group));
        double factor = Double.isNaN(error) ? 0 : SAFETY * Math.pow(error, -1.0 / method.order());
        factor = Math.max(1 / MOST_CHANGE, Math.min(group.wasRefused ? 1 : MOST_CHANGE, factor));
        group.steps++;
        group.wasRefused = !(error <= 1);
        if (group.wasRefused) {
            group.step = factor * taken;
            return factor * group.stride > Math.max(SHORTEST, Math.ulp(group.share));
        }
        Lanes.copy(next, index * paths.width, paths.y, index * paths.width, paths.width);
        Lanes.copy(nextSlope, index * paths.width, paths.slope, index * paths.width, paths.width);
        if (group.stride < 1 - group.share) {
            group.step = factor * taken;
            group.share += group.stride;
            return ++group.stepsSinceTime < paths.problem.control.mostSteps() && group.stride > Math.ulp(group.share);
        }
        // A step that a time cut short says little about the next.
        group.step = Math.max(group.step, factor * taken);
        group.share = 0;
        group.stepsSinceTime = 0;
        paths.keep(index);
        return true;
    }
}
