package org.mixrate.lang.tape;

import java.util.Arrays;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.tape.Specialisation.Roles;
import org.mixrate.lang.tape.Specialisation.Use;

/** Writes a {@link Tape}. A call that repeats a recent one shares its result, or adds to its weight. */
public final class Recorder {
    /** Rows in one block of a matrix product. */
    public static final int ROWS = 10;

    private static final int REMEMBERED = 1 << 14;
    /** A slot that has been read this often is taken to be one that a loop reads again and again. */
    private static final int RECURRING = 3;

    private static final int[] NO_SLOTS = {};
    private static final double[] NO_NUMBERS = {};

    private final Tape tape = new Tape();
    private final PartialEvaluator partialEvaluator;
    private final Operation input = new Operation.Input();
    private final int[] recent = new int[REMEMBERED];
    /** Those of the recent calls. A mismatch here saves a look far back on the tape. */
    private final int[] hashes = new int[REMEMBERED];

    private byte[] reads = new byte[64];
    private int place;
    private double number;

    public Recorder(ExpressionGraph graph) {
        partialEvaluator = new PartialEvaluator(graph);
    }

    public Tape tape() {
        return tape;
    }

    /** Where in the text the next calls stand. */
    public void moveTo(int place) {
        this.place = place;
    }

    public int place() {
        return place;
    }

    /** The slot of a new input. */
    public int input() {
        return tape.add(input, place, NO_SLOTS, 0, new double[] {tape.inputs++}, 1);
    }

    /** A slot that holds a number in every lane. */
    public int constant(double value) {
        return share(partialEvaluator.constant(false), NO_SLOTS, new double[] {value}, 1);
    }

    /** The slot of a template's value; 0 if that depends on data alone, and is then the {@link #number}. */
    public int evaluate(Template template, Operands operands) {
        return record(specialisation(template, operands, Use.VALUE), operands);
    }

    public double number() {
        return number;
    }

    /** A term that is {@code guard ? t : 0} and {@code unnormalised} loses the summands of t that are data. */
    public void addToTarget(Template template, Operands operands, double weight, boolean unnormalised) {
        Specialisation.Sum sum = (Specialisation.Sum)
                specialisation(template, operands, unnormalised ? Use.UNNORMALISED_TERM : Use.TERM);
        Specialisation.Numbers weights = sum.weights().at(operands);
        for (int k = 0; k < sum.terms().size(); k++) {
            Specialisation.Call term = fill(sum.terms().get(k), operands);
            addTerm(term.function(), term.slots(), term.numbers(), weight * weights.get(k));
        }
        double data = weight * weights.get(sum.terms().size());
        // As a call, a part that is not finite can be traced to its line.
        if (Double.isFinite(data)) tape.constant += data;
        else addTerm(partialEvaluator.constant(true), NO_SLOTS, new double[] {data, 0}, 1);
    }

    public void check(Check check, int margin) {
        share(check, new int[] {margin}, NO_NUMBERS, 0);
    }

    /** The first of the consecutive slots of up to {@link #ROWS} rows of weights times some slots. */
    public int multiply(int rowCount, double[] weights, int[] slots) {
        Operation block = Tape.block(rowCount);
        int hash = hash(block, slots, weights, weights.length);
        int entry = hash & (REMEMBERED - 1);
        if (hashes[entry] != hash
                || !tape.matches(recent[entry], block, slots, slots.length, weights, weights.length)) {
            hashes[entry] = hash;
            recent[entry] = tape.multiply(rowCount, place, weights, slots);
        }
        return recent[entry];
    }

    /** Makes an earlier call again on other operands, and returns the slot of its first result. */
    public int repeat(int call, int[] slots) {
        int first = tape.size;
        for (int slot = call; slot < first && tape.owner(slot) == call; slot++) {
            double[] data = Arrays.copyOfRange(tape.numbers, tape.firstNumbers[slot], tape.firstNumbers[slot + 1]);
            tape.add(tape.operations[slot], tape.places[slot], slots, tape.arity(slot), data, data.length);
        }
        return first;
    }

