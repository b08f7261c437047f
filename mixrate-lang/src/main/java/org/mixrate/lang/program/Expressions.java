package org.mixrate.lang.program;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.tape.Check.Penalty;
import org.mixrate.lang.value.Containers;
import org.mixrate.lang.value.ElementType;
import org.mixrate.lang.value.Operators;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.StanError;
import org.mixrate.lang.value.StanValue;
import org.mixrate.lang.value.Tensor;
import org.mixrate.lang.value.Tuple;

/** Evaluates expressions. A variable gives its own tensor, which the caller must not keep. */
record Expressions(Interpreter run) {
    private static final Expr FALSE = new Expr.Literal(0, 0, true);
    private static final Expr TRUE = new Expr.Literal(0, 1, true);

    Tensor tensor(Expr expr) {
        return run.elementwise.force(value(expr));
    }

    List<StanValue> values(List<Expr> expressions) {
        run.steps.take(expressions.size() / 2);
        List<StanValue> values = new ArrayList<>(expressions.size());
        for (Expr expr : expressions) values.add(value(expr));
        return values;
    }

    List<Tensor> tensors(List<? extends StanValue> values) {
        List<Tensor> tensors = new ArrayList<>(values.size());
        for (StanValue value : values) tensors.add(run.elementwise.force(value));
        return tensors;
    }

    /** 1 where the expression is true, else 0. */
    Tensor condition(Expr expr) {
        StanValue value = Operators.single("a condition", value(expr));
        if (value.isData()) return Tensor.of(((Tensor) value).number(0) != 0 ? 1 : 0);
        boolean logical = value instanceof StanValue.Pending pending
                && pending.template().node().isLogical();
        return run.elementwise.force(logical ? value : run.operators.infix("!=", value, Tensor.literal(0, true)));
    }

    StanValue value(Expr expr) {
        if (expr instanceof Expr.Name name) {
            Scope.Variable variable = run.scope.find(name.name());
            return variable != null ? variable.tensor : run.tuples.read(name.name());
        }
        if (expr instanceof Expr.Literal literal) {
            return Tensor.literal(literal.value(), literal.integer() && literal.value() <= Integer.MAX_VALUE);
        }
        StanValue value = compute(expr);
        if (!(value instanceof Tuple)) run.steps.move(value.shape().size());
        return value;
    }

    private StanValue compute(Expr expr) {
        if (expr instanceof Expr.Indexed indexed) return run.assignments.read(indexed);
        if (expr instanceof Expr.Infix infix) return infix(infix);
        if (expr instanceof Expr.Call call) return run.calls.value(call);
        if (expr instanceof Expr.Prefix prefix) return run.operators.prefix(prefix.operator(), value(prefix.operand()));
        if (expr instanceof Expr.Conditional choice) return conditional(choice);
        if (expr instanceof Expr.Container container) {
            List<StanValue> elements = values(container.elements());
            return container.array()
                    ? Tuple.zip(elements, each -> Containers.array(tensors(each)))
                    : Containers.row(tensors(elements));
        }
        run.moveTo(expr.at());
        if (expr instanceof Expr.Text)
            throw StanError.mistake("a string cannot stand here", "Only print and reject take strings.");
        throw StanError.mistake(
                "arguments go by position, not by name", "Leave out the name and '='. To compare, write ==.");
    }

    private StanValue infix(Expr.Infix infix) {
        String first = infix.operators().get(0);
        if (first.equals("&&") || first.equals("||")) return logic(infix, first.equals("&&"));
        StanValue result = value(infix.operands().get(0));
        for (int i = 0; i < infix.operators().size(); i++) {
            StanValue right = value(infix.operands().get(i + 1));
            run.moveTo(infix.at());
            if (i > 0) run.steps.take(1);
            result = apply(infix.operators().get(i), result, right);
        }
        return result;
    }

    /** Any operator that needs both its operands. */
    StanValue apply(String operator, StanValue a, StanValue b) {
        Shape left = a.shape();
        Shape right = b.shape();
        if (operator.equals("\\")) return run.calls.value("mdivide_left", List.of(a, b));
        if (operator.equals("/") && right.is(ElementType.MATRIX) && !left.isScalar())
            return run.calls.value("mdivide_right", List.of(a, b));

        if (left.is(ElementType.INT) && right.is(ElementType.INT) && Operators.divides(operator) && !b.isData()) {
            StanValue margin = run.operators.infix("-", run.operators.infix("*", b, b), Tensor.literal(1, true));
            run.demand(Penalty.ERROR, margin, false, "an int is divided by zero");
        }
        return run.operators.infix(operator, a, b);
    }

    private StanValue logic(Expr.Infix infix, boolean all) {
        Tensor result = condition(infix.operands().get(0));
        for (Expr next : infix.operands().subList(1, infix.operands().size())) {
            run.steps.take(1);
            if (!result.isData()) result = (Tensor) choose(result, all ? next : TRUE, all ? FALSE : next, true);
            else if ((result.number(0) != 0) == all) result = condition(next);
        }
        return result;
    }

    private StanValue conditional(Expr.Conditional choice) {
        Tensor condition = condition(choice.condition());
        if (!condition.isData()) return choose(condition, choice.then(), choice.otherwise(), false);
        boolean holds = condition.number(0) != 0;
        StanValue value = value(holds ? choice.then() : choice.otherwise());
        boolean promoted = !(value instanceof Tuple)
                && value.shape().kind() == ElementType.INT
                && !run.typing.isInteger(holds ? choice.otherwise() : choice.then());
        return promoted ? run.elementwise.force(value).as(value.shape().promoted()) : value;
    }

    private StanValue choose(Tensor condition, Expr then, Expr otherwise, boolean logical) {
        Predication paths = run.paths;
        Predication.Join join = paths.open();
        paths.follow(paths.guard(), condition, true);
        arm(join, then, logical);
        paths.backtrack(join, condition);
        arm(join, otherwise, logical);
        StanValue result = paths.close(join);
        if (result == null) throw new Interpreter.DeadEnd();
        return result;
    }

    private void arm(Predication.Join join, Expr expr, boolean logical) {
        try {
            run.paths.arrive(join, logical ? condition(expr) : value(expr));
        } catch (StanError error) {
            run.contain(error);
        } catch (Interpreter.DeadEnd e) {
            run.paths.abandon();
        }
    }
}
