package org.mixrate.lang.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a series of calls computes, as values that are each written once. A node is one call of a {@link Body}, with a
 * value for each export, or a running sum with all its terms in their order. Nodes may run in any order that respects
 * what they read, and then give the same bits as a {@link Frame}.
 */
public final class Dataflow implements Calls {
    static final int ZERO = 0;
    static final int ONE = 1;

    /** The kinds of value that are not the index of a body. */
    static final int GIVEN = -1;

    static final int LATER_EXPORT = -2;
    static final int SUM = -3;
    /** A run of terms from matrix products. It stands alone, since its neighbours often have the same factors. */
    static final int MATRIX_SUM = -4;

    static final int REST_OF_SUM = -5;

    final List<Body> bodies = new ArrayList<>();
    final Ints kinds = new Ints();
    /** For a call, where its inputs are in {@link #reads}. For a sum, its first term. For a later export, its call. */
    final Ints firsts = new Ints();
    /** For a call, where its s and t are in {@link #scalars}. For a sum, the value that it starts from. */
    final Ints starts = new Ints();

    final Ints reads = new Ints();
    final Doubles scalars = new Doubles();

    /** A term is weight · left · right. Each leads to the next of its sum, or to −1. */
    final Doubles weights = new Doubles();

    final Ints lefts = new Ints();
    final Ints rights = new Ints();
    final Ints nexts = new Ints();

    private final Map<Routine, Integer> indices = new HashMap<>();
    /** For each register, the value that it holds, and the last term if that is a sum. */
    private final int[] contents;

    private final int[] lastTerms;
    private double[] numbers = new double[0];

    /** With so many registers and their twins, which start at zero. */
    public Dataflow(int registers) {
        contents = new int[2 * registers];
        lastTerms = new int[2 * registers];
        value(GIVEN, 0, 0);
        value(GIVEN, 0, 0);
    }

    /** Puts a new value in a register, which the caller will fill before each run. */
    public int input(int register) {
        contents[register] = value(GIVEN, 0, 0);
        return contents[register];
    }

    public void constant(int register, double number) {
        contents[register] = ZERO;
        add(register, register, number, ONE, ONE, false);
    }

    /** The value that a register holds. */
    public int content(int register) {
        return contents[register];
    }

    @Override
    public void run(Routine routine, int[] code, int at, double[] data, int firstNumber) {
        Integer index = indices.get(routine);
        if (index == null) {
            index = bodies.size();
            indices.put(routine, index);
            bodies.add(new Body(routine));
            if (numbers.length < routine.scalars.size()) numbers = Arrays.copyOf(numbers, routine.scalars.size());
        }
        Body body = bodies.get(index);
        routine.scalars.run(data, firstNumber, numbers);
        int call = kinds.size();
        if (!body.exports.isEmpty()) {
            value(index, reads.size(), scalars.size());
            for (int e = 1; e < body.exports.size(); e++) value(LATER_EXPORT, call, 0);
            for (int name : body.inputs) reads.add(original(contents[Instruction.register(name, code, at)], 1));
            for (Instruction instruction : body.instructions) {
                scalars.add(numbers[instruction.s]);
                scalars.add(numbers[instruction.t]);
            }
        }
        for (Body.Write write : body.writes)
            contents[Instruction.register(write.name(), code, at)] = call + write.export();
        for (Body.Addition addition : body.additions) {
            add(
                    Instruction.register(addition.out(), code, at),
                    Instruction.register(addition.addend(), code, at),
                    numbers[addition.weight()],
                    factor(addition.a(), call, code, at),
                    factor(addition.b(), call, code, at),
                    false);
        }
    }

    @Override
    public void combine(
            int[] code, int at, int count, int twin, double[] data, int first, int stride, int addend, int out) {
        for (int k = 0; k < count; k++) {
            int column = contents[code[at + k] + twin];
            add(out + twin, (k == 0 ? addend : out) + twin, data[first + k * stride], column, ONE, true);
        }
    }

    boolean isSum(int value) {
        return kinds.get(value) <= SUM;
    }

    /** The node that writes a value. */
    int owner(int value) {
        return kinds.get(value) == LATER_EXPORT ? firsts.get(value) : value;
    }

    private int factor(int factor, int call, int[] code, int at) {
        if (factor == Body.NO_FACTOR) return ONE;
        return factor < 0 ? call + ~factor : contents[Instruction.register(factor, code, at)];
    }

    private void add(int out, int addend, double weight, int left, int right, boolean ofMatrix) {
        int term = weights.size();
        int a = original(left, 1);
        // A right factor that is a copy of ±1 stays, since without it the weight's product would not be rounded.
        int b = original(original(right, 1), -1) == ONE ? right : original(right, 1);
        int negatedA = original(a, -1);
        int negatedB = original(b, -1) == ONE ? b : original(b, -1);
        weights.add((a == negatedA) == (b == negatedB) ? weight : -weight);
        lefts.add(negatedA);
        rights.add(negatedB);
        nexts.add(-1);
        int before = contents[addend];
        int kind = out == addend && isSum(before) ? kinds.get(before) : GIVEN;
        if (kind == REST_OF_SUM || kind == (ofMatrix ? MATRIX_SUM : SUM)) nexts.set(lastTerms[out], term);
        else contents[out] = value(kind == MATRIX_SUM ? REST_OF_SUM : ofMatrix ? MATRIX_SUM : SUM, term, before);
        lastTerms[out] = term;
    }

    /** The value of which this one is a copy with that sign, as the adjoint of a summand is; or else itself. */
    private int original(int value, double sign) {
        if (kinds.get(value) != SUM || starts.get(value) != ZERO) return value;
        int term = firsts.get(value);
        return nexts.get(term) < 0 && rights.get(term) == ONE && weights.get(term) == sign ? lefts.get(term) : value;
    }

    private int value(int kind, int first, int start) {
        kinds.add(kind);
        firsts.add(first);
        starts.add(start);
        return kinds.size() - 1;
    }
}
