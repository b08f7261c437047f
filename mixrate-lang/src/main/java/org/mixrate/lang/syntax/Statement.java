package org.mixrate.lang.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement as it was written. Those after {@link For} occur in programs only. */
public sealed interface Statement {
    /** The characters from {@code at} up to {@code end}. */
    record Span(int at, int end) {}

    /** Its text; for a statement that holds others, only its head. */
    Span span();

    record Declaration(
            Span span, Type type, Expr.Name name, @Nullable Expr value) implements Statement {}

    /**
     * An assignment to a variable, or to a part of it.
     *
     * @param indices one list for each pair of brackets after the name
     * @param operator that of a compound assignment, as {@code +} is of {@code +=}; else empty
     */
    record Assignment(Span span, Expr.Name name, List<List<Expr>> indices, String operator, Expr operand)
            implements Statement {
        /** For a variable without indices, its new value: that of {@code x += 1} is {@code x + 1}. */
        public Expr value() {
            return operator.isEmpty()
                    ? operand
                    : new Expr.Infix(operand.at(), List.of(name, operand), List.of(operator));
        }
    }

    record Block(Span span, List<Statement> statements) implements Statement {}

    record If(Span span, Expr condition, Statement then, Statement otherwise) implements Statement {}

    record For(Span span, Expr.Name index, Expr first, Expr last, Statement body) implements Statement {}

    record ForEach(Span span, Expr.Name element, Expr container, Statement body) implements Statement {}

    record While(Span span, Expr condition, Statement body) implements Statement {}

    /** {@code target += term}, or {@code jacobian += term}. */
    record Increment(Span span, Expr.Name name, Expr term) implements Statement {}

    /** {@code y ~ normal(0, 1) T[lower, upper]}, where the variate is the law's first argument. */
    record Tilde(
            Span span,
            Expr.Call law,
            @Nullable Expr lower,
            @Nullable Expr upper) implements Statement {}

    /** {@code (a, b) = value}. Each target is an assignment, or another of these, which takes its member of the value. */
    record Unpacking(Span span, List<Statement> targets, Expr value) implements Statement {}

    /** A call for its effect, as of {@code reject}. */
    record Invocation(Span span, Expr.Call call) implements Statement {}

    /** {@code break}, {@code continue} or {@code return}. */
    record Jump(Span span, String word, @Nullable Expr value) implements Statement {}
}
