package org.mixrate.lang.program;

import java.util.List;
import org.mixrate.chain.InputException;
import org.mixrate.lang.lower.Builtin;
import org.mixrate.lang.lower.UpdateTrace;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.Source;
import org.mixrate.lang.syntax.Spelling;
import org.mixrate.lang.syntax.Statement;
import org.mixrate.lang.value.ElementType;
import org.mixrate.lang.value.Tensor;

/**
 * The rules on names and types that an update on the command line adds to Stan's: a variable is assigned before it is
 * read, and {@code /} always gives a real.
 */
final class UpdateChecks extends TypeInference {

    static final String STATE = "x";

    private final Scope scope;
    private final Source source;

    UpdateChecks(Interpreter run, Source source) {
        super(run);
        scope = run.scope;
        this.source = source;
    }

    @Override
    boolean isInteger(Expr expr) {
        if (expr instanceof Expr.Name name) return read(name).shape().is(ElementType.INT);
        if (expr instanceof Expr.Call call)
            return call.name().equals("abs") ? areIntegers(call.arguments()) : UpdateTrace.isDiscrete(call.name());
        return !(expr instanceof Expr.Infix infix && infix.operators().contains("/")) && super.isInteger(expr);
    }

    void declaration(Statement.Declaration declaration) {
        newName(declaration.name());
        Expr value = declaration.value();
        if (value == null) return;
        refuseUse(declaration.name().name(), value);
        if (declaration.type().element().equals("int")) requireInteger(declaration.name(), value);
    }

    /** A variable enters its scope only after its first value is computed. */
    private void refuseUse(String declared, Expr value) {
        if (value instanceof Expr.Name name && name.name().equals(declared)) throw unassigned(name);
        for (Expr part : value.parts()) refuseUse(declared, part);
    }

    void newName(Expr.Name name) {
        if (!scope.has(name.name())) return;
        throw source.error(
                name.at(),
                name.name() + " is already declared" + (name.name().equals(STATE) ? ": it is the state" : ""),
                "Assign it without a type, or choose another name.");
    }

    void assignment(Expr.Name name, Expr value) {
        if (!scope.has(name.name()) && name.name().equals("target")) {
            throw source.error(
                    name.at(),
                    "an update has no target to add to",
                    "Draw the new state, as in x = normal_rng(0, 1); or give the density as --log-density.");
        }
        Scope.Variable variable = find(name);
        if (variable.fixedAs != null)
            throw source.error(name.at(), "a loop's index cannot be assigned", "Copy it to another variable.");
        if (variable.tensor.shape().is(ElementType.INT)) requireInteger(name, value);
    }

    /** The value of a variable, which must have one on every path. */
    Tensor read(Expr.Name name) {
        Scope.Variable variable = find(name);
        if (variable.fixedAs != null || !variable.tensor.isData()) return variable.tensor;
        throw unassigned(name);
    }

    private InputException unassigned(Expr.Name name) {
        return source.error(
                name.at(),
                name.name() + " is used before it is assigned",
                "Give it a value first, on every path through the update.");
    }

    InputException stateUnassigned(List<Statement> statements) {
        return source.error(
                statements.isEmpty()
                        ? 0
                        : statements.get(statements.size() - 1).span().at(),
                "the update never assigns x",
                "The state is called x. Give it its new value, as in x = normal_rng(0.9 * x, 1);");
    }

    private void requireInteger(Expr.Name name, Expr value) {
        if (isInteger(value)) return;
        throw source.error(
                value.at(),
                name.name() + " is an int, but this value is real",
                "Declare it as real " + name.name() + ". Here /, ^, floor and round all give reals.");
    }

    private Scope.Variable find(Expr.Name written) {
        String name = written.name();
        if (scope.has(name)) return scope.get(name);
        Builtin function = Builtin.function(name);
        String guess = function != null && function.arity() == 0
                ? "Did you mean " + function.signature(false) + "? "
                : name.length() > 1 ? Spelling.didYouMean(name, scope.names) : "";
        throw source.error(
                written.at(),
                "unknown name '" + name + "'",
                guess + "The state is x. Declare any other variable first, as in real " + name + " = 1;");
    }
}
