package org.mixrate.lang.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.Scalars;

/** Evaluates nodes on single numbers, such as data, by Stan's rules for NaN. Immutable, so threads share it. */
public final class ScalarEvaluator {
    private final Op[] ops;
    private final double[] immediates;
    /** Three for each node: where its first, second and last arguments are. For an input, where it is. */
    private final int[] operands;

    private final int[] results;
    /** The constants come first, and then the inputs, up to here. */
    private final int constants;

    private final int leaves;

    /** Input number k is read at {@code k / spacing}. */
    public ScalarEvaluator(List<Node> roots, int spacing) {
        List<Node> schedule = Node.schedule(roots);
        List<Node> nodes = new ArrayList<>();
        for (Node node : schedule) {
            if (node.op() == Op.CONSTANT) nodes.add(node);
        }
        constants = nodes.size();
        for (Node node : schedule) {
            if (node.op() == Op.INPUT) nodes.add(node);
        }
        leaves = nodes.size();
        for (Node node : schedule) {
            if (node.arity() > 0) nodes.add(node);
        }
        Map<Node, Integer> places = new HashMap<>();
        ops = new Op[nodes.size()];
        immediates = new double[ops.length];
        operands = new int[3 * ops.length];
        for (int i = 0; i < ops.length; i++) {
            Node node = nodes.get(i);
            places.put(node, i);
            ops[i] = node.op();
            immediates[i] = node.immediate();
            if (node.op() == Op.INPUT) operands[3 * i] = (int) node.immediate() / spacing;
            for (int k = 0; k < 3 && node.arity() > 0; k++) {
                operands[3 * i + k] = Objects.requireNonNull(places.get(node.argument(Math.min(k, node.arity() - 1))));
            }
        }
        results = new int[roots.size()];
        for (int k = 0; k < results.length; k++) results[k] = Objects.requireNonNull(places.get(roots.get(k)));
    }

    /** With roots that are these numbers. */
    ScalarEvaluator(double[] numbers) {
        constants = numbers.length;
        leaves = constants;
        ops = new Op[constants];
        immediates = numbers;
        operands = new int[0];
        results = IntStream.range(0, constants).toArray();
    }

    /** How long the array of values must be. */
    public int size() {
        return ops.length;
    }

    /** Where root k stands among the values. */
    public int result(int k) {
        return results[k];
    }

    public void run(double[] inputs, int firstInput, double[] values) {
        for (int i = 0; i < constants; i++) values[i] = immediates[i];
        for (int i = constants; i < leaves; i++) values[i] = inputs[firstInput + operands[3 * i]];
        for (int i = leaves; i < ops.length; i++) {
            double a = values[operands[3 * i]];
            double b = values[operands[3 * i + 2]];
            Op op = ops[i];
            if (op == Op.MUL || (op == Op.ABSORBING_MUL && !Double.isNaN(a * b))) values[i] = a * b;
            else if (op == Op.SELECT) values[i] = a != 0 ? values[operands[3 * i + 1]] : b;
            else values[i] = Scalars.applyAsStan(op, immediates[i], a, b);
        }
    }
}
