package org.mixrate.lang.update;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.mixrate.chain.Landmarks;
import org.mixrate.chain.Support;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.Substitution;
import org.mixrate.lang.landmarks.UpdateLandmarks;
import org.mixrate.lang.run.FormulaCode;
import org.mixrate.lang.run.FormulaEvaluator;

/**
 * The landmarks of an update as a function of one continuous draw. A quantile has no second derivative, so they are
 * sought in the value of the draw's quantile, if it has one, and then turned into scores.
 */
final class DrawLandmarks {
    /** The probability beyond this score, 6e-300, is about the least that a double holds. */
    private static final double FARTHEST = 37;

    private static final int HALVINGS = 57;

    private final ExpressionGraph graph;
    private final List<Node> results;
    private final BitSet continuous;
    private final List<UpdateLandmarks.Values> values;
    private final List<Node> quantiles;

    DrawLandmarks(ExpressionGraph graph, List<Node> results, BitSet continuous, List<UpdateLandmarks.Values> values) {
        this.graph = graph;
        this.results = results;
        this.continuous = continuous;
        this.values = values;
        quantiles = Node.schedule(results).stream()
                .filter(node -> node.op() == Op.QUANTILE)
                .toList();
    }

    /** Ascending scores. */
    List<Double> of(int draw, double x, double[] scores) {
        double[][] inputs = new double[scores.length + 1][];
        inputs[0] = new double[] {x};
        for (int d = 0; d < scores.length; d++) {
            double value =
                    Math.max(values.get(d).lowest(), Math.min(values.get(d).highest(), 1));
            inputs[d + 1] = new double[] {continuous.get(d) ? scores[d] : value};
        }
        Node score = graph.input(draw + 1);
        Node variable = quantiles.stream()
                .filter(q -> q.argument(0) == score)
                .findFirst()
                .orElse(score);
        Landmarks found = UpdateLandmarks.of(graph, along(variable, inputs), continuous, values, Support.LINE);
        List<Double> points =
                Stream.concat(found.centres().stream(), found.breaks().stream()).toList();

        if (points.isEmpty()) return points;
        FormulaEvaluator evaluator = new FormulaEvaluator(new FormulaCode(variable), Support.LINE);
        return points.stream()
                .map(point -> variable == score ? point : scoreAt(point, evaluator, inputs, draw))
                .filter(point -> Math.abs(point) < FARTHEST)
                .sorted()
                .toList();
    }

    /** The results and the shapes of the other draws, with the variable in the place of x and all else continuous fixed. */
    private List<Node> along(Node variable, double[][] inputs) {
        Substitution fixed = new Substitution(graph);
        fixed.bind(variable, graph.input(0));
        fixed.bind(graph.input(0), graph.constant(inputs[0][0]));
        continuous.stream().forEach(d -> fixed.bindIfFree(graph.input(d + 1), graph.constant(inputs[d + 1][0])));
        List<Node> roots = new ArrayList<>(results);
        double[][] drawn = new double[quantiles.size()][1];
        if (drawn.length > 0)
            new FormulaEvaluator(new FormulaCode(quantiles.toArray(new Node[0])), Support.LINE).run(1, inputs, drawn);
        for (int i = 0; i < drawn.length; i++) {
            Node quantile = quantiles.get(i);
            fixed.bindIfFree(quantile, graph.constant(Double.isFinite(drawn[i][0]) ? drawn[i][0] : 1));
            for (int k = 1; k < quantile.arity(); k++) roots.add(quantile.argument(k));
        }
        return roots.stream().map(fixed::of).toList();
    }

    /** By bisection. A value that the quantile does not reach gives a score beyond the farthest. */
    private static double scoreAt(double value, FormulaEvaluator quantile, double[][] others, int draw) {
        double[][] inputs = Arrays.copyOf(others, others.length);
        double[][] output = new double[1][1];
        double below = -FARTHEST - 1;
        double above = FARTHEST + 1;
        for (int halving = 0; halving < HALVINGS; halving++) {
            double middle = (below + above) / 2;
            inputs[draw + 1] = new double[] {middle};
            quantile.run(1, inputs, output);
            if (output[0][0] < value) below = middle;
            else above = middle;
        }
        return above;
    }
}
