package org.mixrate.lang.program;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.mixrate.lang.solver.InitialValueProblem;
import org.mixrate.lang.solver.RightHandSide;
import org.mixrate.lang.value.ElementType;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.StanError;
import org.mixrate.lang.value.StanValue;
import org.mixrate.lang.value.Tensor;

/** Calls of Stan's solvers of ordinary differential equations, in the present signatures and in the older ones. */
final class DifferentialEquations {

    static final Set<String> NAMES = Set.of(
            "ode_rk45",
            "ode_rk45_tol",
            "ode_ckrk",
            "ode_ckrk_tol",
            "ode_adams",
            "ode_adams_tol",
            "ode_bdf",
            "ode_bdf_tol",
            "ode_adjoint_tol_ctl",
            "integrate_ode",
            "integrate_ode_rk45",
            "integrate_ode_adams",
            "integrate_ode_bdf");

    /** After the function: the initial state, its time and the later times. */
    private static final int LEADING = 3;

    /** The arguments that the older signatures pass on, and the controls of either kind of signature. */
    private static final int OLDER_PASSED = 3;

    private static final int CONTROLS = 3;

    /** The controls of the adjoint solver, and the place among them of its limit on steps. */
    private static final int ADJOINT_CONTROLS = 11;

    private static final int ADJOINT_STEPS = 6;

    private final Interpreter run;

    /** By the function and what is known of its arguments. A loop over subjects mostly needs just one. */
    private final Map<List<Object>, RightHandSide> known = new HashMap<>();

    DifferentialEquations(Interpreter run) {
        this.run = run;
    }

    /** The arguments are those after the function. */
    Tensor solve(String solver, String function, List<Tensor> arguments) {
        boolean older = solver.startsWith("integrate");
        int controls = older
                ? (arguments.size() == LEADING + OLDER_PASSED ? 0 : CONTROLS)
                : solver.endsWith("_ctl") ? ADJOINT_CONTROLS : solver.endsWith("_tol") ? CONTROLS : 0;
        int rest = arguments.size() - LEADING - controls;
        if (rest < 0 || (older && rest != OLDER_PASSED) || !leads(arguments, older)) throw misuse(solver, older);
        int firstControl = older ? LEADING + rest : LEADING;
        int firstPassed = older ? LEADING : LEADING + controls;
        List<Tensor> passed = arguments.subList(firstPassed, firstPassed + rest);
        InitialValueProblem.Control control = control(solver, arguments.subList(firstControl, firstControl + controls));
        Shape state = arguments.get(0).shape().promoted();
        Tensor times = arguments.get(2);
        checkTimes(solver, arguments.get(1), times);
        List<Tensor> operands = new ArrayList<>(arguments.subList(0, LEADING));
        for (Tensor argument : passed) {
            for (int k = 0; k < argument.size(); k++) {
                if (argument.slot(k) != 0) operands.add(argument.element(k));
            }
        }
        RightHandSide f = rightHandSide(function, state, passed, operands.size() - LEADING);
        Tensor all = Tensor.joining(
                Shape.REAL.times(operands.stream().mapToInt(Tensor::size).sum()), operands);
        return run.procedures.solve(
                new InitialValueProblem(f, times.size(), control, k -> all.slot(k) != 0),
                state.times(times.size()),
                List.of(all),
                solver + " fails: its solution is not finite, or needs more steps than it may take");
    }

    private static boolean leads(List<Tensor> arguments, boolean older) {
        Shape state = arguments.get(0).shape();
        Shape list = Shape.REAL.times(1);
        return (older ? state.hasTypeOf(list) : state.is(ElementType.VECTOR))
                && arguments.get(1).shape().isScalar()
                && arguments.get(2).shape().hasTypeOf(list);
    }

    private static StanError misuse(String solver, boolean older) {
        String controls = solver.endsWith("_ctl")
                ? "its eleven controls, "
                : solver.endsWith("_tol") ? "rel_tol, abs_tol, max_steps, " : "";
        return StanError.mistake(
                solver + " cannot take these arguments",
                "It is written " + solver
                        + (older
                                ? "(f, array[] real y0, t0, array[] real times, theta, x_r, x_i), and may end with rel_tol, abs_tol, max_steps."
                                : "(f, vector y0, t0, array[] real times, " + controls + "...)."));
    }

    /** Without any given, Stan's. Of the adjoint solver's, those of the forward solution serve the slopes too. */
    private static InitialValueProblem.Control control(String solver, List<Tensor> given) {
        boolean stiff = solver.contains("bdf") || solver.contains("adjoint");
        if (given.isEmpty()) {
            boolean multistep = stiff || solver.contains("adams");
            double tolerance = multistep ? 1e-10 : 1e-6;
            return new InitialValueProblem.Control(stiff, tolerance, tolerance, multistep ? 1e8 : 1e6);
        }
        return new InitialValueProblem.Control(
                stiff,
                least(solver, given.get(0)),
                least(solver, given.get(1)),
                least(solver, given.get(given.size() == CONTROLS ? 2 : ADJOINT_STEPS)));
    }

    private static double least(String solver, Tensor control) {
        double least = IntStream.range(0, control.size())
                .mapToDouble(control::number)
                .min()
                .orElse(1);
        if (control.isData() && least > 0 && Double.isFinite(least)) return least;
        throw StanError.fault(
                "the tolerances and the steps of " + solver + " must be positive, and follow from the data",
                "Check its arguments.");
    }

    private void checkTimes(String solver, Tensor start, Tensor times) {
        if (times.size() == 0) throw StanError.fault(solver + " needs at least one time", "Check its arguments.");
        String cause = solver + " needs times that come after the initial time, and do not decrease";
        for (int k = 0; k < times.size(); k++) {
            StanValue gap = run.operators.infix("-", times.element(k), k == 0 ? start : times.element(k - 1));
            if (run.require(gap, k == 0, cause) >= 0) throw StanError.rejection(cause);
        }
    }

    private RightHandSide rightHandSide(String function, Shape state, List<Tensor> passed, int parameters) {
        List<Object> key = new ArrayList<>(List.of(function, state.toString()));
        for (Tensor argument : passed) {
            run.steps.move(argument.size());
            BitSet varying = new BitSet();
            for (int k = 0; k < argument.size(); k++) varying.set(k, argument.slot(k) != 0);
            key.addAll(List.of(argument.shape().toString(), argument.numberKey(), varying));
        }
        return known.computeIfAbsent(
                key,
                unknown -> new RightHandSide(new FunctionTape(run, function, state, passed), state.size(), parameters));
    }
}
