package org.mixrate.lang.program;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.data.DataFile;
import org.mixrate.lang.lower.ScalarFunction;
import org.mixrate.lang.syntax.ProgramText.Function;
import org.mixrate.lang.syntax.Statement.Declaration;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.Tensor;

/**
 * Makes the coordinates from the values of the parameters, and so undoes {@link Parameters}. Each parameter is defined
 * in turn, so that the bounds of a later one can read it.
 */
final class InverseTransforms {
    private static final ScalarFunction MINUS = new ScalarFunction("f(a, b) = a - b");
    private static final ScalarFunction LOG = new ScalarFunction("f(gap) = log(gap)");
    private static final ScalarFunction OVER = new ScalarFunction("f(a, b) = a / b");

    private final Interpreter run;
    private final Parameters parameters;
    private final List<Tensor> coordinates = new ArrayList<>();
    /** By the index of its first coordinate. */
    private final Map<Integer, Tensor> unitVectors = new TreeMap<>();

    InverseTransforms(Interpreter run, Parameters parameters) {
        this.run = run;
        this.parameters = parameters;
    }

    /** The inputs are the values, in CmdStan's order, and then a point that lends each unit vector its length. */
    List<Tensor> ofInputs(List<Declaration> declarations) {
        for (Declaration declaration : declarations) {
            run.moveTo(declaration.span().at());
            Tensor values = new Tensor(run.declarations.shape(declaration));
            for (int position : values.shape().columnMajor(0)) {
                String name = declaration.name().name() + values.shape().indices(position);
                values.set(position, parameters.input(name, name));
            }
            run.declarations.define(declaration, values);
            free(declaration);
        }
        List<Tensor> point = new ArrayList<>();
        while (point.size() < coordinates.size()) point.add(parameters.input("", ""));
        unitVectors.forEach((first, direction) -> {
            Tensor other = Tensor.joining(direction.shape(), point.subList(first, first + direction.size()));
            Tensor stretched = library("unit_vector_stretch", direction, other);
            for (int k = 0; k < stretched.size(); k++) coordinates.set(first + k, stretched.element(k));
        });
        return coordinates;
    }

    /** The values in the file are checked as data are. The inputs are the coordinates of the other parameters. */
    List<Tensor> ofFile(List<Declaration> declarations, DataFile file) {
        for (Declaration declaration : declarations) {
            run.moveTo(declaration.span().at());
            if (file.variables().containsKey(declaration.name().name())) new DataBlock(run, file).read(declaration);
            else parameters.transformed(declaration);
            free(declaration);
        }
        return coordinates;
    }

    private void free(Declaration declaration) {
        Tensor values = run.scope.get(declaration.name().name()).tensor;
        String type = declaration.type().element();
        if (Library.find(type + "_free" + Library.HIDDEN).isEmpty()) {
            elementwise(declaration, values);
            return;
        }
        Shape element = values.shape().element();
        for (int first = 0; first < values.size(); first += element.size()) {
            Tensor free = library(type + "_free", values.slice(element, first));
            if (type.equals("unit_vector")) unitVectors.put(coordinates.size(), free);
            for (int k = 0; k < free.size(); k++) coordinates.add(free.element(k));
        }
    }

    private Tensor library(String name, Tensor... arguments) {
        Function function = Library.find(name + Library.HIDDEN).get(0);
        return run.elementwise.force(run.functions.callLibrary("the value", function, List.of(arguments)));
    }

    private void elementwise(Declaration declaration, Tensor values) {
        Shape shape = values.shape();
        Tensor lower = run.declarations.bound(declaration, "lower", shape);
        Tensor upper = run.declarations.bound(declaration, "upper", shape);
        Tensor offset = run.declarations.bound(declaration, "offset", shape);
        Tensor multiplier = run.declarations.bound(declaration, "multiplier", shape);
        for (int position : shape.columnMajor(shape.arrayRank())) {
            Tensor value = values.element(position);
            Tensor above = logGap(value, Parameters.finite(lower, position, -1));
            Tensor below = logGap(Parameters.finite(upper, position, 1), value);
            if (above != null) value = with(MINUS, above, below);
            else if (below != null) value = below;
            value = with(MINUS, value, Parameters.finite(offset, position, 0));
            coordinates.add(with(OVER, value, Parameters.finite(multiplier, position, 0)));
        }
    }

    private @Nullable Tensor logGap(@Nullable Tensor high, @Nullable Tensor low) {
        if (high == null || low == null) return null;
        return run.elementwise.apply(LOG, Shape.REAL, with(MINUS, high, low));
    }

    private Tensor with(ScalarFunction function, Tensor value, @Nullable Tensor other) {
        return other == null ? value : run.elementwise.apply(function, Shape.REAL, value, other);
    }
}
