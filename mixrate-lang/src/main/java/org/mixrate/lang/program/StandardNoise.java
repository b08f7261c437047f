package org.mixrate.lang.program;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.mixrate.lang.lower.ScalarFunction;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.Tensor;

/**
 * A draw as a function of noise t whose law is symmetric and does not depend on the state. For a family of locations
 * and scales t is the standardised value, so that a shift of t is a shift of the draw. For any other law it is the
 * normal score.
 */
record StandardNoise(Interpreter run, Recording.Draw draw) {
    /** The last two parameters of each are a location and a scale, or the ends. */
    private static final Set<String> SYMMETRIC =
            Set.of("uniform", "student_t", "cauchy", "logistic", "double_exponential");

    private static final ScalarFunction LOCATED = new ScalarFunction("f(t, mu, sigma) = mu + sigma * t");
    private static final ScalarFunction BETWEEN =
            new ScalarFunction("f(t, lower, upper) = (lower + upper) / 2 + (upper - lower) / 2 * t");

    boolean isScore() {
        if (!SYMMETRIC.contains(draw.law().name())) return true;
        return !shapes().stream().allMatch(Tensor::isData);
    }

    private List<Tensor> shapes() {
        return draw.parameters().subList(0, draw.parameters().size() - 2);
    }

    private boolean isUniform() {
        return draw.law().name().equals("uniform");
    }

    /** The t of the draw as it was recorded. */
    Tensor recorded() {
        Tensor score = Tensor.of(Shape.REAL, 0, draw.score());
        return isScore() ? score : standard(draw.law().quantile(), score);
    }

    /** The log density of t, if that is not the score. */
    Tensor logDensity(Tensor t) {
        return standard(draw.law().supported(), t);
    }

    private Tensor standard(ScalarFunction function, Tensor first) {
        List<Tensor> parameters = new ArrayList<>(shapes());
        parameters.addAll(List.of(Tensor.literal(isUniform() ? -1 : 0, false), Tensor.literal(1, false)));
        return apply(function, first, parameters);
    }

    /** The draw at this t, under these parameters. */
    Tensor value(Tensor t, List<Tensor> parameters) {
        if (isScore()) return apply(draw.law().quantile(), t, parameters);
        return apply(isUniform() ? BETWEEN : LOCATED, t, parameters.subList(shapes().size(), parameters.size()));
    }

    private Tensor apply(ScalarFunction function, Tensor first, List<Tensor> rest) {
        List<Tensor> arguments = new ArrayList<>(List.of(first));
        arguments.addAll(rest);
        return run.elementwise.force(run.elementwise.map(function, Shape.REAL, arguments));
    }
}
