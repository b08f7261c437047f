package org.mixrate.lang.program;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.mixrate.lang.solver.MatrixExponential;
import org.mixrate.lang.solver.SpecialFunction;
import org.mixrate.lang.solver.SymmetricEigen;
import org.mixrate.lang.tape.Procedure;
import org.mixrate.lang.value.ElementType;
import org.mixrate.lang.value.Elementwise;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.StanError;
import org.mixrate.lang.value.Tensor;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;

/** The calls that Java code works out: on data at once, and otherwise as a {@link Procedure} on the tape. */
final class Procedures {

    /** The library's names for them. */
    static final Set<String> NAMES = Stream.concat(
                    Stream.of("eigen", "matrix_exp"),
                    Stream.of(SpecialFunction.values())
                            .map(function -> function.name().toLowerCase(Locale.ROOT)))
            .map(name -> name + Library.HIDDEN)
            .collect(Collectors.toUnmodifiableSet());

    /** Operations in one step of the {@link org.mixrate.lang.value.StepCounter}. */
    private static final int OPERATIONS_PER_STEP = 100;

    private final Interpreter run;

    /** A program asks for a matrix's eigenvalues and its eigenvectors apart, and they come from one decomposition. */
    private final Map<List<Object>, Tensor> spectra = new HashMap<>();

    Procedures(Interpreter run) {
        this.run = run;
    }

    Tensor call(String name, List<Tensor> arguments) {
        Tensor first = arguments.get(0);
        if (name.equals("matrix_exp__"))
            return solve(
                    new MatrixExponential(first.shape().rows()),
                    first.shape(),
                    arguments,
                    run.subject + " needs a matrix whose exponential is finite");
        if (name.equals("eigen__")) return spectrum(first);
        String function =
                name.substring(0, name.length() - Library.HIDDEN.length()).toUpperCase(Locale.ROOT);
        return solve(
                SpecialFunction.valueOf(function),
                Shape.REAL,
                arguments,
                run.subject + " has an argument that is not finite, or out of its range");
    }

    /** The eigenvalues in one row, above the eigenvectors. */
    private Tensor spectrum(Tensor matrix) {
        int n = matrix.shape().rows();
        Shape shape = new Shape(ElementType.MATRIX, n + 1, n);
        List<Object> key = List.of(
                matrix.numberKey(),
                matrix.slotKey(),
                Optional.ofNullable(run.paths.guard())
                        .map(guard -> guard.value().slot(0)));
        Tensor known = spectra.get(key);
        if (known == null) {
            known = solve(new SymmetricEigen(n), shape, List.of(matrix), run.subject + " needs a finite matrix");
            if (!matrix.isData()) spectra.put(key, known);
        }
        return known.copy();
    }

    /** The operands are the elements of the tensors. A point at which it fails is rejected for that cause. */
    Tensor solve(Procedure procedure, Shape shape, List<Tensor> arguments, String cause) {
        if (shape.size() == 0) return new Tensor(shape);
        Tensor operands = Tensor.joining(
                Shape.REAL.times(arguments.stream().mapToInt(Tensor::size).sum()), arguments);
        if (operands.isData()) {
            run.steps.take(procedure.cost() / OPERATIONS_PER_STEP);
            double[] point = Vectors.of(operands.size(), operands::number);
            double[] values =
                    Matrices.isFinite(point) ? procedure.solve(new double[][] {point}, 1, false)[0].values() : null;
            if (values == null) throw StanError.rejection(cause);
            return new Tensor(shape, values);
        }
        if (run.block.equals("update")) {
            throw StanError.mistake(
                    (run.isInLibrary() ? run.subject : "a solver")
                            + " cannot depend on the state or on draws in an update",
                    "It can in a Stan model, and on data anywhere.");
        }
        Elementwise.refuseIfFull(run.recorder);
        run.steps.take(operands.size() + shape.size());
        int[] slots = new int[operands.size()];
        Arrays.setAll(slots, k -> operands.slot(k) != 0 ? operands.slot(k) : run.recorder.constant(operands.number(k)));
        int margin = run.recorder.solve(procedure, slots);
        run.require(Tensor.of(Shape.REAL, 0, margin), false, cause);
        Tensor results = new Tensor(shape);
        for (int k = 0; k < results.size(); k++) results.set(k, 0, margin + 1 + k);
        return results;
    }
}
