package org.mixrate.lang.value;

import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.mixrate.math.Numbers;

/**
 * A number, vector, matrix or array. Each element is a known number or, if it depends on the parameters, a slot of the
 * tape.
 */
public final class Tensor implements StanValue {
    private static final int[] NO_SLOTS = {};

    private final Shape shape;
    private final double[] numbers;
    private int[] slots;
    /** Whether it stands in the text, so that a tape function may hold it as a constant. */
    boolean isLiteral;

    /** All zeros. */
    public Tensor(Shape shape) {
        this(shape, new double[shape.size()]);
    }

    public Tensor(Shape shape, double[] numbers) {
        this(shape, numbers, NO_SLOTS);
    }

    private Tensor(Shape shape, double[] numbers, int[] slots) {
        this.shape = shape;
        this.numbers = numbers;
        this.slots = slots;
    }

    public static Tensor of(int value) {
        return new Tensor(Shape.INT, new double[] {value});
    }

    public static Tensor of(double value) {
        return new Tensor(Shape.REAL, new double[] {value});
    }

    public static Tensor literal(double value, boolean integer) {
        Tensor tensor = new Tensor(integer ? Shape.INT : Shape.REAL, new double[] {value});
        tensor.isLiteral = true;
        return tensor;
    }

    /** A single element: the slot, or the number if that is 0. */
    public static Tensor of(Shape scalar, double number, int slot) {
        return new Tensor(scalar, new double[] {number}, slot == 0 ? NO_SLOTS : new int[] {slot});
    }

    /** What Stan gives a variable until it is assigned. */
    public static Tensor undefined(Shape shape) {
        Tensor tensor = new Tensor(shape);
        Arrays.fill(tensor.numbers, shape.kind() == ElementType.INT ? Integer.MIN_VALUE : Double.NaN);
        return tensor;
    }

    /** The elements of several tensors, one tensor after another. */
    public static Tensor joining(Shape shape, List<Tensor> parts) {
        Tensor joined = new Tensor(shape);
        int next = 0;
        for (Tensor part : parts) {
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

    public void set(int position, Tensor scalar) {
        set(position, scalar.number(0), scalar.slot(0));
    }

    public Tensor element(int position) {
        return of(shape.scalar(), numbers[position], slot(position));
    }

    /** The elements of some tensors at one position, where a single number stands for every position. */
    public static List<Tensor> elementsAt(List<Tensor> tensors, int position) {
        List<Tensor> elements = new ArrayList<>();
        for (Tensor tensor : tensors) elements.add(tensor.element(tensor.shape.isScalar() ? 0 : position));
        return elements;
    }

    public Tensor gather(Shape gathered, int[] positions) {
        Tensor tensor = new Tensor(gathered);
        for (int i = 0; i < positions.length; i++) tensor.set(i, numbers[positions[i]], slot(positions[i]));
        return tensor;
    }

    /** Consecutive elements. */
    public Tensor slice(Shape sliced, int first) {
        int end = first + sliced.size();
        return new Tensor(
                sliced,
                Arrays.copyOfRange(numbers, first, end),
                slots.length == 0 ? slots : Arrays.copyOfRange(slots, first, end));
    }

    /** The same elements under another shape of the same size. It is a view: neither may change while it is in use. */
    public Tensor as(Shape other) {
        return other.equals(shape) ? this : new Tensor(other, numbers, slots);
    }

    public Tensor copy() {
        return slice(shape, 0);
    }

    /** Copies of its numbers and of its slots, which compare by their contents. */
    public DoubleBuffer numberKey() {
        return DoubleBuffer.wrap(numbers.clone());
    }

    public IntBuffer slotKey() {
        return IntBuffer.wrap(slots.clone());
    }

    /** The value of an int that must be known in advance; {@code role} says what it is. */
    public int integer(String role) {
        if (!shape.is(ElementType.INT))
            throw StanError.mistake(role + " must be an int, not " + shape, "Declare it as int.");
        if (!isData())
            throw StanError.mistake(role + " depends on the parameters", "Here it must follow from the data.");
        return (int) numbers[0];
    }

    /** For a message. What depends on the parameters shows as a question mark. */
    @Override
    public String toString() {
        if (!shape.isScalar()) return shape.toString();
        return slot(0) == 0 ? Numbers.text(numbers[0]) : "?";
    }
}
