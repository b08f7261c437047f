package org.mixrate.lang.program;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.lower.Piece;
import org.mixrate.lang.value.Kind;
import org.mixrate.lang.value.Operators;
import org.mixrate.lang.value.Refusal;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.Table;
import org.mixrate.lang.value.Value;

/** The functions of whole containers that the library cannot write in Stan, or only slowly. */
final class Reductions {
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

    private static final Piece PRODUCT = new Piece("f(a, b) = a * b");
    private static final Piece LEAST = new Piece("f(a, b) = fmin(a, b)");
    private static final Piece MOST = new Piece("f(a, b) = fmax(a, b)");
    private static final Piece LOG_SUM = new Piece("f(a, b) = log_sum_exp(a, b)");
    private static final Piece WHOLE = new Piece("f(a) = trunc(a)");

    private static final int STEPS_PER_SORTED = 8;

    private final Run run;

    Reductions(Run run) {
        this.run = run;
    }

    /** Null if the function takes no such arguments. */
    @Nullable
    Value call(String name, List<Value> arguments) {
        if (arguments.size() == 2) return ofTwo(name, run.expressions.tables(arguments));
        if (arguments.size() != 1) return null;
        Value argument = arguments.get(0);
        if (name.equals("sum") && !argument.isData() && argument.shape().kind() != Kind.INT)
            return Operators.total(arguments, 1);
        Table a = run.elementwise.settle(argument);
        return switch (name) {
            case "sum" -> run.elementwise.products().sum(a);
            case "prod" -> fold(PRODUCT, a, 1);
            case "log_sum_exp" -> fold(LOG_SUM, a.as(a.shape().promoted()), Double.NEGATIVE_INFINITY);
            case "min" -> fold(LEAST, a, Double.POSITIVE_INFINITY);
            case "max" -> fold(MOST, a, Double.NEGATIVE_INFINITY);
            case "to_int" -> run.elementwise.map(WHOLE, a.shape().with(Kind.INT), List.of(a));
            case "sort_asc" -> a.shape().rank() == 1 ? sort(a) : null;
            case "sort_indices_asc" -> a.shape().rank() == 1 ? ranking(a) : null;
            case "is_data__" -> Table.of(a.isData() ? 1 : 0);
            case "rarely__" -> run.loops.rarely(a);
            case "expanded__" -> {
                run.hasExpansion |= !a.isData();
                yield a;
            }
            case "as_rows__" -> asRows(a);
            default -> null;
        };
    }

    private @Nullable Value ofTwo(String name, List<Table> arguments) {
        Shape a = arguments.get(0).shape();
        Shape b = arguments.get(1).shape();
        if ((name.equals("min") || name.equals("max")) && a.isScalar() && b.isScalar()) {
            return run.elementwise.map(name.equals("min") ? LEAST : MOST, a.is(Kind.INT) ? b : a, arguments);
        }
        if (!name.equals("dot_product") || a.rank() != 1 || b.rank() != 1) return null;
        if (a.size() != b.size()) throw Refusal.sizes(name, a, b);
        return run.elementwise.products().dot(arguments.get(0), arguments.get(1));
    }

    private Value fold(Piece step, Table a, double ofNone) {
        Shape shape = Shape.REAL.with(a.shape().kind() == Kind.INT ? Kind.INT : Kind.REAL);
        if (a.size() == 0 && shape.is(Kind.INT) && Double.isInfinite(ofNone)) {
            throw Refusal.fault("an empty array of ints has no least or greatest element", "Check its size first.");
        }
        Value result = a.size() == 0 ? Table.of(shape, ofNone, 0) : a.element(0);
        for (int i = 1; i < a.size(); i++) result = run.elementwise.map(step, shape, List.of(result, a.element(i)));
        return result;
    }

    /** Where the order depends on the parameters, by a network of exchanges. */
    private Table sort(Table a) {
        if (a.isData()) return a.gather(a.shape(), order(a));
        Table sorted = a.copy();
        for (int i = 1; i < a.size(); i++) {
            for (int j = i; j > 0; j--) {
                Table low = run.elementwise.apply(LEAST, Shape.REAL, sorted.element(j - 1), sorted.element(j));
                Table high = run.elementwise.apply(MOST, Shape.REAL, sorted.element(j - 1), sorted.element(j));
                sorted.set(j - 1, low);
                sorted.set(j, high);
            }
        }
        return sorted;
    }

    private Table ranking(Table a) {
        if (!a.isData())
            throw Refusal.mistake(
                    "sorted indices are not supported where they depend on the parameters", "Use sort_asc.");
        Table indices = new Table(Shape.INT.times(a.size()));
        int[] order = order(a);
        for (int i = 0; i < order.length; i++) indices.set(i, order[i] + 1, 0);
        return indices;
    }

    private int[] order(Table a) {
        run.steps.take((long) STEPS_PER_SORTED * a.size());
        List<Integer> positions = new ArrayList<>();
        for (int i = 0; i < a.size(); i++) positions.add(i);
        positions.sort(Comparator.comparingDouble(a::number));
        return positions.stream().mapToInt(Integer::intValue).toArray();
    }

    /** A vector as the one row of a matrix, or an array of vectors as its rows. */
    private Table asRows(Table a) {
        Shape shape = a.shape();
        if (shape.kind().rank() != 1 || shape.rank() > 2) {
            throw Refusal.mistake(
                    run.subject + " takes a vector or an array of vectors, not " + shape,
                    "Check the order of its arguments.");
        }
        return a.as(new Shape(Kind.MATRIX, shape.rank() == 1 ? 1 : shape.dim(0), shape.dim(shape.rank() - 1)));
    }
}
