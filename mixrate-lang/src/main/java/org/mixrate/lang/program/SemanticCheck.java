package org.mixrate.lang.program;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.ProgramText;
import org.mixrate.lang.syntax.ProgramText.Function;
import org.mixrate.lang.syntax.Spelling;
import org.mixrate.lang.syntax.Statement;
import org.mixrate.lang.syntax.Type;
import org.mixrate.lang.value.ElementType;
import org.mixrate.lang.value.StanError;

/**
 * Refuses unknown names and unsupported constructs before a program runs, also in branches that the data never take. It
 * skips functions that are never called.
 */
final class SemanticCheck {
    private final ProgramText text;
    private final NameResolution names;
    private final List<String> variables = new ArrayList<>();
    private final Set<String> inScope = new HashSet<>();

    private int place;
    private int loops;
    private boolean inFunction;

    private SemanticCheck(ProgramText text) {
        this.text = text;
        names = new NameResolution(text);
    }

    static void check(ProgramText text) {
        SemanticCheck reader = new SemanticCheck(text);
        try {
            reader.read();
        } catch (StanError error) {
            throw text.source().error(reader.place, error.reason(), error.advice());
        }
    }

    private void read() {
        for (String block : List.of(
                "data",
                "transformed data",
                "parameters",
                "transformed parameters",
                "model",
                "update",
                ProgramText.GENERATED)) {
            int outer = variables.size();
            for (Statement statement : text.block(block)) {
                place = statement.span().at();
                boolean bare = statement instanceof Statement.Declaration declaration && declaration.value() == null;
                if ((block.equals("data") || block.equals("parameters")) && !bare && !isEmpty(statement)) {
                    throw StanError.mistake(
                            "the block '" + block + "' holds only declarations, without values",
                            "Move this to 'transformed " + block + "'.");
                }
                statement(statement, !block.equals("model") && !block.equals("update"));
            }
            if (block.equals("model")) forget(outer);
        }
        inFunction = true;
        for (Function function = names.called.poll(); function != null; function = names.called.poll()) {
            place = function.at();
            forget(0);
            for (ProgramText.Unsized member : function.result().leaves()) ElementType.of(member.element());
            for (ProgramText.Parameter parameter : function.parameters()) {
                ElementType.of(parameter.type().element());
                declare(new Expr.Name(place, parameter.name()));
            }
            statement(function.body(), false);
        }
    }

    private static boolean isEmpty(Statement statement) {
        return statement instanceof Statement.Block block && block.statements().isEmpty();
    }

    private void statement(Statement statement, boolean mayConstrain) {
        place = statement.span().at();
        int outer = variables.size();
        if (statement instanceof Statement.Declaration declaration) {
            declaration(declaration, mayConstrain);
            return;
        } else if (statement instanceof Statement.Block block) {
            for (Statement inner : block.statements()) statement(inner, false);
        } else if (statement instanceof Statement.Assignment assignment) {
            expression(assignment.name());
            for (List<Expr> bracket : assignment.indices()) expressions(bracket);
            expression(assignment.operand());
        } else if (statement instanceof Statement.Unpacking unpacking) {
            for (Statement target : unpacking.targets()) statement(target, false);
        } else if (statement instanceof Statement.If choice) {
            expression(choice.condition());
            statement(choice.then(), false);
            statement(choice.otherwise(), false);
        } else if (statement instanceof Statement.For loop) {
            loop(List.of(loop.first(), loop.last()), loop.index(), loop.body());
        } else if (statement instanceof Statement.ForEach loop) {
            loop(List.of(loop.container()), loop.element(), loop.body());
        } else if (statement instanceof Statement.While loop) {
            loop(List.of(loop.condition()), null, loop.body());
        } else if (statement instanceof Statement.Increment increment) {
            expression(increment.term());
        } else if (statement instanceof Statement.Tilde tilde) {
            tilde(tilde);
        } else if (statement instanceof Statement.Invocation invocation) {
            invocation(invocation.call());
        } else if (statement instanceof Statement.Jump jump) {
            boolean returns = jump.word().equals("return");
            if (returns ? !inFunction : loops == 0) {
                throw StanError.mistake(
                        "'" + jump.word() + "' stands outside any " + (returns ? "function" : "loop"),
                        "Use an if instead.");
            }
            expression(jump.value());
        }
        forget(outer);
    }

