package org.mixrate.lang;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Update;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.lower.PathCondition;
import org.mixrate.lang.lower.UpdateLowering;
import org.mixrate.lang.lower.UpdateTrace;
import org.mixrate.lang.program.Guard;
import org.mixrate.lang.program.Recording;
import org.mixrate.lang.syntax.Statement.Span;
import org.mixrate.lang.tape.Check;
import org.mixrate.lang.tape.Expansion;
import org.mixrate.lang.update.WrittenUpdate;
import org.mixrate.lang.value.Tensor;
import org.mixrate.math.Numbers;

/** Writes out the tape of a .chain file with one parameter, so that it is an update like those of the command line. */
final class SweepOnLine implements Expansion.Listener {
    private static final int MOST_DRAWS = 10_000;
    private static final int MOST_NODES = 1_000_000;
    /** Each pass of a loop that some states leave adds a condition. */
    private static final int MOST_CONDITIONS = 2000;

    private final StanProgram program;
    private final Recording recording;
    private final ExpressionGraph graph = new ExpressionGraph();
    private final Expansion expansion;
    private final UpdateTrace trace;
    private final Map<Integer, Span> spans = new HashMap<>();
    private Node valid = graph.constant(1);
    private @Nullable Guard followed;
    /** An update checks the parameters of its draws itself. */
    private boolean inDraw;

    private SweepOnLine(StanProgram program) {
        this.program = program;
        // A formula cannot grow, so it takes more passes of a loop that the state ends than a first tape has.
        recording = program.recording(program.recording(0).tape().has(Check.Penalty.MORE_PASSES) ? 1 : 0);
        expansion = new Expansion(recording.tape(), graph, this);
        trace = new UpdateTrace(graph, program.source());
    }

    static Update of(StanProgram program) {
        return new SweepOnLine(program).expand();
    }

    private Update expand() {
        if (recording.draws().size() > MOST_DRAWS)
            throw tooLong(recording.draws().get(MOST_DRAWS).place(), MOST_DRAWS, "draws");
        for (Recording.Draw draw : recording.draws()) {
            expansion.of(draw.start());
            inDraw = true;
            List<Node> parameters = new ArrayList<>();
            for (Tensor parameter : draw.parameters()) parameters.add(node(parameter));
            moveTo(draw.slot(), draw.place());
            expansion.bind(draw.slot(), trace.draw(draw.law(), parameters));
            expansion.of(draw.slot());
            inDraw = false;
        }
        expansion.of(recording.outputCalls());
        int slot = recording.slots().get(0);
        moveTo(slot, recording.tape().place(slot));
        Node state = graph.onlyIf(valid, expansion.of(slot));
        trace.moveTo(PathCondition.always(graph, trace.place().statement()));
        trace.computed(state, true);
        return new WrittenUpdate(
                program.toString(),
                recording.coordinates().get(0),
                recording.supports().get(0),
                new UpdateLowering(graph, program.source(), trace, state));
    }

    @Override
    public void computed(int call, int place, Node value) {
        if (graph.size() > MOST_NODES) throw tooLong(place, MOST_NODES, "operations");
        if (inDraw) return;
        moveTo(call, place);
        trace.computed(value, false);
        trace.findComparisons(value);
    }

    @Override
    public void checked(Check check, int place, Node holds) {
        if (!inDraw) valid = graph.and(valid, holds);
    }

    @SuppressWarnings("ReferenceEquality") // A guard's equals would walk all those outside it.
    private void moveTo(int call, int place) {
        Span statement = spans.computeIfAbsent(place, program.source()::spanFrom);
        trace.moveTo(trace.place().in(statement));
        if (recording.guardOf(call) == followed) return;
        followed = recording.guardOf(call);
        Deque<Guard> way = new ArrayDeque<>();
        for (Guard guard = followed; guard != null; guard = guard.outer()) way.push(guard);
        if (way.size() > MOST_CONDITIONS) throw tooLong(place, MOST_CONDITIONS, "conditions around one statement");
        PathCondition reached = PathCondition.always(graph, statement);
        for (Guard guard : way) reached = reached.where(graph, node(guard.condition()), guard.holds());
        trace.moveTo(reached);
    }

    private InputException tooLong(int place, int most, String what) {
        return program.source()
                .error(
                        place,
                        "the update is too long for a chain of one parameter",
                        "The limit is " + Numbers.count(most) + " " + what + ", with loops unrolled.");
    }

    private Node node(Tensor scalar) {
        return scalar.isData() ? graph.constant(scalar.number(0)) : expansion.of(scalar.slot(0));
    }
}
