package org.mixrate.lang.program;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.Statement;
import org.mixrate.lang.value.StanError;
import org.mixrate.lang.value.StanValue;
import org.mixrate.lang.value.Tensor;
import org.mixrate.lang.value.Tuple;

/** Reads and assigns tuples. Each member of a variable t is a variable of its own, named as it is written: t.1. */
record Tuples(Interpreter run) {

    /** The names of a variable's members; none if it is no tuple. */
    List<String> members(String name) {
        List<String> members = new ArrayList<>();
        while (isDeclared(name + "." + (members.size() + 1))) members.add(name + "." + (members.size() + 1));
        return members;
    }

    private boolean isDeclared(String name) {
        return run.scope.has(name) || run.scope.names.stream().anyMatch(leaf -> leaf.startsWith(name + "."));
    }

    StanValue read(String name) {
        List<String> members = run.scope.has(name) ? List.of() : members(name);
        if (members.isEmpty()) return run.scope.get(name).tensor;
        return new Tuple(members.stream().map(this::read).toList());
    }

    /** A call that the parser has made of {@code (a, b)} or of {@code f(x).1}. */
    StanValue value(Expr.Call call) {
        List<StanValue> arguments = run.expressions.values(call.arguments());
        run.moveTo(call.at());
        if (call.name().equals(Expr.TUPLE)) return new Tuple(arguments);
        int index = ((Tensor) arguments.get(1)).integer("a member's number");
        if (arguments.get(0) instanceof Tuple tuple
                && index >= 1
                && index <= tuple.members().size()) return tuple.members().get(index - 1);
        throw StanError.mistake("this value has no member " + index, "Only a tuple has members, from 1 on.");
    }

    /** Gives each member of a value a variable. */
    void declare(String name, StanValue value, BiConsumer<String, Tensor> declaration) {
        if (value instanceof Tuple tuple) {
            for (int k = 0; k < tuple.members().size(); k++)
                declare(name + "." + (k + 1), tuple.members().get(k), declaration);
        } else {
            declaration.accept(name, run.elementwise.force(value));
        }
    }

    /** With tensors that no later assignment changes. */
    StanValue copy(StanValue value) {
        return Tuple.map(value, member -> run.elementwise.force(member).copy());
    }

    /** To a tuple, or to some elements of an array of tuples. */
    void assign(Statement.Assignment to, StanValue value) {
        List<String> members =
                run.scope.has(to.name().name()) ? List.of() : members(to.name().name());
        if (members.isEmpty()) {
            run.assignments.store(to, value);
            return;
        }
        if (!to.operator().isEmpty())
            throw StanError.mistake(to.operator() + "= cannot take a tuple", "Assign its members.");
        List<StanValue> values = Tuple.members(value, members.size());
        for (int k = 0; k < members.size(); k++) {
            Expr.Name member = new Expr.Name(to.name().at(), members.get(k));
            assign(new Statement.Assignment(to.span(), member, to.indices(), "", to.operand()), values.get(k));
        }
    }

    void unpack(Statement target, StanValue value) {
        if (target instanceof Statement.Unpacking several) {
            List<StanValue> values = Tuple.members(value, several.targets().size());
            for (int k = 0; k < values.size(); k++) unpack(several.targets().get(k), values.get(k));
        } else {
            assign((Statement.Assignment) target, value);
        }
    }
}
