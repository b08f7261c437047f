package org.mixrate.lang.program;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.mixrate.lang.program.Predication.Join;
import org.mixrate.lang.program.Scope.Variable;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.Statement;
import org.mixrate.lang.tape.Check.Penalty;
import org.mixrate.lang.value.ElementType;
import org.mixrate.lang.value.IndexSelection;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.StanError;
import org.mixrate.lang.value.StanValue;
import org.mixrate.lang.value.Tensor;
import org.mixrate.lang.value.Tuple;
import org.mixrate.math.Numbers;

/** Runs loops. Where the parameters decide when one ends, some passes are recorded, and a lane that needs more says so. */
final class LoopStatements {
    /** For one run of a {@code while} that the data decide. */
    private static final int MOST_PASSES = 10_000_000;

    private static final int FEWEST_OPEN_PASSES = 16;
    private static final int DEEPEST = 5;
    /** The first recording that has the rare cases of the library. */
    private static final int RARE_DEPTH = 2;

    private final Interpreter run;
    /** The ends of the loops that are running, each under the end of its present pass. */
    private final Deque<Join> ends = new ArrayDeque<>();

    private final List<Join> unbounded = new ArrayList<>();

    LoopStatements(Interpreter run) {
        this.run = run;
    }

    /** How many passes are recorded of a loop, or a recursion, that the parameters end. */
    int passes() {
        return FEWEST_OPEN_PASSES << (2 * run.depth);
    }

    /** Whether a {@code while}, or a {@code for} with bounds that vary, is running that some lanes have left. */
    boolean isOpenEnded() {
        return unbounded.stream().anyMatch(Join::isLeft);
    }

    /** Ends the path of the lanes that are still going after so many passes. */
    void giveUp() {
        run.fail(
                run.depth < DEEPEST ? Penalty.MORE_PASSES : Penalty.ERROR,
                "a loop that depends on the parameters has not ended within the limit of " + Numbers.count(passes())
                        + " passes");
    }

    /** A condition that seldom holds. A short recording takes it as false, and sends on the lanes in which it is not. */
    Tensor rarely(Tensor condition) {
        if (condition.isData() || run.depth >= RARE_DEPTH) return condition;
        run.demand(
                Penalty.MORE_PASSES, infix("-", Tensor.of(0), condition), false, "a distribution has an extreme shape");
        return Tensor.of(0);
    }

    void run(Statement loop) {
        Predication paths = run.paths;
        int outer = run.scope.size();
        Join end = paths.open();
        ends.push(end);
        long place = run.scores.enter();
        try {
            if (loop instanceof Statement.For counted) count(counted, end);
            else if (loop instanceof Statement.ForEach each) visit(each);
            else repeat((Statement.While) loop, end);
        } catch (StanError error) {
            run.contain(error);
        } catch (Interpreter.DeadEnd e) {
            paths.abandon();
        }
        ends.pop();
        unbounded.remove(end);
        run.scores.leave(place);
        paths.close(end);
        run.scope.keep(outer);
    }

    /** {@code break} or {@code continue}. */
    void leave(String word) {
        Join pass = ends.pop();
        Join end = ends.element();
        ends.push(pass);
        run.paths.arrive(word.equals("break") ? end : pass, null);
    }

    private void count(Statement.For loop, Join end) {
        Tensor first = bound(loop.first());
        Tensor last = bound(loop.last());
        Variable index = declare(loop.index());
        for (int k = 0; run.paths.isLive(); k++) {
            // Stan reads the upper bound before every pass, and the body may have changed it.
            if (k > 0 && !(loop.last() instanceof Expr.Literal)) last = bound(loop.last());
            boolean known = first.isData() && last.isData();
            if (!known && !unbounded.contains(end)) unbounded.add(end);
            if (known && first.number(0) + k > last.number(0)) return;
            index.tensor = known ? Tensor.of((int) first.number(0) + k) : infix("+", first, Tensor.of(k));
            if (!known && !enter(infix("<=", index.tensor, last), end, k, loop)) return;
            pass(loop.body());
        }
    }

