package org.mixrate.lang.value;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The elements of a container that some indices pick, and the shape that they form. */
public final class IndexSelection {
    private final Shape shape;
    /** Null where the elements are consecutive. */
    private final int @Nullable [] positions;

    private final int first;

    /** Indices along one dimension, from 1: those that are listed, or else a range. A single one drops the dimension. */
    public record Index(
            boolean single, int from, int to, @Nullable Tensor listed) {
        /** In place of the end of a range that is left out. */
        public static final int LAST = Integer.MAX_VALUE;

        static final Index ALL = new Index(false, 1, LAST, null);

        public static Index at(int index) {
            return new Index(true, index, index, null);
        }

        private int count(int dim) {
            if (listed != null) return listed.size();
            return single
                    ? 1
                    : (int) Math.max(0, Math.min(Integer.MAX_VALUE, (to == LAST ? dim : to) - (long) from + 1));
        }

        private int get(int k) {
            return listed != null ? (int) listed.number(k) : from + k;
        }
    }

    /** All of a container. */
    public IndexSelection(Shape shape) {
        this(shape, null, 0);
    }

    private IndexSelection(Shape shape, int @Nullable [] positions, int first) {
        this.shape = shape;
        this.positions = positions;
        this.first = first;
    }

    public static IndexSelection element(Shape container, int position) {
        return new IndexSelection(container.scalar(), null, position);
    }

    public Shape shape() {
        return shape;
    }

    public int position(int element) {
        return positions == null ? first + element : positions[element];
    }

    public Tensor from(Tensor tensor) {
        return positions == null ? tensor.slice(shape, first) : tensor.gather(shape, positions);
    }

    /** Indexes what is selected. {@code name} is for messages. */
    public IndexSelection narrow(List<Index> indices, String name) {
        if (indices.size() > shape.rank()) {
            throw StanError.mistake(
                    name + " has too many indices: it is " + shape, "Give at most " + shape.rank() + ".");
        }
        Shape narrowed = narrowed(indices, name);
        int block = 1;
        for (int d = indices.size(); d < shape.rank(); d++) block *= shape.dim(d);
        int start = 0;
        boolean consecutive = positions == null;
        for (int d = 0; d < indices.size(); d++) {
            Index index = indices.get(d);
            consecutive &= index.single || (d == indices.size() - 1 && index.listed == null);
            start = start * shape.dim(d) + index.from - 1;
        }
        if (consecutive) return new IndexSelection(narrowed, null, narrowed.size() == 0 ? 0 : first + start * block);
        int[] picked = new int[narrowed.size()];
        for (int i = 0; i < picked.length; i++) {
            int rest = i / block;
            int position = i % block;
            for (int d = indices.size() - 1, stride = block; d >= 0; stride *= shape.dim(d--)) {
                int count = indices.get(d).count(shape.dim(d));
                position += (indices.get(d).get(rest % count) - 1) * stride;
                rest /= count;
            }
            picked[i] = position(position);
        }
        return new IndexSelection(narrowed, picked, 0);
    }

    private Shape narrowed(List<Index> indices, String name) {
        int[] dims = new int[shape.rank()];
        int rank = 0;
        int ownKept = 0;
        for (int d = 0; d < dims.length; d++) {
            Index index = d < indices.size() ? indices.get(d) : Index.ALL;
            int count = index.count(shape.dim(d));
            // Of a range, only the ends can be outside.
            for (int k = 0; k < count; k += index.listed == null ? Math.max(1, count - 1) : 1)
                check(index.get(k), d, name);
            if (index.single) continue;
            dims[rank++] = count;
            if (d >= shape.arrayRank()) ownKept |= 1 << (d - shape.arrayRank());
        }
        ElementType kind = shape.kind();
        if (kind.rank() > 0 && ownKept == 0) kind = ElementType.REAL;
        else if (kind == ElementType.MATRIX && ownKept < 3)
            kind = ownKept == 1 ? ElementType.VECTOR : ElementType.ROW_VECTOR;
        return rank == 0 ? Shape.REAL.with(kind) : new Shape(kind, Arrays.copyOf(dims, rank));
    }

    private void check(int index, int d, String name) {
        if (index >= 1 && index <= shape.dim(d)) return;
        String which = shape.rank() == 1 ? "Its index" : "Its index number " + (d + 1);
        throw StanError.fault(
                index == Integer.MIN_VALUE
                        ? "an index of " + name + " is used before it is assigned"
                        : "the index " + index + " is out of range for " + name + ", which is " + shape,
                which + " runs from 1 to " + shape.dim(d) + ".");
    }
}
