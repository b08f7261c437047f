package org.mixrate.lang.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.syntax.Statement.Span;

/** Turns ANTLR's parse tree into {@link Statement}s. */
final class StatementBuilder {
    private static final Set<String> BOUNDS = Set.of("lower", "upper", "offset", "multiplier");

    private final Source source;
    private final TreeBuilder expressions;
    /** False for an update on the command line. */
    private final boolean inProgram;

    StatementBuilder(Source source, boolean inProgram) {
        this.source = source;
        this.inProgram = inProgram;
        expressions = new TreeBuilder(source);
    }

    List<Statement> all(List<StanParser.StatementContext> rules) {
        List<Statement> statements = new ArrayList<>();
        for (StanParser.StatementContext rule : rules) {
            if (rule.declaration() != null) declare(rule.declaration(), statements);
            else statements.add(single(rule));
        }
        return statements;
    }

    /** A body is a scope of its own, with or without braces. */
    Statement body(Span head, StanParser.@Nullable StatementContext rule) {
        return new Statement.Block(head, rule == null ? List.of() : all(List.of(rule)));
    }

    private Statement single(StanParser.StatementContext rule) {
        Token start = rule.getStart();
        if (rule.action() != null) return action(rule.action());
        if (rule.loop() != null) return loop(rule.loop());
        if (rule.profile() != null)
            return body(span(start, start), rule.profile().statement());
        if (rule.jump() != null) {
            Expr value = expressions.optional(rule.jump().expression());
            return new Statement.Jump(span(start, rule.jump().getStop()), start.getText(), value);
        }
        if (rule.choice() != null) {
            StanParser.ChoiceContext choice = rule.choice();
            Span span = span(start, choice.close);
            Expr condition = expressions.build(choice.expression());
            return new Statement.If(span, condition, body(span, choice.then), body(span, choice.otherwise));
        }
        if (rule.repeat() != null) {
            StanParser.RepeatContext repeat = rule.repeat();
            Span span = span(start, repeat.close);
            return new Statement.While(span, expressions.build(repeat.expression()), body(span, repeat.statement()));
        }
        return new Statement.Block(span(start, start), all(rule.statement()));
    }

    /** Sizes after the name, as Stan had them before 2.33, are those of an array. */
    private void declare(StanParser.DeclarationContext rule, List<Statement> statements) {
        Span span = span(rule.getStart(), rule.getStop());
        for (StanParser.DeclaratorContext declarator : rule.declarator()) {
            Expr.Name name = name(declarator.IDENTIFIER());
            Expr value = expressions.optional(declarator.expression());
            boolean tuple = !rule.sized().sized().isEmpty();
            declare(span, rule.sized(), sizes(declarator.sizes()), name, tuple ? null : value, statements);
            if (tuple && value != null) statements.add(new Statement.Assignment(span, name, List.of(), "", value));
        }
    }

    /** A tuple is declared member by member, each with the sizes of the arrays around it. */
    private void declare(
            Span span,
            StanParser.SizedContext rule,
            List<Expr> around,
            Expr.Name name,
            @Nullable Expr value,
            List<Statement> statements) {
        List<Expr> outer = new ArrayList<>(around);
        outer.addAll(sizes(rule.outer));
        for (int k = 0; k < rule.sized().size(); k++)
            declare(
                    span,
                    rule.sized(k),
                    outer,
                    new Expr.Name(name.at(), (name.name() + "." + (k + 1)).intern()),
                    null,
                    statements);
        if (!rule.sized().isEmpty()) return;
        Type type = new Type(outer, rule.element.getText(), sizes(rule.inner), bounds(rule.bounds()));
        statements.add(new Statement.Declaration(span, type, name, value));
    }

    private List<Expr> sizes(@Nullable ParserRuleContext rule) {
        return rule == null ? new ArrayList<>() : expressions.children(rule);
    }

