package org.mixrate.lang.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.run.WideEvaluator;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.Printer;
import org.mixrate.lang.syntax.Source;
import org.mixrate.lang.syntax.Syntax;

/** Turns expressions into IR, in one scope. Calls are inlined. */
public final class Lowering {
    private static final Set<String> REDUCTIONS = Set.of("sum", "mean", "min", "max");

    private final ExpressionGraph graph;
    private final Primitives primitives;
    private final Source source;
    private final Map<String, Node> scope;
    /** The prelude may name primitives, and its calls need no checks. */
    private final boolean inPrelude;
    /** Present in an update, the only text that may draw. */
    private final @Nullable UpdateTrace draws;

    /** For a user's text, in which {@code scope} holds every name. */
    public Lowering(ExpressionGraph graph, Source source, Map<String, Node> scope) {
        this(graph, source, scope, null);
    }

    /** For the expressions of an update, whose draws go into its trace. */
    public Lowering(ExpressionGraph graph, Source source, Map<String, Node> scope, @Nullable UpdateTrace draws) {
        this(graph, new Primitives(graph, Set.of()), source, scope, false, draws);
    }

    Lowering(
            ExpressionGraph graph,
            Primitives primitives,
            Source source,
            Map<String, Node> scope,
            boolean inPrelude,
            @Nullable UpdateTrace draws) {
        this.graph = graph;
        this.primitives = primitives;
        this.source = source;
        this.scope = scope;
        this.inPrelude = inPrelude;
        this.draws = draws;
    }

    /** The value of an expression that does not vary. */
    public double number(Expr expr) {
        double value = WideEvaluator.valueOf(lower(expr));
        if (Double.isNaN(value)) throw SemanticErrors.notANumber(source, expr);
        return value;
    }

    public Node lower(Expr expr) {
        Node node = translate(expr);
        if (!inPrelude && node.isConstant() && Double.isNaN(node.immediate()))
            throw SemanticErrors.notANumber(source, expr);
        if (draws != null && !(expr instanceof Expr.Name)) draws.noteIfComparison(node);
        return node;
    }

    private Node translate(Expr expr) {
        if (expr instanceof Expr.Literal literal) return graph.constant(literal.value());
        if (expr instanceof Expr.Name name) {
            Node node = scope.get(name.name());
            if (node == null) throw SemanticErrors.unknownName(source, name, scope.keySet());
            return node;
        }
        if (expr instanceof Expr.Prefix prefix) return primitives.prefix(prefix.operator(), lower(prefix.operand()));
        if (expr instanceof Expr.Infix infix) {
            Node result = lower(infix.operands().get(0));
            for (int i = 0; i < infix.operators().size(); i++) {
                String operator = infix.operators().get(i);
                Expr right = infix.operands().get(i + 1);
                if (".%\\".indexOf(operator.charAt(0)) >= 0) throw SemanticErrors.containers(source, right);
                boolean lazy = operator.equals("&&") || operator.equals("||");
                result = primitives.binary(
                        operator,
                        result,
                        lazy ? lowerWhere(truth(result), operator.equals("&&"), right) : lower(right));
            }
            return result;
        }
        if (expr instanceof Expr.Conditional choice) {
            Node condition = truth(lower(choice.condition()));
            return graph.select(
                    condition,
                    lowerWhere(condition, true, choice.then()),
                    lowerWhere(condition, false, choice.otherwise()));
        }
        if (expr instanceof Expr.Call call) return call(call);
        if (expr instanceof Expr.Indexed)
            return translate(new Expr.Name(expr.at(), Printer.text(expr).replace(" ", "")));
        if (!(expr instanceof Expr.Setting)) throw SemanticErrors.containers(source, expr);
        throw source.error(
                expr.at(),
                "arguments here go by position, not by name",
                "Leave out the name and '='. To compare, write ==.");
    }

    /** An operand that is reached only where a condition holds, or fails, and so are its draws. */
    private Node lowerWhere(Node condition, boolean holds, Expr expr) {
        if (draws == null) return lower(expr);
        PathCondition outer = draws.place();
        draws.moveTo(outer.where(graph, condition, holds));
        Node node = lower(expr);
        draws.moveTo(outer);
        return node;
    }

    public Node truth(Node a) {
        return primitives.truth(a);
    }

