package org.mixrate.lang.lower;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.Printer;

/** An entry of the {@link Prelude} as a program sees it: its value, and its conditions apart. Immutable. */
public final class Builtin {
    /**
     * One comparison that a parameter must meet: the margin is not negative.
     *
     * @param margin null where it is the parameter itself
     * @param reads the arguments on which the margin depends
     * @param demand such as "normal needs sigma > 0"
     */
    public record Limit(
            int parameter,
            String name,
            @Nullable ScalarFunction margin,
            boolean strict,
            List<Integer> reads,
            String demand) {}

    final Definition definition;
    private final boolean discrete;
    private final ScalarFunction body;
    private final ScalarFunction supported;
    private final List<Limit> limits = new ArrayList<>();
    private @Nullable ScalarFunction quantile;

    Builtin(Definition definition, boolean discrete) {
        this.definition = definition;
        this.discrete = discrete;
        body = new ScalarFunction(definition, definition.body());
        Expr support = arity() == 0 ? null : definition.parameters().get(0).condition();
        Expr never = new Expr.Literal(0, Double.NEGATIVE_INFINITY, false);
        supported = support == null
                ? body
                : new ScalarFunction(definition, new Expr.Conditional(0, support, definition.body(), never));
        for (int k = 0; k < arity(); k++)
            addLimits(k, definition.parameters().get(k).condition());
    }

    public static @Nullable Builtin function(String name) {
        Builtin listed = Prelude.FUNCTIONS.builtin(name);
        return listed != null ? listed : Prelude.HIDDEN.builtin(name);
    }

    /** A distribution, whose first argument is the variate. */
    public static @Nullable Builtin law(String name) {
        Builtin continuous = Prelude.DISTRIBUTIONS.builtin(name);
        return continuous != null ? continuous : Prelude.COUNTS.builtin(name);
    }

    /** The distribution of a call such as {@code normal_lpdf} or {@code normal_rng}. Some have only the latter. */
    public static @Nullable Builtin lawOf(String call) {
        Builtin law = law(stem(call));
        return law == null && call.endsWith(UpdateTrace.SUFFIX) ? Prelude.DRAWN.builtin(stem(call)) : law;
    }

    /** See {@link DistributionTexts#TAILS}. */
    public static @Nullable Builtin tail(String law) {
        return Prelude.TAILS.builtin(law);
    }

    /** The distribution of a name such as {@code normal_lpdf}: the name without its last underscore and what follows. */
    public static String stem(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('_')));
    }

    public static List<String> functionNames() {
        return Prelude.FUNCTIONS.names();
    }

    public static List<String> lawNames() {
        List<String> names = Prelude.DISTRIBUTIONS.names();
        names.addAll(Prelude.COUNTS.names());
        return names;
    }

    public String name() {
        return definition.name();
    }

    public int arity() {
        return definition.parameters().size();
    }

    public String parameter(int index) {
        return definition.parameters().get(index).name();
    }

    public boolean isDiscrete() {
        return discrete;
    }

    /** How it is called; a distribution without its variate. */
    public String signature(boolean law) {
        return law ? definition.asTarget() : definition.asFunction();
    }

    /** Its value where all limits hold. */
    public ScalarFunction body() {
        return body;
    }

    /** A log density that is −∞ outside the support. */
    public ScalarFunction supported() {
        return supported;
    }

    /** A distribution's quantile, with the normal score in place of the variate. */
    public synchronized ScalarFunction quantile() {
        if (quantile == null) {
            String parameters = definition.asTarget().substring(name().length() + 1);
            quantile =
                    new ScalarFunction("f(z" + (arity() > 1 ? ", " : "") + parameters + " = " + definition.quantile());
        }
        return quantile;
    }

    public List<Limit> limits() {
        return limits;
    }

    private void addLimits(int parameter, @Nullable Expr condition) {
        if (!(condition instanceof Expr.Infix infix)) return;
        String operator = infix.operators().get(0);
        if (operator.equals("&&")) {
            for (Expr part : infix.operands()) addLimits(parameter, part);
            return;
        }
        Expr left = infix.operands().get(0);
        Expr right = infix.operands().get(1);
        List<Expr> sides = switch (operator) {
            case ">", ">=" -> List.of(left, right);
            case "<", "<=" -> List.of(right, left);
            default -> List.of(condition, new Expr.Literal(0, 1, true));
        };
        ScalarFunction margin = new ScalarFunction(definition, new Expr.Infix(0, sides, List.of("-")));
        String demand = name() + " needs " + Printer.text(condition);
        boolean itself =
                sides.get(0) instanceof Expr.Name && sides.get(1) instanceof Expr.Literal zero && zero.value() == 0;
        limits.add(new Limit(
                parameter,
                parameter(parameter),
                itself ? null : margin,
                operator.length() == 1,
                margin.arguments(),
                demand));
    }
}
