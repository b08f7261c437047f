package org.mixrate.lang.lower;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Support;
import org.mixrate.lang.ir.Graph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.Source;

/** A distribution with constant parameters, such as {@code gamma(3, 1)}. The log density holds inside the support. */
public final class NamedDistribution {
    private final Definition definition;
    private final Lowering scope;

    private NamedDistribution(Definition definition, Lowering scope) {
        this.definition = definition;
        this.scope = scope;
    }

    public static NamedDistribution lower(Graph graph, Source source, Expr expr) {
        Definition definition = expr instanceof Expr.Call call ? Prelude.DISTRIBUTIONS.find(call.name()) : null;
        if (definition == null) throw Refusals.unknownDistribution(source, expr);
        Expr.Call call = (Expr.Call) expr;
        int count = definition.parameters().size() - 1;
        if (call.arguments().size() != count || call.bar()) {
            throw Refusals.wrongArguments(source, call, count, definition.asTarget());
        }
        Lowering outer = new Lowering(graph, source, Map.of());
        Lowering inner = outer.inside(definition, graph.input(), outer.lowerAll(call.arguments()));
        outer.validity(definition, inner, call, true);
        return new NamedDistribution(definition, inner);
    }

    public Node logDensity() {
        return scope.lower(definition.body());
    }

    public Support support() {
        return narrow(Support.LINE, definition.parameters().get(0).condition(), scope);
    }

    public Node quantile(Node score) {
        return scope.quantile(definition, score);
    }

    /** Reads bounds such as {@code y >= 0 && y <= 1}. */
    private static Support narrow(Support support, @Nullable Expr condition, Lowering scope) {
        if (!(condition instanceof Expr.Infix infix)) return support;
        String operator = infix.operators().get(0);
        Expr right = infix.operands().get(1);
        if (operator.equals("&&"))
            return narrow(narrow(support, infix.operands().get(0), scope), right, scope);
        double end = scope.number(right);
        return operator.startsWith(">") ? new Support(end, support.upper()) : new Support(support.lower(), end);
    }

    /** Whether text that may be a number or a distribution is the latter. An unknown name is taken for a misspelt one. */
    public static boolean isMeantBy(Expr expr) {
        return expr instanceof Expr.Call call
                && (Prelude.DISTRIBUTIONS.find(call.name()) != null || Prelude.FUNCTIONS.find(call.name()) == null);
    }
}
