package org.mixrate.lang.program;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.program.Predication.Join;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.ProgramText;
import org.mixrate.lang.syntax.ProgramText.Function;
import org.mixrate.lang.syntax.ProgramText.Unsized;
import org.mixrate.lang.value.ElementType;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.StanError;
import org.mixrate.lang.value.StanValue;
import org.mixrate.lang.value.Tensor;
import org.mixrate.lang.value.Tuple;
import org.mixrate.math.Numbers;

/** Calls the functions that are written in Stan: the program's own, and those of the {@link Library}. */
final class FunctionCalls {
    private static final int DEEPEST = 1000;

    private static final int MISMATCH = 1 << 16;

    private record Activation(Function function, Join end) {}

    private final Interpreter run;
    private final Map<String, List<Function>> own = new HashMap<>();
    private final Deque<Activation> active = new ArrayDeque<>();

    FunctionCalls(Interpreter run, ProgramText text) {
        this.run = run;
        for (Function function : text.functions()) {
            own.putIfAbsent(function.name(), new ArrayList<>());
            own(function.name()).add(function);
        }
    }

    /** The program's functions of a name. The library does not see them. */
    List<Function> own(String name) {
        List<Function> overloads = run.isInLibrary() ? List.of() : own.getOrDefault(name, List.of());
        run.steps.take(overloads.size());
        return overloads;
    }

    /** The overload that needs the fewest ints promoted, if any fits. */
    static @Nullable Function match(List<Function> overloads, List<? extends StanValue> arguments) {
        Function best = null;
        int least = MISMATCH;
        for (Function function : overloads) {
            if (function.parameters().size() != arguments.size()) continue;
            int cost = cost(function, arguments);
            if (cost < least) {
                least = cost;
                best = function;
            }
        }
        return best;
    }

    /** 0 where each argument has the very type that is declared. */
    static int cost(Function function, List<? extends StanValue> arguments) {
        int cost = 0;
        for (int k = 0; k < arguments.size() && cost < MISMATCH; k++) {
            cost += cost(function.parameters().get(k).type(), arguments.get(k).shape());
        }
        return cost;
    }

    /** A function of the library, whose error messages are about {@code subject}. */
    StanValue callLibrary(String subject, Function function, List<? extends StanValue> arguments) {
        List<Tensor> tensors = run.expressions.tensors(arguments);
        String outer = run.subject;
        if (outer.isEmpty()) run.subject = subject;
        try {
            return call(function, tensors);
        } catch (StanError error) {
            if (!outer.isEmpty() || error.reason().startsWith(run.subject)) throw error;
            throw new StanError(error.severity(), "in " + run.subject + ", " + error.reason(), error.advice());
        } finally {
            run.subject = outer;
        }
    }

    /** A function without a result gives 0. */
    StanValue call(Function function, List<? extends StanValue> arguments) {
        // The library's functions end, whatever the parameters are.
        boolean open = run.paths.guard() != null && !run.isInLibrary();
        if (active.size() >= (open ? Math.min(DEEPEST, run.loops.passes()) : DEEPEST)) tooDeep();
        Scope inner = new Scope();
        for (int k = 0; k < arguments.size(); k++) {
            ProgramText.Parameter parameter = function.parameters().get(k);
            Tensor argument = run.elementwise.force(promote(parameter.type(), arguments.get(k)));
            inner.declare(parameter.name(), new Scope.Variable(argument, run.paths.tick(), Scope.Role.ARGUMENT));
        }
        Scope outer = run.scope;
        int place = run.recorder.place();
        Join end = run.paths.open();
        run.scope = inner;
        active.push(new Activation(function, end));
        long drawn = run.scores.enter();
        run.execute(function.body());
        run.scores.leave(drawn);
        if (run.paths.isLive()) {
            run.moveTo(function.at());
            leave(null);
        }
        active.pop();
        run.scope = outer;
        run.moveTo(place);
        StanValue result = run.paths.close(end);
        if (result == null) throw new Interpreter.DeadEnd();
        return result;
    }

    /** {@code return}. */
    void leave(@Nullable Expr expr) {
        Activation activation = active.element();
        Function function = activation.function;
        Unsized type = function.result();
        StanValue result = expr == null ? Tensor.of(0) : run.expressions.value(expr);
        if (result instanceof Tuple || !type.members().isEmpty()) {
            run.paths.arrive(activation.end, fitted(type, result));
            return;
        }
        if (type.element().equals("void") ? expr != null : expr == null || cost(type, result.shape()) >= MISMATCH) {
            throw StanError.mistake(
                    function.name() + " must return " + describe(type) + ", but here it returns "
                            + (expr == null ? "nothing" : result.shape()),
                    "Check its declaration and its return statements.");
        }
        run.paths.arrive(activation.end, promote(type, result));
    }

    /** A result that is or should be a tuple, with its ints promoted. */
    private StanValue fitted(Unsized type, StanValue result) {
        if (type.members().isEmpty()) {
            if (cost(type, result.shape()) < MISMATCH) return promote(type, result);
            throw StanError.mistake(
                    "a member of this tuple must be " + describe(type) + ", not " + result.shape(),
                    "Check the function's declaration.");
        }
        List<StanValue> members = Tuple.members(result, type.members().size());
        return new Tuple(IntStream.range(0, members.size())
                .mapToObj(k -> fitted(type.members().get(k), members.get(k)))
                .toList());
    }

    static String signature(Function function) {
        List<String> parameters = new ArrayList<>();
        for (ProgramText.Parameter parameter : function.parameters()) {
            parameters.add((describe(parameter.type()) + " " + parameter.name()).replace("any ", ""));
        }
        return function.name() + "(" + String.join(", ", parameters) + ")";
    }

    private void tooDeep() {
        if (active.size() >= DEEPEST) {
            throw StanError.fault(
                    "the calls are nested too deeply",
                    "The limit is " + Numbers.count(DEEPEST) + " levels. Does a recursion end?");
        }
        run.loops.giveUp();
        throw new Interpreter.DeadEnd();
    }

    private StanValue promote(Unsized type, StanValue value) {
        if (value.shape().kind() != ElementType.INT || !type.element().equals("real")) return value;
        return run.elementwise.force(value).as(value.shape().promoted());
    }

    private static int cost(Unsized type, Shape shape) {
        if (type.element().equals("any") && type.arrayRank() == 0) return 2;
        if (type.element().equals("any"))
            return type.arrayRank() == shape.arrayRank() && shape.kind().rank() > 0 ? 1 : MISMATCH;
        if (type.arrayRank() != shape.arrayRank()) return MISMATCH;
        ElementType kind = ElementType.of(type.element());
        if (kind == shape.kind()) return 0;
        return kind == ElementType.REAL && shape.kind() == ElementType.INT ? 1 : MISMATCH;
    }

    private static String describe(Unsized type) {
        return (type.arrayRank() == 0 ? "" : "array[" + ",".repeat(type.arrayRank() - 1) + "] ") + type.element();
    }
}
