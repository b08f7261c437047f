package org.mixrate.lang.program;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.mixrate.chain.InputException;
import org.mixrate.lang.syntax.ProgramText;
import org.mixrate.lang.tape.Check;
import org.mixrate.lang.tape.Job;
import org.mixrate.lang.tape.Plan;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.StanError;
import org.mixrate.lang.value.StanValue;
import org.mixrate.lang.value.Tensor;

/**
 * The right-hand side of a differential equation, recorded on a tape of its own. The inputs are the time, the state and
 * those elements of the other arguments that depend on the parameters. Threads share it.
 */
final class FunctionTape implements Job {

    /** What a plan and its evaluators count for in the caller's run. */
    private static final int STEPS_TO_COMPILE = 10_000;

    private static final int MOST_NESTED = 3;

    private final ProgramText text;
    private final Set<Check.Penalty> softened;
    private final String function;
    private final Shape state;
    private final List<Tensor> passed;
    private final int place;
    private final List<Plan> plans = new ArrayList<>();

    /** The first recording is made at once, as part of the caller's run. */
    FunctionTape(Interpreter caller, String function, Shape state, List<Tensor> passed) {
        text = caller.text;
        softened = caller.softened;
        this.function = function;
        this.state = state;
        this.passed = passed.stream().map(Tensor::copy).toList();
        place = caller.recorder.place();
        Interpreter run = new Interpreter(text, 0);
        run.nesting = caller.nesting + 1;
        try {
            plans.add(record(run));
        } catch (StanError error) {
            caller.moveTo(run.recorder.place());
            throw error;
        }
        caller.steps.take(run.steps.taken() + STEPS_TO_COMPILE);
    }

    private Plan record(Interpreter run) {
        run.softened = softened;
        run.block = "functions";
        run.moveTo(place);
        if (run.nesting > MOST_NESTED)
            throw StanError.mistake("the solvers are nested too deeply", "The limit is " + MOST_NESTED + " levels.");
        List<StanValue> arguments = new ArrayList<>(
                List.of(inputs(run, new Tensor(Shape.REAL), true), inputs(run, new Tensor(state), true)));
        for (Tensor argument : passed) arguments.add(inputs(run, argument, false));
        Tensor slope;
        try {
            slope = run.elementwise.force(run.calls.value(function, arguments));
        } catch (Interpreter.DeadEnd everywhere) {
            throw StanError.rejection("every path through " + function + " fails");
        }
        if (!slope.shape().hasTypeOf(state) || !slope.shape().hasSizesOf(state))
            throw StanError.fault(
                    function + " must return " + state + ", as the state is, not " + slope.shape(),
                    "Check its result.");
        List<Integer> slots = IntStream.range(0, slope.size())
                .mapToObj(k -> slope.slot(k) != 0 ? slope.slot(k) : run.recorder.constant(slope.number(k)))
                .toList();
        return Plan.ofSlots(
                run.graph, run.recorder.tape(), slots, run.recorder.tape().size());
    }

    /** A copy with a new input for each element that varies, or for all. */
    private static Tensor inputs(Interpreter run, Tensor tensor, boolean all) {
        Tensor copy = tensor.copy();
        for (int k = 0; k < copy.size(); k++) {
            if (all || copy.slot(k) != 0) copy.set(k, 0, run.recorder.input());
        }
        return copy;
    }

    @Override
    public synchronized Plan plan(int depth) {
        while (plans.size() <= depth) {
            Interpreter run = new Interpreter(text, plans.size());
            plans.add(ProgramBlocks.onOwnStack(run, () -> record(run)));
        }
        return plans.get(depth);
    }

    @Override
    public List<Job> parts() {
        return List.of(this);
    }

    @Override
    public InputException refusal(int at, String cause) {
        return text.source().error(at, cause, "It happens at some state that the solver tries. Guard it with an if.");
    }
}
