package org.mixrate.lang.tape;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Op;
import org.mixrate.lang.ir.Scalars;
import org.mixrate.lang.quantile.Quantiles;
import org.mixrate.lang.run.Routine;

/** A tape written out as scalar {@link Terms}, in which each value that can only be 0 or 1 also has its {@link Distances distance}. */
final class Unrolled {
    /** The term that a call on the tape computes with a primitive. */
    record Primitive(Op op, int call) {}

    final Terms terms;
    final Distances logic;

    /** The term that holds each slot of the tape. */
    final int[] slots;

    /** These three are keyed by term. */
    final Map<Integer, Primitive> primitives = new HashMap<>();

    final Map<Integer, Integer> conditions = new HashMap<>();
    final Map<Integer, Double> constants = new HashMap<>();

    private final Tape tape;
    private final Quantiles quantiles = new Quantiles(false);

    Unrolled(Tape tape) {
        this.tape = tape;
        terms = new Terms(tape.inputs);
        logic = new Distances(terms);
        slots = new int[tape.size];
        for (int call = 1; call < tape.size; call++) {
            Operation operation = tape.operations[call];
            if (operation instanceof Operation.Input) slots[call] = (int) tape.number(call, 0);
            else if (operation instanceof TapeFunction function) slots[call] = function(function, call);
            else if (!(operation instanceof Check)) slots[call] = row(tape.owner(call), call - tape.owner(call));
        }
    }

    private int row(int call, int row) {
        int[] columns = IntStream.range(0, tape.arity(call))
                .map(k -> slots[tape.operand(call, k)])
                .toArray();
        return terms.add(
                values -> {
                    double sum = 0;
                    for (int k = 0; k < columns.length; k++)
                        sum += tape.number(call, row * columns.length + k) * values[columns[k]];
                    return sum;
                },
                columns);
    }

    private int function(TapeFunction function, int call) {
        Map<Node, Integer> made = new HashMap<>();
        int term = 0;
        for (Node node : Node.schedule(function.node)) {
            int[] read = new int[node.arity()];
            Arrays.setAll(read, k -> Objects.requireNonNull(made.get(node.argument(k))));
            if (node.isConstant()) term = constant(node.immediate());
            else if (node.op() != Op.INPUT) term = apply(node, read, call);
            else if (Routine.readsLanes(node)) term = slots[tape.operand(call, Routine.index(node))];
            else term = constant(tape.number(call, Routine.index(node)));
            made.put(node, term);
        }
        return term;
    }

    int constant(double value) {
        int term = terms.add(values -> value);
        constants.put(term, value);
        if (value == 0 || value == 1) conditions.put(term, value == 1 ? logic.always : logic.not(logic.always));
        return term;
    }

    private int apply(Node node, int[] read, int call) {
        List<Integer> varying = new ArrayList<>();
        for (int term : read) {
            if (!constants.containsKey(term)) varying.add(term);
        }
        if (varying.isEmpty()) return constant(folded(node, read, 0));
        Op op = node.op();
        if (op == Op.SELECT && constants.containsKey(read[0])) return read[constants.get(read[0]) != 0 ? 1 : 2];
        Integer only = varying.size() == 1 ? conditions.get(varying.get(0)) : null;
        if (only != null && folded(node, read, 0) == folded(node, read, 1)) return constant(folded(node, read, 0));
        int term = terms.add(values -> value(node, read, values), read);
        primitives.put(term, new Primitive(op, call));
        int[] known = Arrays.stream(read)
                .map(argument -> conditions.getOrDefault(argument, -1))
                .toArray();
        boolean logical = Arrays.stream(known).allMatch(condition -> condition >= 0);
        if (only != null) {
            // A function of one condition, such as 1 − k or k == 1, may be that condition or its opposite.
            if (folded(node, read, 0) == 0 && folded(node, read, 1) == 1) conditions.put(term, only);
            if (folded(node, read, 0) == 1 && folded(node, read, 1) == 0) conditions.put(term, logic.not(only));
        } else if (op == Op.LESS || op == Op.LESS_EQUAL || op == Op.EQUAL) {
            conditions.put(term, logic.comparison(op, read[0], read[1]));
        } else if (logical && op == Op.SELECT) {
            conditions.put(term, logic.choice(known[0], known[1], known[2]));
        } else if (logical && op == Op.MUL) {
            conditions.put(term, logic.and(known[0], known[1]));
        }
        return term;
    }

    /** The value where every argument that is no constant equals {@code rest}. */
    private double folded(Node node, int[] read, double rest) {
        double[] values = Arrays.stream(read)
                .mapToDouble(term -> constants.getOrDefault(term, rest))
                .toArray();
        return value(node, IntStream.range(0, read.length).toArray(), values);
    }

    private double value(Node node, int[] read, double[] values) {
        double first = values[read[0]];
        double last = values[read[read.length - 1]];
        if (node.op() == Op.SELECT) return first != 0 ? values[read[1]] : last;
        if (read.length < Op.QUANTILE_ARITY) return Scalars.applyAsStan(node.op(), node.immediate(), first, last);
        return quantiles.apply(node.op(), node.immediate(), first, values[read[1]], values[read[2]], last);
    }
}
