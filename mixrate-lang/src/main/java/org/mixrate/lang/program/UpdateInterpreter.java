package org.mixrate.lang.program;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.InputException;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.lower.Lowering;
import org.mixrate.lang.lower.PathCondition;
import org.mixrate.lang.lower.UpdateLowering;
import org.mixrate.lang.lower.UpdateTrace;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.ProgramText;
import org.mixrate.lang.syntax.Source;
import org.mixrate.lang.syntax.Statement;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.StanError;
import org.mixrate.lang.value.StanValue;
import org.mixrate.lang.value.Tensor;
import org.mixrate.math.Numbers;

/**
 * Runs the statements of an update on the command line. Its variables are single numbers and its expressions are
 * formulas, so it needs no tape: a slot stands for a node of the graph. Only a loop's index is held as data, and any
 * other variable without a slot is unassigned.
 */
public final class UpdateInterpreter extends Interpreter {

    private static final int MOST_PASSES = 10_000;
    private static final int MOST_NODES = 200_000;

    /** Constants fold and leave no node, so the statements and parts of expressions that are run are counted too. */
    private static final int MOST_STEPS = 2_000_000;

    private final Source source;
    private final UpdateTrace trace;
    private final UpdateChecks checks;
    private final Lowering formulas;
    private final Map<Integer, Node> nodes = new HashMap<>();

    /** The values of the variables that the present expression names. */
    private final Map<String, Node> named = new HashMap<>();

    private @Nullable Guard followed;
    private boolean assigningState;
    private boolean stateAssigned;
    private long passes;
    private long visited;

    private UpdateInterpreter(Source source) {
        super(new ProgramText(source, List.of(), Map.of()), 0);
        this.source = source;
        trace = new UpdateTrace(graph, source);
        checks = new UpdateChecks(this, source);
        formulas = new Lowering(graph, source, named, trace);
        scope.declare(UpdateChecks.STATE, new Scope.Variable(tensor(Shape.REAL, graph.input()), paths.tick(), null));
    }

    public static UpdateLowering lower(Source source, List<Statement> statements) {
        UpdateInterpreter run = new UpdateInterpreter(source);
        try {
            run.statements.all(statements);
        } catch (StanError error) {
            throw source.error(run.recorder.place(), error.reason(), error.advice());
        }
        if (!run.stateAssigned) throw run.checks.stateUnassigned(statements);
        return new UpdateLowering(run.graph, source, run.trace, run.node(run.scope.get(UpdateChecks.STATE).tensor));
    }

    /** The guard changes only on entering an arm of an {@code if}, since an update has no jumps. */
    @Override
    @SuppressWarnings("ReferenceEquality") // A guard's equals would walk all those outside it.
    void execute(Statement statement) {
        if (++visited > MOST_STEPS) throw tooLong(statement, MOST_STEPS, " steps");
        if (graph.size() > MOST_NODES) throw tooLong(statement, MOST_NODES, " operations");
        Guard outer = followed;
        Guard guard = paths.guard();
        PathCondition before = trace.place();
        PathCondition here = before.in(statement.span());
        trace.moveTo(
                guard == null || guard == outer ? here : here.where(graph, node(guard.condition()), guard.holds()));
        followed = guard;
        super.execute(prepared(statement));
        followed = outer;
        trace.moveTo(before);
    }

    /** Checks a statement, and writes out a compound assignment and the bounds of a loop. */
    private Statement prepared(Statement statement) {
        assigningState = false;
        if (statement instanceof Statement.Declaration declaration) {
            checks.declaration(declaration);
        } else if (statement instanceof Statement.Assignment assignment) {
            checks.assignment(assignment.name(), assignment.value());
            assigningState = assignment.name().name().equals(UpdateChecks.STATE);
            stateAssigned |= assigningState;
            return new Statement.Assignment(assignment.span(), assignment.name(), List.of(), "", assignment.value());
        } else if (statement instanceof Statement.For loop) {
            Expr.Literal first = bound(loop.first());
            Expr.Literal last = bound(loop.last());
            checks.newName(loop.index());
            passes += (long) Math.max(0, last.value() - first.value() + 1);
            if (passes <= MOST_PASSES) return new Statement.For(loop.span(), loop.index(), first, last, loop.body());
            throw source.error(
                    loop.span().at(),
                    "the loops are too long",
                    "They are unrolled, and the limit is " + Numbers.count(MOST_PASSES) + " passes in all.");
        }
        return statement;
    }

    private Expr.Literal bound(Expr expr) {
        Node bound = lower(expr);
        if (checks.isInteger(expr) && bound.isConstant() && Math.abs(bound.immediate()) <= Integer.MAX_VALUE)
            return new Expr.Literal(expr.at(), bound.immediate(), true);
        throw source.error(
                expr.at(),
                "a loop's bounds must be constant ints",
                "Loop to a fixed bound, with an if inside to skip the passes that are not wanted.");
    }

    @Override
    StanValue operand(Expr expr) {
        return tensor(checks.isInteger(expr) ? Shape.INT : Shape.REAL, traced(expr));
    }

    @Override
    Tensor condition(Expr expr) {
        Node condition = formulas.truth(traced(expr));
        return condition.isConstant() ? Tensor.of(condition.immediate()) : tensor(Shape.INT, condition);
    }

    @Override
    Tensor select(Tensor condition, Tensor a, Tensor b) {
        return tensor(Shape.REAL, graph.select(node(condition), node(a), node(b)));
    }

    /** Only the two arms of an {@code if} meet, so its own condition tells them apart. The second arm arrives last. */
    @Override
    Tensor phi(Guard guard, Tensor arriving, Tensor earlier) {
        if (arriving.isData() || earlier.isData()) return Tensor.undefined(arriving.shape());
        return select(guard.condition(), earlier, arriving);
    }

    private Node traced(Expr expr) {
        Node value = lower(expr);
        trace.computed(value, assigningState);
        return value;
    }

    private Node lower(Expr expr) {
        named.clear();
        bindNames(expr);
        return formulas.lower(expr);
    }

    private void bindNames(Expr expr) {
        visited++;
        if (expr instanceof Expr.Name name) named.put(name.name(), node(checks.read(name)));
        // The formula's message for y(1 - y) depends on whether y is a variable.
        if (expr instanceof Expr.Call call && scope.has(call.name())) named.putIfAbsent(call.name(), graph.input());
        for (Expr part : expr.parts()) bindNames(part);
    }

    private Tensor tensor(Shape scalar, Node node) {
        nodes.put(node.id() + 1, node);
        return Tensor.of(scalar, 0, node.id() + 1);
    }

    private Node node(Tensor scalar) {
        return scalar.isData() ? graph.constant(scalar.number(0)) : Objects.requireNonNull(nodes.get(scalar.slot(0)));
    }

    private InputException tooLong(Statement statement, int most, String unit) {
        return source.error(
                statement.span().at(),
                "the update is too long",
                "The limit is " + Numbers.count(most) + unit + ", with loops unrolled.");
    }
}
