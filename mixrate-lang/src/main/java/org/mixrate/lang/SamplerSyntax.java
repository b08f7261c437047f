package org.mixrate.lang;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.SamplerFamily;
import org.mixrate.chain.Samplers;
import org.mixrate.lang.ir.ExpressionGraph;
import org.mixrate.lang.lower.Lowering;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.Source;
import org.mixrate.lang.syntax.Spelling;
import org.mixrate.math.Numbers;
import org.mixrate.sampler.Nuts;

/**
 * Reads a sampler and its settings from text.
 *
 * @param kind its row in the table of samplers; null for the independence sampler, whose setting is a distribution
 */
record SamplerSyntax(SamplerFamily.@Nullable Kind kind, String word, String example, List<String> settings) {

    private static List<SamplerSyntax> values() {
        List<SamplerSyntax> all = new ArrayList<>();
        for (SamplerFamily.Kind kind : SamplerFamily.Kind.values()) {
            String example = kind + (kind.hasLeapfrogs() ? "(step=0.25, leapfrogs=4)" : "(step=0.5)");
            all.add(new SamplerSyntax(kind, kind.toString(), example, kind.settings()));
        }
        all.add(new SamplerSyntax(null, "independence", "independence(proposal=normal(0, 2))", List.of("proposal")));
        return all;
    }

    static Sampler sampler(Source source, Expr expr) {
        Expr.Call call = asCall(source, expr);
        return named(source, call).configure(source, call);
    }

    static SamplerFamily family(Source source, Expr expr) {
        Expr.Call call = asCall(source, expr);
        return named(source, call).leaveFree(source, call);
    }

    /** The family, if the sampler cannot run until some setting that it lacks is tuned. NUTS adapts its own step. */
    static Optional<SamplerFamily> unset(Source source, Expr expr) {
        Expr.Call call = asCall(source, expr);
        SamplerSyntax syntax = named(source, call);
        boolean tunable = syntax.kind != null && syntax.kind != SamplerFamily.Kind.NUTS;
        return tunable && Arrays.asList(syntax.match(source, call)).contains(null)
                ? Optional.of(syntax.leaveFree(source, call))
                : Optional.empty();
    }

    private static Expr.Call asCall(Source source, Expr expr) {
        if (expr instanceof Expr.Name bare) return new Expr.Call(bare.at(), bare.name(), List.of(), false);
        if (expr instanceof Expr.Call call && !call.bar()) return call;
        throw source.error(expr.at(), "a sampler is a name with its settings in brackets", list());
    }

    private static SamplerSyntax named(Source source, Expr.Call call) {
        List<String> words = new ArrayList<>();
        for (SamplerSyntax one : values()) {
            if (call.name().equals(one.word)) return one;
            words.add(one.word);
        }
        throw source.error(
                call.at(), "unknown sampler '" + call.name() + "'", Spelling.didYouMean(call.name(), words) + list());
    }

    static List<String> examples() {
        List<String> examples = new ArrayList<>();
        for (SamplerSyntax one : values()) examples.add(one.example);
        return List.copyOf(examples);
    }

    private static String list() {
        return "The samplers are " + String.join(", ", examples()) + ".";
    }

    private Sampler configure(Source source, Expr.Call call) {
        Expr[] given = match(source, call);
        for (int i = 0; i < given.length; i++) {
            if (given[i] == null && kind != SamplerFamily.Kind.NUTS)
                throw source.error(
                        call.at(),
                        word + " needs its setting " + settings.get(i),
                        usage() + (kind == null ? "" : " Tuning finds a good one."));
        }
        if (kind == null) return Samplers.independence(Formula.distribution(source, given[0]));
        double[] values = numbers(source, given);
        try {
            if (kind == SamplerFamily.Kind.NUTS) {
                int depth = maxDepth(given, values);
                return given[0] == null ? Samplers.adaptedNuts(depth) : Samplers.nuts(values[0], depth);
            }
            return kind.with(values[0], values.length > 1 ? whole(values, 1) : 1);
        } catch (InputException refusal) {
            throw placed(refusal, source, call, given, usage());
        }
    }

    private SamplerFamily leaveFree(Source source, Expr.Call call) {
        if (kind == null) {
            throw source.error(
                    call.at(),
                    word + " has no step, so there is nothing to tune",
                    "To choose among proposals, give each to compare, as in " + example + ".");
        }
        Expr[] given = match(source, call);
        double[] values = numbers(source, given);
        try {
            return new SamplerFamily(
                    kind,
                    given[0] == null ? OptionalDouble.empty() : OptionalDouble.of(values[0]),
                    !kind.hasLeapfrogs() || given[1] == null ? OptionalInt.empty() : OptionalInt.of(whole(values, 1)),
                    maxDepth(given, values));
        } catch (InputException refusal) {
            throw placed(refusal, source, call, given, "Leave out what is to be tuned, as in rwm or hmc(leapfrogs=5).");
        }
    }

    private int maxDepth(Expr[] given, double[] values) {
        int index = settings.indexOf("maxdepth");
        return index < 0 || given[index] == null ? Nuts.USUAL_DEPTH : whole(values, index);
    }

    private static double[] numbers(Source source, Expr[] given) {
        Lowering constants = new Lowering(new ExpressionGraph(), source, Map.of());
        double[] values = new double[given.length];
        for (int i = 0; i < given.length; i++) {
            if (given[i] != null) values[i] = constants.number(given[i]);
        }
        return values;
    }

    /** The samplers own their ranges, and each refusal names its setting. */
    private InputException placed(InputException refusal, Source source, Expr.Call call, Expr[] given, String advice) {
        String cause = String.valueOf(refusal.getMessage());
        int at = call.at();
        for (int i = 0; i < given.length; i++) {
            if (given[i] != null && cause.contains("'s " + settings.get(i))) at = given[i].at();
        }
        return source.error(at, cause, advice);
    }

    /** The expression given for each setting, by name or by position. */
    private Expr[] match(Source source, Expr.Call call) {
        Expr[] given = new Expr[settings.size()];
        for (int position = 0; position < call.arguments().size(); position++) {
            Expr argument = call.arguments().get(position);
            int index = position;
            Expr value = argument;
            if (argument instanceof Expr.Setting setting) {
                index = settings.indexOf(setting.name());
                value = setting.value();
                if (index < 0) {
                    throw source.error(
                            argument.at(),
                            word + " has no setting '" + setting.name() + "'",
                            Spelling.didYouMean(setting.name(), settings) + usage());
                }
            }
            if (index >= given.length) throw source.error(argument.at(), word + " is given too many settings", usage());
            if (given[index] != null) {
                throw source.error(argument.at(), word + "'s " + settings.get(index) + " is given twice", usage());
            }
            given[index] = value;
        }
        return given;
    }

    private int whole(double[] values, int index) {
        double value = values[index];
        if (value == (int) value) return (int) value;
        String need = value == Math.rint(value) ? " is out of range" : " must be a whole number";
        throw new InputException(word + "'s " + settings.get(index) + need + "; got " + Numbers.text(value));
    }

    private String usage() {
        return "It takes " + String.join(" and ", settings) + ", as in " + example + ".";
    }
}
