package org.mixrate.lang.program;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.lower.Builtin;
import org.mixrate.lang.lower.ScalarFunction;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.ProgramText.Function;
import org.mixrate.lang.syntax.Statement;
import org.mixrate.lang.value.ElementType;
import org.mixrate.lang.value.Operators;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.StanError;
import org.mixrate.lang.value.StanValue;
import org.mixrate.lang.value.Tensor;

/** Distribution statements, and the densities and tails of the prelude's distributions over containers. */
record Densities(Interpreter run) {
    static final List<String> DENSITIES = List.of("_lpdf", "_lpmf");
    static final List<String> TAILS = List.of("_lcdf", "_lccdf", "_cdf");

    /** With _lpdf for _lupdf, and _lpmf for _lupmf. */
    static String normalised(String name) {
        return name.endsWith("_lupdf") || name.endsWith("_lupmf") ? name.replace("_lup", "_lp") : name;
    }

    static boolean hasTails(String law) {
        return Builtin.tail(law) != null || Library.names().contains(libraryTail(law));
    }

    /** A call such as {@code normal_lpdf} or {@code normal_lcdf}; null if it takes no such arguments. */
    @Nullable
    StanValue call(String name, List<StanValue> arguments) {
        Builtin law = Builtin.law(Builtin.stem(name));
        if (law == null || law.arity() != arguments.size()) return null;
        String suffix = name.substring(law.name().length());
        if (DENSITIES.contains(suffix)) {
            Shape shape = shape(law, arguments);
            run.calls.checkLimits(law, arguments, 1);
            return Operators.total(List.of(run.elementwise.map(on(law.supported(), arguments), shape, arguments)), 1);
        }
        if (!TAILS.contains(suffix)) return null;
        StanValue log = Operators.total(List.of(tail(law, arguments, suffix.equals("_lccdf") ? -1 : 1)), 1);
        return suffix.equals("_cdf") ? run.calls.value("exp", List.of(log)) : log;
    }

    void sample(Statement.Tilde tilde) {
        String name = tilde.law().name();
        List<StanValue> arguments = run.expressions.values(tilde.law().arguments());
        boolean truncated = tilde.lower() != null || tilde.upper() != null;
        if (truncated) arguments = new ArrayList<>(run.expressions.tensors(arguments));
        run.moveTo(tilde.span().at());
        if (run.paths.guard() != null) keepLocalTerms(tilde.law().arguments(), arguments);
        String function = name + (isDefined(name + "_lpmf") ? "_lpmf" : "_lpdf");
        Builtin law = isDefined(function) ? null : Builtin.law(name);
        if (law == null || law.arity() != arguments.size()) {
            run.addToTarget(
                    run.calls.value(function, arguments),
                    law == null && run.functions.own(function).isEmpty());
        } else {
            Shape shape = shape(law, arguments);
            run.calls.checkLimits(law, arguments, 0);
            run.addToTarget(run.elementwise.map(on(law.body(), arguments), shape, arguments), true);
            if (run.paths.guard() != null && name.equals("von_mises")) restoreConcentration(arguments, shape);
        }
        if (truncated) truncate(tilde, law, law == null ? function.endsWith("_lpmf") : law.isDiscrete(), arguments);
    }

    private static ScalarFunction on(ScalarFunction density, List<StanValue> arguments) {
        int data = 0;
        for (int k = 0; k < arguments.size(); k++) data |= arguments.get(k).isData() ? 1 << k : 0;
        return density.withData(data);
    }

    /** Under a guard it matters which terms are dropped, and Stan keeps those of a local even if it holds data. */
    private void keepLocalTerms(List<Expr> written, List<StanValue> arguments) {
        for (int k = 0; k < arguments.size(); k++) {
            if (!(arguments.get(k) instanceof Tensor tensor) || !run.typing.readsLocalReal(written.get(k))) continue;
            Tensor held = tensor.copy();
            run.steps.take(held.size());
            for (int i = 0; i < held.size(); i++) {
                if (held.slot(i) == 0) held.set(i, 0, run.recorder.constant(held.number(i)));
            }
            arguments.set(k, held);
        }
    }

    /** Where κ is data Stan keeps κ cos(y − μ), which is κ more than the term that the prelude keeps. */
    private void restoreConcentration(List<StanValue> arguments, Shape shape) {
        List<Tensor> tensors = run.expressions.tensors(arguments);
        Tensor kappa = tensors.get(2);
        if (!kappa.isData() || (tensors.get(0).isData() && tensors.get(1).isData())) return;
        run.addToTarget(Operators.total(List.of(kappa), kappa.shape().isScalar() ? shape.size() : 1), false);
    }

