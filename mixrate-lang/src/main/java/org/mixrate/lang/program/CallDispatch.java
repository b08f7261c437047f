package org.mixrate.lang.program;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.lower.Builtin;
import org.mixrate.lang.lower.ScalarFunction;
import org.mixrate.lang.lower.UpdateTrace;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.ProgramText.Function;
import org.mixrate.lang.value.Containers;
import org.mixrate.lang.value.ElementType;
import org.mixrate.lang.value.Elementwise;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.StanError;
import org.mixrate.lang.value.StanValue;
import org.mixrate.lang.value.Tensor;
import org.mixrate.lang.value.Tuple;

/** Finds the function that a call means: the program's own, or else one that is built in. */
record CallDispatch(Interpreter run) {
    /** The calls that are statements, and may take strings. */
    static final Set<String> COMMANDS = Set.of("print", "reject", "fatal_error", "require__", "require_positive__");

    /** Of the words of a {@code reject}, in characters. */
    private static final int LONGEST_MESSAGE = 1000;

    StanValue value(Expr.Call call) {
        if (takesFunction(call))
            return DifferentialEquations.NAMES.contains(call.name()) ? integrate(call) : reduce(call);
        if (call.isOfTuple()) return run.tuples.value(call);
        if (Reductions.isOfSlice(call)) return new Reductions(run).ofSlice(call);
        List<StanValue> arguments = run.expressions.values(call.arguments());
        run.moveTo(call.at());
        return value(call.name(), arguments);
    }

    /** Whether it is {@code reduce_sum(f, x, grain, …)} or a solver, whose first argument names a function. */
    static boolean takesFunction(Expr.Call call) {
        return (call.name().equals("reduce_sum")
                        || call.name().equals("reduce_sum_static")
                        || DifferentialEquations.NAMES.contains(call.name()))
                && call.arguments().size() >= 3
                && call.arguments().get(0) instanceof Expr.Name;
    }

    private StanValue integrate(Expr.Call call) {
        List<StanValue> arguments = run.expressions.values(
                call.arguments().subList(1, call.arguments().size()));
        List<Tensor> tensors = run.expressions.tensors(Tuple.flatten(arguments));
        run.moveTo(call.at());
        return run.equations.solve(call.name(), ((Expr.Name) call.arguments().get(0)).name(), tensors);
    }

    /** In one slice. */
    private StanValue reduce(Expr.Call call) {
        List<StanValue> arguments = run.expressions.values(
                call.arguments().subList(1, call.arguments().size()));
        Shape sliced = Tuple.flatten(arguments).get(0).shape();
        run.moveTo(call.at());
        if (sliced.arrayRank() == 0)
            throw StanError.mistake(call.name() + " slices an array, not " + sliced, "Check its arguments.");
        if (sliced.dim(0) == 0) return Tensor.of(0.0);
        arguments.set(1, Tensor.of(1));
        arguments.add(2, Tensor.of(sliced.dim(0)));
        return value(((Expr.Name) call.arguments().get(0)).name(), arguments);
    }

    /** A call that is a statement. What {@code print} would show is not worked out. */
    void invoke(Expr.Call call) {
        String name = call.name();
        if (!COMMANDS.contains(name)) {
            value(call);
        } else if (name.startsWith("require")) {
            String cause = run.subject + " "
                    + words(call.arguments().subList(1, call.arguments().size()));
            StanValue margin = run.expressions.value(call.arguments().get(0));
            if (run.require(margin, name.contains("positive"), cause) >= 0) throw StanError.rejection(cause);
        } else if (!name.equals("print")) {
            String words = words(call.arguments());
            run.moveTo(call.at());
            String cause = run.isInLibrary() ? run.subject + " " + words : "the program calls " + name + ": " + words;
            throw name.equals("reject")
                    ? StanError.rejection(cause)
                    : StanError.fault(cause, "Check the data and this line.");
        }
    }

    /** A function's parameters that are tuples stand member by member, and so do the arguments. */
    StanValue value(String written, List<StanValue> given) {

        List<StanValue> arguments = Tuple.flatten(given);
        String name = Densities.normalised(written);
        Function own = FunctionCalls.match(run.functions.own(name), arguments);
        if (own != null && !fitsBuiltInBetter(name, own, arguments)) return run.functions.call(own, arguments);
        Function library = FunctionCalls.match(Library.find(name), arguments);
        if (library != null && name.equals(RngCalls.CATEGORICAL))
            return run.draws.categorical(library, arguments.get(0));
        if (library != null) return run.functions.callLibrary(name, library, arguments);
        StanValue value = Library.VECTORISED.contains(name) ? vectorised(name, arguments) : builtIn(name, arguments);
        if (value == null) throw mismatch(name, arguments);
        return value;
    }