    /** The slot of a procedure's margin, which those of its results follow. */
    public int solve(Procedure procedure, int[] slots) {
        int first = tape.add(new Operation.Solve(procedure), place, slots, slots.length, NO_NUMBERS, 0);
        for (int r = 1; r <= procedure.results(); r++)
            tape.add(new Operation.Row(r), place, NO_SLOTS, 0, NO_NUMBERS, 0);
        return first;
    }

    private Specialisation specialisation(Template template, Operands operands, Use use) {
        if (reads.length < tape.size) reads = Arrays.copyOf(reads, 2 * tape.size);
        long varying = 0;
        long recurring = 0;
        for (int k = 0; k < template.operands(); k++) {
            int slot = operands.slots[k];
            if (slot == 0) continue;
            varying |= 1L << k;
            if (reads[slot] == RECURRING) recurring |= 1L << k;
            else reads[slot]++;
        }
        Specialisation specialisation =
                variant(template, varying, recurring & ~operands.broadcast, operands.broadcast, use);
        while (specialisation instanceof Specialisation.Branch branch) {
            specialisation =
                    partialEvaluator.arm(branch, branch.test().at(operands).get(0) != 0 ? 1 : 0);
        }
        return specialisation;
    }

    private Specialisation variant(Template template, long varying, long recurring, long broadcast, Use use) {
        for (int i = template.variants.size() - 1; i >= 0; i--) {
            Roles roles = template.variants.get(i).roles();
            if (roles.varying() == varying
                    && roles.recurring() == recurring
                    && roles.broadcast() == broadcast
                    && roles.use() == use) return template.variants.get(i).specialisation();
        }
        Roles roles = new Roles(varying, recurring, broadcast, use);
        Specialisation specialisation = partialEvaluator.of(template.node(), roles);
        template.variants.add(new Specialisation.Variant(roles, specialisation));
        return specialisation;
    }

    private int record(Specialisation specialisation, Operands operands) {
        if (specialisation instanceof Specialisation.Operand operand) return operands.slots[operand.index()];
        if (specialisation instanceof Specialisation.Data data) {
            number = data.value().at(operands).get(0);
            return 0;
        }
        Specialisation.Call call = fill((Specialisation.Call) specialisation, operands);
        return share(call.function(), call.slots(), call.numbers(), call.data().count);
    }

    private Specialisation.Call fill(Specialisation.Call call, Operands operands) {
        for (int k = 0; k < call.slots().length; k++)
            call.slots()[k] = record(call.operands().get(k), operands);
        Specialisation.Numbers data = call.data().at(operands);
        for (int k = 0; k < data.count; k++) call.numbers()[k] = data.get(k);
        return call;
    }

    private int share(Operation operation, int[] slots, double[] numbers, int count) {
        int hash = hash(operation, slots, numbers, count);
        int entry = hash & (REMEMBERED - 1);
        if (hashes[entry] != hash || !tape.matches(recent[entry], operation, slots, slots.length, numbers, count)) {
            hashes[entry] = hash;
            recent[entry] = tape.add(operation, place, slots, slots.length, numbers, count);
        }
        return recent[entry];
    }

    /** The last of the numbers is room for the weight. */
    private void addTerm(TapeFunction function, int[] slots, double[] numbers, double weight) {
        int count = numbers.length - 1;
        int hash = hash(function, slots, numbers, count);
        int entry = hash & (REMEMBERED - 1);
        if (hashes[entry] == hash && tape.matches(recent[entry], function, slots, slots.length, numbers, count)) {
            tape.numbers[tape.firstNumbers[recent[entry]] + count] += weight;
        } else {
            numbers[count] = weight;
            hashes[entry] = hash;
            recent[entry] = tape.add(function, place, slots, slots.length, numbers, count + 1);
        }
    }

    /** No identity hash enters, so that the same program always gives the same tape. */
    private static int hash(Operation operation, int[] slots, double[] numbers, int count) {
        long hash = operation instanceof TapeFunction function
                ? function.node.id()
                : operation instanceof Check check ? check.cause().hashCode() : 0;
        for (int slot : slots) hash = mix(hash) + slot;
        for (int k = 0; k < count; k++) hash = mix(hash) + Double.doubleToRawLongBits(numbers[k]);
        return (int) mix(mix(hash));
    }

    private static long mix(long bits) {
        long product = bits * 0x9E3779B97F4A7C15L;
        return product ^ (product >>> 32);
    }
}
