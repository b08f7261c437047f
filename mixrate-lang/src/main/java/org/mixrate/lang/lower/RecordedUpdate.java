package org.mixrate.lang.lower;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.mixrate.lang.ir.Graph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.syntax.Source;
import org.mixrate.lang.syntax.Statement.Span;

/** Gathers the draws and comparisons of an update whose statements have been run elsewhere, in the order of that run. */
public final class RecordedUpdate {
    /** A condition on the way to a statement. */
    public record Turn(Node condition, boolean holds) {}

    private final Graph graph;
    private final Source source;
    private final Draws draws;
    private final List<Effect> effects = new ArrayList<>();
    private final Set<Node> known = new HashSet<>();

    public RecordedUpdate(Graph graph, Source source) {
        this.graph = graph;
        this.source = source;
        draws = new Draws(graph, source);
    }

    public void moveTo(Span statement) {
        draws.moveTo(draws.place().in(statement));
    }

    /** What comes next happens only where these conditions lead. */
    public void follow(List<Turn> way) {
        Place place = new Place(draws.place().statement(), graph.constant(1), List.of(), List.of());
        for (Turn turn : way) place = place.where(graph, turn.condition, turn.holds);
        draws.moveTo(place);
    }

    public void computed(Node value) {
        effects.add(new Effect(draws.place().statement(), draws.place().guard(), value, false));
        for (Node node : Node.scheduleBeyond(known, value)) {
            known.add(node);
            if (node.op() == Op.LESS || node.op() == Op.LESS_EQUAL) draws.compared(node);
        }
    }

    /** What stands for the value of a draw. */
    public Node draw(Builtin law, List<Node> parameters) {
        List<Integer> written = new ArrayList<>();
        while (written.size() < parameters.size())
            written.add(draws.place().statement().at());
        return draws.add(new Lowering(graph, source, Map.of()), law.definition, law.isDiscrete(), parameters, written);
    }

    public UpdateLowering finish(Node state) {
        effects.add(new Effect(draws.place().statement(), graph.constant(1), state, true));
        return new UpdateLowering(graph, source, draws, state, effects);
    }
}
