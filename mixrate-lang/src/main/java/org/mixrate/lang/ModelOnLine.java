package org.mixrate.lang;

import java.util.Optional;
import org.mixrate.chain.Landmarks;
import org.mixrate.chain.Model;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Hinges;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.landmarks.LongSum;
import org.mixrate.lang.program.Recording;
import org.mixrate.lang.tape.Check;
import org.mixrate.lang.tape.Expansion;
import org.mixrate.lang.tape.Tape;

/** Makes a target of a model with one parameter. Written out as a formula, its tape gets all that a formula has. */
final class ModelOnLine implements Expansion.Listener {
    /** Beyond either, a formula and its derivatives would take several hundred megabytes. */
    private static final int MOST_CALLS = 200_000;

    private static final int MOST_NODES = 150_000;
    /** With those that are merged away as the terms are added. */
    private static final int MOST_BUILT = 2_000_000;

    /** So many breaks are the model's own, and a black box would hide them. */
    private static final int MANY_BREAKS = 64;

    /** About how many times faster a tape is than its formula. It affects only speed. */
    private static final int TAPE_GAIN = 4;

    /** Fewer are about as quick to add up as to look up. */
    private static final int FEWEST_HINGES = 16;

    private final ExpressionGraph graph = new ExpressionGraph();
    private Node valid = graph.constant(1);

    private ModelOnLine() {}

    static Target of(StanModel model) {
        Recording recording = model.program.recording(0);
        Tape tape = recording.tape();
        if (tape.size() > MOST_CALLS
                || tape.hasProcedure()
                || tape.has(Check.Penalty.MORE_PASSES)
                || tape.has(Check.Penalty.ERROR)) {
            return Model.asTarget(model);
        }
        ModelOnLine line = new ModelOnLine();
        ExpressionGraph graph = line.graph;
        Expansion expansion = new Expansion(tape, graph, line);
        for (int call = 1; call <= tape.size(); call++) {
            expansion.of(call);
            if (graph.size() > MOST_BUILT) return Model.asTarget(model);
        }
        Node target = expansion.target();
        Node value = line.whereValid(target);
        Target formula = new FormulaTarget(model.toString(), graph, value, Support.LINE, Support.LINE);
        if (Node.schedule(value).size() > MOST_NODES) return Model.asTarget(model);
        Optional<Target> table = line.tabulated(model, target);
        if (!LongSum.isLong(value)) {
            return table.isEmpty()
                    ? formula
                    : new LongTarget(formula, table.get(), formula.landmarks().orElseThrow(), formula.cost());
        }
        Landmarks landmarks = LongSum.of(graph, value, Support.LINE);
        // Each division of an expansion looks like a pole, and the search can spend its whole budget on a smooth
        // function.
        boolean exhausted = !landmarks.complete() && landmarks.breaks().size() < MANY_BREAKS;
        if (exhausted && recording.hasExpansion()) return Model.asTarget(model);
        return new LongTarget(formula, table.orElseGet(() -> Model.asTarget(model)), landmarks, model.cost());
    }

    /** The target with its hinges in a table; empty unless they are most of its work. */
    private Optional<Target> tabulated(StanModel model, Node target) {
        Hinges hinges = new Hinges(graph, target);
        if (hinges.all().size() < FEWEST_HINGES) return Optional.empty();
        Node rest = whereValid(hinges.rest());
        if (TAPE_GAIN * Node.schedule(rest).size()
                >= Node.schedule(whereValid(target)).size()) return Optional.empty();
        return Optional.of(new KinkedTarget(
                new FormulaTarget(model.toString(), graph, rest, Support.LINE, Support.LINE), hinges.all()));
    }

    private Node whereValid(Node target) {
        return graph.select(valid, target, graph.constant(Double.NEGATIVE_INFINITY));
    }

    @Override
    public void checked(Check check, int place, Node holds) {
        valid = graph.and(valid, holds);
    }
}
