package org.mixrate.lang.landmarks;

import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;

/** The functions of the continuous draws at whose zeros an update has a kink or a jump. */
public final class Switches {
    private Switches() {}

    /** Each comes after those that it contains. {@code continuous} has a bit for each continuous draw. */
    public static List<Node> of(ExpressionGraph graph, List<Node> roots, BitSet continuous) {
        List<Node> schedule = Node.schedule(roots);
        Map<Node, Dependence> dependence = Dependence.of(schedule, continuous);
        Set<Node> switches = new LinkedHashSet<>();
        for (Node node : schedule) {
            if (!Dependence.ofArguments(node, dependence).movedByNoise()) continue;
            Node function = function(graph, node);
            if (function != null) switches.add(function);
        }
        return List.copyOf(switches);
    }

    /** What changes sign where a node has a kink or a jump, if it can have one. Equality holds on no interval. */
    static @Nullable Node function(ExpressionGraph graph, Node node) {
        return switch (node.op()) {
            case LESS, LESS_EQUAL, MAX, MIN -> difference(graph, node.argument(0), node.argument(1));
            case ABS, SIGN, CBRT, ATAN2 -> difference(graph, node.argument(0), graph.constant(0));
            case FLOOR -> graph.apply(Op.SIN, graph.mul(Math.PI, node.argument(0)));
            case ROUND -> graph.apply(Op.COS, graph.mul(Math.PI, node.argument(0)));
            default -> null;
        };
    }

    /** One form for a − b, b − a and eᵃ − eᵇ, so that a zero is listed once. */
    private static @Nullable Node difference(ExpressionGraph graph, Node a, Node b) {
        if (!b.isConstant()) return a.isConstant() || b.id() < a.id() ? difference(graph, b, a) : graph.sub(a, b);
        double level = b.immediate();
        if (Double.isInfinite(level)) return null;
        if (a.op() == Op.EXP)
            return level > 0 ? difference(graph, a.argument(0), graph.constant(Math.log(level))) : null;
        if (a.op() == Op.MUL && a.argument(0).is(-1)) return difference(graph, a.argument(1), graph.constant(-level));
        if (a.op() == Op.SUB && level == 0 && !a.argument(0).isConstant()) {
            return difference(graph, a.argument(0), a.argument(1));
        }
        return graph.sub(a, b);
    }
}
