package org.mixrate.lang.tape;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.SignAnalysis;
import org.mixrate.lang.ir.StableLog;
import org.mixrate.lang.ir.Summation;
import org.mixrate.lang.run.Routine;

/** Writes a tape out as nodes, call by call, for the line's methods. Input 0 becomes x. */
public final class Expansion {
    private final Tape tape;
    private final ExpressionGraph graph;
    private final StableLog logs;
    private final SignAnalysis signs = new SignAnalysis();
    private final Node[] nodes;
    private final Listener listener;
    private int next = 1;
    private final Summation target;

    /** Hears what a call does, beside giving a slot its node. */
    public interface Listener {
        default void computed(int call, int place, Node value) {}

        default void checked(Check check, int place, Node holds) {}
    }

    public Expansion(Tape tape, ExpressionGraph graph, Listener listener) {
        this.tape = tape;
        this.graph = graph;
        this.listener = listener;
        logs = new StableLog(graph);
        nodes = new Node[tape.size];
        target = new Summation(graph);
    }

    /** The node of a slot, after all calls up to it are written out. */
    public Node of(int slot) {
        for (; next <= slot; next++) {
            if (nodes[next] == null) expand(next);
        }
        return nodes[slot];
    }

    /** Gives a slot that has not been reached a node of the caller's own. */
    public void bind(int slot, Node node) {
        nodes[slot] = node;
    }

    public Node target() {
        of(tape.size - 1);
        return graph.add(target.total(), graph.constant(tape.constant));
    }

    private void expand(int call) {
        Operation operation = tape.operations[call];
        int place = tape.places[call];
        nodes[call] = graph.constant(0);
        if (operation instanceof TapeFunction function) {
            nodes[call] = inline(function, call);
            if (function.isTerm) target.add(nodes[call]);
            listener.computed(call, place, nodes[call]);
        } else if (operation instanceof Check check) {
            Op test = check.isStrict() ? Op.LESS : Op.LESS_EQUAL;
            listener.checked(check, place, compare(test, graph.constant(0), nodes[tape.operand(call, 0)]));
        } else if (operation instanceof Operation.Input) {
            if (tape.number(call, 0) == 0) nodes[call] = graph.input();
        } else if (tape.operations[tape.owner(call)] instanceof Operation.Solve) {
            nodes[call] = graph.constant(Double.NaN);
        } else {
            int owner = tape.owner(call);
            Summation row = new Summation(graph);
            for (int k = 0; k < tape.arity(owner); k++) {
                double weight = tape.number(owner, (call - owner) * tape.arity(owner) + k);
                row.add(graph.mul(weight, nodes[tape.operand(owner, k)]));
            }
            nodes[call] = row.total();
        }
    }

    private Node inline(TapeFunction function, int call) {
        Map<Node, Node> images = new HashMap<>();
        Node image = graph.constant(0);
        for (Node node : Node.schedule(function.node)) {
            Node[] arguments = new Node[node.arity()];
            for (int k = 0; k < arguments.length; k++)
                arguments[k] = Objects.requireNonNull(images.get(node.argument(k)));
            image = switch (node.op()) {
                case CONSTANT -> graph.constant(node.immediate());
                case INPUT -> {
                    int index = Routine.index(node);
                    yield Routine.readsLanes(node)
                            ? nodes[tape.operand(call, index)]
                            : graph.constant(tape.number(call, index));
                }
                // Here a log sees through the variables that hid its argument from the function.
                case LOG -> logs.log(arguments[0]);
                case LOG1P -> logs.log1p(arguments[0]);
                case LESS, LESS_EQUAL -> compare(node.op(), arguments[0], arguments[1]);
                default -> graph.rebuild(node, arguments);
            };
            images.put(node, image);
        }
        return image;
    }

    private Node compare(Op op, Node smaller, Node larger) {
        return signs.isPositive(graph.sub(larger, smaller), op == Op.LESS)
                ? graph.constant(1)
                : graph.apply(op, smaller, larger);
    }
}
