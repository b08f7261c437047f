package org.mixrate.lang.lower;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.Printer;
import org.mixrate.lang.syntax.Source;
import org.mixrate.lang.syntax.Statement.Span;

/**
 * What one symbolic run of an update does: its draws, its comparisons and the values that it computes, each with the
 * statement and the conditions under which it happens.
 */
public final class UpdateTrace {
    public static final String SUFFIX = "_rng";
    private static final int MOST = 64;

    private final ExpressionGraph graph;
    private final Source source;
    final List<DrawSite> sites = new ArrayList<>();
    private final Map<Node, List<PathCondition>> comparisons = new HashMap<>();
    final List<Effect> effects = new ArrayList<>();
    private final Set<Node> scanned = new HashSet<>();
    private PathCondition place;

    public UpdateTrace(ExpressionGraph graph, Source source) {
        this.graph = graph;
        this.source = source;
        place = PathCondition.always(graph, new Span(0, 0));
    }

    public static boolean isDiscrete(String function) {
        return function.endsWith(SUFFIX) && Prelude.COUNTS.find(Builtin.stem(function)) != null;
    }

    public PathCondition place() {
        return place;
    }

    public void moveTo(PathCondition other) {
        place = other;
    }

    /** Notes a value that the present statement computes. */
    public void computed(Node value, boolean assignsState) {
        effects.add(new Effect(place.statement(), place.guard(), value, assignsState));
    }

    /** Notes the comparisons within a value that was not lowered from text, unless an earlier value had them. */
    public void findComparisons(Node value) {
        for (Node node : Node.scheduleBeyond(scanned, value)) {
            scanned.add(node);
            noteIfComparison(node);
        }
    }

    void noteIfComparison(Node node) {
        if (node.op() == Op.LESS || node.op() == Op.LESS_EQUAL)
            comparisons.computeIfAbsent(node, key -> new ArrayList<>()).add(place);
    }

    /** Where a comparison is written, if that is under one guard alone. */
    @Nullable
    PathCondition placeOf(Node comparison) {
        List<PathCondition> places = comparisons.get(comparison);
        if (places == null) return null;
        PathCondition first = places.get(0);
        return places.stream().allMatch(other -> other.guard().equals(first.guard())) ? first : null;
    }

    /** A new input for the value of an {@code _rng} call, so that like calls stay apart. */
    Node draw(Lowering caller, Expr.Call call) {
        boolean discrete = isDiscrete(call.name());
        Definition law = Prelude.law(Builtin.stem(call.name()));
        if (law == null) throw SemanticErrors.unknownDraw(source, call, Builtin.stem(call.name()));
        int count = law.parameters().size() - 1;
        if (call.arguments().size() != count || call.bar()) {
            throw SemanticErrors.wrongArguments(source, call, count, law.asDraw());
        }
        List<Node> parameters = caller.lowerAll(call.arguments());
        if (place.guard().is(0)) return graph.constant(1);
        if (sites.size() == MOST) {
            throw source.error(
                    call.at(),
                    "the update makes too many draws",
                    "The limit is " + MOST + ", counting each pass of a loop and both arms of an if.");
        }
        caller.validity(law, caller.inside(law, graph.input(sites.size() + 1), parameters), call, true);
        return add(
                caller,
                law,
                discrete,
                parameters,
                call.arguments().stream().map(Expr::at).toList());
    }

    /** The same for a draw whose parameters are already nodes. */
    public Node draw(Builtin law, List<Node> parameters) {
        List<Integer> written =
                Collections.nCopies(parameters.size(), place.statement().at());
        return add(new Lowering(graph, source, Map.of()), law.definition, law.isDiscrete(), parameters, written);
    }

    /** {@code written} says where each parameter stands in the text. */
    private Node add(Lowering caller, Definition law, boolean discrete, List<Node> parameters, List<Integer> written) {
        Node value = graph.input(sites.size() + 1);
        Lowering scope = caller.inside(law, value, parameters);
        List<Requirement> requirements = new ArrayList<>();
        for (int i = 0; i < parameters.size(); i++) {
            Definition.Parameter parameter = law.parameters().get(i + 1);
            Expr condition = parameter.condition();
            if (condition == null) continue;
            requirements.add(new Requirement(
                    scope.lower(condition),
                    parameters.get(i),
                    place.statement(),
                    written.get(i),
                    law.name() + " needs " + Printer.text(condition) + ", but " + parameter.name() + " is ",
                    "The parameters are " + law.asDraw() + ", in that order."));
        }
        sites.add(new DrawSite(value, law, discrete, parameters, requirements, place, false));
        return value;
    }
}
