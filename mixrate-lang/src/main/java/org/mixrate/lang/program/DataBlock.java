package org.mixrate.lang.program;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.lang.data.DataFile;
import org.mixrate.lang.data.Datum;
import org.mixrate.lang.syntax.Spelling;
import org.mixrate.lang.syntax.Statement.Declaration;
import org.mixrate.lang.value.ElementType;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.StanError;
import org.mixrate.lang.value.Tensor;
import org.mixrate.math.Numbers;

/** Gives the variables of the data block their values from a file, and checks them. */
record DataBlock(Interpreter run, DataFile file) {

    void read(Declaration declaration) {
        String name = declaration.name().name();
        Shape shape = run.declarations.shape(declaration);
        Datum datum = file.variables().get(name);
        if (datum == null && shape.size() > 0) throw missing(name, shape);
        run.declarations.define(declaration, datum == null ? new Tensor(shape) : tensor(name, shape, datum));
        try {
            run.declarations.check(declaration);
        } catch (StanError error) {
            if (datum == null || error.severity() != StanError.Severity.REJECTION) throw error;
            throw StanError.mistake(error.reason(), advice(datum));
        }
    }

    private Tensor tensor(String name, Shape shape, Datum datum) {
        if (datum.flaw() != null)
            throw StanError.mistake("the data variable " + name + " " + datum.flaw(), advice(datum));
        double[] numbers = datum.numbers();
        List<Integer> expected = new ArrayList<>();
        for (int dim : shape.dims()) expected.add(dim);
        // An empty list cannot show the sizes of what it would hold.
        if (!expected.equals(datum.dims()) && numbers.length + shape.size() > 0) {
            throw StanError.mistake(
                    name + " is declared as " + shape + ", so it needs " + words(expected) + ", but the data have "
                            + words(datum.dims()),
                    advice(datum));
        }
        for (int i = 0; shape.kind() == ElementType.INT && i < numbers.length; i++) {
            if (numbers[i] != (int) numbers[i] || numbers[i] == Integer.MIN_VALUE) {
                throw StanError.mistake(
                        name + shape.indices(i) + " must be an int, but it is " + Numbers.text(numbers[i]),
                        advice(datum));
            }
        }
        return new Tensor(shape, numbers);
    }

    private StanError missing(String name, Shape shape) {
        if (file.name().isEmpty()) {
            return StanError.mistake(
                    "the data variable " + name + " is missing: no data were given", "Give a JSON file with --data.");
        }
        String guess = name.length() == 1
                ? ""
                : Spelling.didYouMean(name, new ArrayList<>(file.variables().keySet()));
        return StanError.mistake(
                "the data variable " + name + " is missing from " + file.name(), guess + "It must be " + shape + ".");
    }

    private String advice(Datum datum) {
        return "Mend the declaration, or the value on line " + datum.line() + " of " + file.name() + ".";
    }

    private static String words(List<Integer> dims) {
        if (dims.isEmpty()) return "a single number";
        List<String> sizes = new ArrayList<>();
        for (int dim : dims) sizes.add(Integer.toString(dim));
        return "a list of " + String.join(" lists of ", sizes)
                + (dims.get(dims.size() - 1) == 1 ? " number" : " numbers");
    }
}
