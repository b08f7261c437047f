package org.mixrate.lang.tape;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.run.Routine;
import org.mixrate.lang.run.ScalarEvaluator;

/** A term that is a weight of data, times some operands, times the square of a residual that is affine in the operands. */
final class SquaredTerm {
    /** An operand that multiplies or divides the term, or what is squared. */
    record Scale(int operand, boolean divides, boolean squared) {}

    final LinearForms.Affine residual;
    /** The operand that is the residual; −1 if that is a sum. */
    final int bare;

    final List<Scale> scales;
    private final ScalarEvaluator weight;
    private final double[] values;

    private SquaredTerm(LinearForms.Affine residual, int bare, List<Scale> scales, Factors factors) {
        this.residual = residual;
        this.bare = bare;
        this.scales = scales;
        weight = new ScalarEvaluator(List.of(factors.weight, factors.inner), 2);
        values = new double[weight.size()];
    }

    /** Each way to read a term so. In (a · b)² either operand may be the residual. */
    static List<SquaredTerm> readings(ExpressionGraph graph, TapeFunction term) {
        Factors factors = new Factors(graph);
        if (!factors.take(term.node, false, false) || factors.sums.size() > 1) return List.of();
        if (factors.sums.size() == 1) {
            Optional<LinearForms.Affine> residual = LinearForms.Affine.of(graph, factors.sums.get(0), term.arity);
            return residual.isEmpty()
                    ? List.of()
                    : List.of(new SquaredTerm(residual.get(), -1, factors.scales, factors));
        }
        List<SquaredTerm> readings = new ArrayList<>();
        for (int k = 0; k < factors.scales.size(); k++) {
            List<Scale> others = new ArrayList<>(factors.scales);
            Scale chosen = others.remove(k);
            if (!chosen.squared || chosen.divides) continue;
            LinearForms.Affine residual = LinearForms.Affine.of(graph, Routine.lanes(graph, chosen.operand), term.arity)
                    .orElseThrow();
            readings.add(new SquaredTerm(residual, chosen.operand, others, factors));
        }
        return readings;
    }

    /** The root of the weight's size, with the weight's sign. The weight itself may be out of a double's range. */
    double signedRoot(Tape tape, int call) {
        weight.run(tape.numbers, tape.firstNumbers[call], values);
        double outer = values[weight.result(0)];
        return Math.copySign(Math.sqrt(Math.abs(outer)) * values[weight.result(1)], outer);
    }

    /**
     * The term with the same scales as its first operands. Its residual is its first number, plus one more operand if
     * it {@code varies}, and its second number is its weight.
     */
    TapeFunction withResidual(ExpressionGraph graph, boolean varies) {
        Node node = Routine.number(graph, 0);
        if (varies) node = graph.add(node, Routine.lanes(graph, scales.size()));
        node = scaled(graph, graph.pow(scaled(graph, node, true), 2), false);
        return new TapeFunction(
                graph, graph.mul(Routine.number(graph, 1), node), scales.size() + (varies ? 1 : 0), true, false);
    }

    private Node scaled(ExpressionGraph graph, Node start, boolean squared) {
        Node node = start;
        for (int k = 0; k < scales.size(); k++) {
            if (scales.get(k).squared != squared) continue;
            node = graph.apply(scales.get(k).divides ? Op.DIV : Op.MUL, node, Routine.lanes(graph, k));
        }
        return node;
    }

    private static final class Factors {
        final List<Scale> scales = new ArrayList<>();
        /** The squared factors that are neither data nor operands. */
        final List<Node> sums = new ArrayList<>();

        /** The data outside the square, and inside it. */
        Node weight;

        Node inner;
        private final ExpressionGraph graph;

        Factors(ExpressionGraph graph) {
            this.graph = graph;
            weight = graph.constant(1);
            inner = weight;
        }

        /** Returns whether each factor of a node is of a known kind. */
        boolean take(Node node, boolean divides, boolean squared) {
            Op op = node.op();
            if (!Routine.readsLanes(node)) {
                if (squared) inner = graph.apply(divides ? Op.DIV : Op.MUL, inner, node);
                else weight = graph.apply(divides ? Op.DIV : Op.MUL, weight, node);
                return true;
            }
            if (op == Op.INPUT) return scales.add(new Scale(Routine.index(node), divides, squared));
            boolean square = (op == Op.INTEGER_POW && node.immediate() == 2)
                    || (op == Op.MUL && node.argument(0).equals(node.argument(1)));
            if (square) return !squared && take(node.argument(0), divides, true);
            if (op == Op.MUL || op == Op.DIV) {
                return take(node.argument(0), divides, squared)
                        && take(node.argument(1), divides != (op == Op.DIV), squared);
            }
            return squared && !divides && sums.add(node);
        }
    }
}
