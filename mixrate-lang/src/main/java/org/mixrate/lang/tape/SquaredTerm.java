package org.mixrate.lang.tape;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.run.Routine;
import org.mixrate.lang.run.ScalarEvaluator;

/**
 * A term that is a weight of data, times some operands, times the square of a residual that is affine in the operands.
 * A multiple of the log of one of those scales may be added, as in a normal density.
 */
final class SquaredTerm {
    /** An operand that multiplies or divides the term, or what is squared. */
    record Scale(int operand, boolean divides, boolean squared) {}

    final LinearForms.Affine residual;
    /** The operand that is the residual; −1 if that is a sum. */
    final int bare;

    final List<Scale> scales;

    /** Which of the scales has its log added; −1 if none has. */
    final int logged;

    private final ScalarEvaluator weight;
    private final double[] values;

    /** The summand weight · log(factor · operand), with data for the weight and the factor; the operand is −1 if there is none. */
    private record Log(Node weight, Node factor, int operand) {}

    private SquaredTerm(LinearForms.Affine residual, int bare, List<Scale> scales, Factors factors, Log log) {
        this.residual = residual;
        this.bare = bare;
        this.scales = scales;
        logged = scales.stream().map(Scale::operand).toList().indexOf(log.operand);
        weight = new ScalarEvaluator(List.of(factors.weight, factors.inner, log.weight, log.factor), 2);
        values = new double[weight.size()];
    }

    /** Each way to read a term so. In (a · b)² either operand may be the residual. */
    static List<SquaredTerm> readings(ExpressionGraph graph, TapeFunction term) {
        Node[] whole = byData(graph, term.node);
        for (int k = 0; k < 2 && whole[1].op() == Op.ADD; k++) {
            Node[] summand = byData(graph, whole[1].argument(k));
            Factors inside = new Factors(graph);
            if (summand[1].op() != Op.LOG || !inside.take(summand[1].argument(0), false, false)) continue;
            if (!inside.sums.isEmpty() || inside.scales.size() != 1) continue;
            Scale scale = inside.scales.get(0);
            if (scale.divides || scale.squared) continue;
            Log log = new Log(graph.mul(whole[0], summand[0]), inside.weight, scale.operand);
            return readings(graph, term, graph.mul(whole[0], whole[1].argument(1 - k)), log).stream()
                    .filter(reading -> reading.logged >= 0)
                    .toList();
        }
        return readings(graph, term, term.node, new Log(graph.constant(0), graph.constant(1), -1));
    }

    /** A node as a factor of data, and the rest. */
    private static Node[] byData(ExpressionGraph graph, Node node) {
        for (int k = 0; k < 2 && node.op() == Op.MUL; k++) {
            if (Routine.readsLanes(node.argument(k))) continue;
            Node[] rest = byData(graph, node.argument(1 - k));
            return new Node[] {graph.mul(node.argument(k), rest[0]), rest[1]};
        }
        return new Node[] {graph.constant(1), node};
    }

    private static List<SquaredTerm> readings(ExpressionGraph graph, TapeFunction term, Node square, Log log) {
        Factors factors = new Factors(graph);
        if (!factors.take(square, false, false) || factors.sums.size() > 1) return List.of();
        if (factors.sums.size() == 1) {
            Optional<LinearForms.Affine> residual = LinearForms.Affine.of(graph, factors.sums.get(0), term.arity);
            return residual.isEmpty()
                    ? List.of()
                    : List.of(new SquaredTerm(residual.get(), -1, factors.scales, factors, log));
        }
        List<SquaredTerm> readings = new ArrayList<>();
        for (int k = 0; k < factors.scales.size(); k++) {
            List<Scale> others = new ArrayList<>(factors.scales);
            Scale chosen = others.remove(k);
            if (!chosen.squared || chosen.divides) continue;
            LinearForms.Affine residual = LinearForms.Affine.of(graph, Routine.lanes(graph, chosen.operand), term.arity)
                    .orElseThrow();
            readings.add(new SquaredTerm(residual, chosen.operand, others, factors, log));
        }
        return readings;
    }

    /** The root of the weight's size, with the weight's sign. The weight itself may be out of a double's range. */
    double signedRoot(Tape tape, int call) {
        weight.run(tape.numbers, tape.firstNumbers[call], values);
        double outer = values[weight.result(0)];
        return Math.copySign(Math.sqrt(Math.abs(outer)) * values[weight.result(1)], outer);
    }

    double logWeight(Tape tape, int call) {
        weight.run(tape.numbers, tape.firstNumbers[call], values);
        return values[weight.result(2)];
    }

    double logFactor(Tape tape, int call) {
        weight.run(tape.numbers, tape.firstNumbers[call], values);
        return values[weight.result(3)];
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
