package org.mixrate.lang.run;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.Scalars;

/** Evaluates nodes on single numbers, such as data, by Stan's rules for NaN. Immutable, so threads share it. */
public final class Calculator {
    private final Op[] ops;
    private final double[] immediates;
    /** Three for each node: where its first, second and last arguments are. For an input, where it is. */
    private final int[] operands;

    private final int[] results;

    /** Input number k is read at {@code k / spacing}. */
    public Calculator(List<Node> roots, int spacing) {
        List<Node> nodes = Node.schedule(roots.toArray(new Node[0]));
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

    /** How long the array of values must be. */
    public int size() {
        return ops.length;
    }

    /** Where root k stands among the values. */
    public int result(int k) {
        return results[k];
    }

    public void run(double[] inputs, int firstInput, double[] values) {
        for (int i = 0; i < ops.length; i++) {
            int first = operands[3 * i];
            int last = operands[3 * i + 2];
            Op op = ops[i];
            if (op == Op.CONSTANT) values[i] = immediates[i];
            else if (op == Op.INPUT) values[i] = inputs[firstInput + first];
            else if (op == Op.MUL) values[i] = values[first] * values[last];
            else if (op == Op.SELECT) values[i] = values[values[first] != 0 ? operands[3 * i + 1] : last];
            else values[i] = Scalars.applyAsStan(op, immediates[i], values[first], values[last]);
        }
    }
}
