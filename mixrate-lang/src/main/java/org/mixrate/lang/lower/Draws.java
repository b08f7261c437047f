package org.mixrate.lang.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.ir.Graph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.Printer;
import org.mixrate.lang.syntax.Source;
import org.mixrate.lang.syntax.Statement.Span;

/** Records the draws of an update, and the branches they are in, while its text is lowered. */
final class Draws {
    static final String SUFFIX = "_rng";
    private static final int MOST = 64;

    private final Graph graph;
    private final Source source;
    private final List<Site> sites = new ArrayList<>();
    private final Map<Node, List<Place>> comparisons = new HashMap<>();
    private Place place;

    Draws(Graph graph, Source source) {
        this.graph = graph;
        this.source = source;
        place = new Place(new Span(0, 0), graph.constant(1), List.of(), List.of());
    }

    static boolean isDiscrete(String function) {
        return function.endsWith(SUFFIX) && Prelude.COUNTS.find(lawOf(function)) != null;
    }

    private static String lawOf(String function) {
        return function.substring(0, function.length() - SUFFIX.length());
    }

    List<Site> sites() {
        return sites;
    }

    Place place() {
        return place;
    }

    void moveTo(Place other) {
        place = other;
    }

    void compared(Node comparison) {
        comparisons.computeIfAbsent(comparison, key -> new ArrayList<>()).add(place);
    }

    /** Where a comparison is written, if that is under one guard alone. */
    @Nullable
    Place placeOf(Node comparison) {
        List<Place> places = comparisons.get(comparison);
        if (places == null) return null;
        Place first = places.get(0);
        return places.stream().allMatch(other -> other.guard().equals(first.guard())) ? first : null;
    }

    /** A new input for the value of an {@code _rng} call, so that like calls stay apart. */
    Node draw(Lowering caller, Expr.Call call) {
        boolean discrete = isDiscrete(call.name());
        Definition law = (discrete ? Prelude.COUNTS : Prelude.DISTRIBUTIONS).find(lawOf(call.name()));
        if (law == null) throw Refusals.unknownDraw(source, call, lawOf(call.name()));
        int count = law.parameters().size() - 1;
        if (call.arguments().size() != count || call.bar()) {
            throw Refusals.wrongArguments(source, call, count, law.asDraw());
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

    /** {@code written} says where each parameter stands in the text. */
    Node add(Lowering caller, Definition law, boolean discrete, List<Node> parameters, List<Integer> written) {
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
        sites.add(new Site(value, law, discrete, parameters, requirements, place, false));
        return value;
    }
}
