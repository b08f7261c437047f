package org.mixrate.lang.solver;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.mixrate.lang.tape.Procedure;

/**
 * Solves y′ = f(t, y, θ) from an initial state, at some later times. The operands are that state, its time, the later
 * times and θ. The results are the states, time by time. Slopes are forward sensitivities, which the steps keep to the
 * same tolerance as the states.
 */
public final class InitialValueProblem implements Procedure {

    /** An explicit method that takes so many steps beyond one for each time has probably met stiffness, and hands over. */
    private static final int MOST_EXPLICIT_STEPS = 2000;

    /** The same for the implicit method, which then fails. It bounds the work at a point, whatever the program allows. */
    public static final int MOST_STEPS = 20_000;

    /** What a solution takes besides one step for each time. It only sets the cost. */
    private static final int TYPICAL_STEPS = 50;

    /**
     * What a program asks of the solver.
     *
     * @param mostSteps from one time to the next
     */
    public record Control(boolean stiff, double relative, double absolute, double mostSteps) {}

    final RightHandSide f;
    final Control control;
    final int times;

    /** The operands in which sensitivities are carried. A later time needs none: the slope in it is f. */
    final int[] directions;

    /** Slopes are taken in those operands that {@code vary}. */
    public InitialValueProblem(RightHandSide f, int times, Control control, IntPredicate vary) {
        this.f = f;
        this.times = times;
        this.control = control;
        directions = IntStream.range(0, firstParameter() + f.parameters)
                .filter(k -> (k <= f.states || k >= firstParameter()) && vary.test(k))
                .toArray();
    }

    int firstParameter() {
        return f.states + 1 + times;
    }

    @Override
    public int results() {
        return times * f.states;
    }

    @Override
    public long cost() {
        long stages = control.stiff ? 30 : 6;
        return stages * (times + TYPICAL_STEPS) * Math.max(1, directions.length) * (3 * f.cost() + 20L * f.states);
    }

    @Override
    public Solution[] solve(double[][] points, int together, boolean slopes) {
        Solution[] solutions = new Solution[points.length];
        Arrays.fill(solutions, Solution.FAILED);
        int atOnce = Math.max(1, RightHandSide.LANES / together / (slopes ? Math.max(1, directions.length) : 1));
        for (int first = 0; first < points.length; first += atOnce * together) {
            List<Integer> leads = IntStream.iterate(first, lead -> lead < points.length, lead -> lead + together)
                    .limit(atOnce)
                    .boxed()
                    .toList();
            if (!control.stiff) {
                try (Trajectories some = new Trajectories(this, points, leads, together, slopes)) {
                    leads = new StepControl(some, new DormandPrince(some), MOST_EXPLICIT_STEPS).run(solutions);
                }
            }
            if (leads.isEmpty()) continue;
            try (Trajectories some = new Trajectories(this, points, leads, together, slopes)) {
                new StepControl(some, new Radau(some), MOST_STEPS).run(solutions);
            }
        }
        return solutions;
    }
}
