package org.mixrate.lang.run;

import static org.mixrate.lang.run.Dataflow.ONE;
import static org.mixrate.lang.run.Dataflow.ZERO;
import static org.mixrate.lang.run.NarrowCode.LANES;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the nodes of a {@link Dataflow} into {@link Step}s, and gives their values places. Its sizes affect only speed. */
final class StepWriter {
    /** The most elements in a vector. The registers of a body then stay in the nearest cache. */
    static final int WIDTH = 256;

    /** Up to so many terms of a sum, or calls of a body, are quicker without a loop of their own. */
    private static final int SHORT = 3;

    /** The fewest sums for which vectors along them pay. */
    private static final int FEWEST_ROWS = 24;

    /** Measured times, in the operations of {@link Routine#cost}. */
    private static final int STEP_COST = 60;

    private static final int ARITHMETIC_COST = 20;
    private static final int TERM_COST = 13;
    private static final int MOVE_COST = 10;
    private static final int MATRIX_ENTRY_COST = 3;

    final int[] places;
    int size;
    /** A matrix takes one for each lane. */
    int registers = LANES;

    long cost;

    private final Dataflow flow;
    private final List<Step> steps = new ArrayList<>();
    /** Places for what a body does not export, and for results that nothing reads. */
    private final int scratch;

    private final Ints heads = new Ints();
    private final Ints operands = new Ints();
    private final Doubles scalars = new Doubles();

    StepWriter(Dataflow flow) {
        this.flow = flow;
        places = new int[flow.kinds.size()];
        for (int value = 0; value < places.length; value++) {
            if (flow.kinds.get(value) == Dataflow.GIVEN) place(value);
        }
        scratch = size;
        int longest = 1;
        for (Body body : flow.bodies) longest = Math.max(longest, body.instructions.size());
        size += LANES * longest;
    }

    Step[] finish() {
        closeArithmetic();
        return steps.toArray(new Step[0]);
    }

    /** Sums, and calls that only multiply and add, of which none reads another. */
    void arithmetic(int[] nodes) {
        Arrays.sort(nodes);
        Map<IntBuffer, List<Integer>> matrices = new LinkedHashMap<>();
        List<Integer> sums = new ArrayList<>();
        List<Integer> products = new ArrayList<>();
        for (int node : nodes) {
            if (!flow.isSum(node)) {
                unroll(flow.bodies.get(flow.kinds.get(node)), node);
                continue;
            }
            int[] terms = terms(node);
            if (flow.kinds.get(node) == Dataflow.MATRIX_SUM && terms.length > 1) {
                for (int k = 0; k < terms.length; k++) terms[k] = places[flow.lefts.get(terms[k])];
                List<Integer> rows = matrices.putIfAbsent(IntBuffer.wrap(terms), new ArrayList<>(List.of(node)));
                if (rows != null) rows.add(node);
            } else if (terms.length <= SHORT) {
                unroll(terms, node);
            } else {
                boolean plain = true;
                for (int term : terms) plain &= flow.rights.get(term) == ONE;
                (plain ? sums : products).add(node);
            }
        }
        for (Map.Entry<IntBuffer, List<Integer>> matrix : matrices.entrySet()) {
            List<Integer> rows = matrix.getValue();
            int blocks = rows.size() < FEWEST_ROWS ? 0 : (rows.size() + WIDTH - 1) / WIDTH;
            if (blocks == 0) sums.addAll(rows);
            for (int b = 0; b < blocks; b++) {
                int from = (int) ((long) b * rows.size() / blocks);
                matrix(matrix.getKey().array(), rows.subList(from, (int) ((b + 1L) * rows.size() / blocks)));
            }
        }
        if (!sums.isEmpty()) sums(sums);
        if (!products.isEmpty()) products(products);
    }