    private boolean isDefined(String function) {
        return !run.functions.own(function).isEmpty() || Library.names().contains(function);
    }

    /** Takes from the target the log probability of the interval, once for each variate. */
    private void truncate(Statement.Tilde tilde, @Nullable Builtin law, boolean discrete, List<StanValue> arguments) {
        StanValue variate = arguments.get(0);
        StanValue lower = end(tilde.lower(), variate, 1);
        StanValue upper = end(tilde.upper(), variate, -1);
        if (lower != null && discrete) lower = run.operators.infix("-", lower, Tensor.of(1));
        String name = tilde.law().name();
        StanValue mass = lower == null ? null : tailAt(name, law, lower, arguments, upper == null ? -1 : 1);
        if (upper != null) {
            StanValue below = tailAt(name, law, upper, arguments, 1);
            mass = mass == null ? below : run.calls.value("log_diff_exp", List.of(below, mass));
        }
        if (mass == null) return;
        boolean single = true;
        for (StanValue parameter : arguments.subList(1, arguments.size()))
            single &= parameter.shape().isScalar();
        if (law == null && !single && (!variate.shape().isScalar() || (lower != null && upper != null))) {
            // Its tails are sums over the elements, or else take a container for one parameter.
            throw StanError.mistake(
                    "truncation of " + name + " is not supported with these containers",
                    "Write a loop over the variates.");
        }
        int copies = single ? variate.shape().size() : 1;
        run.addToTarget(Operators.total(List.of(mass), -copies), false);
    }

    private @Nullable StanValue end(@Nullable Expr expr, StanValue variate, int side) {
        if (expr == null) return null;
        StanValue end = Operators.single("a truncation", run.expressions.tensor(expr));
        StanValue margin = side > 0 ? run.operators.infix("-", variate, end) : run.operators.infix("-", end, variate);
        String cause = "the variate lies " + (side > 0 ? "below" : "above") + " its truncation";
        if (run.require(margin, false, cause) >= 0) throw StanError.rejection(cause);
        return end;
    }

    private StanValue tailAt(String name, @Nullable Builtin law, StanValue end, List<StanValue> arguments, int side) {
        List<StanValue> moved = new ArrayList<>(arguments);
        moved.set(0, end);
        return law != null ? tail(law, moved, side) : run.calls.value(name + (side > 0 ? "_lcdf" : "_lccdf"), moved);
    }

    /** Element by element: see {@link Builtin#tail}. */
    private StanValue tail(Builtin law, List<StanValue> arguments, int side) {
        Shape shape = common(law, arguments);
        run.calls.checkLimits(law, arguments, 1);
        List<StanValue> sided = new ArrayList<>(arguments);
        sided.add(1, Tensor.literal(side, true));
        Builtin closed = Builtin.tail(law.name());
        if (closed != null) return run.elementwise.map(closed.body(), shape, sided);
        Function function = Library.find(libraryTail(law.name())).get(0);
        List<Tensor> tensors = run.expressions.tensors(sided);
        List<Tensor> results = new ArrayList<>();
        for (int i = 0; i < shape.size(); i++) {
            List<Tensor> elements = Tensor.elementsAt(tensors, i);
            results.add(run.elementwise.force(run.functions.callLibrary(law.name(), function, elements)));
        }
        return Tensor.joining(shape, results);
    }

    private static String libraryTail(String law) {
        return law + "_tail" + Library.HIDDEN;
    }

    private static Shape shape(Builtin law, List<StanValue> arguments) {
        Shape variate = arguments.get(0).shape();
        if (law.isDiscrete() && variate.kind() != ElementType.INT) {
            throw StanError.mistake(
                    law.name() + " is a distribution of ints, not of " + variate, "Declare its variate as int.");
        }
        return common(law, arguments);
    }

    /** A distribution takes single numbers, and lists of any kind that have one length. */
    static Shape common(Builtin law, List<? extends StanValue> arguments) {
        Shape common = Shape.REAL;
        for (StanValue argument : arguments) {
            Shape shape = argument.shape();
            if (shape.rank() > 1) {
                throw StanError.mistake(
                        law.name() + " cannot take " + shape,
                        "Flatten it with to_vector or to_array_1d, or loop over it.");
            }
            if (shape.isScalar()) continue;
            if (!common.isScalar() && common.size() != shape.size()) throw StanError.sizes(law.name(), common, shape);
            common = shape;
        }
        return common.with(ElementType.REAL);
    }
}