    /** As compiled Stan does, it reads a variable afresh in each pass, and a matrix row by row. */
    private void visit(Statement.ForEach loop) {
        StanValue value = run.expressions.value(loop.container());
        if (value instanceof Tuple tuple) {
            visitTuples(loop, run.tuples.copy(tuple));
            return;
        }
        Tensor container = run.elementwise.force(value);
        if (!(loop.container() instanceof Expr.Name)) container = container.copy();
        Shape shape = container.shape();
        if (shape.isScalar())
            throw StanError.mistake("a loop cannot run over " + shape, "Give a range, as in 1:N, or a container.");
        Variable element = declare(loop.element());
        int count = shape.isAlgebraic() ? shape.size() : shape.dim(0);
        for (int k = 0; k < count && run.paths.isLive(); k++) {
            element.tensor = shape.isAlgebraic() ? container.element(k) : element(container, k);
            run.steps.move(element.tensor.size());
            pass(loop.body());
        }
    }

    private void visitTuples(Statement.ForEach loop, StanValue array) {
        Shape first = Tuple.flatten(List.of(array)).get(0).shape();
        if (first.arrayRank() == 0)
            throw StanError.mistake("a loop cannot run over a tuple", "Take its members one by one.");
        int outer = run.scope.size();
        for (int k = 0; k < first.dim(0) && run.paths.isLive(); k++) {
            int index = k;
            run.tuples.declare(
                    loop.element().name(),
                    Tuple.map(array, member -> element((Tensor) member, index)),
                    (name, tensor) -> declare(new Expr.Name(loop.element().at(), name)).tensor = tensor);
            pass(loop.body());
            run.scope.keep(outer);
        }
    }

    private static Tensor element(Tensor array, int index) {
        return new IndexSelection(array.shape())
                .narrow(List.of(IndexSelection.Index.at(index + 1)), "")
                .from(array);
    }

    private void repeat(Statement.While loop, Join end) {
        int open = 0;
        unbounded.add(end);
        for (int k = 0; run.paths.isLive(); k++) {
            if (k == MOST_PASSES) {
                run.moveTo(loop.span().at());
                throw StanError.fault(
                        "this loop does not end", "The limit is " + Numbers.count(MOST_PASSES) + " passes.");
            }
            if (!enter(run.expressions.condition(loop.condition()), end, open, loop)) return;
            pass(loop.body());
            if (end.isLeft()) open++;
        }
    }

    /** Sends to the end the lanes whose condition fails. False if no lane goes on. */
    private boolean enter(Tensor condition, Join end, int openPasses, Statement loop) {
        Predication paths = run.paths;
        if (condition.isData() && condition.number(0) == 0) return false;
        if (!condition.isData()) {
            Guard from = paths.guard();
            paths.follow(from, condition, false);
            paths.arrive(end, null);
            paths.follow(from, condition, true);
        }
        if (openPasses < passes()) return true;
        run.moveTo(loop.span().at());
        giveUp();
        return false;
    }

    private void pass(Statement body) {

        Join end = run.paths.open();
        ends.push(end);
        run.execute(body);
        ends.pop();
        run.paths.close(end);
    }

    private Variable declare(Expr.Name name) {
        Variable variable = new Variable(Tensor.of(0), run.paths.tick(), Scope.Role.LOOP_VARIABLE);
        run.scope.declare(name.name(), variable);
        return variable;
    }

    private Tensor bound(Expr expr) {
        Tensor bound = run.expressions.tensor(expr).copy();
        if (bound.shape().is(ElementType.INT)) return bound;
        throw StanError.mistake("a loop's bounds must be ints, not " + bound.shape(), "Declare them as int.");
    }

    private Tensor infix(String operator, Tensor a, Tensor b) {
        return run.elementwise.force(run.operators.infix(operator, a, b));
    }
}
