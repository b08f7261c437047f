package org.mixrate.lang;

import java.util.Optional;
import org.mixrate.chain.Landmarks;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.lang.ir.Graph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.tape.Check;
import org.mixrate.lang.tape.Expansion;

/** A model with one parameter as a target, from its tape written out as a formula. */
final class ModelOnLine implements Target, Expansion.Listener {
    private final Graph graph = new Graph();
    private final FormulaTarget formula;
    private Node valid = graph.constant(1);

    ModelOnLine(StanModel model) {
        Node target = new Expansion(model.program.recording(0).tape(), graph, this).target();
        Node value = graph.select(valid, target, graph.constant(Double.NEGATIVE_INFINITY));
        formula = new FormulaTarget(model.toString(), graph, value, Support.LINE, Support.LINE);
    }

    @Override
    public void checked(Check check, int place, Node holds) {
        valid = graph.select(valid, holds, graph.constant(0));
    }

    @Override
    public Support support() {
        return Support.LINE;
    }

    @Override
    public Evaluator evaluator() {
        return formula.evaluator();
    }

    @Override
    public Optional<Landmarks> landmarks() {
        return formula.landmarks();
    }

    @Override
    public String toString() {
        return formula.toString();
    }
}
