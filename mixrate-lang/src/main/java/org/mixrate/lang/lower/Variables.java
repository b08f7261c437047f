package org.mixrate.lang.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.mixrate.chain.InputException;
import org.mixrate.lang.ir.Graph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.Source;
import org.mixrate.lang.syntax.Spelling;

/** The variables in scope, with their types and the values of those that are assigned on every path. */
final class Variables {
    static final String STATE = "x";

    enum Kind {
        REAL,
        INTEGER,
        LOOP_INDEX
    }

    private final Source source;
    private final Map<String, Kind> kinds = new LinkedHashMap<>();
    private final Map<String, Node> values = new HashMap<>();

    Variables(Source source, Node state) {
        this.source = source;
        kinds.put(STATE, Kind.REAL);
        values.put(STATE, state);
    }

    /** A live view. */
    Map<String, Node> values() {
        return values;
    }

    int count() {
        return kinds.size();
    }

    Set<String> names() {
        return new HashSet<>(kinds.keySet());
    }

    /** Ends a scope. */
    void keepOnly(Set<String> names) {
        kinds.keySet().retainAll(names);
        values.keySet().retainAll(names);
    }

    /** Goes back to earlier values, and gives those that it leaves. */
    Map<String, Node> restore(Map<String, Node> earlier) {
        Map<String, Node> left = Map.copyOf(values);
        values.clear();
        values.putAll(earlier);
        return left;
    }

    /** Joins the present values, which hold where the condition does not, with those where it does. */
    void merge(Graph graph, Node condition, Map<String, Node> then) {
        for (String name : kinds.keySet()) {
            Node a = then.get(name);
            Node b = values.remove(name);
            if (a != null && b != null) values.put(name, graph.select(condition, a, b));
        }
    }

    void declare(Expr.Name name, Kind kind) {
        if (kinds.putIfAbsent(name.name(), kind) == null) return;
        throw source.error(
                name.at(),
                name.name() + " is already declared" + (name.name().equals(STATE) ? ": it is the state" : ""),
                "Assign it without a type, or choose another name.");
    }

    /** Refuses an assignment that Stan would. */
    void checkAssignment(Expr.Name name, Expr value) {
        Kind kind = kinds.get(name.name());
        if (kind == null && name.name().equals("target")) {
            throw source.error(
                    name.at(),
                    "an update has no target to add to",
                    "Draw the new state, as in x = normal_rng(0, 1); or give the density as --log-density.");
        }
        if (kind == null) throw undeclared(name);
        if (kind == Kind.LOOP_INDEX) {
            throw source.error(name.at(), "a loop's index cannot be assigned", "Copy it to another variable.");
        }
        if (!isInteger(value) && kind == Kind.INTEGER) {
            throw source.error(
                    value.at(),
                    name.name() + " is an int, but this value is real",
                    "Declare it as real " + name.name() + ". Here /, ^, floor and round all give reals.");
        }
    }

    /** The type of an expression. It also refuses any name that has no value. */
    boolean isInteger(Expr expr) {
        if (expr instanceof Expr.Literal literal) return literal.integer();
        if (expr instanceof Expr.Name name) return read(name) != Kind.REAL;
        if (expr instanceof Expr.Prefix prefix) {
            return isInteger(prefix.operand()) || prefix.operator().equals("!");
        }
        if (expr instanceof Expr.Infix infix) {
            boolean operands = areIntegers(infix.operands());
            return switch (infix.operators().get(0)) {
                case "+", "-", "*", "/" -> operands && !infix.operators().contains("/");
                case "^" -> false;
                default -> true;
            };
        }
        if (expr instanceof Expr.Conditional choice) {
            isInteger(choice.condition());
            return areIntegers(List.of(choice.then(), choice.otherwise()));
        }
        if (!(expr instanceof Expr.Call call)) return false;
        return (areIntegers(call.arguments()) && call.name().equals("abs")) || Draws.isDiscrete(call.name());
    }

    private boolean areIntegers(List<Expr> expressions) {
        boolean all = true;
        for (Expr expr : expressions) all &= isInteger(expr);
        return all;
    }

    private Kind read(Expr.Name name) {
        Kind kind = kinds.get(name.name());
        if (kind == null) throw undeclared(name);
        if (values.containsKey(name.name())) return kind;
        throw source.error(
                name.at(),
                name.name() + " is used before it is assigned",
                "Give it a value first, on every path through the update.");
    }

    private InputException undeclared(Expr.Name name) {
        Definition function = Prelude.FUNCTIONS.find(name.name());
        String guess = function != null && function.parameters().isEmpty()
                ? "Did you mean " + function.asFunction() + "? "
                : name.name().length() > 1 ? Spelling.didYouMean(name.name(), new ArrayList<>(kinds.keySet())) : "";
        return source.error(
                name.at(),
                "unknown name '" + name.name() + "'",
                guess + "The state is x. Declare any other variable first, as in real " + name.name() + " = 1;");
    }
}
