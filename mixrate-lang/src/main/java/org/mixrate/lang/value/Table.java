package org.mixrate.lang.value;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.mixrate.math.Numbers;

/** A value whose elements are each a number, or the slot of a tape where it depends on the parameters. */
public final class Table implements Value {
    private static final int[] NO_SLOTS = {};

    private final Shape shape;
    private final double[] numbers;
    private int[] slots;
    /** Whether it stands in the text, so that a kernel may hold it as a constant. */
    boolean isLiteral;

    /** All zeros. */
    public Table(Shape shape) {
        this(shape, new double[shape.size()]);
    }

    public Table(Shape shape, double[] numbers) {
        this(shape, numbers, NO_SLOTS);
    }

    private Table(Shape shape, double[] numbers, int[] slots) {
        this.shape = shape;
        this.numbers = numbers;
        this.slots = slots;
    }

    public static Table of(int value) {
        return new Table(Shape.INT, new double[] {value});
    }

    public static Table of(double value) {
        return new Table(Shape.REAL, new double[] {value});
    }

    public static Table literal(double value, boolean integer) {
        Table table = new Table(integer ? Shape.INT : Shape.REAL, new double[] {value});
        table.isLiteral = true;
        return table;
    }

    /** A single element: the slot, or the number if that is 0. */
    public static Table of(Shape scalar, double number, int slot) {
        return new Table(scalar, new double[] {number}, slot == 0 ? NO_SLOTS : new int[] {slot});
    }

    /** What Stan gives a variable until it is assigned. */
    public static Table undefined(Shape shape) {
        Table table = new Table(shape);
        Arrays.fill(table.numbers, shape.kind() == Kind.INT ? Integer.MIN_VALUE : Double.NaN);
        return table;
    }

    /** The elements of several tables, one table after another. */
    public static Table joining(Shape shape, List<Table> parts) {
        Table joined = new Table(shape);
        int next = 0;
        for (Table part : parts) {
            for (int i = 0; i < part.size(); i++) joined.set(next++, part.number(i), part.slot(i));
        }
        return joined;
    }

    @Override
    public Shape shape() {
        return shape;
    }

    public int size() {
        return numbers.length;
    }

    @Override
    public boolean isData() {
        for (int slot : slots) {
            if (slot != 0) return false;
        }
        return true;
    }

    /** It has a meaning only where the slot is 0. */
    public double number(int position) {
        return numbers[position];
    }

    public int slot(int position) {
        return slots.length == 0 ? 0 : slots[position];
    }

    public void set(int position, double number, int slot) {
        if (slot != 0 && slots.length == 0) slots = new int[numbers.length];
        numbers[position] = slot == 0 ? number : 0;
        if (slots.length > 0) slots[position] = slot;
    }

    public void set(int position, Table scalar) { set(position, scalar.number(0), scalar.slot(0)); }

public Table element(int position) {
        return of(shape.kind() == Kind.INT ? Shape.INT : Shape.REAL, numbers[position], slot(position));
    }

    /** The elements of some tables at one position, where a single number stands for every position. */
public static List<Table> elementsAt(List<Table> tables, int position) {
List<Table> elements = new ArrayList<>();
for (Table table : tables) elements.add(table.element(table.shape.isScalar() ? 0 : position));
return elements; }

public Table gather(Shape gathered, int[] positions) {
        Table table = new Table(gathered);
        for (int i = 0; i < positions.length; i++) table.set(i, numbers[positions[i]], slot(positions[i]));
        return table;
    }

    /** Consecutive elements. */
    public Table slice(Shape sliced, int first) {
        int end = first + sliced.size();
        return new Table(
                sliced,
                Arrays.copyOfRange(numbers, first, end),
                slots.length == 0 ? slots : Arrays.copyOfRange(slots, first, end));
    }

    /** The same elements under another shape of the same size. It is a view: neither may change while it is in use. */
    public Table as(Shape other) {
        return other.equals(shape) ? this : new Table(other, numbers, slots);
    }

    public Table copy() {
        return slice(shape, 0);
    }

    /** The value of an int that must be known in advance; {@code role} says what it is. */
    public int integer(String role) {
        if (!shape.is(Kind.INT)) throw Refusal.mistake(role + " must be an int, not " + shape, "Declare it as int.");
        if (!isData()) throw Refusal.mistake(role + " depends on the parameters", "Here it must follow from the data.");
        return (int) numbers[0];
    }

    /** For a message. What depends on the parameters shows as a question mark. */
    @Override
    public String toString() {
        if (!shape.isScalar()) return shape.toString();
        return slot(0) == 0 ? Numbers.text(numbers[0]) : "?";
    }
}
