package org.mixrate.lang.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as it was written. */
public sealed interface Expr {
    /** The names of the calls that stand for {@code (a, b)}, and for a member of what is no variable, as in {@code f(x).1}. */
    String TUPLE = "tuple";

    String MEMBER = "tuple.member";

    /** Where it starts in its {@link Source}. */
    int at();

    /** The expressions directly inside it. */
    default List<Expr> parts() {
        if (this instanceof Prefix prefix) return List.of(prefix.operand);
        if (this instanceof Infix infix) return infix.operands;
        if (this instanceof Conditional choice) return List.of(choice.condition, choice.then, choice.otherwise);
        if (this instanceof Call call) return call.arguments;
        if (this instanceof Setting setting) return List.of(setting.value);
        if (this instanceof Container container) return container.elements;
        List<Expr> parts = new ArrayList<>();
        if (this instanceof Indexed indexed) {
            parts.add(indexed.container);
            parts.addAll(indexed.indices);
        } else if (this instanceof Range range) {
            if (range.from != null) parts.add(range.from);
            if (range.to != null) parts.add(range.to);
        }
        return parts;
    }

    /** A number. Stan types it as an integer if it has neither a point nor an exponent. */
    record Literal(int at, double value, boolean integer) implements Expr {}

    record Name(int at, String name) implements Expr {}

    record Prefix(int at, String operator, Expr operand) implements Expr {}

    /** Operands joined from the left by operators of one precedence. It is flat, so that a long sum is not deep. */
    record Infix(int at, List<Expr> operands, List<String> operators) implements Expr {}

    record Conditional(int at, Expr condition, Expr then, Expr otherwise) implements Expr {}

    /** A call; {@code bar} says that {@code |} follows the first argument. */
    record Call(int at, String name, List<Expr> arguments, boolean bar) implements Expr {

        public boolean isOfTuple() {
            return name.equals(TUPLE) || name.equals(MEMBER);
        }
    }

    /** An argument given by name. */
    record Setting(int at, String name, Expr value) implements Expr {}

    /** {@code a[i, j]}. */
    record Indexed(int at, Expr container, List<Expr> indices) implements Expr {}

    /** An index {@code from:to}, of which either end may be left out. */
    record Range(int at, @Nullable Expr from, @Nullable Expr to) implements Expr {}

    /** {@code {a, b}} if it is an array, and else {@code [a, b]}. */
    record Container(int at, boolean array, List<Expr> elements) implements Expr {}

    /** A quoted string, without its quotes. */
    record Text(int at, String text) implements Expr {}
}
