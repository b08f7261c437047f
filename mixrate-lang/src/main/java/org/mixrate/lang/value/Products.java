package org.mixrate.lang.value;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.lang.lower.ScalarFunction;
import org.mixrate.lang.tape.Recorder;
import org.mixrate.math.Vectors;

/** Sums and matrix products. Zeros in the data cost nothing, so triangular and sparse matrices are cheaper. */
public record Products(Elementwise elementwise, Recorder recorder, StepCounter steps) {
    private static final ScalarFunction ONE_MORE = new ScalarFunction("f(sum, a, b) = sum + a * b");
    private static final ScalarFunction FOUR_MORE =
            new ScalarFunction("f(sum, a, b, c, d, p, q, r, s) = sum + a * b + c * d + p * q + r * s");
    private static final int PAIRS = 4;
    private static final int TERMS_PER_STEP = 16;

    public Tensor sum(Tensor terms) {
        double[] ones = Vectors.filled(terms.size(), 1);
        Tensor sum = dot(new Tensor(terms.shape(), ones), terms);
        return terms.shape().kind() == ElementType.INT ? sum.as(Shape.INT) : sum;
    }

    /** Of two tensors of one size. */
    public Tensor dot(Tensor a, Tensor b) {
        return multiply(Shape.REAL, a, b, 1, a.size(), 1);
    }

    /** Of vectors, row vectors and matrices. */
    public Tensor multiply(Tensor a, Tensor b) {
        Shape left = a.shape();
        Shape right = b.shape();
        if ((left.kind() == ElementType.VECTOR) != (right.kind() == ElementType.ROW_VECTOR)) {
            throw StanError.mistake(
                    "* cannot multiply " + left + " by " + right,
                    "Write .* for the product element by element, or transpose one.");
        }
        if (left.columns() != right.rows()) throw StanError.sizes("*", left, right);
        Shape shape;
        if (left.kind() == ElementType.ROW_VECTOR)
            shape = right.kind() == ElementType.VECTOR
                    ? Shape.REAL
                    : new Shape(ElementType.ROW_VECTOR, right.columns());
        else if (right.kind() == ElementType.VECTOR) shape = new Shape(ElementType.VECTOR, left.rows());
        else shape = new Shape(ElementType.MATRIX, left.rows(), right.columns());
        return multiply(shape, a, b, left.rows(), left.columns(), right.columns());
    }

    /** Some evenly spaced elements of a tensor. */
    private record Line(Tensor tensor, int first, int stride) {
        double number(int k) {
            return tensor.number(first + k * stride);
        }

        int slot(int k) {
            return tensor.slot(first + k * stride);
        }

        boolean isZero(int k) {
            return slot(k) == 0 && number(k) == 0;
        }

        Tensor element(int k) {
            return tensor.element(first + k * stride);
        }
    }

    private Tensor multiply(Shape shape, Tensor a, Tensor b, int rows, int inner, int columns) {
        steps.take((long) shape.size() * inner / TERMS_PER_STEP + shape.size() + rows + columns);
        Tensor result = new Tensor(shape);
        List<Line> left = new ArrayList<>();
        List<Line> right = new ArrayList<>();
        for (int i = 0; i < rows; i++) left.add(new Line(a, i * inner, 1));
        for (int j = 0; j < columns; j++) right.add(new Line(b, j, columns));
        boolean leftIsData = a.isData();
        boolean rightIsData = b.isData();
        if (leftIsData != rightIsData) {
            for (int j = 0; leftIsData && j < columns; j++)
                weigh(left, right.get(j), inner, new Line(result, j, columns));
            for (int i = 0; rightIsData && i < rows; i++)
                weigh(right, left.get(i), inner, new Line(result, i * columns, 1));
            return result;
        }
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < columns; j++) {
                Tensor entry = leftIsData
                        ? dotOfData(left.get(i), right.get(j), inner)
                        : dotOfSlots(left.get(i), right.get(j), inner);
                result.set(i * columns + j, entry);
            }
        }
        return result;
    }

    /** Each line of data times one line that varies. */
    private void weigh(List<Line> data, Line varying, int inner, Line result) {
        int[] kept = new int[inner];
        for (int top = 0; top < data.size(); top += Recorder.ROWS) {
            Elementwise.refuseIfFull(recorder);
            List<Line> block = data.subList(top, Math.min(data.size(), top + Recorder.ROWS));
            int count = 0;
            for (int k = 0; k < inner; k++) {
                boolean zero = true;
                for (int r = 0; zero && r < block.size(); r++)
                    zero = block.get(r).isZero(k);
                if (!zero && !varying.isZero(k)) kept[count++] = k;
            }
            if (count == 0) continue;
            int[] slots = new int[count];
            double[] weights = new double[block.size() * count];
            for (int c = 0; c < count; c++) {
                int k = kept[c];
                slots[c] = varying.slot(k) != 0 ? varying.slot(k) : recorder.constant(varying.number(k));
                for (int r = 0; r < block.size(); r++)
                    weights[r * count + c] = block.get(r).number(k);
            }
            int first = recorder.multiply(block.size(), weights, slots);
            for (int r = 0; r < block.size(); r++)
                result.tensor.set(result.first + (top + r) * result.stride, 0, first + r);
        }
    }

    private static Tensor dotOfData(Line a, Line b, int inner) {
        double sum = 0;
        for (int k = 0; k < inner; k++) sum += a.number(k) * b.number(k);
        return Tensor.of(sum);
    }

    private Tensor dotOfSlots(Line a, Line b, int inner) {
        StanValue sum = Tensor.literal(0, false);
        List<StanValue> arguments = new ArrayList<>(List.of(sum));
        for (int k = 0; k < inner; k++) {
            if (a.isZero(k) || b.isZero(k)) continue;
            arguments.add(a.element(k));
            arguments.add(b.element(k));
            if (arguments.size() <= 2 * PAIRS) continue;
            sum = elementwise.map(FOUR_MORE, Shape.REAL, arguments);
            arguments = new ArrayList<>(List.of(sum));
        }
        for (int k = 1; k < arguments.size(); k += 2) {
            sum = elementwise.map(ONE_MORE, Shape.REAL, List.of(sum, arguments.get(k), arguments.get(k + 1)));
        }
        return elementwise.force(sum);
    }
}
