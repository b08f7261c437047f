package org.mixrate.lang.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.syntax.Expr;

/** A function of single numbers, written in the language, which a program applies element by element. Immutable. */
public final class ScalarFunction {
    private final String text;
    private final @Nullable Expr expr;
    private @Nullable Definition definition;

    ScalarFunction(Definition definition, Expr expr) {
        this.definition = definition;
        this.expr = expr;
        text = "";
    }

    /** From text such as {@code f(a, b) = a - b}, which is parsed when it is first used. */
    public ScalarFunction(String text) {
        this.text = text;
        expr = null;
    }

    public Node on(ExpressionGraph graph, List<Node> arguments) {
        Definition known = definition();
        return new Lowering(graph, known.source(), Map.of())
                .inside(known, arguments)
                .lower(expr == null ? known.body() : expr);
    }

    /** Which arguments it reads. */
    List<Integer> arguments() {
        ExpressionGraph graph = new ExpressionGraph();
        List<Node> inputs = new ArrayList<>();
        for (int k = 0; k < definition().parameters().size(); k++) inputs.add(graph.input(k));
        List<Node> parts = Node.schedule(on(graph, inputs));
        List<Integer> read = new ArrayList<>();
        for (int k = 0; k < inputs.size(); k++) {
            if (parts.contains(inputs.get(k))) read.add(k);
        }
        return read;
    }

    private synchronized Definition definition() {
        if (definition == null) definition = Definition.parse(text);
        return definition;
    }
}
