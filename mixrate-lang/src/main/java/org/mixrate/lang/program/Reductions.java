package org.mixrate.lang.program;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.lower.ScalarFunction;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.tape.Check;
import org.mixrate.lang.value.ElementType;
import org.mixrate.lang.value.IndexSelection;
import org.mixrate.lang.value.Operators;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.StanError;
import org.mixrate.lang.value.StanValue;
import org.mixrate.lang.value.Tensor;
import org.mixrate.math.Vectors;

/** The functions of whole containers that the library cannot write in Stan, or only slowly. */
record Reductions(Interpreter run) {
    static final Set<String> NAMES = Set.of(
            "sum",
            "prod",
            "log_sum_exp",
            "min",
            "max",
            "dot_product",
            "to_int",
            "sort_asc",
            "sort_indices_asc",
            "is_data__",
            "rarely__",
            "expanded__",
            "as_rows__");

    private static final ScalarFunction PRODUCT = new ScalarFunction("f(a, b) = a * b");
    private static final ScalarFunction LEAST = new ScalarFunction("f(a, b) = fmin(a, b)");
    private static final ScalarFunction MOST = new ScalarFunction("f(a, b) = fmax(a, b)");
    private static final ScalarFunction LOG_SUM = new ScalarFunction("f(a, b) = log_sum_exp(a, b)");
    private static final ScalarFunction WHOLE = new ScalarFunction("f(a) = trunc(a)");

    private static final ScalarFunction FITS = new ScalarFunction("f(a, b, n) = b < a ? 0 : fmin(a - 1, n - b)");
    private static final ScalarFunction WITHIN =
            new ScalarFunction("f(x, k, a, b, none) = k >= a && k <= b ? x : none");
    private static final int STEPS_PER_SORTED = 8;

    /** Null if the function takes no such arguments. */
    @Nullable
    StanValue call(String name, List<StanValue> arguments) {
        if (arguments.size() == 2) return ofTwo(name, run.expressions.tensors(arguments));
        if (arguments.size() != 1) return null;
        StanValue argument = arguments.get(0);
        if (name.equals("sum") && !argument.isData() && argument.shape().kind() != ElementType.INT)
            return Operators.total(arguments, 1);
        Tensor a = run.elementwise.force(argument);
        return switch (name) {
            case "sum" -> run.elementwise.products().sum(a);
            case "prod" -> fold(PRODUCT, a, 1);
            case "log_sum_exp" -> fold(LOG_SUM, a.as(a.shape().promoted()), Double.NEGATIVE_INFINITY);
            case "min" -> fold(LEAST, a, Double.POSITIVE_INFINITY);
            case "max" -> fold(MOST, a, Double.NEGATIVE_INFINITY);
            case "to_int" -> run.elementwise.map(WHOLE, a.shape().with(ElementType.INT), List.of(a));
            case "sort_asc" -> a.shape().rank() == 1 ? sort(a) : null;
            case "sort_indices_asc" -> a.shape().rank() == 1 ? ranking(a) : null;
            case "is_data__" -> Tensor.of(a.isData() ? 1 : 0);
            case "rarely__" -> run.loops.rarely(a);
            case "expanded__" -> {
                run.hasExpansion |= !a.isData();
                yield a;
            }
            case "as_rows__" -> asRows(a);
            default -> null;
        };
    }

    /** Whether it is such as {@code sum(x[a:b])}. */
    static boolean isOfSlice(Expr.Call call) {
        return (call.name().equals("sum") || call.name().equals("log_sum_exp"))
                && call.arguments().size() == 1
                && call.arguments().get(0) instanceof Expr.Indexed slice
                && slice.indices().size() == 1
                && slice.indices().get(0) instanceof Expr.Range range
                && range.to() != null;
    }

