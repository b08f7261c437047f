package org.mixrate.lang.tape;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.mixrate.lang.ir.Derivatives;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Substitution;
import org.mixrate.lang.run.Routine;
import org.mixrate.math.Matrices;

/**
 * The gradient of a tape at one point, with vectors along its calls. A {@link Plan} has a lane for each point, and takes about
 * as long for 64 points as for one. Here a lane is one of many calls of the same function that do not depend on each other,
 * such as the terms of a likelihood. Immutable, so threads share it.
 */
public final class VectorPlan {

    /** The most calls in one step. Its registers then stay in the nearest cache. */
    static final int WIDTH = 256;

    /** What a step costs besides its loops, what a loop costs to start, and what a scalar move costs, in operations. */
    private static final int STEP_COST = 400;

    private static final int LOOP_COST = 30;
    private static final int MOVE_COST = 6;

    /** Some calls whose results lie side by side, from the place {@code first} among the values. */
    sealed interface Step {}

    /**
     * Calls of one function. The routine's positions are the operands, the numbers, the result, and the slope in each operand.
     * A function that {@link TapeFunction#recomputes} has a second routine for its slopes, which starts from the result's adjoint.
     *
     * @param sources for each operand, the place of its value in each call; or one place, if all calls share it
     * @param numbers the same for the data
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Calls(
            int first, int count, TapeFunction function, List<Routine> routines, int[][] sources, double[][] numbers)
            implements Step {}

    /** Rows of a matrix of data times the values at some places. */
    @SuppressWarnings("ArrayRecordComponent")
    record Product(int first, int[] sources, double[][] rows, double[][] columns) implements Step {}

    private record Group(int level, Object kind) {}

    private record Variant(TapeFunction function, BitSet shared) {}

    final Tape tape;
    final List<Step> steps = new ArrayList<>();
    final int[] checks;

    /** For each slot, its place among the values. The inputs come first. */
    final int[] places;

    int size;

    private final ExpressionGraph graph;
    private final Map<Variant, List<Routine>> routines = new HashMap<>();
    private long cost;

    /** Use it under the graph's lock. */
    private VectorPlan(ExpressionGraph graph, Tape tape) {
        this.graph = graph;
        this.tape = tape;
        places = new int[tape.size];
        size = tape.inputs;
        checks = IntStream.range(1, tape.size)
                .filter(call -> tape.operations[call] instanceof Check)
                .toArray();
        cost = (long) MOVE_COST * (2 * checks.length + tape.inputs);
        List<Map.Entry<Group, Ints>> groups = new ArrayList<>(groups().entrySet());
        groups.sort(Comparator.comparingInt(group -> group.getKey().level));
        for (Map.Entry<Group, Ints> group : groups) {
            int[] slots = group.getValue().toArray();
            for (int from = 0; from < slots.length; from += WIDTH) {
                int[] some = Arrays.copyOfRange(slots, from, Math.min(slots.length, from + WIDTH));
                steps.add(group.getKey().kind instanceof TapeFunction function ? calls(function, some) : product(some));
                for (int slot : some) places[slot] = size++;
            }
        }
    }

    public static VectorPlan of(ExpressionGraph graph, Tape tape) {
        synchronized (graph) {
            return new VectorPlan(graph, tape);
        }
    }

    /** Roughly its time, in the operations of {@link Plan#cost} on a full batch. */
    public long cost() {
        return cost;
    }

    /** The slots that the target or a check needs, by what computes them and by their depth. Terms all come last. */
    private Map<Group, Ints> groups() {
        boolean[] needed = new boolean[tape.size];
        for (int call = tape.size - 1; call > 0; call--) {
            needed[tape.owner(call)] |= needed[call] || tape.isTerm(call) || tape.operations[call] instanceof Check;
            for (int k = 0; needed[call] && k < tape.arity(call); k++) needed[tape.operand(call, k)] = true;
        }
        int[] levels = new int[tape.size];
        Map<Group, Ints> groups = new LinkedHashMap<>();
        for (int call = 1; call < tape.size; call++) {
            Operation operation = tape.operations[call];
            if (operation instanceof Operation.Input) places[call] = (int) tape.number(call, 0);
            if (!needed[call] || !(operation instanceof TapeFunction || operation instanceof Operation.Rows)) continue;
            for (int k = 0; k < tape.arity(call); k++)
                levels[call] = Math.max(levels[call], 1 + levels[tape.owner(tape.operand(call, k))]);
            Object kind = operation instanceof TapeFunction
                    ? operation
                    : IntBuffer.wrap(tape.operands, tape.firstOperands[call], tape.arity(call));
            Ints slots = groups.computeIfAbsent(
                    new Group(tape.isTerm(call) ? Integer.MAX_VALUE : levels[call], kind), group -> new Ints());
            for (int r = 0; r < (operation instanceof Operation.Rows rows ? rows.count : 1); r++) slots.add(call + r);
        }
        return groups;
    }

