package org.mixrate.lang.tape;

import java.util.Arrays;

/**
 * The calls that one run of a program makes, in order. A call is an operation, the earlier calls whose results it
 * reads, and its data. A call's index is also the slot of its result; slot 0 stands for no result.
 */
public final class Tape {
    public static final int MOST_CALLS = 5_000_000;
    /** Operands and numbers together. */
    public static final int MOST_ENTRIES = 50_000_000;

    private static final Operation[] BLOCKS = new Operation[Recorder.ROWS];
    private static final Operation[] LATER_ROWS = new Operation[Recorder.ROWS];

    static {
        for (int r = 0; r < Recorder.ROWS; r++) {
            BLOCKS[r] = new Operation.Rows(r + 1);
            LATER_ROWS[r] = new Operation.Row(r);
        }
    }

    Operation[] operations = new Operation[64];
    /** Where each call stands in the program's text. */
    int[] places = new int[64];

    int[] firstOperands = new int[65];
    int[] firstNumbers = new int[65];
    int[] operands = new int[64];
    double[] numbers = new double[64];
    int size = 1;
    int inputs;
    /** The part of the target that depends on data alone. */
    double constant;

    Tape() {}

    /** How many calls there are. */
    public int size() {
        return size - 1;
    }

    /** Where a call stands in the text. */
    public int place(int call) {
        return places[call];
    }

    /** Whether it makes any check with this penalty. */
    public boolean has(Check.Penalty penalty) {
        for (int call = 1; call < size; call++) {
            if (operations[call] instanceof Check check && check.penalty() == penalty) return true;
        }
        return false;
    }

    /** Whether it calls a {@link Procedure}, and so cannot be written out as primitives. */
    public boolean hasProcedure() {
        return Arrays.stream(operations).anyMatch(Operation.Solve.class::isInstance);
    }

    /** Whether tangents can be carried through all its procedures. */
    public boolean hasTangents() {
        return Arrays.stream(operations)
                .noneMatch(each -> each instanceof Operation.Solve solve && !solve.procedure.isSmooth());
    }

    /** Whether a check that fails can do no more than reject its lane. */
    boolean onlyRejects() {
        return !has(Check.Penalty.ERROR) && !has(Check.Penalty.MORE_PASSES);
    }

    /** Whether a call is a check whose failure refuses the program. */
    public boolean refusesAt(int call) {
        return operations[call] instanceof Check check && check.penalty() == Check.Penalty.ERROR;
    }

    /** Whether it has passed a limit. */
    public boolean isFull() {
        return size > MOST_CALLS || entries() > MOST_ENTRIES;
    }

    /** Its operands and numbers together. */
    int entries() {
        return firstOperands[size] + firstNumbers[size];
    }

    boolean hasInfiniteData() {
        return Arrays.stream(numbers).anyMatch(Double::isInfinite);
    }

    int add(Operation operation, int place, int[] slots, int slotCount, double[] data, int dataCount) {
        if (size == operations.length) {
            int room = size + size / 2;
            operations = Arrays.copyOf(operations, room);
            places = Arrays.copyOf(places, room);
            firstOperands = Arrays.copyOf(firstOperands, room + 1);
            firstNumbers = Arrays.copyOf(firstNumbers, room + 1);
        }
        int operandEnd = firstOperands[size] + slotCount;
        int numberEnd = firstNumbers[size] + dataCount;
        if (operandEnd > operands.length) operands = Arrays.copyOf(operands, operandEnd + operandEnd / 2);
        if (numberEnd > numbers.length) numbers = Arrays.copyOf(numbers, numberEnd + numberEnd / 2);
        System.arraycopy(slots, 0, operands, firstOperands[size], slotCount);
        System.arraycopy(data, 0, numbers, firstNumbers[size], dataCount);
        operations[size] = operation;
        places[size] = place;
        firstOperands[size + 1] = operandEnd;
        firstNumbers[size + 1] = numberEnd;
        return size++;
    }

    /** The first of the consecutive slots of some rows of weights times some slots. */
    int multiply(int rows, int place, double[] weights, int[] slots) {
        int first = add(block(rows), place, slots, slots.length, weights, rows * slots.length);
        for (int r = 1; r < rows; r++) add(LATER_ROWS[r], place, slots, 0, weights, 0);
        return first;
    }

    static Operation block(int rows) {
        return BLOCKS[rows - 1];
    }

    /** Whether a call has this operation and these operands, and starts with these numbers. */
    boolean matches(int call, Operation operation, int[] slots, int slotCount, double[] data, int dataCount) {
        return operation.equals(operations[call])
                && Arrays.equals(operands, firstOperands[call], firstOperands[call + 1], slots, 0, slotCount)
                && Arrays.equals(numbers, firstNumbers[call], firstNumbers[call] + dataCount, data, 0, dataCount);
    }

    int arity(int call) {
        return firstOperands[call + 1] - firstOperands[call];
    }

    int operand(int call, int k) {
        return operands[firstOperands[call] + k];
    }

    double number(int call, int k) {
        return numbers[firstNumbers[call] + k];
    }

    /** The slots that the call which computes a slot reads. */
    public int[] operandsOf(int slot) {
        return Arrays.copyOfRange(operands, firstOperands[owner(slot)], firstOperands[owner(slot) + 1]);
    }

    /** The call that computes a slot. */
    public int owner(int slot) {
        return operations[slot] instanceof Operation.Row row ? slot - row.index : slot;
    }

    /** How many slots a call fills. */
    int results(int call) {
        if (operations[call] instanceof Operation.Solve solve) return 1 + solve.procedure.results();
        return operations[call] instanceof Operation.Rows rows ? rows.count : 1;
    }

    boolean isTerm(int call) {
        return operations[call] instanceof TapeFunction function && function.isTerm;
    }
}