    /** A function of the library, element by element. Null if it takes no such arguments. */
    private @Nullable StanValue vectorised(String name, List<StanValue> arguments) {
        List<Tensor> tensors = run.expressions.tensors(arguments);
        Function function = FunctionCalls.match(
                Library.find(name),
                tensors.stream()
                        .map(tensor -> new Tensor(tensor.shape().scalar()))
                        .toList());
        if (function == null) return null;
        Shape shape = Elementwise.common(name, tensors);
        List<Tensor> results = new ArrayList<>();
        for (int i = 0; i < shape.size(); i++)
            results.add(
                    run.elementwise.force(run.functions.callLibrary(name, function, Tensor.elementsAt(tensors, i))));
        return Tensor.joining(function.result().element().equals("int") ? shape.with(ElementType.INT) : shape, results);
    }

    /** Stan picks the overload that promotes the fewest ints, also where a program has added to those built in. */
    private static boolean fitsBuiltInBetter(String name, Function own, List<StanValue> arguments) {
        if (FunctionCalls.cost(own, arguments) == 0) return false;
        Function library = FunctionCalls.match(Library.find(name), arguments);
        if (library != null) return FunctionCalls.cost(library, arguments) == 0;
        return (name.equals("min") || name.equals("max"))
                && arguments.size() == 2
                && arguments.get(0).shape().is(ElementType.INT)
                && arguments.get(1).shape().is(ElementType.INT);
    }

    /** Checks the limits of a function's or a distribution's arguments, from the given one on. */
    void checkLimits(Builtin builtin, List<? extends StanValue> arguments, int from) {
        for (Builtin.Limit limit : builtin.limits()) {
            if (limit.parameter() < from) continue;
            int broken = run.require(margin(limit, arguments), limit.strict(), limit.demand());
            if (broken < 0) continue;
            Tensor culprit = run.elementwise.force(arguments.get(limit.parameter()));
            int position = culprit.size() == 1 ? 0 : broken;
            throw StanError.rejection(limit.demand() + ", but " + limit.name()
                    + culprit.shape().indices(position) + " is " + culprit.element(position));
        }
    }

    private StanValue margin(Builtin.Limit limit, List<? extends StanValue> arguments) {
        ScalarFunction margin = limit.margin();
        if (margin == null) return arguments.get(limit.parameter());
        List<StanValue> read = new ArrayList<>();
        Shape shape = Shape.REAL;
        for (int k = 0; k < arguments.size(); k++) {
            boolean needed = limit.reads().contains(k);
            read.add(needed ? arguments.get(k) : Tensor.literal(0, false));
            if (needed && !arguments.get(k).shape().isScalar())
                shape = arguments.get(k).shape();
        }
        return run.elementwise.map(margin, shape, read);
    }

    private @Nullable StanValue builtIn(String name, List<StanValue> arguments) {
        if (Containers.NAMES.contains(name)) return Containers.call(name, run.expressions.tensors(arguments));
        if (Procedures.NAMES.contains(name)) return run.procedures.call(name, run.expressions.tensors(arguments));
        StanValue reduced = Reductions.NAMES.contains(name) ? new Reductions(run).call(name, arguments) : null;
        if (reduced != null) return reduced;
        Builtin function = Builtin.function(name);
        if (function == null || name.startsWith("std_normal_")) {
            return name.endsWith(UpdateTrace.SUFFIX)
                    ? run.draws.draw(name, arguments)
                    : run.densities.call(name, arguments);
        }
        if (function.arity() != arguments.size()) return null;
        Shape shape = Elementwise.common(name, arguments);
        if (name.equals("abs") && arguments.get(0).shape().kind() == ElementType.INT)
            shape = arguments.get(0).shape();
        // A tie, or a NaN in the data, must give the slope to the argument that varies, which the first one gets.
        if ((name.equals("fmax") || name.equals("fmin")) && arguments.get(0).isData()) {
            arguments = List.of(arguments.get(1), arguments.get(0));
        }
        checkLimits(function, arguments, 0);
        return run.elementwise.map(function.body(), shape, arguments);
    }

    private String words(List<Expr> parts) {
        StringBuilder words = new StringBuilder();
        for (Expr part : parts) {
            String text = part instanceof Expr.Text quoted
                    ? quoted.text()
                    : run.expressions.tensor(part).toString();
            words.append(text, 0, Math.min(text.length(), LONGEST_MESSAGE - words.length()));
            run.steps.take(1);
        }
        return words.toString();
    }

    private StanError mismatch(String name, List<StanValue> arguments) {
        List<String> given = new ArrayList<>();
        for (StanValue argument : arguments) given.add(argument.shape().toString());
        List<String> forms = new ArrayList<>();
        for (Function function : run.functions.own(name)) forms.add(FunctionCalls.signature(function));
        for (Function function : Library.find(name)) forms.add(FunctionCalls.signature(function));
        Builtin function = Builtin.function(name);
        Builtin law = Builtin.lawOf(name);
        if (function != null) forms.add(function.signature(false));
        if (law != null) forms.add(law.signature(true));
        return StanError.mistake(
                name + " cannot take (" + String.join(", ", given) + ")",
                forms.isEmpty()
                        ? "Check the number and the types of its arguments."
                        : "It is written " + String.join(" or ", forms) + ".");
    }
}
