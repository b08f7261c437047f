package org.mixrate.lang.tape;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.ToDoubleFunction;
import org.mixrate.chain.Branches;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;

/** Lists the {@link Branches} on which some results of a tape depend, in one pass from its end. */
public final class BranchFinder {
    /** A tape with more primitives than this is not written out, since that takes some 300 bytes for each. */
    private static final int MOST_PRIMITIVES = 200_000;

    private static final Set<Op> SWITCHES =
            Set.of(Op.LESS, Op.LESS_EQUAL, Op.EQUAL, Op.MAX, Op.MIN, Op.SIGN, Op.FLOOR, Op.ROUND);
    private static final int UNUSED = -1;

    private final Unrolled tape;
    private final Distances logic;

    /** For each term, the condition under which the results depend on it. */
    private final int[] guards;

    /** For each of those conditions, the one that it narrows. */
    private final Map<Integer, Integer> outer = new HashMap<>();

    /** For each entry of a point, the threshold on it that was listed last. */
    private final Map<Integer, Integer> compared = new HashMap<>();

    private final Map<Integer, Branches.Margin> outcomes = new LinkedHashMap<>();
    private final List<Branches.Margin> peaks = new ArrayList<>();

    private BranchFinder(Tape source) {
        tape = new Unrolled(source);
        logic = tape.logic;
        guards = new int[tape.terms.size()];
        Arrays.fill(guards, UNUSED);
    }

    /**
     * Empty if the tape has branches and is too long to list them.
     *
     * @param smooth tells the calls whose branches only choose between formulas for one smooth function
     * @param lines gives the line of a place in the text
     */
    public static Optional<Branches> of(
            Tape source, List<Integer> results, IntPredicate smooth, IntUnaryOperator lines) {
        Map<TapeFunction, List<Node>> schedules = new HashMap<>();
        long primitives = 0;
        boolean switches = false;
        for (int call = 1; call < source.size; call++) {
            if (!(source.operations[call] instanceof TapeFunction function)) continue;
            List<Node> nodes = schedules.computeIfAbsent(function, own -> Node.schedule(own.node));
            primitives += nodes.size();
            switches |= !smooth.test(call) && nodes.stream().anyMatch(node -> SWITCHES.contains(node.op()));
        }
        if (primitives > MOST_PRIMITIVES) return switches ? Optional.empty() : Optional.of(Branches.NONE);
        return Optional.of(
                new BranchFinder(source).find(results, smooth, call -> lines.applyAsInt(source.place(call))));
    }

    private Branches find(List<Integer> results, IntPredicate smooth, IntUnaryOperator lines) {
        for (int slot : results) guards[tape.slots[slot]] = logic.always;
        for (int term = guards.length - 1; term >= 0; term--) {
            if (guards[term] == UNUSED) continue;
            Unrolled.Primitive primitive = tape.primitives.get(term);
            int[] read = tape.terms.arguments(term);
            Integer test = primitive != null && primitive.op() == Op.SELECT ? tape.conditions.get(read[0]) : null;
            for (int k = 0; k < read.length; k++)
                use(
                        read[k],
                        test == null || k == 0 ? guards[term] : within(guards[term], k == 1 ? test : logic.not(test)));
            if (primitive != null && !smooth.test(primitive.call()))
                list(term, primitive.op(), read, lines.applyAsInt(primitive.call()));
        }
        Terms.Part all = tape.terms
        .new Part(0, outcomes.keySet().stream().mapToInt(term -> term).toArray());
        return new Branches(List.copyOf(outcomes.values()), all::at, peaks);
    }

    private int within(int guard, int condition) {
        int inner = logic.and(guard, condition);
        if (inner > guard) outer.putIfAbsent(inner, guard);
        return inner;
    }

    /** A term with several uses is guarded by the innermost condition that they share. */
    private void use(int term, int guard) {
        int a = guard;
        int b = guards[term] == UNUSED ? guard : guards[term];
        while (a != b) {
            if (a > b) a = outer.getOrDefault(a, logic.always);
            else b = outer.getOrDefault(b, logic.always);
        }
        guards[term] = a;
    }

    private void list(int term, Op op, int[] read, int line) {
        int a = read[0];
        int b = read[read.length - 1];
        if (tape.conditions.containsKey(term)) addBothWays(guards[term], tape.conditions.get(term), line);
        switch (op) {
            case LESS, LESS_EQUAL -> addThreshold(term, tape.conditions.getOrDefault(term, logic.always), line);
            case FLOOR, ROUND -> addThreshold(term, logic.odd(a, op == Op.ROUND ? 0.5 : 0), line);
            case MAX, MIN -> addBothWays(guards[term], logic.comparison(Op.LESS, a, b), line);
            case SIGN -> addBothWays(guards[term], logic.comparison(Op.LESS, a, tape.constant(0)), line);
            case EXP -> addPeak(values -> values[a], read, line);
            case DIV -> {
                if (!tape.constants.containsKey(b))
                    addPeak(values -> -Math.log(Math.abs(values[b])), new int[] {b}, line);
            }
            case LOG_SUM_EXP, INV_LOGIT -> {
                addPeak(values -> values[a] - (a == b ? 0 : values[b]), read, line);
                addPeak(values -> (a == b ? 0 : values[b]) - values[a], read, line);
            }
            default -> {}
        }
    }

    /** Two thresholds on one draw or coordinate leave a window between them, as a middle category has. */
    private void addThreshold(int term, int condition, int line) {
        addBothWays(guards[term], condition, line);
        Integer other = compared.put(tape.terms.lastInput(term), condition);
        if (other == null) return;
        addBothWays(logic.and(guards[term], other), condition, line);
        addBothWays(logic.and(guards[term], logic.not(other)), condition, line);
    }

    private void addBothWays(int guard, int condition, int line) {
        for (int outcome : new int[] {logic.and(guard, condition), logic.and(guard, logic.not(condition))}) {
            if (outcome != logic.not(logic.always)) outcomes.putIfAbsent(outcome, tape.terms.new Part(line, outcome));
        }
    }

    private void addPeak(ToDoubleFunction<double[]> height, int[] read, int line) {
        peaks.add(tape.terms.new Part(line, tape.terms.add(height, read)));
    }
}
