package org.mixrate.lang.syntax;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.syntax.Statement.Span;

/** Turns ANTLR's parse tree into {@link Statement}s. */
final class StatementBuilder {
    private final TreeBuilder expressions;

    StatementBuilder(Source source) {
        expressions = new TreeBuilder(source);
    }

    List<Statement> all(List<StanParser.StatementContext> rules) {
        List<Statement> statements = new ArrayList<>();
        for (StanParser.StatementContext rule : rules) add(rule, statements);
        return statements;
    }

    private void add(StanParser.StatementContext rule, List<Statement> statements) {
        Token start = rule.getStart();
        if (rule.declaration() != null) {
            Span span = span(start, rule.declaration().getStop());
            for (StanParser.DeclaratorContext declarator : rule.declaration().declarator()) {
                Expr value = declarator.expression() == null ? null : expressions.build(declarator.expression());
                statements.add(new Statement.Declaration(
                        span, start.getText().equals("int"), name(declarator.IDENTIFIER()), value));
            }
        } else if (rule.assignment() != null) {
            statements.add(assignment(rule.assignment()));
        } else if (rule.choice() != null) {
            StanParser.ChoiceContext choice = rule.choice();
            Span span = span(start, choice.close);
            Expr condition = expressions.build(choice.expression());
            statements.add(new Statement.If(span, condition, body(span, choice.then), body(span, choice.otherwise)));
        } else if (rule.loop() != null) {
            StanParser.LoopContext loop = rule.loop();
            Span span = span(start, loop.close);
            Expr first = expressions.build(loop.expression(0));
            Expr last = expressions.build(loop.expression(1));
            statements.add(new Statement.For(span, name(loop.IDENTIFIER()), first, last, body(span, loop.statement())));
        } else {
            statements.add(new Statement.Block(span(start, start), all(rule.statement())));
        }
    }

    private Statement assignment(StanParser.AssignmentContext rule) {
        Expr.Name name = name(rule.IDENTIFIER());
        Expr value = expressions.build(rule.expression());
        String operator = rule.operator.getText();
        if (!operator.equals("=")) {
            value = new Expr.Infix(value.at(), List.of(name, value), List.of(operator.substring(0, 1)));
        }
        return new Statement.Assignment(span(rule.getStart(), rule.getStop()), name, value);
    }

    /** A body is a scope of its own, with or without braces. */
    private Statement body(Span head, StanParser.@Nullable StatementContext rule) {
        return new Statement.Block(head, rule == null ? List.of() : all(List.of(rule)));
    }

    private static Expr.Name name(TerminalNode identifier) {
        return new Expr.Name(identifier.getSymbol().getStartIndex(), identifier.getText());
    }

    private static Span span(Token first, Token last) {
        return new Span(first.getStartIndex(), last.getStopIndex() + 1);
    }
}