    private Node call(Expr.Call call) {
        String name = call.name();
        if (draws != null && name.endsWith(UpdateTrace.SUFFIX)) return draws.draw(this, call);
        if (!inPrelude && REDUCTIONS.contains(name) && call.arguments().size() == 1) {
            List<Node> elements = ContainerElements.of(call.arguments().get(0), scope, this::number, source);
            if (!elements.isEmpty()) return reduce(name, elements);
            if (scope.keySet().stream().anyMatch(known -> known.contains("[")))
                throw SemanticErrors.noContainer(source, call);
        }
        boolean density = name.endsWith("_lpdf") || name.endsWith("_lupdf");
        Definition definition = density ? Prelude.DISTRIBUTIONS.find(Builtin.stem(name)) : Prelude.FUNCTIONS.find(name);
        if (definition == null && inPrelude) definition = Prelude.HIDDEN.find(name);
        if (definition == null) {
            if (inPrelude) return primitives.named(name, lowerAll(call.arguments()));
            if (draws != null) SemanticErrors.refuseBareDraw(source, call);
            throw SemanticErrors.unknownFunction(source, call, scope.keySet());
        }
        if (inPrelude) return inside(definition, lowerAll(call.arguments())).lower(definition.body());

        int count = definition.parameters().size();
        boolean barIsRight = density ? call.bar() || count == 1 : !call.bar();
        if (call.arguments().size() != count || !barIsRight) {
            throw SemanticErrors.wrongArguments(
                    source, call, count, density ? definition.asLogDensity() : definition.asFunction());
        }
        Lowering inner = inside(definition, lowerAll(call.arguments()));
        Node result = density ? inner.logDensity(definition) : inner.lower(definition.body());
        return graph.onlyIf(validity(definition, inner, call, density), result);
    }

    /** Of all the elements of a model's container, which the scope holds one by one. */
    private Node reduce(String name, List<Node> elements) {
        if (name.equals("min") || name.equals("max"))
            return elements.stream()
                    .reduce((a, b) -> primitives.named(name.toUpperCase(Locale.ROOT), List.of(a, b)))
                    .orElseThrow();
        return graph.mul(
                name.equals("mean") ? 1.0 / elements.size() : 1,
                elements.stream().reduce(graph::add).orElseThrow());
    }

    /** In the scope of a distribution, its log density or log mass, which is −∞ outside the support. */
    Node logDensity(Definition law) {
        Node body = lower(law.body());
        Expr support = law.parameters().get(0).condition();
        return support == null ? body : graph.select(lower(support), body, graph.constant(Double.NEGATIVE_INFINITY));
    }

    List<Node> lowerAll(List<Expr> expressions) {
        List<Node> nodes = new ArrayList<>();
        for (Expr expr : expressions) nodes.add(lower(expr));
        return nodes;
    }

    /** The scope of a distribution. */
    Lowering inside(Definition law, Node variate, List<Node> parameters) {
        List<Node> arguments = new ArrayList<>();
        arguments.add(variate);
        arguments.addAll(parameters);
        return inside(law, arguments);
    }

    /** The scope of a definition's body and conditions. */
    Lowering inside(Definition definition, List<Node> arguments) {
        Map<String, Node> bound = new HashMap<>();
        for (int i = 0; i < arguments.size(); i++)
            bound.put(definition.parameters().get(i).name(), arguments.get(i));
        return new Lowering(graph, primitives, definition.source(), bound, true, null);
    }

    /** In the scope of a distribution, its quantile at a normal score. */
    Node quantile(Definition definition, Node score) {
        Source text = new Source(definition.quantile());
        Map<String, Node> bound = new HashMap<>(scope);
        bound.put("z", score);
        return new Lowering(graph, primitives, text, bound, true, null).lower(Syntax.expression(text));
    }

    /** Refuses a constant parameter that is out of range, and gives the condition that those which vary are not. */
    Node validity(Definition definition, Lowering inner, Expr.Call call, boolean distribution) {
        List<Definition.Parameter> parameters = definition.parameters();
        int unwritten = parameters.size() - call.arguments().size();
        Node valid = graph.constant(1);
        for (int i = distribution ? 1 : 0; i < parameters.size(); i++) {
            Definition.Parameter parameter = parameters.get(i);
            Node argument = inner.lower(new Expr.Name(0, parameter.name()));
            Node holds = parameter.condition() == null ? graph.constant(1) : inner.lower(parameter.condition());
            boolean infinite = distribution
                    && !definition.mayBeInfinite(parameter)
                    && !argument.varies()
                    && !Double.isFinite(WideEvaluator.valueOf(argument));
            if (infinite || (!holds.varies() && WideEvaluator.valueOf(holds) != 1)) {
                int at = call.arguments().get(i - unwritten).at();
                throw SemanticErrors.outOfRange(
                        source, at, definition, parameter, WideEvaluator.valueOf(argument), distribution);
            }
            valid = graph.and(valid, holds);
        }
        return valid;
    }
}
