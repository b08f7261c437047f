package org.mixrate.lang;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.mixrate.chain.Distribution;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Start;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.chain.Update;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.lower.Lowering;
import org.mixrate.lang.lower.NamedDistribution;
import org.mixrate.lang.run.FormulaCode;
import org.mixrate.lang.run.ScalarEvaluator;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.Printer;
import org.mixrate.lang.syntax.Source;
import org.mixrate.lang.syntax.Syntax;
import org.mixrate.lang.update.WrittenUpdate;
import org.mixrate.math.Numbers;

/**
 * Reads targets, updates, samplers and numbers written in Stan's syntax.
 *
 * <p>Every method refuses bad text with an {@link InputException} that gives the cause, the place and the likely remedy.
 */
public final class Formula {
    private Formula() {}

    /** A target on the whole line from its log density in x, up to a constant, such as {@code -x^4/4}. */
    public static Target logDensity(String formula) {
        return logDensity(formula, Support.LINE);
    }

    /** As {@link #logDensity(String)}, on the given support. */
    public static Target logDensity(String formula, Support support) {
        return function(formula, support);
    }

    private static FormulaTarget function(String formula, Support support) {
        Source source = new Source(formula);
        Expr expr = Syntax.expression(source);
        ExpressionGraph graph = new ExpressionGraph();
        Node value = new Lowering(graph, source, Map.of("x", graph.input())).lower(expr);
        return new FormulaTarget(Printer.text(expr), graph, value, support, Support.LINE);
    }

    /** A named distribution on its own support, such as {@code gamma(3, 1)}. */
    public static Target target(String distribution) {
        return target(distribution, Support.LINE);
    }

    /** A named distribution, truncated to the part of its support that lies in {@code support}. */
    public static Target target(String distribution, Support support) {
        Source source = new Source(distribution);
        Expr expr = Syntax.expression(source);
        ExpressionGraph graph = new ExpressionGraph();
        NamedDistribution named = NamedDistribution.lower(graph, source, expr);
        double lower = Math.max(support.lower(), named.support().lower());
        double upper = Math.min(support.upper(), named.support().upper());
        if (lower >= upper) {
            throw source.error(
                    expr.at(),
                    "this distribution has no mass on the support " + support,
                    "Give a support that overlaps its own, " + named.support() + ".");
        }
        boolean angle = support.circular() || (named.isPeriodic() && support.equals(Support.LINE));
        if (named.isPeriodic() && !angle && Double.isInfinite(upper - lower)) {
            throw source.error(
                    expr.at(),
                    "this density repeats with every turn, so its mass on " + support + " is infinite",
                    "Give the support circle, or a bounded interval.");
        }
        Support kept = angle ? Support.CIRCLE : new Support(lower, upper);
        Node logDensity = named.logDensity();
        // The circle cannot shrink to the distribution's own support, so the density vanishes on the rest of it.
        Node zero = graph.constant(Double.NEGATIVE_INFINITY);
        if (lower > kept.lower()) {
            logDensity = graph.select(graph.apply(Op.LESS, graph.constant(lower), graph.input()), logDensity, zero);
        }
        if (upper < kept.upper()) {
            logDensity = graph.select(graph.apply(Op.LESS, graph.input(), graph.constant(upper)), logDensity, zero);
        }
        return new FormulaTarget(Printer.text(expr), graph, logDensity, kept, named.support());
    }

    /** A named distribution that can also be drawn from. */
    public static Distribution distribution(String distribution) {
        Source source = new Source(distribution);
        return distribution(source, Syntax.expression(source));
    }

    static Distribution distribution(Source source, Expr expr) {
        ExpressionGraph graph = new ExpressionGraph();
        NamedDistribution named = NamedDistribution.lower(graph, source, expr);
        Target density = new FormulaTarget(Printer.text(expr), graph, named.logDensity(), named.range(), named.range());
        Optional<Target> circular = named.isPeriodic() ? Optional.of(target(Printer.text(expr))) : Optional.empty();
        return new FormulaDistribution(density, circular, new FormulaCode(named.quantile(graph.input())));
    }

