package org.mixrate.lang;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Landmarks;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.lang.ir.Derivatives;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.landmarks.LandmarkSearch;
import org.mixrate.lang.run.FormulaCode;
import org.mixrate.lang.run.FormulaEvaluator;

/** A target whose log density is a node. Its code and landmarks are built on first use, under the graph's lock. */
final class FormulaTarget implements Target {
    /** A request is a set of orders of derivative, 0 to 2, as bits. */
    private static final int REQUESTS = 8;

    private final String written;
    private final ExpressionGraph graph;
    private final Derivatives derivatives;
    private final Node value;
    private final Support support;
    private final Support impliedSupport;
    private final @Nullable FormulaCode[] programs = new FormulaCode[REQUESTS];
    private @Nullable Landmarks landmarks;

    /** {@code impliedSupport} is the one that {@code written} has when none is stated. */
    FormulaTarget(String written, ExpressionGraph graph, Node value, Support support, Support impliedSupport) {

        this.written = written;
        this.graph = graph;
        this.derivatives = new Derivatives(graph);
        this.value = value;
        this.support = support;
        this.impliedSupport = impliedSupport;
    }

    @Override
    public Support support() {
        return support;
    }

    @Override
    public long cost() {
        synchronized (graph) {
            return Node.schedule(value).size();
        }
    }

    @Override
    public Evaluator evaluator() {
        return new LaneEvaluator();
    }

    @Override
    public Optional<Landmarks> landmarks() {
        synchronized (graph) {
            if (landmarks == null) landmarks = LandmarkSearch.of(graph, derivatives, value, support);
            return Optional.of(landmarks);
        }
    }

    @Override
    public String toString() {
        boolean implied = support.lower() == impliedSupport.lower() && support.upper() == impliedSupport.upper();
        return written + (implied && !support.circular() ? "" : " on " + support);
    }

    /** The formula itself, not as a log density. */
    Observable asObservable() {
        return new Observable(written, new Pointwise(evaluator()), landmarks().orElseThrow());
    }

    private FormulaCode program(int request) {
        synchronized (graph) {
            FormulaCode program = programs[request];
            if (program == null) {
                List<Node> outputs = new ArrayList<>();
                Node node = value;
                for (int orders = request; orders > 0; orders >>= 1) {
                    if ((orders & 1) != 0) outputs.add(node);
                    if (orders > 1) node = derivatives.of(node);
                }
                program = new FormulaCode(outputs.toArray(new Node[0]));
                programs[request] = program;
            }
            return program;
        }
    }

    private final class LaneEvaluator implements Evaluator {
        private final @Nullable FormulaEvaluator[] evaluators = new FormulaEvaluator[REQUESTS];
        private final double[][] outputs = new double[3][];

        @Override
        public void evaluate(
                int lanes,
                double[] x,
                double @Nullable [] logDensity,
                double @Nullable [] gradient,
                double @Nullable [] hessian) {
            int request = ask(ask(ask(0, 0, logDensity), 1, gradient), 2, hessian);
            if (request == 0) return;
            FormulaEvaluator evaluator = evaluators[request];
            if (evaluator == null) {
                evaluator = new FormulaEvaluator(program(request), support);
                evaluators[request] = evaluator;
            }
            evaluator.run(lanes, x, outputs);
        }

        private int ask(int request, int order, double @Nullable [] output) {
            if (output == null) return request;
            outputs[Integer.bitCount(request)] = output;
            return request | (1 << order);
        }
    }
}
