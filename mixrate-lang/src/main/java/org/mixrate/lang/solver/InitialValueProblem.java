package org.mixrate.lang.solver;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.mixrate.lang.tape.Procedure;
import org.mixrate.math.Vectors;

/**
 * Solves y′ = f(t, y, θ) from an initial state, at some later times. The operands are that state, its time, the later
 * times and θ. The results are the states, time by time.
 *
 * <p>The states are solved for alone, so that they are the same whether or not slopes are wanted. Slopes are forward
 * sensitivities, from a second solution whose steps keep them to the same tolerance.
 */
public final class InitialValueProblem implements Procedure {

    /** The explicit method hands over after so many steps beyond one for each time, even if it has seen no stiffness. */
    private static final int MOST_EXPLICIT_STEPS = 2000;

    /** The same for the implicit method, which then fails. It bounds the work at a point, whatever the program allows. */
    public static final int MOST_STEPS = 20_000;

    /** What a solution takes besides one step for each time. It only sets the cost. */
    private static final int TYPICAL_STEPS = 50;

    /** The work that the points of a batch share was measured to take as long as so many of them. */
    private static final int SHARED_POINTS = 4;

    /**
     * What a program asks of the solver.
     *
     * @param stiff whether it expects stiffness, so that {@code mostSteps} is meant for an implicit method
     * @param mostSteps from one time to the next
     */
    public record Control(boolean stiff, double relative, double absolute, double mostSteps) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Pass(double[][] points, int together, boolean slopes, double mostBetweenTimes) {}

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

    /** The control of the steps takes about as long as their arithmetic. */
    @Override
    public long cost(int points) {
        return 2 * cost() * (points + SHARED_POINTS);
    }

    @Override
    public Solution[] solve(double[][] points, int together, boolean slopes) {
        double[][] alone = new double[points.length / together][];
        Arrays.setAll(alone, g -> points[g * together]);
        Solution[] states = failed(alone.length);
        Pass first = new Pass(alone, 1, false, control.mostSteps);
        List<Integer> all = IntStream.range(0, alone.length).boxed().toList();
        List<Integer> stiff = run(first, all, false, states);
        run(first, stiff, true, states);
        if (together == 1 && !(slopes && directions.length > 0)) return states;

        Solution[] solutions = failed(points.length);
        Pass second = new Pass(points, together, slopes, Double.POSITIVE_INFINITY);
        List<Integer> easy = new ArrayList<>();
        List<Integer> hard = new ArrayList<>();
        for (int g : all) {
            if (states[g].values() != null) (stiff.contains(g) ? hard : easy).add(g * together);
        }
        hard.addAll(run(second, easy, false, solutions));
        run(second, hard, true, solutions);
        for (int g : all) {
            Solution found = solutions[g * together];
            solutions[g * together] = new Solution(
                    states[g].values(),
                    found.values() != null
                            ? found.pullBack()
                            : adjoints -> Vectors.filled(alone[g].length, Double.NaN));
        }
        return solutions;
    }

    private static Solution[] failed(int count) {
        Solution[] solutions = new Solution[count];
        Arrays.fill(solutions, Solution.FAILED);
        return solutions;
    }

    /** Solves for the groups that start at the leads, and gives the leads of those that the method hands over. */
    private List<Integer> run(Pass pass, List<Integer> leads, boolean implicit, Solution[] solutions) {
        int atOnce =
                Math.max(1, RightHandSide.LANES / pass.together / (pass.slopes ? Math.max(1, directions.length) : 1));
        List<Integer> unfinished = new ArrayList<>();
        for (int from = 0; from < leads.size(); from += atOnce) {
            List<Integer> some = leads.subList(from, Math.min(leads.size(), from + atOnce));
            try (Trajectories paths = new Trajectories(this, pass.points, some, pass.together, pass.slopes)) {
                StepControl steps = implicit
                        ? new StepControl(paths, new Radau(paths), MOST_STEPS, pass.mostBetweenTimes)
                        : new StepControl(paths, new DormandPrince(paths), MOST_EXPLICIT_STEPS, pass.mostBetweenTimes);
                unfinished.addAll(steps.run(solutions, control.stiff));
            }
        }
        return unfinished;
    }
}