    /** Calls of one body, of which none reads another. */
    void calls(Body body, int[] nodes) {
        if (body.isAlgebraic && nodes.length <= SHORT) {
            for (int node : nodes) unroll(body, node);
            return;
        }
        closeArithmetic();
        Arrays.sort(nodes);
        registers = Math.max(registers, 1 + body.instructions.size() + body.inputs.size());
        for (int from = 0; from < nodes.length; from += WIDTH / LANES)
            vectors(body, Arrays.copyOfRange(nodes, from, Math.min(nodes.length, from + WIDTH / LANES)));
    }

    private void unroll(Body body, int call) {
        int[] results = new int[body.instructions.size()];
        for (int j = 0; j < results.length; j++) {
            int export = body.exports.indexOf(j);
            results[j] = export < 0 ? scratch + LANES * j : place(call + export);
            Instruction instruction = body.instructions.get(j);
            int[] read = body.operands.get(j).clone();
            for (int k = 0; k < read.length; k++) read[k] = read[k] < 0 ? results[~read[k]] : input(call, read[k]);
            if (!instruction.isArithmetic()) {
                closeArithmetic();
                Step step = read.length == 1
                        ? new Step.Root(results[j], read[0])
                        : new Step.Quotient(results[j], read[0], read[1]);
                add(step, 0);
                continue;
            }
            int one = places[ONE];
            double s = scalar(call, 2 * j);
            double t = scalar(call, 2 * j + 1);
            int c = instruction.adds() ? read[read.length - 1] : one;
            if (read.length == 0) multiplyAdd(results[j], s, one, one, -0.0, one);
            else if (instruction.multiplies()) multiplyAdd(results[j], s, read[0], read[1], t, c);
            else multiplyAdd(results[j], s, one, read[0], t, c);
        }
    }

    private void unroll(int[] terms, int sum) {
        int before = places[flow.starts.get(sum)];
        int out = place(sum);
        for (int term : terms) {
            multiplyAdd(out, flow.weights.get(term), first(term), second(term), 1, before);
            before = out;
        }
    }

    /** The factor that the weight multiplies first. A lone factor must come second, where its product is not rounded. */
    private int first(int term) {
        return places[flow.rights.get(term) == ONE ? ONE : flow.lefts.get(term)];
    }

    private int second(int term) {
        return places[flow.rights.get(term) == ONE ? flow.lefts.get(term) : flow.rights.get(term)];
    }

    private void multiplyAdd(int out, double s, int a, int b, double t, int c) {
        operands.add(out);
        operands.add(a);
        operands.add(b);
        operands.add(c);
        scalars.add(s);
        scalars.add(t);
        cost += ARITHMETIC_COST;
    }

    private void closeArithmetic() {
        if (operands.size() > 0) add(new Step.Arithmetic(operands.drain(), scalars.drain()), 0);
    }

    private void products(List<Integer> nodes) {
        closeArithmetic();
        for (int node : nodes) {
            for (int term : terms(node)) {
                operands.add(first(term));
                operands.add(second(term));
                scalars.add(flow.weights.get(term));
            }
            heads.add(place(node));
            heads.add(places[flow.starts.get(node)]);
            heads.add(scalars.size());
        }
        long time = (long) TERM_COST * scalars.size() + (long) ARITHMETIC_COST * nodes.size();
        add(new Step.Products(heads.drain(), operands.drain(), scalars.drain()), time);
    }

    /** The shorter of a pair is filled up with zeros. */
    private void sums(List<Integer> nodes) {
        closeArithmetic();
        for (int i = 0; i < nodes.size(); i += 2) {
            boolean alone = i + 1 == nodes.size();
            int[][] pair = {terms(nodes.get(i)), alone ? new int[0] : terms(nodes.get(i + 1))};
            for (int k = 0; k < Math.max(pair[0].length, pair[1].length); k++) {
                for (int[] terms : pair) {
                    operands.add(places[k < terms.length ? flow.lefts.get(terms[k]) : ZERO]);
                    scalars.add(k < terms.length ? flow.weights.get(terms[k]) : -0.0);
                }
            }
            heads.add(place(nodes.get(i)));
            heads.add(alone ? scratch : place(nodes.get(i + 1)));
            heads.add(places[flow.starts.get(nodes.get(i))]);
            heads.add(places[alone ? ZERO : flow.starts.get(nodes.get(i + 1))]);
            heads.add(scalars.size());
        }
        long time = (long) TERM_COST * scalars.size() / 2 + (long) ARITHMETIC_COST * nodes.size();
        add(new Step.Sums(heads.drain(), operands.drain(), scalars.drain()), time);
    }

