package org.mixrate.lang.update;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.mixrate.chain.Support;
import org.mixrate.chain.Update;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.run.FormulaCode;
import org.mixrate.lang.run.FormulaEvaluator;

/** Which draws each part of an update's formula contains, and where they meet. Input d + 1 is draw d. */
final class DrawStructure {

    private static final BitSet NONE = new BitSet();

    private final List<Node> results;
    private final List<Node> schedule;
    private final Map<Node, BitSet> draws = new HashMap<>();

    /** The first result as a sum of terms, each with its constant factor. */
    private final Map<Node, Double> terms = new LinkedHashMap<>();

    DrawStructure(List<Node> results) {
        this.results = results;
        schedule = Node.schedule(results.toArray(new Node[0]));
        for (Node node : schedule) {
            BitSet own = new BitSet();
            if (node.op() == Op.INPUT && node.immediate() > 0) own.set((int) node.immediate() - 1);
            for (int k = 0; k < node.arity(); k++) own.or(drawsOf(node.argument(k)));
            boolean same = node.arity() > 0 && own.equals(drawsOf(node.argument(0)));
            draws.put(node, same ? drawsOf(node.argument(0)) : own);
        }
        terms.put(results.get(0), 1.0);
        for (int i = schedule.size() - 1; i >= 0; i--) expand(schedule.get(i));
    }

    private BitSet drawsOf(Node node) {
        return draws.getOrDefault(node, NONE);
    }

    /** Replaces a term that is itself a sum or a constant multiple of several draws by its arguments. */
    private void expand(Node node) {
        Double factor = terms.get(node);
        if (factor == null || drawsOf(node).cardinality() < 2) return;
        if (node.op() == Op.ADD || node.op() == Op.SUB) {
            terms.merge(node.argument(0), factor, Double::sum);
            terms.merge(node.argument(1), node.op() == Op.ADD ? factor : -factor, Double::sum);
        } else if (node.op() == Op.MUL && node.argument(0).isConstant()) {
            terms.merge(node.argument(1), factor * node.argument(0).immediate(), Double::sum);
        } else return;
        terms.remove(node);
    }

    /** The results without the terms that are constant in a draw, so that a search along it ignores the rest. */
    List<Node> resultsWith(int draw, ExpressionGraph graph) {
        Node sum = graph.constant(0);
        for (Map.Entry<Node, Double> term : terms.entrySet()) {
            if (drawsOf(term.getKey()).get(draw)) sum = graph.add(sum, graph.mul(term.getValue(), term.getKey()));
        }
        List<Node> kept = new ArrayList<>(List.of(sum));
        results.stream().skip(1).filter(node -> drawsOf(node).get(draw)).forEach(kept::add);
        return kept;
    }

    /** Each nonlinear operation on two random arguments, and each linear form of several draws that feeds any. */
    List<Update.Interaction> interactions() {
        Set<Node> found = new LinkedHashSet<>();
        for (Node node : schedule) {
            if (isLinear(node) || drawsOf(node).cardinality() < 2) continue;
            for (int k = 0; k < node.arity(); k++) {
                if (isLinear(node.argument(k)) && drawsOf(node.argument(k)).cardinality() > 1)
                    found.add(node.argument(k));
            }
            if (randomArguments(node) > 1 && !node.isLogical()) found.add(node);
        }
        return found.stream().map(this::interaction).toList();
    }

    private boolean isLinear(Node node) {
        return switch (node.op()) {
            case ADD, SUB -> true;
            case MUL -> randomArguments(node) < 2;
            case DIV -> drawsOf(node.argument(1)).isEmpty();
            default -> false;
        };
    }

    private int randomArguments(Node node) {
        int count = 0;
        for (int k = 0; k < node.arity(); k++)
            count += drawsOf(node.argument(k)).isEmpty() ? 0 : 1;
        return count;
    }

    private Update.Interaction interaction(Node node) {
        FormulaEvaluator evaluator = new FormulaEvaluator(new FormulaCode(node), Support.LINE);
        return new Update.Interaction(drawsOf(node).stream().boxed().toList(), (lanes, x, scores, values) -> {
            double[][] inputs = new double[scores.length + 1][];
            inputs[0] = x;
            System.arraycopy(scores, 0, inputs, 1, scores.length);
            evaluator.run(lanes, inputs, new double[][] {values});
        });
    }
}
