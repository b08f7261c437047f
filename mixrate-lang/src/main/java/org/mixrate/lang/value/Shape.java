package org.mixrate.lang.value;

import java.util.Arrays;
import org.mixrate.math.Numbers;

/** A type with its sizes: first those of the array, then those of its elements. The last index runs fastest. */
public final class Shape {
    public static final int MOST_RANK = 16;
    private static final int MOST_ELEMENTS = 50_000_000;
    public static final Shape INT = new Shape(ElementType.INT);
    public static final Shape REAL = new Shape(ElementType.REAL);

    private final ElementType kind;
    private final int[] dims;
    private final int size;

    public Shape(ElementType kind, int... dims) {
        this.kind = kind;
        this.dims = dims;
        if (dims.length > MOST_RANK) {
            throw StanError.mistake("a container has too many dimensions", "The limit is " + MOST_RANK + ".");
        }
        // An empty dimension does not excuse the others, which loops still run over.
        double extent = 1;
        int product = 1;
        for (int dim : dims) {
            if (dim < 0) throw StanError.fault("a size is " + dim, "Sizes cannot be negative.");
            extent *= Math.max(1, dim);
            product *= dim;
        }
        if (extent > MOST_ELEMENTS) {
            throw StanError.mistake(
                    this + " is too large",
                    "The limit is " + Numbers.count(MOST_ELEMENTS) + " numbers in one container.");
        }
        size = product;
    }

    public ElementType kind() {
        return kind;
    }

    public int rank() {
        return dims.length;
    }

    public int arrayRank() {
        return dims.length - kind.rank();
    }

    public int dim(int index) {
        return dims[index];
    }

    public int[] dims() {
        return dims.clone();
    }

    /** How many numbers it holds. */
    public int size() {
        return size;
    }

    public boolean isScalar() {
        return dims.length == 0;
    }

    /** Whether it is of this kind, and no array. */
    public boolean is(ElementType other) {
        return kind == other && arrayRank() == 0;
    }

    /** Whether it is a vector, a row vector or a matrix. */
    public boolean isAlgebraic() {
        return kind.rank() > 0 && arrayRank() == 0;
    }

    /** As a matrix, of which a vector is one column. */
    public int rows() {
        return kind == ElementType.ROW_VECTOR ? 1 : dims[0];
    }

    public int columns() {
        return kind == ElementType.VECTOR ? 1 : dims[dims.length - 1];
    }

    public Shape with(ElementType other) {
        if (other == kind) return this;
        return isScalar() ? (other == ElementType.INT ? INT : REAL) : new Shape(other, dims);
    }

    /** The shape of one of its numbers. */
    public Shape scalar() {
        return kind == ElementType.INT ? INT : REAL;
    }

    /** With reals for ints. */
    public Shape promoted() {
        return kind == ElementType.INT ? with(ElementType.REAL) : this;
    }

    /** An array of such values. */
    public Shape times(int... outer) {
        int[] all = Arrays.copyOf(outer, outer.length + dims.length);
        System.arraycopy(dims, 0, all, outer.length, dims.length);
        return new Shape(kind, all);
    }

    /** Without the array around it. */
    public Shape element() {
        return new Shape(kind, Arrays.copyOfRange(dims, arrayRank(), dims.length));
    }

    /** Whether the types are the same, but for ints and reals. */
    public boolean hasTypeOf(Shape other) {
        return dims.length == other.dims.length && (kind == other.kind || kind.rank() + other.kind.rank() == 0);
    }

    public boolean hasSizesOf(Shape other) {
        return Arrays.equals(dims, other.dims);
    }

    /** The positions in the order in which the first index from {@code fixed} on runs fastest. */
    public int[] columnMajor(int fixed) {
        int[] positions = new int[size];
        int block = 1;
        for (int d = fixed; d < dims.length; d++) block *= dims[d];
        for (int i = 0; i < size; i++) {
            int rest = i % block;
            int within = 0;
            for (int d = fixed; d < dims.length; d++) {
                within = within * dims[d] + rest % dims[d];
                rest /= dims[d];
            }
            positions[i] = i - i % block + within;
        }
        return positions;
    }

    /** The indices of a position, as in {@code [2,1]}; nothing for a single number. */
    public String indices(int position) {
        if (isScalar()) return "";
        int[] indices = new int[dims.length];
        for (int d = dims.length - 1; d >= 0; d--) {
            indices[d] = position % dims[d] + 1;
            position /= dims[d];
        }
        return list(indices, 0, indices.length);
    }

    /** As it is declared. */
    @Override
    public String toString() {
        int outer = arrayRank();
        return (outer > 0 ? "array" + list(dims, 0, outer) + " " : "")
                + kind
                + (kind.rank() > 0 ? list(dims, outer, dims.length) : "");
    }

    private static String list(int[] numbers, int from, int to) {
        return Arrays.toString(Arrays.copyOfRange(numbers, from, to)).replace(" ", "");
    }
}
