package org.mixrate.lang.tape;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.mixrate.lang.ir.Derivatives;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.ir.Node;
import org.mixrate.lang.ir.Substitution;
import org.mixrate.lang.run.Doubles;
import org.mixrate.lang.run.Ints;
import org.mixrate.lang.run.Routine;
import org.mixrate.lang.run.ScalarEvaluator;

/** Writes out affine calls of a tape as a constant plus multiples of the slots that are not affine themselves. */
final class LinearForms {
    /** A form that takes more steps than this to write out is given up. */
    private static final int MOST_STEPS = 1000;

    /** constant + Σ weights[k] · slots[k]. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Form(int[] slots, double[] weights, double constant) {}

    /** An expression that is affine in a function's operands, with coefficients that depend on each call's data. */
    static final class Affine {
        private final int arity;
        private final ScalarEvaluator coefficients;
        private final double[] values;

        private Affine(ExpressionGraph graph, Node node, int arity) {
            this.arity = arity;
            List<Node> operands = new ArrayList<>();
            Substitution origin = new Substitution(graph);
            for (int k = 0; k < arity; k++) {
                operands.add(Routine.lanes(graph, k));
                origin.bind(operands.get(k), graph.constant(0));
            }
            List<Node> nodes = new Derivatives(graph).gradient(node, graph.constant(1), operands);
            nodes.add(origin.of(node));
            coefficients = new ScalarEvaluator(nodes, 2);
            values = new double[coefficients.size()];
        }

        static Optional<Affine> of(ExpressionGraph graph, Node root, int arity) {
            for (Node node : Node.schedule(root)) {
                boolean affine = switch (node.op()) {
                    case INPUT, ADD, SUB -> true;
                    case MUL -> !Routine.readsLanes(node.argument(0)) || !Routine.readsLanes(node.argument(1));
                    case DIV -> !Routine.readsLanes(node.argument(1));
                    default -> !Routine.readsLanes(node);
                };
                if (!affine) return Optional.empty();
            }
            return Optional.of(new Affine(graph, root, arity));
        }
    }

    private final ExpressionGraph graph;
    private final Tape tape;
    private final Map<Operation, Optional<Affine>> functions = new HashMap<>();
    private final Ints pending = new Ints();
    private final Doubles pendingWeights = new Doubles();
    private final Ints found = new Ints();
    /** For each slot, its place in the form that is being written, counted from 1. */
    private final int[] places;

    private final double[] weights = new double[MOST_STEPS];
    private final BitSet opened = new BitSet();
    private long entriesOpened;

    LinearForms(ExpressionGraph graph, Tape tape) {
        this.graph = graph;
        this.tape = tape;
        places = new int[tape.size];
    }

    /** The operands of all the calls that it has written out so far, each call counted once. */
    long entriesOpened() {
        return entriesOpened;
    }

    /** Lets each call count again. */
    void forget() {
        opened.clear();
        entriesOpened = 0;
    }

    /** A multiple of an expression at one call's operands and data. Unless it is {@code deep}, the operands stay as they are. */
    Optional<Form> of(Affine expression, int call, double factor, boolean deep) {
        double constant = open(expression, call, factor);
        int step = 0;
        for (; step < pending.size() && step < MOST_STEPS; step++) {
            int slot = pending.get(step);
            double weight = pendingWeights.get(step);
            Optional<Affine> affine = deep ? affine(slot) : Optional.empty();
            boolean row = deep && tape.operations[tape.owner(slot)] instanceof Operation.Rows;
            if (row) openRow(slot, weight);
            else if (affine.isPresent()) constant += open(affine.get(), slot, weight);
            else keep(slot, weight);
            if ((row || affine.isPresent()) && !opened.get(slot)) {
                opened.set(slot);
                entriesOpened += tape.arity(tape.owner(slot));
            }
        }
        boolean whole = step == pending.drain().length;
        pendingWeights.drain();
        int[] slots = found.drain();
        for (int slot : slots) places[slot] = 0;
        return whole ? Optional.of(new Form(slots, Arrays.copyOf(weights, slots.length), constant)) : Optional.empty();
    }

    /** The factor of data by which a call multiplies its one operand; NaN if it does anything else. */
    double factor(int call) {
        Affine affine = tape.arity(call) == 1 ? affine(call).orElse(null) : null;
        if (affine == null) return Double.NaN;
        affine.coefficients.run(tape.numbers, tape.firstNumbers[call], affine.values);
        return affine.values[affine.coefficients.result(1)] == 0
                ? affine.values[affine.coefficients.result(0)]
                : Double.NaN;
    }

    private Optional<Affine> affine(int slot) {
        if (!(tape.operations[slot] instanceof TapeFunction function)) return Optional.empty();
        Optional<Affine> affine = functions.get(function);
        if (affine == null) {
            affine = Affine.of(graph, function.node, function.arity);
            functions.put(function, affine);
        }
        return affine;
    }

    /** Queues a call's operands, and returns its constant. */
    private double open(Affine affine, int call, double weight) {
        affine.coefficients.run(tape.numbers, tape.firstNumbers[call], affine.values);
        for (int k = 0; k < affine.arity; k++)
            queue(tape.operand(call, k), weight * affine.values[affine.coefficients.result(k)]);
        return weight * affine.values[affine.coefficients.result(affine.arity)];
    }

    private void openRow(int slot, double weight) {
        int call = tape.owner(slot);
        int columns = tape.arity(call);
        for (int k = 0; k < columns; k++)
            queue(tape.operand(call, k), weight * tape.number(call, (slot - call) * columns + k));
    }

    private void queue(int slot, double weight) {
        if (weight == 0) return;
        pending.add(slot);
        pendingWeights.add(weight);
    }

    private void keep(int slot, double weight) {
        if (places[slot] == 0) {
            weights[found.size()] = 0;
            found.add(slot);
            places[slot] = found.size();
        }
        weights[places[slot] - 1] += weight;
    }
}
