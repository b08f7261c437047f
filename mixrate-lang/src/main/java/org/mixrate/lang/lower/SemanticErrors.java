package org.mixrate.lang.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.InputException;
import org.mixrate.lang.syntax.Expr;
import org.mixrate.lang.syntax.Printer;
import org.mixrate.lang.syntax.Source;
import org.mixrate.lang.syntax.Spelling;
import org.mixrate.math.Numbers;

/** The messages for a formula that parses but has no meaning, such as one that calls an unknown function. */
final class SemanticErrors {
    private static final List<String> OTHER_SUFFIXES = List.of("_lpmf", "_lupmf", "_cdf", "_lcdf", "_lccdf");

    private static final int MOST_LISTED = 20;

    private SemanticErrors() {}

    static InputException notANumber(Source source, Expr expr) {
        return source.error(
                expr.at(),
                "this expression is not a number (NaN)",
                "Look for 0/0, or an argument outside its function's domain, as in log(-1).");
    }

    static InputException containers(Source source, Expr expr) {
        return source.error(
                expr.at(), "a formula works on single reals", "Name one element at a time, as in beta[1] - beta[2].");
    }

    static InputException noContainer(Source source, Expr.Call call) {
        return source.error(
                call.at(),
                call.name() + " takes a container of the model, or a part of one",
                "Write it as in " + call.name() + "(mu), " + call.name() + "(mu[1:3]) or " + call.name()
                        + "(m[2, :]).");
    }

    static InputException unknownName(Source source, Expr.Name unknown, Set<String> scope) {
        String name = unknown.name();
        String lower = name.toLowerCase(Locale.ROOT);
        Definition function = Prelude.FUNCTIONS.find(lower);
        String advice;
        if (scope.size() > 1 || !Set.of("x", "inf").containsAll(scope)) {
            List<String> names = new ArrayList<>(scope);
            advice = Spelling.didYouMean(name, names) + "The variables are "
                    + String.join(", ", names.subList(0, Math.min(MOST_LISTED, names.size())))
                    + (names.size() > MOST_LISTED ? ", ..." : ".");
        } else if (function != null) {
            advice = "Write " + function.asFunction() + (lower.equals("e") ? ", or exp(x) for e^x." : ".");
        } else if (lower.equals("inf") || lower.equals("infinity")) {
            if (scope.contains("inf")) advice = "Write inf.";
            else
                advice = scope.contains("x")
                        ? "Write negative_infinity() or positive_infinity()."
                        : "Give a finite number.";
        } else if (scope.contains("x")) {
            advice = "In a formula the variable is x. Write any other quantity as a number.";
        } else {
            advice = "A number is needed here, such as 0.5, 1/3 or sqrt(2).";
        }
        return source.error(unknown.at(), "unknown name '" + name + "'", advice);
    }

    static InputException unknownFunction(Source source, Expr.Call call, Set<String> scope) {
        String name = call.name();
        if (scope.contains(name)) {
            return source.error(call.at(), name + " is not a function", "To multiply, write " + name + "*(...).");
        }
        if (name.endsWith(UpdateTrace.SUFFIX)) {
            return source.error(
                    call.at(),
                    "_rng functions, such as " + name + ", belong in an update, not in a formula",
                    "A density is written with _lpdf. Give a chain that is written as draws with --update.");
        }
        for (String suffix : OTHER_SUFFIXES) {
            if (name.endsWith(suffix)) {
                return source.error(
                        call.at(),
                        "Stan's " + suffix + " functions, such as " + name + ", are not supported in a formula",
                        "Continuous distributions have _lpdf. The normal also has Phi and std_normal_lcdf.");
            }
        }
        return source.error(call.at(), "unknown or unsupported function '" + name + "'", functionAdvice(name));
    }

    private static String functionAdvice(String name) {
        String stem = stem(name);
        Definition function = Prelude.FUNCTIONS.find(Aliases.function(name));
        Definition distribution = Prelude.DISTRIBUTIONS.find(Aliases.distribution(stem));
        if (function == null && distribution == null) {
            function = stem.equals(name) ? nearest(Prelude.FUNCTIONS, name) : null;
            if (function == null) distribution = nearest(Prelude.DISTRIBUTIONS, stem);
        }
        if (function != null) {
            return "Did you mean " + function.asFunction()
                    + (distribution == null ? "" : " or " + distribution.asLogDensity()) + "?";
        }
        if (distribution != null) return "Did you mean " + distribution.asLogDensity() + "?";
        return stem.equals(name) ? list("functions", Prelude.FUNCTIONS) : list("distributions", Prelude.DISTRIBUTIONS);
    }

