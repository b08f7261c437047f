package org.mixrate.lang.lower;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.Source;
import org.mixrate.lang.syntax.Syntax;

/** One entry of the {@link Prelude}, parsed. A distribution's quantile stays text until it is needed. */
record Definition(String name, List<Parameter> parameters, Expr body, Source source, String quantile) {
    record Parameter(String name, @Nullable Expr condition) {}

    static Definition parse(String text) {
        int semicolon = text.indexOf(';');
        Source source = new Source(semicolon < 0 ? text : text.substring(0, semicolon));
        List<Expr> sides = Syntax.definition(source);
        Expr.Call head = (Expr.Call) sides.get(0);
        List<Parameter> parameters = new ArrayList<>();
        for (Expr written : head.arguments()) {
            Expr first = written;
            while (first instanceof Expr.Infix infix) first = infix.operands().get(0);
            parameters.add(new Parameter(((Expr.Name) first).name(), written instanceof Expr.Infix ? written : null));
        }
        return new Definition(
                head.name(), parameters, sides.get(1), source, semicolon < 0 ? "" : text.substring(semicolon + 1));
    }

    /** What bounds a distribution's variate below (side −1) or above, in a support such as {@code y >= 0 && y <= N}. */
    @Nullable
    Expr end(int side) {
        if (!(parameters.get(0).condition instanceof Expr.Infix support)) return null;
        if (support.operators().get(0).equals("&&"))
            support = (Expr.Infix) support.operands().get(side < 0 ? 0 : 1);
        return support.operators().get(0).startsWith(side < 0 ? ">" : "<")
                ? support.operands().get(1)
                : null;
    }

    /** Whether a parameter is a bound that truncates the law, and so may be left open. */
    boolean mayBeInfinite(Parameter parameter) {
        return name.endsWith("_truncated") && (parameter.name.equals("lower") || parameter.name.equals("upper"));
    }

    /** A function's call, as in {@code atan2(y, x)}. */
    String asFunction() {
        return name + "(" + namesFrom(0) + ")";
    }

    /** A distribution's call as a target, as in {@code normal(mu, sigma)}. */
    String asTarget() {
        return name + "(" + namesFrom(1) + ")";
    }

    /** A distribution's call in a formula, as in {@code normal_lpdf(x | mu, sigma)}. */
    String asLogDensity() {
        return name + "_lpdf(x" + (parameters.size() > 1 ? " | " : "") + namesFrom(1) + ")";
    }

    /** A distribution's call in an update, as in {@code normal_rng(mu, sigma)}. */
    String asDraw() {
        return name + "_rng(" + namesFrom(1) + ")";
    }

    private String namesFrom(int first) {
        List<String> names = new ArrayList<>();
        for (Parameter parameter : parameters.subList(first, parameters.size())) names.add(parameter.name);
        return String.join(", ", names);
    }
}
