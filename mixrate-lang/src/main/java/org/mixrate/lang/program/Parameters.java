package org.mixrate.lang.program;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Support;
import org.mixrate.lang.lower.ScalarFunction;
import org.mixrate.lang.syntax.ProgramText.Function;
import org.mixrate.lang.syntax.Statement.Declaration;
import org.mixrate.lang.value.ElementType;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.StanError;
import org.mixrate.lang.value.StanValue;
import org.mixrate.lang.value.Tensor;
import org.mixrate.math.Numbers;

/** Makes parameters from inputs, in Stan's order: an array by its last index, and a matrix column by column. */
final class Parameters {
    private static final int MOST = 1_000_000;

    private static final ScalarFunction ABOVE = new ScalarFunction("f(u, lower) = lower + exp(u)");
    private static final ScalarFunction BELOW = new ScalarFunction("f(u, upper) = upper - exp(u)");
    private static final ScalarFunction BETWEEN =
            new ScalarFunction("f(u, lower, upper) = lower + (upper - lower) * inv_logit(u)");
    private static final ScalarFunction BETWEEN_JACOBIAN =
            new ScalarFunction("f(u, lower, upper) = log(upper - lower) + log_inv_logit(u) + log1m_inv_logit(u)");
    private static final ScalarFunction AFFINE =
            new ScalarFunction("f(u, offset, multiplier) = offset + multiplier * u");
    private static final ScalarFunction NEAREST = new ScalarFunction("f(x) = floor(x + 0.5)");
    private static final ScalarFunction LOG = new ScalarFunction("f(multiplier) = log(multiplier)");

    final List<String> coordinates = new ArrayList<>();
    final List<String> labels = new ArrayList<>();
    /** The entries of matrices that their type fixes, or makes equal to another. */
    final Set<String> redundant = new HashSet<>();

    /** For an update: the bounds of each coordinate that follow from the data. */
    final List<Support> supports = new ArrayList<>();

    /** For an update: the coordinates that are ints. */
    final Set<Integer> integers = new HashSet<>();

    final List<StructuredStart> structured = new ArrayList<>();

    private final List<Integer> inputs = new ArrayList<>();
    private final Interpreter run;

    Parameters(Interpreter run) {
        this.run = run;
    }

    /** A parameter of a density, with its transform and the Jacobian of that. */
    void transformed(Declaration declaration) {
        Shape shape = shape(declaration);
        if (shape.kind() == ElementType.INT) {
            throw StanError.mistake(
                    "the parameter " + declaration.name().name() + " cannot be an int",
                    "Declare it as real, sum it out, or write your own update in a .chain file.");
        }
        List<Function> constrain = Library.find(declaration.type().element() + "_constrain" + Library.HIDDEN);
        run.declarations.define(
                declaration,
                constrain.isEmpty()
                        ? elementwise(declaration, shape)
                        : structured(declaration, shape, constrain.get(0)));
    }

    /** The state of an update, which is not transformed. */
    void plain(Declaration declaration) {
        Shape shape = shape(declaration);
        Tensor lower = run.declarations.bound(declaration, "lower", shape);
        Tensor upper = run.declarations.bound(declaration, "upper", shape);
        Tensor state = new Tensor(shape);
        String type = declaration.type().element();
        Shape element = shape.element();
        for (int first = 0; StructuredStart.TYPES.contains(type) && first < shape.size(); first += element.size())
            structured.add(new StructuredStart(
                    type, supports.size() + first, element.rows(), element.size() / element.rows()));
        for (int position : shape.columnMajor(shape.arrayRank())) {
            String name = declaration.name().name() + shape.indices(position);
            Tensor value = input(name, name);
            if (shape.kind() == ElementType.INT) {
                integers.add(supports.size());
                // The searches of an analysis pass through points between the states, and these act as the nearest.
                value = run.elementwise.apply(NEAREST, Shape.INT, value);
            }
            state.set(position, value);
            Tensor low = finite(lower, position, -1);
            Tensor high = finite(upper, position, 1);
            if (low != null && high != null && low.isData() && high.isData()) requireRoom(name, low, high);
            supports.add(new Support(
                    low != null && low.isData() ? low.number(0) : Double.NEGATIVE_INFINITY,
                    high != null && high.isData() ? high.number(0) : Double.POSITIVE_INFINITY));
        }
        run.declarations.define(declaration, state);
    }

    private Shape shape(Declaration declaration) {
        Shape shape = run.declarations.shape(declaration);
        if (shape.size() > MOST - coordinates.size())
            throw StanError.mistake("there are too many parameters", "The limit is " + Numbers.count(MOST) + ".");
        return shape;
    }

    Tensor input(String name, String label) {
        coordinates.add(name);
        labels.add(label);
        inputs.add(run.recorder.input());
        return Tensor.of(Shape.REAL, 0, inputs.get(inputs.size() - 1));
    }

    /** Adds the state of a second chain, and returns its input for each input of the first. */
    Map<Integer, Integer> twins() {
        Map<Integer, Integer> twins = new HashMap<>();
        for (int k = 0, d = inputs.size(); k < d; k++) {
            twins.put(
                    inputs.get(k),
                    input(coordinates.get(k) + " of the second chain", labels.get(k))
                            .slot(0));
            supports.add(supports.get(k));
            if (integers.contains(k)) integers.add(d + k);
        }
        return twins;
    }