    static InputException unknownDraw(Source source, Expr.Call call, String law) {
        Definition meant = Prelude.law(Aliases.distribution(law));
        if (meant == null) meant = nearest(Prelude.DISTRIBUTIONS, law);
        if (meant == null) meant = nearest(Prelude.DRAWN, law);
        if (meant == null) meant = nearest(Prelude.COUNTS, law);
        return source.error(
                call.at(),
                "unknown or unsupported draw '" + call.name() + "'",
                meant != null
                        ? "Did you mean " + meant.asDraw() + "?"
                        : list("continuous distributions", Prelude.DISTRIBUTIONS) + " "
                                + list("discrete ones", Prelude.COUNTS));
    }

    /** Refuses {@code normal(0, 1)} or R's {@code rnorm(…)} where {@code normal_rng(0, 1)} is meant. */
    static void refuseBareDraw(Source source, Expr.Call call) {
        String name = call.name();
        Definition meant = Prelude.law(Aliases.distribution(name));
        if (meant == null && name.startsWith("r")) meant = Prelude.law(Aliases.distribution(name.substring(1)));
        if (meant != null) throw source.error(call.at(), "a draw's name ends in _rng", "Write " + meant.asDraw() + ".");
    }

    static InputException unknownDistribution(Source source, Expr expr) {
        String name = "";
        if (expr instanceof Expr.Call call) name = call.name();
        if (expr instanceof Expr.Name bare) name = bare.name();
        Definition meant = Prelude.DISTRIBUTIONS.find(Aliases.distribution(stem(name)));
        if (meant != null && meant.name().equals(name)) {
            return source.error(expr.at(), name + " needs its brackets", "Write " + meant.asTarget() + ".");
        }
        if (name.isEmpty() || name.equals("x") || (meant == null && Prelude.FUNCTIONS.find(name) != null)) {
            return source.error(
                    expr.at(),
                    "a target is one named distribution, such as normal(0, 1)",
                    "Give a formula in x as a log density instead.");
        }
        if (meant == null) meant = nearest(Prelude.DISTRIBUTIONS, stem(name));
        String guess = meant == null ? "" : "Did you mean " + meant.asTarget() + "? ";
        return source.error(
                expr.at(), "unknown distribution '" + name + "'", guess + list("distributions", Prelude.DISTRIBUTIONS));
    }

    static InputException wrongArguments(Source source, Expr.Call call, int count, String signature) {
        int given = call.arguments().size();
        String cause = call.name() + (call.bar() ? " takes no bar" : " needs a bar, |, after its first argument");
        String advice = "Write " + signature + ".";
        if (given != count) {
            cause = call.name() + " takes " + count + (count == 1 ? " argument" : " arguments") + ", not " + given;
            if (given > count
                    && List.of("log_sum_exp", "log_mix", "fmin", "fmax").contains(call.name())) {
                advice += " For more terms, put one call inside another.";
            }
        }
        return source.error(call.at(), cause, advice);
    }

    static InputException outOfRange(
            Source source,
            int at,
            Definition definition,
            Definition.Parameter parameter,
            double value,
            boolean distribution) {
        Expr condition = parameter.condition();
        String need = condition != null && (Double.isFinite(value) || definition.mayBeInfinite(parameter))
                ? Printer.text(condition)
                : "a finite " + parameter.name();
        return source.error(
                at,
                definition.name() + " needs " + need + ", but " + parameter.name() + " is " + Numbers.text(value),
                "The parameters are " + (distribution ? definition.asTarget() : definition.asFunction())
                        + ", in that order.");
    }

    /** The name without an ending that asks for a density. */
    private static String stem(String name) {
        for (String suffix : List.of("_lpdf", "_lupdf", "_logpdf", "_pdf", "_log")) {
            if (name.endsWith(suffix)) return name.substring(0, name.length() - suffix.length());
        }
        return name;
    }

    private static @Nullable Definition nearest(Prelude table, String name) {
        String nearest = Spelling.nearest(name, table.names());
        return nearest == null ? null : table.find(nearest);
    }

    private static String list(String kind, Prelude table) {
        return "The " + kind + " are " + String.join(", ", table.names()) + ".";
    }
}
