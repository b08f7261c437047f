package org.mixrate.lang.program;

import java.util.List;
import java.util.Set;
import org.mixrate.lang.lower.UpdateTrace;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.ProgramText.Function;
import org.mixrate.lang.value.ElementType;

/**
 * Infers, without running it, whether Stan would type an expression as an int and whether it would treat it as data.
 */
class TypeInference {
    private static final Set<String> ALWAYS_INT =
            Set.of("size", "num_elements", "rows", "cols", "dims", "to_int", "sort_indices_asc");
    private static final Set<String> INT_LIKE_FIRST = Set.of(
            "rep_array",
            "head",
            "tail",
            "segment",
            "reverse",
            "to_array_1d",
            "sort_asc",
            "sort_desc",
            "cumulative_sum");
    private static final Set<String> INT_LIKE_ALL = Set.of("abs", "min", "max", "sum", "prod", "append_array");

    private final Interpreter run;

    TypeInference(Interpreter run) {
        this.run = run;
    }

    /** Whether it gives ints. The arm of a choice that is not taken still decides the type. */
    boolean isInteger(Expr expr) {
        run.steps.take(1);
        if (expr instanceof Expr.Literal literal) return literal.integer();
        if (expr instanceof Expr.Name name)
            return run.scope.has(name.name())
                    && run.scope.get(name.name()).tensor.shape().kind() == ElementType.INT;
        if (expr instanceof Expr.Indexed indexed) return isInteger(indexed.container());
        if (expr instanceof Expr.Prefix prefix) return prefix.operator().equals("!") || isInteger(prefix.operand());
        if (expr instanceof Expr.Conditional choice) return isInteger(choice.then()) && isInteger(choice.otherwise());
        if (expr instanceof Expr.Container container) return container.array() && areIntegers(container.elements());
        if (expr instanceof Expr.Call call) return !CallDispatch.takesFunction(call) && givesIntegers(call);
        if (!(expr instanceof Expr.Infix infix)) return false;
        return switch (infix.operators().get(0)) {
            case "^", ".^" -> false;
            case "+", "-", "*", "/", "%", ".*", "./", "%/%", "\\" -> areIntegers(infix.operands());
            default -> true;
        };
    }

    /** Whether it is a real that reads a local variable or a transformed parameter. Stan never takes that for data. */
    boolean readsLocalReal(Expr expr) {
        if (isInteger(expr)) return false;
        if (expr instanceof Expr.Name name)
            return !run.scope.has(name.name()) || run.scope.get(name.name()).isComputed();
        if (expr instanceof Expr.Call call && CallDispatch.takesFunction(call)) return true;
        return expr.parts().stream().anyMatch(this::readsLocalReal);
    }

    private boolean givesIntegers(Expr.Call call) {
        String name = call.name();
        List<Expr> arguments = call.arguments();
        boolean first = !arguments.isEmpty() && isInteger(arguments.get(0));
        boolean all = arguments.isEmpty() || (first && areIntegers(arguments.subList(1, arguments.size())));
        List<Function> overloads = run.functions.own(name).isEmpty() ? Library.find(name) : run.functions.own(name);
        boolean some = false;
        boolean every = true;
        for (Function function : overloads) {
            some |= function.result().element().equals("int");
            every &= function.result().element().equals("int");
        }
        if (some) return every || all;
        if (UpdateTrace.isDiscrete(name)) return true;
        return ALWAYS_INT.contains(name)
                || (first && INT_LIKE_FIRST.contains(name))
                || (all && INT_LIKE_ALL.contains(name));
    }

    boolean areIntegers(List<Expr> expressions) {
        for (Expr expr : expressions) {
            if (!isInteger(expr)) return false;
        }
        return true;
    }
}
