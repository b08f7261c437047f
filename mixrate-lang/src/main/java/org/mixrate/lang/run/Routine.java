package org.mixrate.lang.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mixrate.lang.ir.Derivatives;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;

/**
 * The body of a loop: nodes compiled once, and run by a {@link Frame} on other registers and other data at each call.
 * A call binds a register to each position. Every register has a twin, which holds its tangent. Immutable.
 */
public final class Routine {
    /** In place of an addend, for a result that replaces what its register held. */
    public static final int NO_ADDEND = -1;

    final Instruction[] instructions;
    final ScalarEvaluator scalars;
    final int temporaries;

    /** The register at {@code position} gets the value plus the register at {@code addend}, which may be itself. */
    public record Result(Node value, int position, int addend) {}

    /** Results are written in order, after all that they need is read. {@code dual} fills their twins as well. */
    public Routine(ExpressionGraph graph, List<Result> results, boolean dual) {
        Fusion fusion = new Fusion(graph);
        List<Node> tangents = dual ? tangents(graph, results) : List.of();
        for (int i = 0; i < results.size(); i++) {
            Result result = results.get(i);
            int addend = result.addend;
            fusion.write(result.value, 2 * result.position, addend < 0 ? NO_ADDEND : 2 * addend);
            if (dual) fusion.write(tangents.get(i), 2 * result.position + 1, addend < 0 ? NO_ADDEND : 2 * addend + 1);
        }
        instructions = fusion.instructions();
        scalars = new ScalarEvaluator(fusion.scalars, 2);
        temporaries = Instruction.link(instructions, scalars);
    }

    Routine(Instruction[] instructions, ScalarEvaluator scalars) {
        this.instructions = instructions;
        this.scalars = scalars;
        temporaries = Instruction.link(instructions, scalars);
    }

    /** Roughly how many arithmetic operations one lane takes. */
    public int cost() {
        int cost = 0;
        for (Instruction instruction : instructions) cost += instruction.cost();
        return cost;
    }

    /** The input that reads the register at a position. */
    public static Node lanes(ExpressionGraph graph, int position) {
        return graph.input(4 * position);
    }

    /** The input that reads one of a call's numbers, which all lanes share. */
    public static Node number(ExpressionGraph graph, int index) {
        return graph.input(2 * index + 1);
    }

    /** The position or the index that one of those inputs reads. */
    public static int index(Node input) {
        return (int) input.immediate() / (isLanes(input) ? 4 : 2);
    }

    /** Whether a node reads any register. */
    public static boolean readsLanes(Node root) {
        return Node.schedule(root).stream().anyMatch(Routine::isLanes);
    }

    static boolean isLanes(Node node) {
        return node.op() == Op.INPUT && node.immediate() % 2 == 0;
    }

    private static List<Node> tangents(ExpressionGraph graph, List<Result> results) {
        Map<Node, Node> direction = new HashMap<>();
        for (Result result : results) {
            for (Node node : Node.schedule(result.value)) {
                if (isLanes(node)) direction.put(node, graph.input((int) node.immediate() + 2));
            }
        }
        Derivatives along = new Derivatives(graph, direction);
        List<Node> tangents = new ArrayList<>();
        for (Result result : results) tangents.add(along.of(result.value));
        return tangents;
    }
}
