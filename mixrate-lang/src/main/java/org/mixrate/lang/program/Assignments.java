package org.mixrate.lang.program;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.program.Scope.Variable;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.Statement;
import org.mixrate.lang.tape.Check.Penalty;
import org.mixrate.lang.value.ElementType;
import org.mixrate.lang.value.IndexSelection;
import org.mixrate.lang.value.IndexSelection.Index;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.StanError;
import org.mixrate.lang.value.StanValue;
import org.mixrate.lang.value.Tensor;
import org.mixrate.lang.value.Tuple;

/** Reads and writes variables through indices. An index that depends on the parameters is tried at every value. */
record Assignments(Interpreter run) {

    /** Some elements, and the lanes for which the indices pick them; null for all lanes. */
    private record Choice(
            IndexSelection selection, @Nullable Tensor condition) {}

    StanValue read(Expr.Indexed indexed) {
        List<List<Expr>> brackets = new ArrayList<>();
        Expr container = indexed;
        for (; container instanceof Expr.Indexed inner; container = inner.container()) brackets.add(0, inner.indices());
        StanValue value = run.expressions.value(container);
        String name = container instanceof Expr.Name variable ? variable.name() : "this value";
        if (value instanceof Tuple) return Tuple.map(value, member -> read(member, brackets, name, indexed.at()));
        return read(value, brackets, name, indexed.at());
    }

    private Tensor read(StanValue container, List<List<Expr>> brackets, String name, int at) {
        Tensor tensor = run.elementwise.force(container);
        return read(tensor, choices(tensor.shape(), brackets, name, at));
    }

    void assign(Statement.Assignment assignment) {
        StanValue value = run.operand(assignment.operand());
        if (value instanceof Tuple || !run.scope.has(assignment.name().name()))
            run.tuples.assign(assignment, run.tuples.copy(value));
        else store(assignment, value);
    }

    /** The indices are worked out once, also in a compound assignment, since they may hold a draw. */
    void store(Statement.Assignment assignment, StanValue value) {
        String name = assignment.name().name();
        Variable variable = run.scope.get(name);
        if (variable.fixedAs != null) {
            throw StanError.mistake(
                    name + " cannot be assigned here: it is " + variable.fixedAs.words, "Copy it to another variable.");
        }
        int at = assignment.span().at();
        List<Choice> choices = choices(variable.tensor.shape(), assignment.indices(), name, at);
        run.moveTo(at);
        if (!assignment.operator().isEmpty()) {
            value = run.expressions.apply(assignment.operator(), read(variable.tensor, choices), value);
        }
        Tensor tensor = run.elementwise.force(value);
        run.steps.move(tensor.size());
        // A view of the variable itself must not change while it is copied.
        if (tensor.size() > 1) tensor = tensor.copy();
        for (Choice choice : choices) {
            IndexSelection selection = choice.selection;
            checkFits(name, selection.shape(), tensor.shape());
            Tensor written = choice.condition == null
                    ? tensor
                    : run.paths.merge(choice.condition, tensor, selection.from(variable.tensor));
            for (int i = 0; i < written.size(); i++) {
                run.paths.write(variable, selection.position(i), written.number(i), written.slot(i));
            }
        }
    }

    private Tensor read(Tensor tensor, List<Choice> choices) {
        Tensor result = choices.get(0).selection.from(tensor);
        for (int k = 1; k < choices.size(); k++) {
            Tensor condition = choices.get(k).condition;
            if (condition != null)
                result = run.paths.merge(condition, choices.get(k).selection.from(tensor), result);
        }
        return result;
    }

    static void checkFits(String name, Shape place, Shape value) {
        if (!place.hasTypeOf(value) || (place.kind() == ElementType.INT && value.kind() != ElementType.INT)) {
            throw StanError.mistake(
                    name + " takes " + place + " here, not " + value, "Change its type, or convert the value.");
        }
        if (!place.hasSizesOf(value)) throw StanError.sizes("the assignment to " + name, place, value);
    }

