package org.mixrate.lang.program;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.lower.Builtin;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.ProgramText.Function;
import org.mixrate.lang.syntax.Statement;
import org.mixrate.lang.value.Kind;
import org.mixrate.lang.value.Operators;
import org.mixrate.lang.value.Refusal;
import org.mixrate.lang.value.Shape;
import org.mixrate.lang.value.Table;
import org.mixrate.lang.value.Value;

/** Distribution statements, and the densities and tails of the prelude's distributions over containers. */
final class Densities {
    static final List<String> DENSITIES = List.of("_lpdf", "_lpmf");
    static final List<String> TAILS = List.of("_lcdf", "_lccdf", "_cdf");

    private final Run run;

    Densities(Run run) {
        this.run = run;
    }

    /** With _lpdf for _lupdf, and _lpmf for _lupmf. */
    static String normalised(String name) {
        return name.endsWith("_lupdf") || name.endsWith("_lupmf") ? name.replace("_lup", "_lp") : name;
    }

    /** Without its last underscore and what follows. */
    static String stem(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('_')));
    }

    static boolean hasTails(String law) {
        return Builtin.tail(law) != null || Library.names().contains(libraryTail(law));
    }

    /** A call such as {@code normal_lpdf} or {@code normal_lcdf}; null if it takes no such arguments. */
    @Nullable
    Value call(String name, List<Value> arguments) {
        Builtin law = Builtin.law(stem(name));
        if (law == null || law.arity() != arguments.size()) return null;
        String suffix = name.substring(law.name().length());
        if (DENSITIES.contains(suffix)) {
            Shape shape = shape(law, arguments);
            run.calls.checkLimits(law, arguments, 1);
            return Operators.total(List.of(run.elementwise.map(law.supported(), shape, arguments)), 1);
        }
        if (!TAILS.contains(suffix)) return null;
        Value log = Operators.total(List.of(tail(law, arguments, suffix.equals("_lccdf") ? -1 : 1)), 1);
        return suffix.equals("_cdf") ? run.calls.value("exp", List.of(log)) : log;
    }

    void sample(Statement.Tilde tilde) {
        String name = tilde.law().name();
        List<Value> arguments = run.expressions.values(tilde.law().arguments());
        boolean truncated = tilde.lower() != null || tilde.upper() != null;
        if (truncated) arguments = new ArrayList<>(run.expressions.tables(arguments));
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
            run.addToTarget(run.elementwise.map(law.body(), shape, arguments), true);
            if (run.paths.guard() != null && name.equals("von_mises")) restoreConcentration(arguments, shape);
        }
        if (truncated) truncate(tilde, law, law == null ? function.endsWith("_lpmf") : law.isDiscrete(), arguments);
    }

    /** Under a guard it matters which terms are dropped, and Stan keeps those of a local even if it holds data. */
    private void keepLocalTerms(List<Expr> written, List<Value> arguments) {
        for (int k = 0; k < arguments.size(); k++) {
            if (!(arguments.get(k) instanceof Table table) || !run.typing.readsLocalReal(written.get(k))) continue;
            Table held = table.copy();
            run.steps.take(held.size());
            for (int i = 0; i < held.size(); i++) {
                if (held.slot(i) == 0) held.set(i, 0, run.recorder.constant(held.number(i)));
            }
            arguments.set(k, held);
        }
    }

    /** Where κ is data Stan keeps κ cos(y − μ), which is κ more than the term that the prelude keeps. */
    private void restoreConcentration(List<Value> arguments, Shape shape) {
        List<Table> tables = run.expressions.tables(arguments);
        Table kappa = tables.get(2);
        if (!kappa.isData() || (tables.get(0).isData() && tables.get(1).isData())) return;
        run.addToTarget(Operators.total(List.of(kappa), kappa.shape().isScalar() ? shape.size() : 1), false);
    }

    

    private boolean isDefined(String function) {
        return !run.functions.own(function).isEmpty() || Library.names().contains(function);
    }

    /** Takes from the target the log probability of the interval, once for each variate. */
    private void truncate(Statement.Tilde tilde, @Nullable Builtin law, boolean discrete, List<Value> arguments) {
        Value variate = arguments.get(0);
        Value lower = end(tilde.lower(), variate, 1);
        Value upper = end(tilde.upper(), variate, -1);
        if (lower != null && discrete) lower = run.operators.infix("-", lower, Table.of(1));
        String name = tilde.law().name();
        Value mass = lower == null ? null : tailAt(name, law, lower, arguments, upper == null ? -1 : 1);
        if (upper != null) {
            Value below = tailAt(name, law, upper, arguments, 1);
            mass = mass == null ? below : run.calls.value("log_diff_exp", List.of(below, mass));
        }
        if (mass == null) return;
        boolean single = true;
        for (Value parameter : arguments.subList(1, arguments.size()))
            single &= parameter.shape().isScalar();
        if (law == null && !single && (!variate.shape().isScalar() || (lower != null && upper != null))) {
            // Its tails are sums over the elements, or else take a container for one parameter.
            throw Refusal.mistake(
                    "truncation of " + name + " is not supported with these containers",
                    "Write a loop over the variates.");
        }
        int copies = single ? variate.shape().size() : 1;
        run.addToTarget(Operators.total(List.of(mass), -copies), false);
    }

    private @Nullable Value end(@Nullable Expr expr, Value variate, int side) {
        if (expr == null) return null;
        Value end = Operators.single("a truncation", run.expressions.table(expr));
        Value margin = side > 0 ? run.operators.infix("-", variate, end) : run.operators.infix("-", end, variate);
        String cause = "the variate lies " + (side > 0 ? "below" : "above") + " its truncation";
        if (run.require(margin, false, cause) >= 0) throw Refusal.rejection(cause);
        return end;
    }

    private Value tailAt(String name, @Nullable Builtin law, Value end, List<Value> arguments, int side) {
        List<Value> moved = new ArrayList<>(arguments);
        moved.set(0, end);
        return law != null ? tail(law, moved, side) : run.calls.value(name + (side > 0 ? "_lcdf" : "_lccdf"), moved);
    }

    /** Element by element: see {@link Builtin#tail}. */
    private Value tail(Builtin law, List<Value> arguments, int side) {
        Shape shape = common(law, arguments);
        run.calls.checkLimits(law, arguments, 1);
        List<Value> sided = new ArrayList<>(arguments);
        sided.add(1, Table.literal(side, true));
        Builtin closed = Builtin.tail(law.name());
        if (closed != null) return run.elementwise.map(closed.body(), shape, sided);
        Function function = Library.find(libraryTail(law.name())).get(0);
        List<Table> tables = run.expressions.tables(sided);
        List<Table> results = new ArrayList<>();
        for (int i = 0; i < shape.size(); i++) {
            List<Table> elements = Table.elementsAt(tables, i);
            results.add(run.elementwise.settle(run.functions.callLibrary(law.name(), function, elements)));
        }
        return Table.joining(shape, results);
    }

    private static String libraryTail(String law) {
        return law + "_tail" + Library.HIDDEN;
    }

    private static Shape shape(Builtin law, List<Value> arguments) {
        Shape variate = arguments.get(0).shape();
        if (law.isDiscrete() && variate.kind() != Kind.INT) {
            throw Refusal.mistake(
                    law.name() + " is a distribution of ints, not of " + variate, "Declare its variate as int.");
        }
        return common(law, arguments);
    }

    /** A distribution takes single numbers, and lists of any kind that have one length. */
    static Shape common(Builtin law, List<? extends Value> arguments) {
        Shape common = Shape.REAL;
        for (Value argument : arguments) {
            Shape shape = argument.shape();
            if (shape.rank() > 1) {
                throw Refusal.mistake(
                        law.name() + " cannot take " + shape,
                        "Flatten it with to_vector or to_array_1d, or loop over it.");
            }
            if (shape.isScalar()) continue;
            if (!common.isScalar() && common.size() != shape.size()) throw Refusal.sizes(law.name(), common, shape);
            common = shape;
        }
        return common.with(Kind.REAL);
    }
}
