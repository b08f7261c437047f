package org.mixrate.lang.program;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.tape.Check.Penalty;
import org.mixrate.lang.value.Containers;
import org.mixrate.lang.value.Kind;
import org.mixrate.lang.value.Operators;
import org.mixrate.lang.value.Refusal;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.Table;
import org.mixrate.lang.value.Value;

/** Evaluates expressions. A variable gives its own table, which the caller must not keep. */
final class Expressions {
    private static final Expr FALSE = new Expr.Literal(0, 0, true);
    private static final Expr TRUE = new Expr.Literal(0, 1, true);

    private final Run run;

    Expressions(Run run) {
        this.run = run;
    }

    Table table(Expr expr) {
        return run.elementwise.settle(value(expr));
    }

    List<Value> values(List<Expr> expressions) {
        run.steps.take(expressions.size() / 2);
        List<Value> values = new ArrayList<>(expressions.size());
        for (Expr expr : expressions) values.add(value(expr));
        return values;
    }

    List<Table> tables(List<? extends Value> values) {
        List<Table> tables = new ArrayList<>(values.size());
        for (Value value : values) tables.add(run.elementwise.settle(value));
        return tables;
    }

    /** 1 where the expression is true, else 0. */
    Table condition(Expr expr) {
        Value value = Operators.single("a condition", value(expr));
        if (value.isData()) return Table.of(((Table) value).number(0) != 0 ? 1 : 0);
        boolean logical = value instanceof Value.Pending pending
                && pending.template().node().isLogical();
        return run.elementwise.settle(logical ? value : run.operators.infix("!=", value, Table.literal(0, true)));
    }

    Value value(Expr expr) {
        if (expr instanceof Expr.Name name) return run.scope.get(name.name()).table;
        if (expr instanceof Expr.Literal literal) {
            return Table.literal(literal.value(), literal.integer() && literal.value() <= Integer.MAX_VALUE);
        }
        Value value = compute(expr);
        run.steps.move(value.shape().size());
        return value;
    }

    private Value compute(Expr expr) {
        if (expr instanceof Expr.Indexed indexed) return run.assignments.read(indexed);
        if (expr instanceof Expr.Infix infix) return infix(infix);
        if (expr instanceof Expr.Call call) return run.calls.value(call);
        if (expr instanceof Expr.Prefix prefix) return run.operators.prefix(prefix.operator(), value(prefix.operand()));
        if (expr instanceof Expr.Conditional choice) return conditional(choice);
        if (expr instanceof Expr.Container container) {
            List<Table> elements = tables(values(container.elements()));
            return container.array() ? Containers.array(elements) : Containers.row(elements);
        }
        run.moveTo(expr.at());
        if (expr instanceof Expr.Text)
            throw Refusal.mistake("a string cannot stand here", "Only print and reject take strings.");
        throw Refusal.mistake(
                "arguments go by position, not by name", "Leave out the name and '='. To compare, write ==.");
    }

    private Value infix(Expr.Infix infix) {
        String first = infix.operators().get(0);
        if (first.equals("&&") || first.equals("||")) return logic(infix, first.equals("&&"));
        Value result = value(infix.operands().get(0));
        for (int i = 0; i < infix.operators().size(); i++) {
            Value right = value(infix.operands().get(i + 1));
            run.moveTo(infix.at());
            if (i > 0) run.steps.take(1);
            result = apply(infix.operators().get(i), result, right);
        }
        return result;
    }

    /** Any operator that needs both its operands. */
    Value apply(String operator, Value a, Value b) {
        Shape left = a.shape();
        Shape right = b.shape();
        if (operator.equals("\\")) return run.calls.value("mdivide_left", List.of(a, b));
        if (operator.equals("/") && right.is(Kind.MATRIX) && !left.isScalar())
            return run.calls.value("mdivide_right", List.of(a, b));

        if (left.is(Kind.INT) && right.is(Kind.INT) && Operators.divides(operator) && !b.isData()) {
            Value margin = run.operators.infix("-", run.operators.infix("*", b, b), Table.literal(1, true));
            run.demand(Penalty.ERROR, margin, false, "an int is divided by zero");
        }
        return run.operators.infix(operator, a, b);
    }

    private Value logic(Expr.Infix infix, boolean all) {
        Table result = condition(infix.operands().get(0));
        for (Expr next : infix.operands().subList(1, infix.operands().size())) {
            run.steps.take(1);
            if (!result.isData()) result = (Table) choose(result, all ? next : TRUE, all ? FALSE : next, true);
            else if ((result.number(0) != 0) == all) result = condition(next);
        }
        return result;
    }

    private Value conditional(Expr.Conditional choice) {
        Table condition = condition(choice.condition());
        if (!condition.isData()) return choose(condition, choice.then(), choice.otherwise(), false);
        boolean holds = condition.number(0) != 0;
        Value value = value(holds ? choice.then() : choice.otherwise());
        boolean promoted =
                value.shape().kind() == Kind.INT && !run.typing.isInteger(holds ? choice.otherwise() : choice.then());
        return promoted ? run.elementwise.settle(value).as(value.shape().promoted()) : value;
    }

    private Value choose(Table condition, Expr then, Expr otherwise, boolean logical) {
        Paths paths = run.paths;
        Paths.Join join = paths.open();
        paths.follow(paths.guard(), condition, true);
        arm(join, then, logical);
        paths.backtrack(join, condition);
        arm(join, otherwise, logical);
        Value result = paths.close(join);
        if (result == null) throw new Run.DeadEnd();
        return result;
    }

    private void arm(Paths.Join join, Expr expr, boolean logical) {
        try {
            run.paths.arrive(join, logical ? condition(expr) : value(expr));
        } catch (Refusal refusal) {
            run.contain(refusal);
        } catch (Run.DeadEnd e) {
            run.paths.abandon();
        }
    }
}