    /** A short cut for most of what loops index: one element, by names and numbers that are in range. Else −1. */
    private int plainPosition(Shape shape, List<Expr> indices) {
        if (indices.size() != shape.rank()) return -1;
        int position = 0;
        for (int d = 0; d < indices.size(); d++) {
            Expr expr = indices.get(d);
            if (!(expr instanceof Expr.Name || expr instanceof Expr.Literal)) return -1;
            Tensor index = (Tensor) run.expressions.value(expr);
            if (!index.shape().is(ElementType.INT) || index.number(0) < 1 || index.number(0) > shape.dim(d)) return -1;
            position = position * shape.dim(d) + (int) index.number(0) - 1;
        }
        return position;
    }

    private List<Choice> choices(Shape shape, List<List<Expr>> brackets, String name, int at) {
        int position = brackets.size() == 1 ? plainPosition(shape, brackets.get(0)) : -1;
        if (position >= 0) return List.of(new Choice(IndexSelection.element(shape, position), null));
        List<Choice> choices = List.of(new Choice(new IndexSelection(shape), null));
        for (List<Expr> bracket : brackets) {
            List<Index> indices = new ArrayList<>(bracket.size());
            for (Expr expr : bracket) indices.add(index(expr));
            run.moveTo(at);
            List<Choice> narrowed = new ArrayList<>(1);
            for (Choice choice : choices) narrow(choice, indices, name, narrowed);
            choices = narrowed;
        }
        return choices;
    }

    private void narrow(Choice choice, List<Index> indices, String name, List<Choice> narrowed) {
        Shape shape = choice.selection.shape();
        for (int d = 0; d < Math.min(indices.size(), shape.rank()); d++) {
            Tensor varying = indices.get(d).single() ? indices.get(d).listed() : null;
            if (varying == null) continue;
            checkRange(varying, shape, d, name);
            for (int value = 1; value <= Math.max(1, shape.dim(d)); value++) {
                List<Index> fixed = new ArrayList<>(indices);
                fixed.set(d, Index.at(value));
                StanValue here = run.operators.infix("==", varying, Tensor.of(value));
                if (choice.condition != null) here = run.operators.infix("*", choice.condition, here);
                narrow(new Choice(choice.selection, run.elementwise.force(here)), fixed, name, narrowed);
            }
            return;
        }
        narrowed.add(new Choice(choice.selection.narrow(indices, name), choice.condition));
    }

    private void checkRange(Tensor index, Shape shape, int d, String name) {
        StanValue below = run.operators.infix("-", index, Tensor.literal(1, true));
        StanValue margin = run.operators.infix("*", below, run.operators.infix("-", Tensor.of(shape.dim(d)), index));
        run.demand(Penalty.ERROR, margin, false, "an index is out of range for " + name + ", which is " + shape);
        int check = run.recorder.tape().size();
        if (run.recorder.tape().refusesAt(check)) run.indices.putIfAbsent(check, index.slot(0));
    }

    /** A single index that depends on the parameters is given as its list. */
    private Index index(Expr expr) {
        if (expr instanceof Expr.Range range)
            return new Index(false, end(range.from(), 1), end(range.to(), Index.LAST), null);
        Tensor index = run.expressions.tensor(expr);
        Shape shape = index.shape();
        run.steps.move(index.size());
        if (shape.is(ElementType.INT))
            return index.isData() ? Index.at((int) index.number(0)) : new Index(true, 0, 0, index);
        if (shape.kind() == ElementType.INT && shape.rank() == 1 && index.isData())
            return new Index(false, 0, 0, index);
        run.moveTo(expr.at());
        if (shape.kind() == ElementType.INT && shape.rank() == 1) {
            throw StanError.mistake("an array of indices depends on the parameters", "Index one element at a time.");
        }
        throw StanError.mistake("an index must be an int or an array of ints, not " + shape, "Declare it as int.");
    }

    private int end(@Nullable Expr expr, int absent) {
        return expr == null ? absent : run.expressions.tensor(expr).integer("the end of a slice");
    }
}