    private void matrix(int[] sources, List<Integer> rows) {
        closeArithmetic();
        int first = size;
        int[] starts = new int[rows.size()];
        double[][] columns = new double[sources.length][starts.length];
        for (int i = 0; i < starts.length; i++) {
            int row = rows.get(i);
            starts[i] = places[flow.starts.get(row)];
            place(row);
            for (int k = 0, term = flow.firsts.get(row); term >= 0; term = flow.nexts.get(term))
                columns[k++][i] = flow.weights.get(term);
        }
        long entries = (long) sources.length * (starts.length + FEWEST_ROWS);
        add(
                new Step.Matrix(first, starts, sources, columns),
                MATRIX_ENTRY_COST * entries + 2L * MOVE_COST * starts.length);
    }

    private void vectors(Body body, int[] calls) {
        int[][] sources = new int[body.inputs.size()][calls.length];
        for (int k = 0; k < sources.length; k++) {
            boolean run = true;
            for (int i = 0; i < calls.length; i++) {
                sources[k][i] = input(calls[i], k);
                run &= sources[k][i] == sources[k][0] + LANES * i;
            }
            if (run) sources[k] = new int[] {sources[k][0]};
            else cost += (long) MOVE_COST * calls.length;
        }
        Step.Loop[] loops = new Step.Loop[body.instructions.size()];
        long operations = 0;
        for (int j = 0; j < loops.length; j++) {
            int[] read = body.operands.get(j).clone();
            for (int k = 0; k < read.length; k++) read[k] = 2 * (1 + (read[k] < 0 ? ~read[k] : loops.length + read[k]));
            loops[j] = new Step.Loop(
                    body.instructions.get(j),
                    read,
                    scalar(calls[0], 2 * j),
                    spread(calls, 2 * j),
                    scalar(calls[0], 2 * j + 1),
                    spread(calls, 2 * j + 1));
            operations += body.instructions.get(j).cost();
        }
        int first = size;
        int[] exports = new int[body.exports.size()];
        for (int e = 0; e < exports.length; e++) {
            exports[e] = body.exports.get(e);
            for (int call : calls) place(call + e);
        }
        add(
                new Step.Vectors(first, calls.length, sources, loops, exports),
                Frame.time(operations + exports.length, LANES * calls.length));
    }

    /** One of the scalars for each lane of each call; null if all calls have the same. */
    private double @Nullable [] spread(int[] calls, int index) {
        boolean same = true;
        for (int call : calls) same &= Double.compare(scalar(call, index), scalar(calls[0], index)) == 0;
        if (same) return null;
        double[] each = new double[LANES * calls.length];
        for (int i = 0; i < calls.length; i++) Arrays.fill(each, LANES * i, LANES * (i + 1), scalar(calls[i], index));
        return each;
    }

    private int[] terms(int sum) {
        int count = 0;
        for (int term = flow.firsts.get(sum); term >= 0; term = flow.nexts.get(term)) count++;
        int[] terms = new int[count];
        terms[0] = flow.firsts.get(sum);
        for (int k = 1; k < count; k++) terms[k] = flow.nexts.get(terms[k - 1]);
        return terms;
    }

    private int input(int call, int index) {
        return places[flow.reads.get(flow.firsts.get(call) + index)];
    }

    private double scalar(int call, int index) {
        return flow.scalars.get(flow.starts.get(call) + index);
    }

    private int place(int value) {
        places[value] = size;
        size += LANES;
        return places[value];
    }

    private void add(Step step, long time) {
        steps.add(step);
        cost += STEP_COST + time;
    }
}