    /** A chain on the whole line from statements that assign x, such as {@code x = normal_rng(0.9 * x, 1);}. */
    public static Update update(String statements) {
        return update(statements, Support.LINE);
    }

    /** As {@link #update(String)}, for a state that stays in the given support or on its ends. */
    public static Update update(String statements, Support support) {
        if (support.circular()) return Update.onCircle(update(statements));
        return WrittenUpdate.read(new Source(statements), support);
    }

    /** A sampler with its settings, such as {@code hmc(step=0.25, leapfrogs=4)}. */
    public static Sampler sampler(String sampler) {
        Source source = new Source(sampler);
        return SamplerSyntax.sampler(source, Syntax.expression(source));
    }

    /** For each kind of sampler, one text that {@link #sampler} reads. */
    public static List<String> samplerExamples() {
        return SamplerSyntax.examples();
    }

    /** The family of a sampler that lacks a setting, such as {@code mala}; empty for one that can run as it is. */
    public static Optional<SamplerFamily> unsetSampler(String sampler) {
        Source source = new Source(sampler);
        return SamplerSyntax.unset(source, Syntax.expression(source));
    }

    /** A sampler without the settings that are to be tuned, such as {@code rwm} or {@code hmc(leapfrogs=5)}. */
    public static SamplerFamily samplerFamily(String family) {
        Source source = new Source(family);
        return SamplerSyntax.family(source, Syntax.expression(source));
    }

    /** A function of a state in the support, such as {@code x^2} or {@code x > 1}. Safe to share among threads. */
    public static Observable observable(String formula, Support support) {
        return function(formula, support).asObservable();
    }

    /**
     * A function of named numbers, such as {@code beta[1] - beta[2] > 0} of a model's outputs. It takes their values in
     * the order of the names, and is safe to share among threads.
     */
    public static ToDoubleFunction<double[]> function(String formula, List<String> variables) {
        ExpressionGraph graph = new ExpressionGraph();
        Map<String, Node> scope = new LinkedHashMap<>();
        for (int k = 0; k < variables.size(); k++) scope.put(variables.get(k), graph.input(k));
        Source source = new Source(formula);
        Node value = new Lowering(graph, source, scope).lower(Syntax.containerExpression(source));
        ScalarEvaluator calculator = new ScalarEvaluator(List.of(value), 1);
        return point -> {
            double[] values = new double[calculator.size()];
            calculator.run(point, 0, values);
            return values[calculator.result(0)];
        };
    }

    /** A point such as {@code 10}, or a draw from a named distribution such as {@code normal(0, 10)}. */
    public static Start start(String start) {
        Source source = new Source(start);
        Expr expr = Syntax.expression(source);
        if (NamedDistribution.isMeantBy(expr)) return Start.from(target(start));
        double x = constants(source).number(expr);
        if (Double.isInfinite(x)) throw source.error(expr.at(), "a start must be finite", "Give a point, such as 10.");
        return Start.at(x);
    }

    /** The value of a constant expression, such as {@code 1/3}, {@code pi()} or {@code -inf}. Never NaN. */
    public static double number(String expression) {
        Source source = new Source(expression);
        return constants(source).number(Syntax.expression(source));
    }

    /** An interval, such as {@code 0,inf} or {@code (0, 2*pi())}, or the word {@code circle}. */
    public static Support support(String interval) {
        if (interval.strip().equals("circle")) return Support.CIRCLE;
        Source source = new Source(interval);
        List<Expr> ends = Syntax.interval(source);
        Lowering constants = constants(source);
        double lower = constants.number(ends.get(0));
        double upper = constants.number(ends.get(1));
        if (lower >= upper) {
            throw source.error(
                    ends.get(0).at(),
                    "the support is empty: " + Numbers.text(lower) + " is not below " + Numbers.text(upper),
                    "Give the lower end first, as in 0,inf.");
        }
        return new Support(lower, upper);
    }

    private static Lowering constants(Source source) {
        ExpressionGraph graph = new ExpressionGraph();
        return new Lowering(graph, source, Map.of("inf", graph.constant(Double.POSITIVE_INFINITY)));
    }
}
