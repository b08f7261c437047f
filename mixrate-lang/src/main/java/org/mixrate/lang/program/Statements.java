package org.mixrate.lang.program;

import java.util.List;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.Statement;
import org.mixrate.lang.value.StanValue;
import org.mixrate.lang.value.Tensor;

/** Runs statements. A condition on data branches; one that depends on the parameters takes both {@link Predication}. */
record Statements(Interpreter run) {

    /** In the present scope, until the path ends. */
    void all(List<Statement> statements) {
        for (int i = 0; i < statements.size() && run.paths.isLive(); i++) run.execute(statements.get(i));
    }

    void dispatch(Statement statement) {
        if (statement instanceof Statement.Block block) {
            int outer = run.scope.size();
            all(block.statements());
            run.scope.keep(outer);
        } else if (statement instanceof Statement.Assignment assignment) {
            run.assignments.assign(assignment);
        } else if (statement instanceof Statement.Declaration declaration) {
            run.declarations.declare(declaration);
        } else if (statement instanceof Statement.Unpacking unpacking) {
            run.tuples.unpack(unpacking, run.tuples.copy(run.operand(unpacking.value())));
        } else if (statement instanceof Statement.Tilde tilde) {
            run.densities.sample(tilde);
        } else if (statement instanceof Statement.Increment increment) {
            increment(increment);
        } else if (statement instanceof Statement.If choice) {
            branch(choice);
        } else if (statement instanceof Statement.Invocation invocation) {
            run.calls.invoke(invocation.call());
        } else if (statement instanceof Statement.Jump jump) {
            if (jump.word().equals("return")) run.functions.leave(jump.value());
            else run.loops.leave(jump.word());
        } else {
            run.loops.run(statement);
        }
    }

    /** A variable may still be called jacobian. */
    private void increment(Statement.Increment increment) {
        Expr.Name name = increment.name();
        if (run.scope.has(name.name())) {
            run.assignments.assign(new Statement.Assignment(increment.span(), name, List.of(), "+", increment.term()));
            return;
        }
        StanValue term = run.expressions.value(increment.term());
        run.moveTo(increment.span().at());
        run.addToTarget(term, false);
    }

    private void branch(Statement.If choice) {
        Tensor condition = run.condition(choice.condition());
        if (condition.isData()) {
            run.execute(condition.number(0) != 0 ? choice.then() : choice.otherwise());
            return;
        }
        Predication paths = run.paths;
        Predication.Join join = paths.open();
        paths.follow(paths.guard(), condition, true);
        run.execute(choice.then());
        if (paths.isLive()) paths.arrive(join, null);
        paths.backtrack(join, condition);
        run.execute(choice.otherwise());
        paths.close(join);
    }
}