    /** Its ends may depend on the parameters, since the size of the result does not. */
    StanValue ofSlice(Expr.Call call) {
        Expr.Indexed slice = (Expr.Indexed) call.arguments().get(0);
        Expr.Range range = (Expr.Range) slice.indices().get(0);
        Tensor whole = run.expressions.tensor(slice.container());
        Tensor from = range.from() == null ? Tensor.of(1) : run.expressions.tensor(range.from());
        Tensor to = run.expressions.tensor(Objects.requireNonNull(range.to()));
        String name = slice.container() instanceof Expr.Name variable ? variable.name() : "this value";
        run.moveTo(slice.at());
        if (whole.shape().rank() != 1
                || !from.shape().is(ElementType.INT)
                || !to.shape().is(ElementType.INT)
                || (from.isData() && to.isData())) {
            IndexSelection.Index index = new IndexSelection.Index(
                    false, from.integer("the end of a slice"), to.integer("the end of a slice"), null);
            Tensor part = new IndexSelection(whole.shape())
                    .narrow(List.of(index), name)
                    .from(whole);
            run.steps.move(part.size());
            return run.calls.value(call.name(), List.of(part));
        }
        StanValue margin = run.elementwise.map(FITS, Shape.REAL, List.of(from, to, Tensor.of(whole.size())));
        run.demand(
                Check.Penalty.ERROR,
                margin,
                false,
                "a slice is out of range for " + name + ", which is " + whole.shape());
        Tensor places = new Tensor(whole.shape(), Vectors.of(whole.size(), k -> k + 1));
        Tensor neutral = Tensor.literal(call.name().equals("sum") ? 0 : Double.NEGATIVE_INFINITY, false);
        return run.calls.value(
                call.name(),
                List.of(run.elementwise.map(WITHIN, whole.shape(), List.of(whole, places, from, to, neutral))));
    }

    private @Nullable StanValue ofTwo(String name, List<Tensor> arguments) {
        Shape a = arguments.get(0).shape();
        Shape b = arguments.get(1).shape();
        if ((name.equals("min") || name.equals("max")) && a.isScalar() && b.isScalar()) {
            return run.elementwise.map(name.equals("min") ? LEAST : MOST, a.is(ElementType.INT) ? b : a, arguments);
        }
        if (!name.equals("dot_product") || a.rank() != 1 || b.rank() != 1) return null;
        if (a.size() != b.size()) throw StanError.sizes(name, a, b);
        return run.elementwise.products().dot(arguments.get(0), arguments.get(1));
    }

    private StanValue fold(ScalarFunction step, Tensor a, double ofNone) {
        Shape shape = a.shape().scalar();
        if (a.size() == 0 && shape.is(ElementType.INT) && Double.isInfinite(ofNone)) {
            throw StanError.fault("an empty array of ints has no least or greatest element", "Check its size first.");
        }
        StanValue result = a.size() == 0 ? Tensor.of(shape, ofNone, 0) : a.element(0);
        for (int i = 1; i < a.size(); i++) result = run.elementwise.map(step, shape, List.of(result, a.element(i)));
        return result;
    }

    /** Where the order depends on the parameters, by a network of exchanges. */
    private Tensor sort(Tensor a) {
        if (a.isData()) return a.gather(a.shape(), order(a));
        Tensor sorted = a.copy();
        for (int i = 1; i < a.size(); i++) {
            for (int j = i; j > 0; j--) {
                Tensor low = run.elementwise.apply(LEAST, Shape.REAL, sorted.element(j - 1), sorted.element(j));
                Tensor high = run.elementwise.apply(MOST, Shape.REAL, sorted.element(j - 1), sorted.element(j));
                sorted.set(j - 1, low);
                sorted.set(j, high);
            }
        }
        return sorted;
    }

    private Tensor ranking(Tensor a) {
        if (!a.isData()) return run.elementwise.force(run.calls.value("ranking" + Library.HIDDEN, List.of(a)));
        Tensor indices = new Tensor(Shape.INT.times(a.size()));
        int[] order = order(a);
        for (int i = 0; i < order.length; i++) indices.set(i, order[i] + 1, 0);
        return indices;
    }

    private int[] order(Tensor a) {
        run.steps.take((long) STEPS_PER_SORTED * a.size());
        List<Integer> positions = new ArrayList<>();
        for (int i = 0; i < a.size(); i++) positions.add(i);
        positions.sort(Comparator.comparingDouble(a::number));
        return positions.stream().mapToInt(Integer::intValue).toArray();
    }

    /** A vector as the one row of a matrix, or an array of vectors as its rows. */
    private Tensor asRows(Tensor a) {
        Shape shape = a.shape();
        if (shape.kind().rank() != 1 || shape.rank() > 2) {
            throw StanError.mistake(
                    run.subject + " takes a vector or an array of vectors, not " + shape,
                    "Check the order of its arguments.");
        }
        return a.as(new Shape(ElementType.MATRIX, shape.rank() == 1 ? 1 : shape.dim(0), shape.dim(shape.rank() - 1)));
    }
}
