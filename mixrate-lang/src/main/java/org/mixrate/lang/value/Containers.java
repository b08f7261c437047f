package org.mixrate.lang.value;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The functions that only measure, move or repeat elements. They record nothing. */
public final class Containers {
    public static final Set<String> NAMES = Set.of(
            "size",
            "num_elements",
            "rows",
            "cols",
            "dims",
            "transpose",
            "reverse",
            "rep_vector",
            "rep_row_vector",
            "rep_matrix",
            "rep_array",
            "to_vector",
            "to_row_vector",
            "to_matrix",
            "to_array_1d",
            "to_array_2d",
            "append_row",
            "append_col",
            "append_array");

    private Containers() {}

    /** Null if the function takes no such arguments. */
    public static @Nullable Tensor call(String name, List<Tensor> arguments) {
        if (arguments.isEmpty()) return null;
        Tensor a = arguments.get(0);
        if (name.startsWith("append_")) return arguments.size() == 2 ? append(name, a, arguments.get(1)) : null;
        int[] sizes = new int[arguments.size() - 1];
        for (int k = 0; k < sizes.length; k++) sizes[k] = arguments.get(k + 1).integer("a size in " + name);
        if (name.startsWith("rep_")) return repeat(name, a, sizes);
        if (name.equals("to_matrix")) return toMatrix(a, sizes);
        return sizes.length == 0 ? ofOne(name, a) : null;
    }

    /** {@code {a, b}}. */
    public static Tensor array(List<Tensor> elements) {
        Shape shape = elements.get(0).shape();
        for (Tensor element : elements) {
            if (!element.shape().hasTypeOf(shape) || !element.shape().hasSizesOf(shape)) {
                throw StanError.mistake(
                        "the elements differ: " + shape + " and " + element.shape(),
                        "All must have one type and size.");
            }
            if (element.shape().kind() != ElementType.INT) shape = element.shape();
        }
        return Tensor.joining(shape.times(elements.size()), elements);
    }

    /** {@code [a, b]}: a row vector of numbers, or a matrix of row vectors. */
    public static Tensor row(List<Tensor> elements) {
        if (elements.isEmpty()) return new Tensor(new Shape(ElementType.ROW_VECTOR, 0));
        Tensor array = array(elements);
        Shape element = elements.get(0).shape();
        if (element.isScalar()) return array.as(array.shape().with(ElementType.ROW_VECTOR));
        if (element.is(ElementType.ROW_VECTOR)) return array.as(array.shape().with(ElementType.MATRIX));
        throw StanError.mistake("[...] holds numbers or row vectors, not " + element, "An array is written {...}.");
    }

    public static Tensor transpose(Tensor a) {
        Shape shape = a.shape();
        if (shape.kind() != ElementType.MATRIX)
            return a.as(shape.with(shape.kind() == ElementType.VECTOR ? ElementType.ROW_VECTOR : ElementType.VECTOR));
        return a.gather(new Shape(ElementType.MATRIX, shape.columns(), shape.rows()), shape.columnMajor(0));
    }

    private static @Nullable Tensor ofOne(String name, Tensor a) {
        Shape shape = a.shape();
        boolean algebraic = shape.isAlgebraic();
        return switch (name) {
            case "size" -> Tensor.of(shape.arrayRank() > 0 ? shape.dim(0) : shape.size());
            case "num_elements" -> Tensor.of(shape.size());
            case "rows" -> algebraic ? Tensor.of(shape.rows()) : null;
            case "cols" -> algebraic ? Tensor.of(shape.columns()) : null;
            case "dims" -> dims(shape);
            case "transpose" -> algebraic ? transpose(a) : null;
            case "reverse" -> shape.isScalar() || shape.is(ElementType.MATRIX) ? null : reverse(a);
            case "to_vector" -> flat(a, ElementType.VECTOR);
            case "to_row_vector" -> flat(a, ElementType.ROW_VECTOR);
            case "to_array_1d" -> flat(a, shape.scalar().kind());
            default -> shape.is(ElementType.MATRIX) ? a.as(shape.with(ElementType.REAL)) : null;
        };
    }

    /** A vector counts as a matrix of one column, as in Stan. */
    private static Tensor dims(Shape shape) {
        List<Tensor> dims = new ArrayList<>();
        for (int d = 0; d < shape.arrayRank(); d++) dims.add(Tensor.of(shape.dim(d)));
        Shape element = shape.element();
        if (!element.isScalar()) dims.addAll(List.of(Tensor.of(element.rows()), Tensor.of(element.columns())));
        return Tensor.joining(Shape.INT.times(dims.size()), dims);
    }