    private void forget(int kept) {
        while (variables.size() > kept) inScope.remove(variables.remove(variables.size() - 1));
    }

    private void declaration(Statement.Declaration declaration, boolean mayConstrain) {
        Type type = declaration.type();
        boolean constrained = !ElementType.of(type.element()).toString().equals(type.element())
                || !type.bounds().isEmpty();
        if (constrained && !mayConstrain) {
            throw StanError.mistake(
                    "a local variable takes no bounds and no constrained type",
                    "Use a plain int, real, vector or matrix.");
        }
        expressions(type.arraySizes());
        expressions(type.sizes());
        expressions(new ArrayList<>(type.bounds().values()));
        expression(declaration.value());
        declare(declaration.name());
    }

    private void loop(List<Expr> head, Expr.@Nullable Name variable, Statement body) {
        expressions(head);
        if (variable != null) declare(variable);
        loops++;
        statement(body, false);
        loops--;
    }

    private void tilde(Statement.Tilde tilde) {
        Expr.Call law = tilde.law();
        place = law.at();
        names.checkLaw(law.name());
        if (tilde.upper() != null) names.checkFunction(law.name() + "_lcdf");
        else if (tilde.lower() != null) names.checkFunction(law.name() + "_lccdf");
        expressions(law.arguments());
        expression(tilde.lower());
        expression(tilde.upper());
    }

    private void invocation(Expr.Call call) {
        if (call.name().equals("print")) return;
        if (call.name().equals("reject") || call.name().equals("fatal_error")) {
            expressions(call.arguments());
            return;
        }
        expression(call);
        for (Function function : text.functions()) {
            if (function.name().equals(call.name())
                    && function.result().element().equals("void")) return;
        }
        place = call.at();
        throw StanError.mistake(
                "the result of " + call.name() + " is not used", "Assign it, or write target += before it.");
    }

    private void declare(Expr.Name name) {
        place = name.at();
        if (!inScope.add(name.name()))
            throw StanError.mistake(name.name() + " is already declared", "Choose another name.");
        variables.add(name.name());
        int dot = name.name().lastIndexOf('.');
        if (dot > 0 && name.name().endsWith(".1"))
            declare(new Expr.Name(name.at(), name.name().substring(0, dot)));
    }

    /** The members of a loop's variable are not declared. */
    private boolean isKnown(String name) {
        String whole = name.split("\\.", 2)[0];
        return inScope.contains(name) || (inScope.contains(whole) && !inScope.contains(whole + ".1"));
    }

    private void expressions(List<Expr> expressions) {
        for (Expr expr : expressions) expression(expr);
    }

    private void expression(@Nullable Expr expr) {
        if (expr == null) return;
        place = expr.at();
        if (expr instanceof Expr.Name name && !isKnown(name.name())) {
            String guess = name.name().length() == 1 ? "" : Spelling.didYouMean(name.name(), variables);
            throw StanError.mistake(
                    "unknown name '" + name.name() + "'", guess + "Declare a variable before it is used.");
        } else if (expr instanceof Expr.Call call && CallDispatch.takesFunction(call)) {
            names.checkFunction(((Expr.Name) call.arguments().get(0)).name());
            expressions(call.arguments().subList(1, call.arguments().size()));
        } else {
            if (expr instanceof Expr.Call call && !call.isOfTuple()) names.checkFunction(call.name());
            if (!(expr instanceof Expr.Setting)) expressions(expr.parts());
        }
    }
}
