package org.mixrate.lang.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.mixrate.lang.ir.Graph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.Source;
import org.mixrate.lang.syntax.Statement;
import org.mixrate.math.Numbers;

/** Runs statements on nodes instead of numbers. Loops unroll, and the arms of a varying {@code if} merge by select. */
final class StatementLowering {
    private static final int MOST_PASSES = 10_000;
    private static final int MOST_NODES = 200_000;
    /** Constants fold and leave no node, so the text that is run is counted too. */
    private static final int MOST_STEPS = 2_000_000;

    private static final int VARIABLES_PER_STEP = 8;

    private final Graph graph;
    private final Source source;
    private final Draws draws;
    private final Variables variables;
    private final Lowering expressions;
    private final List<Effect> effects = new ArrayList<>();
    private int passes;
    private long steps;

    StatementLowering(Graph graph, Source source, Draws draws) {
        this.graph = graph;
        this.source = source;
        this.draws = draws;
        variables = new Variables(source, graph.input());
        expressions = new Lowering(graph, source, variables.values(), draws);
    }

    /** The new state. */
    Node run(List<Statement> statements) {
        block(statements);
        if (effects.stream().noneMatch(Effect::assignsState)) {
            throw source.error(
                    statements.isEmpty()
                            ? 0
                            : statements.get(statements.size() - 1).span().at(),
                    "the update never assigns x",
                    "The state is called x. Give it its new value, as in x = normal_rng(0.9 * x, 1);");
        }
        return Objects.requireNonNull(variables.values().get(Variables.STATE));
    }

    List<Effect> effects() {
        return effects;
    }

    private void block(List<Statement> statements) {
        Set<String> outer = variables.names();
        for (Statement statement : statements) execute(statement);
        variables.keepOnly(outer);
    }

    private void execute(Statement statement) {
        steps += 1 + variables.count() / VARIABLES_PER_STEP;
        if (graph.size() > MOST_NODES || steps > MOST_STEPS) {
            String limit = steps > MOST_STEPS
                    ? Numbers.count(MOST_STEPS) + " steps"
                    : Numbers.count(MOST_NODES) + " operations";
            throw source.error(
                    statement.span().at(),
                    "the update is too long",
                    "The limit is " + limit + ", with loops unrolled.");
        }
        draws.moveTo(draws.place().in(statement.span()));
        if (statement instanceof Statement.Declaration declaration) {
            boolean integer = declaration.type().element().equals("int");
            variables.declare(declaration.name(), integer ? Variables.Kind.INTEGER : Variables.Kind.REAL);
            if (declaration.value() != null) assign(declaration.name(), declaration.value());
        } else if (statement instanceof Statement.Assignment assignment) {
            assign(assignment.name(), assignment.value());
        } else if (statement instanceof Statement.Block block) {
            block(block.statements());
        } else if (statement instanceof Statement.If choice) {
            branch(choice);
        } else if (statement instanceof Statement.For loop) {
            unroll(loop);
        }
    }

    private void assign(Expr.Name name, Expr value) {
        variables.checkAssignment(name, value);
        variables.values().put(name.name(), evaluate(value, name.name().equals(Variables.STATE)));
    }

    private Node evaluate(Expr expr, boolean assignsState) {
        Node value = lower(expr);
        effects.add(new Effect(draws.place().statement(), draws.place().guard(), value, assignsState));
        return value;
    }

    private Node lower(Expr expr) {
        count(expr);
        return expressions.lower(expr);
    }

    private void count(Expr expr) {
        steps++;
        for (Expr part : expr.parts()) count(part);
    }

    private void branch(Statement.If choice) {
        variables.isInteger(choice.condition());
        Node condition = expressions.truth(evaluate(choice.condition(), false));
        if (condition.isConstant()) {
            execute(condition.is(1) ? choice.then() : choice.otherwise());
            return;
        }
        Place outer = draws.place();
        Map<String, Node> before = Map.copyOf(variables.values());
        draws.moveTo(outer.where(graph, condition, true));
        execute(choice.then());
        Map<String, Node> then = variables.restore(before);
        draws.moveTo(outer.where(graph, condition, false));
        execute(choice.otherwise());
        variables.merge(graph, condition, then);
        draws.moveTo(outer);
    }

    private void unroll(Statement.For loop) {
        double first = bound(loop.first());
        double last = bound(loop.last());
        Set<String> outer = variables.names();
        variables.declare(loop.index(), Variables.Kind.LOOP_INDEX);
        for (double index = first; index <= last; index++) {
            if (++passes > MOST_PASSES) {
                throw source.error(
                        loop.span().at(),
                        "the loops are too long",
                        "They are unrolled, and the limit is " + Numbers.count(MOST_PASSES) + " passes in all.");
            }
            variables.values().put(loop.index().name(), graph.constant(index));
            execute(loop.body());
        }
        variables.keepOnly(outer);
    }

    private double bound(Expr expr) {
        boolean integer = variables.isInteger(expr);
        Node bound = lower(expr);
        if (integer && bound.isConstant()) return bound.immediate();
        throw source.error(
                expr.at(),
                "a loop's bounds must be constant ints",
                "Loop to a fixed bound, with an if inside to skip the passes that are not wanted.");
    }
}
