package org.mixrate.lang.program;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.lower.Builtin;
import org.mixrate.lang.lower.ScalarFunction;
import org.mixrate.lang.syntax.ProgramText;
import org.mixrate.lang.syntax.ProgramText.Function;
import org.mixrate.lang.value.ElementType;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.StanError;
import org.mixrate.lang.value.StanValue;
import org.mixrate.lang.value.Tensor;

/** The random draws of an update. Each is its quantile at a new input, a standard normal score. */
final class RngCalls {

    static final String CATEGORICAL = "categorical_rng";

    /** A standard uniform draw, in the form in which a plan can turn a test of it into a coin. */
    private static final ScalarFunction PHI = new ScalarFunction("f(z) = Phi(z)");

    private static final ScalarFunction SIZE = new ScalarFunction("f(x) = abs(x)");

    /** The slots of a choice between two values that both vary. */
    record Select(int condition, int then, int otherwise, boolean isInteger) {}

    /** A categorical draw, with the index of the uniform draw behind it and the slot of its result. */
    record Categorical(Tensor probabilities, int draw, int slot) {}

    final List<Recording.Draw> made = new ArrayList<>();

    /** What a {@link PairedUpdate} needs to know besides the draws. */
    final List<Select> selects = new ArrayList<>();

    final List<Categorical> categoricals = new ArrayList<>();

    private final Interpreter run;

    RngCalls(Interpreter run) {
        this.run = run;
    }

    void noteSelect(Tensor condition, Tensor then, Tensor otherwise) {
        if (!made.isEmpty() && !condition.isData() && !then.isData() && !otherwise.isData())
            selects.add(new Select(
                    condition.slot(0),
                    then.slot(0),
                    otherwise.slot(0),
                    then.shape().kind() == ElementType.INT));
    }

    /** Calls the library's function of that name. */
    StanValue categorical(Function function, StanValue probabilities) {
        Tensor given = run.elementwise.force(probabilities).copy();
        int draw = made.size();
        Tensor result = run.elementwise.force(run.functions.callLibrary(CATEGORICAL, function, List.of(given)));
        if (!result.isData()) categoricals.add(new Categorical(given, draw, result.slot(0)));
        return result;
    }

    /** With lists among the parameters it gives an array. Null if the distribution takes no such arguments. */
    @Nullable
    StanValue draw(String name, List<StanValue> arguments) {
        boolean update = run.block.equals("update");
        if (!update && !run.block.equals("transformed data") && !run.block.equals(ProgramText.GENERATED)) {
            throw StanError.mistake(
                    name + " is not supported in the block '" + run.block + "'",
                    "A density cannot rest on random numbers here. Draw them in the transformed data.");
        }
        if (update && run.loops.isOpenEnded()) {
            throw StanError.mistake(
                    name + " stands in a loop whose length depends on the state or on draws",
                    "An update makes a fixed number of draws. Loop to a fixed bound, with a break or an if inside.");
        }
        Builtin law = Builtin.lawOf(name);
        if (law == null || law.arity() != arguments.size() + 1) return null;
        List<Tensor> parameters = run.expressions.tensors(arguments);
        Shape scalar = law.isDiscrete() ? Shape.INT : Shape.REAL;
        Shape shape = Densities.common(law, parameters).with(scalar.kind());
        if (law.isDiscrete()) requireNumbers(name, law, parameters);
        List<Tensor> draws = new ArrayList<>();
        for (int i = 0; i < shape.size(); i++) {
            List<Tensor> elements = Tensor.elementsAt(parameters, i);
            elements.add(0, Tensor.of(0));
            int start = run.recorder.tape().size();
            run.calls.checkLimits(law, elements, 1);
            if (!update) {
                draws.add(run.scores.draw(law.quantile(), scalar, elements));
                continue;
            }
            int score = run.recorder.input();
            elements.set(0, Tensor.of(Shape.REAL, 0, score));
            Tensor draw = isStandardUniform(law, elements)
                    ? run.elementwise.apply(PHI, scalar, elements.get(0))
                    : run.elementwise.force(run.elementwise.map(law.quantile(), scalar, elements));
            made.add(new Recording.Draw(
                    law, elements.subList(1, elements.size()), start, score, draw.slot(0), run.recorder.place()));
            draws.add(draw);
        }
        return Tensor.joining(shape, draws);
    }

    /** A comparison with NaN is false, so a discrete draw would hide one in a parameter that has no limits to break. */
    private void requireNumbers(String name, Builtin law, List<Tensor> parameters) {
        for (int k = 0; k < parameters.size(); k++) {
            int parameter = k + 1;
            if (law.limits().stream().anyMatch(limit -> limit.parameter() == parameter)) continue;
            Tensor given = parameters.get(k);
            // One check of the sum is far cheaper than one of each element.
            StanValue sum = given.shape().isScalar() ? given : new Reductions(run).call("sum", List.of(given));
            String demand = name + " needs parameters that are numbers";
            Tensor size = run.elementwise.apply(SIZE, Shape.REAL, run.elementwise.force(Objects.requireNonNull(sum)));
            if (run.require(size, false, demand) >= 0) throw StanError.rejection(demand);
        }
    }

    private static boolean isStandardUniform(Builtin law, List<Tensor> elements) {
        if (!law.name().equals("uniform")
                || !elements.get(1).isData()
                || !elements.get(2).isData()) return false;
        return elements.get(1).number(0) == 0 && elements.get(2).number(0) == 1;
    }
}