    private Tensor elementwise(Declaration declaration, Shape shape) {
        Tensor lower = run.declarations.bound(declaration, "lower", shape);
        Tensor upper = run.declarations.bound(declaration, "upper", shape);
        Tensor offset = run.declarations.bound(declaration, "offset", shape);
        Tensor multiplier = run.declarations.bound(declaration, "multiplier", shape);
        String name = declaration.name().name();
        Tensor values = new Tensor(shape);
        for (int position : shape.columnMajor(shape.arrayRank())) {
            String own = name + shape.indices(position);
            Tensor value;
            if (offset == null && multiplier == null) {
                Tensor low = finite(lower, position, -1);
                Tensor high = finite(upper, position, 1);
                String label = Labels.bounded(
                        own,
                        Labels.bound(declaration, "lower", lower, low),
                        Labels.bound(declaration, "upper", upper, high));
                value = bounded(name, input(own, label), low, high);
            } else {
                Tensor shift = finite(offset, position, 0);
                Tensor scale = finite(multiplier, position, 0);
                String label = Labels.affine(
                        own,
                        Labels.bound(declaration, "offset", offset, shift),
                        Labels.bound(declaration, "multiplier", multiplier, scale));
                value = affine(name, input(own, label), shift, scale);
            }
            values.set(position, 0, value.slot(0));
        }
        return values;
    }

    private Tensor bounded(String name, Tensor u, @Nullable Tensor lower, @Nullable Tensor upper) {
        if (lower != null && upper != null) {
            requireRoom(name, lower, upper);
            run.addToTarget(run.elementwise.map(BETWEEN_JACOBIAN, Shape.REAL, List.of(u, lower, upper)), false);
            return run.elementwise.apply(BETWEEN, Shape.REAL, u, lower, upper);
        }
        Tensor bound = lower != null ? lower : upper;
        if (bound == null) return u;
        run.addToTarget(u, false);
        return run.elementwise.apply(lower != null ? ABOVE : BELOW, Shape.REAL, u, bound);
    }

    private Tensor affine(String name, Tensor u, @Nullable Tensor offset, @Nullable Tensor multiplier) {
        Tensor scale = multiplier == null ? Tensor.literal(1, false) : multiplier;
        String cause = "the multiplier of " + name + " must be positive";
        if (run.require(scale, true, cause) >= 0) throw StanError.rejection(cause + ", but it is " + scale);
        run.addToTarget(run.elementwise.map(LOG, Shape.REAL, List.of(scale)), false);
        return run.elementwise.apply(AFFINE, Shape.REAL, u, offset == null ? Tensor.literal(0, false) : offset, scale);
    }

    private void requireRoom(String name, Tensor lower, Tensor upper) {
        String cause = "the lower bound of " + name + " must be below its upper bound";
        if (run.require(run.operators.infix("-", upper, lower), true, cause) >= 0) {
            throw StanError.rejection(cause + ", but they are " + lower + " and " + upper);
        }
    }

    /** A bound at one position; null if there is none, or it is the infinity on this side. */
    static @Nullable Tensor finite(@Nullable Tensor bounds, int position, int side) {
        if (bounds == null) return null;
        Tensor bound = bounds.shape().isScalar() ? bounds : bounds.element(position % bounds.size());
        return bound.isData() && bound.number(0) == side * Double.POSITIVE_INFINITY ? null : bound;
    }

    private Tensor structured(Declaration declaration, Shape shape, Function constrain) {
        String name = declaration.name().name();
        String type = declaration.type().element();
        Shape element = shape.element();
        int free = freeSize(type, element);
        if (free < 0 || !declaration.type().bounds().isEmpty()) {
            throw StanError.mistake(
                    name + " cannot be a " + type + " with these sizes or bounds", "Check its declaration.");
        }
        Shape inputs = new Shape(ElementType.VECTOR, free).times(Arrays.copyOf(shape.dims(), shape.arrayRank()));
        List<Tensor> elements = new ArrayList<>();
        for (int e = 0; e * element.size() < shape.size(); e++) {
            List<Tensor> own = new ArrayList<>();
            String outer = outerIndices(shape, e);
            List<String> named = Labels.structured(type, name, outer, element.rows(), element.columns());
            for (int k = 0; k < free; k++) own.add(input(name + inputs.indices(e * free + k), named.get(k)));
            for (int i = 1; i <= element.rows(); i++) {
                for (int j = 1; j <= element.columns(); j++) {
                    if (isRedundant(type, i, j)) redundant.add(name + Labels.entry(outer, i, j));
                }
            }
            List<StanValue> arguments = List.of(
                    Tensor.joining(inputs.element(), own), Tensor.of(element.rows()), Tensor.of(element.columns()));
            elements.add(run.elementwise.force(run.functions.callLibrary(name, constrain, arguments)));
        }
        return Tensor.joining(shape, elements);
    }

    /** The indices of an array's element, each with a comma after it. */
    private static String outerIndices(Shape shape, int element) {
        String indices =
                Shape.REAL.times(Arrays.copyOf(shape.dims(), shape.arrayRank())).indices(element);
        return indices.replace("[", "").replace(']', ',');
    }

    private static boolean isRedundant(String type, int row, int column) {
        return switch (type) {
            case "corr_matrix" -> column >= row;
            case "cholesky_factor_corr" -> column > row || row == 1;
            case "cov_matrix", "cholesky_factor_cov" -> column > row;
            default -> false;
        };
    }

    private static int freeSize(String type, Shape element) {
        int n = element.rows();
        int k = element.columns();
        return switch (type) {
            case "simplex", "sum_to_zero_vector" -> n - 1;
            case "cholesky_factor_corr", "corr_matrix" -> n == k ? n * (n - 1) / 2 : -1;
            case "cov_matrix" -> n == k ? n * (n + 1) / 2 : -1;
            case "cholesky_factor_cov" -> n >= k ? k * (k + 1) / 2 + (n - k) * k : -1;
            default -> n;
        };
    }
}
