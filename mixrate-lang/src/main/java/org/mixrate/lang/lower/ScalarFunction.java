package org.mixrate.lang.lower;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.syntax.Expr;

/** A function of single numbers, written in the language, which a program applies element by element. Immutable. */
public final class ScalarFunction {
    private final String text;
    private final @Nullable Expr expr;
    private final int dataArguments;
    private final Map<Integer, ScalarFunction> byData = new ConcurrentHashMap<>();
    private @Nullable Definition definition;

    ScalarFunction(Definition definition, Expr expr) {
        this(definition, expr, 0);
    }

    private ScalarFunction(Definition definition, @Nullable Expr expr, int dataArguments) {
        this.definition = definition;
        this.expr = expr;
        this.dataArguments = dataArguments;
        text = "";
    }

    /** From text such as {@code f(a, b) = a - b}, which is parsed when it is first used. */
    public ScalarFunction(String text) {
        this.text = text;
        expr = null;
        dataArguments = 0;
    }

    /** The same for a call in which argument k is data if bit k is set. Its text can then choose a cheaper formula. */
    public ScalarFunction withData(int bits) {
        return byData.computeIfAbsent(bits, key -> new ScalarFunction(definition(), expr, key));
    }

    public Node on(ExpressionGraph graph, List<Node> arguments) {
        Definition known = definition();
        Set<Node> data = new HashSet<>();
        for (int k = 0; k < arguments.size(); k++) {
            if ((dataArguments >> k & 1) != 0) data.add(arguments.get(k));
        }
        return new Lowering(graph, new Primitives(graph, data), known.source(), Map.of(), false, null)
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
