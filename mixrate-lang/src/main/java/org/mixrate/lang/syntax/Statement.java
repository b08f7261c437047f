package org.mixrate.lang.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement as it was written. */
public sealed interface Statement {
    /** The characters from {@code at} up to {@code end}. */
    record Span(int at, int end) {}

    /** Its text; for a statement that holds others, only its head. */
    Span span();

    record Declaration(
            Span span,
            boolean integer,
            Expr.Name name,
            @Nullable Expr value) implements Statement {}

    /** A compound assignment is spelled out: the value of {@code x += 1} is {@code x + 1}. */
    record Assignment(Span span, Expr.Name name, Expr value) implements Statement {}

    record Block(Span span, List<Statement> statements) implements Statement {}

    record If(Span span, Expr condition, Statement then, Statement otherwise) implements Statement {}

    record For(Span span, Expr.Name index, Expr first, Expr last, Statement body) implements Statement {}
}
