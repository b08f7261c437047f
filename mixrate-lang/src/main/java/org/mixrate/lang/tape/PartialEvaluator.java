package org.mixrate.lang.tape;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.Substitution;
import org.mixrate.lang.run.Routine;
import org.mixrate.lang.tape.Specialisation.Numbers;
import org.mixrate.lang.tape.Specialisation.Roles;

/**
 * Specialises an expression to the operands that are known. Parts that depend on data alone are computed while
 * recording. Loop-invariant parts become calls of their own, which the passes share. The rest is the {@link
 * TapeFunction} of the loop.
 */
final class PartialEvaluator {
    private final ExpressionGraph graph;
    private final Map<Node, Long> inputs = new HashMap<>();
    private final Map<Node, TapeFunction> values = new HashMap<>();
    private final Map<Node, TapeFunction> invariantValues = new HashMap<>();
    private final Map<Node, TapeFunction> terms = new HashMap<>();

    PartialEvaluator(ExpressionGraph graph) {
        this.graph = graph;
    }

    Specialisation of(Node node, Roles roles) {
        Node condition = dataCondition(node, roles);
        if (condition != null)
            return new Specialisation.Branch(
                    node, condition, roles, new Numbers(List.of(condition)), new Specialisation[2]);
        if (roles.use() != Specialisation.Use.VALUE) return new Summands(roles).of(node);
        if (isData(node, roles)) return new Specialisation.Data(new Numbers(List.of(node)));
        return node.op() == Op.INPUT ? new Specialisation.Operand((int) node.immediate()) : call(node, roles, false);
    }

    Specialisation arm(Specialisation.Branch branch, int taken) {
        Specialisation arm = branch.arms()[taken];
        if (arm == null) {
            Substitution known = new Substitution(graph);
            known.bind(branch.condition(), graph.constant(taken));
            arm = of(known.of(branch.whole()), branch.roles());
            branch.arms()[taken] = arm;
        }
        return arm;
    }

    /** The function that gives its one number, times a weight if it is a term. */
    TapeFunction constant(boolean term) {
        return function(Routine.number(graph, 0), 0, 1, term, false);
    }

    /** The outermost condition by which data choose between things that vary. */
    private @Nullable Node dataCondition(Node root, Roles roles) {
        Node condition = null;
        for (Node node : Node.schedule(root)) {
            if (node.op() == Op.SELECT && !isData(node, roles) && isData(node.argument(0), roles)) {
                condition = node.argument(0);
            }
        }
        return condition;
    }

    private Specialisation.Call call(Node node, Roles roles, boolean term) {
        boolean invariant = isLoopInvariant(node, roles);
        Cut cut = new Cut(invariant ? new Roles(roles.varying(), 0, 0, roles.use()) : roles);
        TapeFunction function = function(cut.of(node), cut.operands.size(), cut.data.size(), term, invariant);
        return new Specialisation.Call(
                function,
                cut.operands,
                new Numbers(cut.data),
                new int[function.arity],
                new double[cut.data.size() + 1]);
    }

    private TapeFunction function(Node body, int arity, int numbers, boolean term, boolean invariant) {
        Node node = term ? graph.mul(Routine.number(graph, numbers), body) : body;
        Map<Node, TapeFunction> known = term ? terms : invariant ? invariantValues : values;
        TapeFunction function = known.get(node);
        if (function == null || function.arity != arity) {
            function = new TapeFunction(graph, node, arity, term, invariant);
            known.put(node, function);
        }
        return function;
    }

    private boolean isData(Node node, Roles roles) {
        return (inputs(node) & roles.varying()) == 0;
    }

    /** Whether other passes are likely to need the same value. */
    private boolean isLoopInvariant(Node node, Roles roles) {
        long read = inputs(node);
        return (read & ~roles.broadcast()) == 0 || (Long.bitCount(read) == 1 && (read & roles.recurring()) != 0);
    }

