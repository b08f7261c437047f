package org.mixrate.lang.tape;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.Substitution;
import org.mixrate.lang.run.Routine;

/**
 * Moves a uniform draw Φ(z) into the one call that reads it, if that call compares. A test such as u &lt; p or log(u)
 * &lt; r is then one routine, which decides it without computing Φ.
 */
final class UniformInlining {
    private record Site(TapeFunction reader, int operand) {}

    private UniformInlining() {}

    /** A tape with the same slots, of which these are its results. Use it under the graph's lock. */
    static Tape of(ExpressionGraph graph, Tape tape, List<Integer> results) {
        int[] reads = new int[tape.size];
        for (int slot : results) reads[slot]++;
        for (int k = 0; k < tape.firstOperands[tape.size]; k++) reads[tape.operands[k]]++;
        Node uniform = graph.apply(Op.PHI, Routine.lanes(graph, 0));
        Map<Site, TapeFunction> merged = new HashMap<>();
        Tape inlined = tape;
        for (int call = 1; call < tape.size; call++) {
            for (int k = 0; k < tape.arity(call); k++) {
                int slot = tape.operand(call, k);
                if (reads[slot] > 1 || !(tape.operations[slot] instanceof TapeFunction f && f.node.equals(uniform)))
                    continue;
                if (!(inlined.operations[call] instanceof TapeFunction reader) || reader.isTerm) continue;
                if (Node.schedule(reader.node).stream().noneMatch(node -> node.op() == Op.LESS)) continue;
                if (inlined.equals(tape)) inlined = copy(tape);
                inlined.operations[call] = merged.computeIfAbsent(new Site(reader, k), site -> merge(graph, site));
                inlined.operands[tape.firstOperands[call] + k] = tape.operand(slot, 0);
            }
        }
        return inlined;
    }

    private static TapeFunction merge(ExpressionGraph graph, Site site) {
        Node operand = Routine.lanes(graph, site.operand);
        Substitution ofScore = new Substitution(graph);
        ofScore.bind(operand, graph.apply(Op.PHI, operand));
        return new TapeFunction(graph, ofScore.of(site.reader.node), site.reader.arity, false, false);
    }

    private static Tape copy(Tape tape) {
        TapeCopy copy = new TapeCopy(tape);
        for (int call = 1; call < tape.size; call++) copy.keep(call);
        return copy.tape;
    }
}