    private Product product(int[] slots) {
        int owner = tape.owner(slots[0]);
        int[] sources = IntStream.range(0, tape.arity(owner))
                .map(k -> places[tape.operand(owner, k)])
                .toArray();
        double[][] rows = new double[slots.length][];
        for (int i = 0; i < rows.length; i++) {
            int from = tape.firstNumbers[tape.owner(slots[i])] + (slots[i] - tape.owner(slots[i])) * sources.length;
            rows[i] = Arrays.copyOfRange(tape.numbers, from, from + sources.length);
        }
        cost += STEP_COST + (long) (3 * rows.length + LOOP_COST) * sources.length + (long) LOOP_COST * rows.length;
        return new Product(size, sources, rows, Matrices.transpose(rows));
    }

    private Calls calls(TapeFunction function, int[] calls) {
        int[][] sources = new int[function.arity][];
        double[][] numbers = new double[tape.firstNumbers[calls[0] + 1] - tape.firstNumbers[calls[0]]][];
        BitSet shared = new BitSet();
        for (int k = 0; k < sources.length + numbers.length; k++) {
            if (k < sources.length) sources[k] = sources(calls, k);
            else numbers[k - sources.length] = numbers(calls, k - sources.length);
            shared.set(k, k >= sources.length && numbers[k - sources.length].length == 1);
        }
        List<Routine> compiled =
                routines.computeIfAbsent(new Variant(function, shared), variant -> compile(variant, numbers.length));
        cost += STEP_COST
                + (long) compiled.stream().mapToInt(Routine::cost).sum() * (calls.length + LOOP_COST)
                + 2L * MOVE_COST * sources.length * calls.length;
        return new Calls(size, calls.length, function, compiled, sources, numbers);
    }

    private int[] sources(int[] calls, int k) {
        int[] all = new int[calls.length];
        boolean same = true;
        for (int i = 0; i < all.length; i++) {
            all[i] = places[tape.operand(calls[i], k)];
            same &= all[i] == all[0];
        }
        return same ? Arrays.copyOf(all, 1) : all;
    }

    private double[] numbers(int[] calls, int k) {
        double[] all = new double[calls.length];
        boolean same = true;
        for (int i = 0; i < all.length; i++) {
            all[i] = tape.number(calls[i], k);
            same &= Double.compare(all[i], all[0]) == 0;
        }
        return same ? Arrays.copyOf(all, 1) : all;
    }

    /**
     * Data that all the calls share stay numbers of the routine, and the rest become registers. A shared operand stays a
     * register too: as a number it would be merged with others, and the product could underflow.
     */
    private List<Routine> compile(Variant variant, int numbers) {
        int arity = variant.function.arity;
        List<Node> operands =
                IntStream.range(0, arity).mapToObj(k -> Routine.lanes(graph, k)).toList();
        List<Node> values = new ArrayList<>(List.of(variant.function.node));
        boolean recomputes = variant.function.recomputes;
        Node seed = recomputes ? Routine.lanes(graph, arity + numbers) : graph.constant(1);
        values.addAll(new Derivatives(graph).gradient(variant.function.node, seed, operands));
        Substitution roles = new Substitution(graph);
        for (int k = 0; k < arity + numbers; k++)
            roles.bind(
                    k < arity ? operands.get(k) : Routine.number(graph, k - arity),
                    variant.shared.get(k) ? Routine.number(graph, k) : Routine.lanes(graph, k));
        List<Routine.Result> results = new ArrayList<>();
        for (Node value : values)
            results.add(new Routine.Result(roles.of(value), arity + numbers + results.size(), Routine.NO_ADDEND));
        if (!recomputes) return List.of(new Routine(graph, results, false));
        return List.of(
                new Routine(graph, results.subList(0, 1), false),
                new Routine(graph, results.subList(1, results.size()), false));
    }
}