    private long inputs(Node node) {
        Long known = inputs.get(node);
        if (known != null) return known;
        long read = node.op() == Op.INPUT ? 1L << (int) node.immediate() : 0;
        for (int k = 0; k < node.arity(); k++) read |= inputs(node.argument(k));
        inputs.put(node, read);
        return read;
    }

    /** Rewrites a node as a function's body, and lists what the body reads. */
    private final class Cut {
        final List<Specialisation> operands = new ArrayList<>();
        final List<Node> data = new ArrayList<>();
        private final Map<Node, Node> images = new HashMap<>();
        private final Roles roles;

        Cut(Roles roles) {
            this.roles = roles;
        }

        Node of(Node node) {
            Node image = images.get(node);
            if (image == null) {
                image = node.isConstant() ? node : rewrite(node);
                images.put(node, image);
            }
            return image;
        }

        private Node rewrite(Node node) {
            if (isData(node, roles)) {
                data.add(node);
                return Routine.number(graph, data.size() - 1);
            }
            if (node.op() == Op.INPUT || (isLoopInvariant(node, roles) && !isMultipleOfInput(node))) {
                operands.add(
                        node.op() == Op.INPUT
                                ? new Specialisation.Operand((int) node.immediate())
                                : call(node, roles, false));
                return Routine.lanes(graph, operands.size() - 1);
            }
            if (node.op() == Op.DIV && !isData(node.argument(1), roles) && isLoopInvariant(node.argument(1), roles)) {
                return graph.mul(of(node.argument(0)), of(graph.div(graph.constant(1), node.argument(1))));
            }
            Node[] arguments = new Node[node.arity()];
            for (int k = 0; k < arguments.length; k++) arguments[k] = of(node.argument(k));
            return graph.rebuild(node, arguments);
        }

        /** A constant factor costs a function nothing. */
        private boolean isMultipleOfInput(Node node) {
            return node.op() == Op.MUL
                    && node.argument(0).isConstant()
                    && node.argument(1).op() == Op.INPUT;
        }
    }

    /** Sorts the summands of a term. Those that are loop-invariant get weights of their own, which add up over a loop. */
    private final class Summands {
        private final Roles roles;
        private final List<Specialisation.Call> calls = new ArrayList<>();
        private final List<Node> weights = new ArrayList<>();
        private Node data = graph.constant(0);
        private Node rest = graph.constant(0);
        private Node gate = graph.constant(1);

        Summands(Roles roles) {
            this.roles = roles;
        }

        Specialisation of(Node node) {
            boolean gated = node.op() == Op.SELECT
                    && node.argument(2).is(0)
                    && roles.use() == Specialisation.Use.UNNORMALISED_TERM;
            if (gated) gate = node.argument(0);
            sort(graph.constant(1), gated ? node.argument(1) : node);
            if (!rest.is(0)) add(graph.constant(1), rest);
            weights.add(gated ? graph.constant(0) : data);
            return new Specialisation.Sum(calls, new Numbers(weights));
        }

        private void sort(Node weight, Node node) {
            Op op = node.op();
            if (isData(node, roles)) {
                data = graph.add(data, graph.mul(weight, node));
            } else if (op == Op.ADD || op == Op.SUB) {
                sort(weight, node.argument(0));
                sort(op == Op.ADD ? weight : graph.negate(weight), node.argument(1));
            } else if (op == Op.MUL && (isData(node.argument(0), roles) || isData(node.argument(1), roles))) {
                int factor = isData(node.argument(0), roles) ? 0 : 1;
                sort(graph.mul(weight, node.argument(factor)), node.argument(1 - factor));
            } else if (isLoopInvariant(node, roles)) {
                add(weight, node);
            } else {
                rest = graph.add(rest, graph.mul(weight, node));
            }
        }

        private void add(Node weight, Node node) {
            weights.add(weight);
            calls.add(call(graph.select(gate, node, graph.constant(0)), roles, true));
        }
    }
}
