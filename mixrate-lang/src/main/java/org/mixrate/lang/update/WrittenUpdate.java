package org.mixrate.lang.update;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Landmarks;
import org.mixrate.chain.Support;
import org.mixrate.chain.Update;
import org.mixrate.lang.ir.Derivatives;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.landmarks.Switches;
import org.mixrate.lang.landmarks.UpdateLandmarks;
import org.mixrate.lang.lower.UpdateGraph;
import org.mixrate.lang.lower.UpdateLowering;
import org.mixrate.lang.program.UpdateInterpreter;
import org.mixrate.lang.run.FormulaCode;
import org.mixrate.lang.syntax.Printer;
import org.mixrate.lang.syntax.Source;
import org.mixrate.lang.syntax.Statement;
import org.mixrate.lang.syntax.Syntax;

/** An update read from statements. Derivatives and landmarks are built on first use, under the graph's lock. */
public final class WrittenUpdate implements Update {
    /** Stands for −∞ in the results of the code, since a {@code FormulaEvaluator} would redo such a lane slowly. */
    static final double NEVER = -Double.MAX_VALUE;

    /** How many compiled derivatives are kept at once. Each draw is tried as the inner one, and a file can make thousands. */
    static final int MOST_KEPT = 65;

    private final Source source;
    private final String text;
    private final String state;
    private final Support support;
    private final ExpressionGraph graph;
    private final UpdateGraph byValues;
    private final UpdateGraph byScores;
    private final List<Draw> draws;
    private final BitSet continuous = new BitSet();
    /** The landing, then the log mass of each discrete draw. */
    private final List<Node> results = new ArrayList<>();

    private final List<Node> switches;
    private final Derivatives byX;
    private final Map<Integer, FormulaCode> differentiated = new HashMap<>();
    private @Nullable Landmarks landmarks;
    private @Nullable DrawStructure structure;

    public static Update read(Source source, Support support) {
        List<Statement> statements = Syntax.statements(source);

        String text = Printer.text(statements) + (support.equals(Support.LINE) ? "" : " on " + support);
        return new WrittenUpdate(text, "x", support, UpdateInterpreter.lower(source, statements));
    }

    /** {@code text} says how it was read, and {@code state} is what it calls x. */
    public WrittenUpdate(String text, String state, Support support, UpdateLowering lowering) {
        source = lowering.source();
        this.text = text;
        this.state = state;
        this.support = support;
        graph = lowering.graph();
        byX = new Derivatives(graph);
        byValues = lowering.transition(false);
        byScores = lowering.transition(true);
        results.add(byValues.landing());
        List<Draw> kinds = new ArrayList<>();
        for (UpdateGraph.Slot slot : byValues.slots()) {
            if (slot.discrete()) results.add(slot.logMass());
            else continuous.set(kinds.size());
            kinds.add(slot.discrete() ? Draw.DISCRETE : Draw.CONTINUOUS);
        }
        draws = List.copyOf(kinds);
        switches = Switches.of(graph, results, continuous);
    }

    @Override
    public Support support() {
        return support;
    }

    @Override
    public List<Draw> draws() {
        return draws;
    }

    @Override
    public String drawName(int draw) {
        return byValues.slots().get(draw).name();
    }

    @Override
    public int switches() {
        return switches.size();
    }

    @Override
    public Optional<Landmarks> landmarks() {
        synchronized (graph) {
            if (landmarks == null) landmarks = UpdateLandmarks.of(graph, results, continuous, values(), support);
            return Optional.of(landmarks);
        }
    }

    @Override
    public List<Double> drawLandmarks(int draw, double x, double[] scores) {
        synchronized (graph) {
            if (structure == null) structure = new DrawStructure(results);
            List<Node> own = structure.resultsWith(draw, graph);
            if (own.size() == 1 && own.get(0).degree() <= 1) return List.of();
            return new DrawLandmarks(graph, own, continuous, values()).of(draw, x, scores);
        }
    }

    @Override
    public List<Interaction> interactions() {
        return new DrawStructure(List.of(byScores.landing())).interactions();
    }

    private List<UpdateLandmarks.Values> values() {
        return byValues.slots().stream()
                .map(slot -> new UpdateLandmarks.Values(slot.least(), slot.most()))
                .toList();
    }

    @Override
    public Evaluator evaluator() {
        return new UpdateEvaluator(this);
    }

    @Override
    public String toString() {
        return text;
    }

    /**
     * Its outputs are the landing and each switching function, all as value, slope in x and slope in the inner draw;
     * then each discrete draw's log mass and its slope in x.
     */
    FormulaCode differentiated(int inner) {
        synchronized (graph) {
            FormulaCode program = differentiated.get(inner);
            if (program == null) {
                Derivatives byNoise = new Derivatives(graph, graph.input(inner + 1));
                List<Node> smooth = new ArrayList<>(List.of(byValues.landing()));
                smooth.addAll(switches);
                List<Node> outputs = new ArrayList<>();
                for (Node node : smooth) {
                    outputs.add(outputs.isEmpty() ? checked(byValues) : node);
                    outputs.add(byX.of(node));
                    outputs.add(inner < 0 ? graph.constant(0) : byNoise.of(node));
                }
                for (UpdateGraph.Slot slot : byValues.slots()) {
                    if (!slot.discrete()) continue;
                    outputs.add(graph.onlyIf(slot.valid(), graph.apply(Op.MAX, slot.logMass(), graph.constant(NEVER))));
                    outputs.add(byX.of(slot.logMass()));
                }
                program = new FormulaCode(outputs.toArray(new Node[0]));
                if (differentiated.size() == MOST_KEPT) differentiated.clear();
                differentiated.put(inner, program);
            }
            return program;
        }
    }

    FormulaCode range(int draw) {
        UpdateGraph.Slot slot = byValues.slots().get(draw);
        return new FormulaCode(slot.lowest(), slot.highest());
    }

    FormulaCode simulated() {
        synchronized (graph) {
            return new FormulaCode(checked(byScores));
        }
    }

    Faults faults(boolean scoresOnly) {
        return new Faults(source, state, scoresOnly ? byScores : byValues, support);
    }

    private Node checked(UpdateGraph transition) {
        return graph.onlyIf(transition.valid(), transition.landing());
    }
}