    private Map<String, Expr> bounds(StanParser.@Nullable BoundsContext rule) {
        Map<String, Expr> bounds = new HashMap<>();
        if (rule == null) return bounds;
        int at = rule.getStart().getStartIndex();
        if (!inProgram)
            throw source.error(at, "a local variable takes no bounds", "Remove them. Those of x go in --support.");
        for (StanParser.BoundContext bound : rule.bound()) {
            Expr.Name name = name(bound.IDENTIFIER());
            if (!BOUNDS.contains(name.name()) || bounds.put(name.name(), expressions.build(bound.sum())) != null) {
                throw source.error(
                        name.at(),
                        "'" + name.name() + "' cannot stand here",
                        "Give each of lower and upper, or of offset and multiplier, at most once.");
            }
        }
        if ((bounds.containsKey("lower") || bounds.containsKey("upper"))
                && (bounds.containsKey("offset") || bounds.containsKey("multiplier"))) {
            throw source.error(at, "bounds cannot be mixed with an offset or a multiplier", "Keep one kind.");
        }
        return bounds;
    }

    private Statement loop(StanParser.LoopContext rule) {
        Span span = span(rule.getStart(), rule.close);
        Expr.Name index = name(rule.IDENTIFIER());
        Expr first = expressions.build(rule.expression(0));
        Expr last = expressions.optional(rule.expression(1));
        Statement body = body(span, rule.statement());
        if (last != null) return new Statement.For(span, index, first, last, body);
        if (inProgram) return new Statement.ForEach(span, index, first, body);
        throw source.error(span.end() - 1, "a loop's head is malformed", "Write it as in for (i in 1:10) x = x / 2;");
    }

    private Statement action(StanParser.ActionContext rule) {
        Span span = span(rule.getStart(), rule.getStop());
        Expr left = expressions.build(rule.expression(0));
        if (rule.law() != null) return tilde(span, left, rule.law());
        if (rule.operator != null) {
            return assignment(span, left, rule.operator.getText(), expressions.build(rule.expression(1)));
        }
        if (inProgram && left instanceof Expr.Call call) return new Statement.Invocation(span, call);
        boolean arrow =
                left instanceof Expr.Infix infix && infix.operators().get(0).equals("<");
        throw source.error(
                span.at(),
                arrow ? "an assignment is written with '='" : "this statement assigns nothing",
                inProgram ? "Write it as in a = b; y ~ normal(0, 1); or target += a;" : StatementErrors.EXAMPLE);
    }

    private Statement assignment(Span span, Expr left, String operator, Expr value) {
        if (operator.equals("=")
                && left instanceof Expr.Call call
                && call.name().equals(Expr.TUPLE)) {
            return new Statement.Unpacking(
                    span,
                    call.arguments().stream()
                            .map(target -> assignment(span, target, operator, value))
                            .toList(),
                    value);
        }
        List<List<Expr>> indices = new ArrayList<>();
        Expr variable = left;
        for (; variable instanceof Expr.Indexed indexed; variable = indexed.container())
            indices.add(0, indexed.indices());
        if (!(variable instanceof Expr.Name name)) {
            throw source.error(span.at(), "only a variable can be assigned", "To compare, write ==.");
        }
        if (inProgram && operator.equals("+=") && indices.isEmpty()) {
            if (name.name().equals("target") || name.name().equals("jacobian"))
                return new Statement.Increment(span, name, value);
        }
        return new Statement.Assignment(span, name, indices, operator.substring(0, operator.length() - 1), value);
    }

    private Statement tilde(Span span, Expr variate, StanParser.LawContext rule) {
        if (rule.truncation != null && !rule.truncation.getText().equals("T")) {
            throw source.error(
                    rule.truncation.getStartIndex(),
                    "a ';' is missing before '" + rule.truncation.getText() + "'",
                    "End each statement with ';'. A truncation is written T[lower, upper].");
        }
        List<Expr> arguments = sizes(rule.arguments());
        arguments.add(0, variate);
        Expr.Call law = new Expr.Call(rule.name.getStartIndex(), rule.name.getText(), arguments, true);
        return new Statement.Tilde(span, law, expressions.optional(rule.lower), expressions.optional(rule.upper));
    }

    private static Expr.Name name(TerminalNode identifier) {
        return new Expr.Name(
                identifier.getSymbol().getStartIndex(), identifier.getText().intern());
    }

    static Span span(Token first, Token last) {
        return new Span(first.getStartIndex(), last.getStopIndex() + 1);
    }
}