    /** A matrix goes column by column, and an array by its last index. */
    private static @Nullable Tensor flat(Tensor a, ElementType kind) {
        Shape shape = a.shape();
        return shape.isScalar() ? null : a.gather(new Shape(kind, a.size()), shape.columnMajor(shape.arrayRank()));
    }

    private static Tensor reverse(Tensor a) {
        int[] positions = new int[a.size()];
        int block = a.size() / Math.max(1, a.shape().dim(0));
        for (int i = 0; i < positions.length; i++) positions[i] = a.size() - (i / block + 1) * block + i % block;
        return a.gather(a.shape(), positions);
    }

    private static @Nullable Tensor repeat(String name, Tensor a, int[] sizes) {
        Shape shape = a.shape();
        if (sizes.length == 0) return null;
        if (name.equals("rep_array")) return copies(shape.times(sizes), a);
        ElementType kind = ElementType.of(name.substring("rep_".length()));
        if (shape.isScalar()) return sizes.length == kind.rank() ? copies(new Shape(kind, sizes), a) : null;
        if (kind != ElementType.MATRIX || sizes.length > 1 || !shape.isAlgebraic() || shape.rank() > 1) return null;
        Tensor rows = copies(new Shape(kind, sizes[0], a.size()), a);
        return shape.is(ElementType.VECTOR) ? transpose(rows) : rows;
    }

    private static Tensor copies(Shape shape, Tensor a) {
        return Tensor.joining(shape, Collections.nCopies(shape.size() / Math.max(1, a.size()), a));
    }

    private static @Nullable Tensor toMatrix(Tensor a, int[] sizes) {
        Shape shape = a.shape();
        if (sizes.length == 0) {
            if (shape.isAlgebraic()) return a.as(new Shape(ElementType.MATRIX, shape.rows(), shape.columns()));
            return shape.rank() == 2 && shape.kind() != ElementType.VECTOR
                    ? a.as(shape.with(ElementType.MATRIX))
                    : null;
        }
        Tensor flat = flat(a, ElementType.VECTOR);
        if (flat == null || sizes.length < 2 || sizes.length > 3) return null;
        Shape matrix = new Shape(ElementType.MATRIX, sizes[0], sizes[1]);
        if (matrix.size() != a.size()) throw StanError.sizes("to_matrix", shape, matrix);
        boolean byRows = sizes.length == 3 && sizes[2] == 0;
        return byRows ? flat.as(matrix) : transpose(flat.as(new Shape(ElementType.MATRIX, sizes[1], sizes[0])));
    }

    private static @Nullable Tensor append(String name, Tensor a, Tensor b) {
        Shape top = a.shape();
        Shape bottom = b.shape();
        if (name.equals("append_array")) {
            if (top.arrayRank() == 0 || !top.hasTypeOf(bottom)) return null;
            if (top.dim(0) == 0 || bottom.dim(0) == 0) return top.dim(0) == 0 ? b : a;
            int[] dims = top.dims();
            if (!Arrays.equals(dims, 1, dims.length, bottom.dims(), 1, dims.length))
                throw StanError.sizes(name, top, bottom);
            dims[0] += bottom.dim(0);
            return Tensor.joining(
                    new Shape(top.kind() == ElementType.INT ? bottom.kind() : top.kind(), dims), List.of(a, b));
        }
        boolean rows = name.equals("append_row");
        ElementType line = rows ? ElementType.VECTOR : ElementType.ROW_VECTOR;
        if ((top.isScalar() || top.is(line)) && (bottom.isScalar() || bottom.is(line))) {
            return Tensor.joining(new Shape(line, a.size() + b.size()), List.of(a, b));
        }
        if (!top.isAlgebraic() || !bottom.isAlgebraic()) return null;
        if (rows ? top.columns() != bottom.columns() : top.rows() != bottom.rows())
            throw StanError.sizes(name, top, bottom);
        return rows ? stack(a, b) : transpose(stack(transpose(a), transpose(b)));
    }

    private static Tensor stack(Tensor a, Tensor b) {
        Shape shape = new Shape(
                ElementType.MATRIX,
                a.shape().rows() + b.shape().rows(),
                a.shape().columns());
        return Tensor.joining(shape, List.of(a, b));
    }
}
