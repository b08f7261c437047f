package org.mixrate.lang.lower;

import java.util.Map;
import org.mixrate.chain.Support;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.Source;
import org.mixrate.lang.syntax.Syntax;

/** A distribution with constant parameters, such as {@code gamma(3, 1)}. The log density holds inside the support. */
public record NamedDistribution(Definition definition, Lowering scope) {

    public static NamedDistribution lower(ExpressionGraph graph, Source source, Expr expr) {
        Definition definition = expr instanceof Expr.Call call ? Prelude.DISTRIBUTIONS.find(call.name()) : null;
        if (definition == null) throw SemanticErrors.unknownDistribution(source, expr);
        Expr.Call call = (Expr.Call) expr;
        int count = definition.parameters().size() - 1;
        if (call.arguments().size() != count || call.bar()) {
            throw SemanticErrors.wrongArguments(source, call, count, definition.asTarget());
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
        return new Support(end(-1), end(1));
    }

    /** Whether it is a law of an angle, whose density repeats with every turn. */
    public boolean isPeriodic() {
        return definition.name().equals("von_mises");
    }

    /** Where its draws fall. For an angle that is the turn around its centre. */
    public Support range() {
        if (!isPeriodic()) return support();
        double centre = scope.number(Syntax.expression(new Source("mu")));
        return new Support(centre - Math.PI, centre + Math.PI);
    }

    public Node quantile(Node score) {
        return scope.quantile(definition, score);
    }

    private double end(int side) {
        Expr end = definition.end(side);
        return end == null ? side * Double.POSITIVE_INFINITY : scope.number(end);
    }

    /** Whether text that may be a number or a distribution is the latter. An unknown name is taken for a misspelt one. */
    public static boolean isMeantBy(Expr expr) {
        return expr instanceof Expr.Call call
                && (Prelude.DISTRIBUTIONS.find(call.name()) != null || Prelude.FUNCTIONS.find(call.name()) == null);
    }
}
