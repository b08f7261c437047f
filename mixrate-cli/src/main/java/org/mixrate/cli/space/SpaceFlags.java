package org.mixrate.cli.space;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.mixrate.chain.GeneratedQuantities;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Limit;
import org.mixrate.chain.Mass;
import org.mixrate.chain.Model;
import org.mixrate.chain.Objective;
import org.mixrate.chain.Observable;
import org.mixrate.chain.Pairing;
import org.mixrate.chain.Quantity;
import org.mixrate.chain.Start;
import org.mixrate.chain.Support;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.FileName;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.args.Shell;
import org.mixrate.cli.command.GoalFlags;
import org.mixrate.cli.command.NumberFlags;
import org.mixrate.cli.command.PlaceFlags;
import org.mixrate.lang.Formula;
import org.mixrate.lang.Stan;
import org.mixrate.math.DoubleList;
import org.mixrate.result.SpaceCurvature;

/** The flags that name a model and steer its simulation, and what the shared flags mean in R^d. */
public final class SpaceFlags {
    static final Flag MODEL = Flag.single(
            "--model",
            "FILE",
            "model.stan",
            "In place of --target: a Stan program, or a written update in a file whose name ends in .chain.");
    static final Flag DATA = Flag.single("--data", "FILE", "data.json", "The model's data, in CmdStan's JSON.");
    static final Flag MODELS = Flag.repeated(
            "--model",
            "FILE",
            "model.stan",
            "In place of --target: a Stan program. Or, in place of samplers, two or more .chain files, each after its own --model.");
    static final Flag DATA_SETS = Flag.repeated(
            "--data",
            "FILE",
            "data.json",
            "The model's data, in CmdStan's JSON. For .chain files, once for all or once for each.");
    static final Flag CONSTANT = Flag.single(
            "--constant",
            "NAME",
            "step",
            "For a .chain file, in place of --sampler: the real or int of its data or transformed data that is to be tuned.");
    static final Flag BETWEEN = Flag.single(
            "--between",
            "LO,HI",
            "0.1,10",
            "The range in which to search for --constant. By default, outward from the file's own value, keeping its sign.");
    public static final Flag INCLUDE = Flag.repeated(
            "--include", "FOLDER", "lib", "A folder from which the program may #include files, besides its own.");
    static final Flag MASS = Flag.single(
                    "--mass",
                    "NAME|FILE",
                    "diagonal",
                    "dense or diagonal, from a pilot run; identity; or CmdStan's metric JSON file. By default dense, and identity for one parameter. For nuts without a step it names the metric that the warm-up adapts, by default diagonal.")
            .offering(Mass.Named.values());
    static final Flag BUDGET = Flag.single(
            "--budget",
            "N",
            "1e8",
            "About the most gradients that a simulation may spend on one answer. By default, some half a minute's worth.");
    static final Flag LAG = Flag.single(
            "--lag",
            "L",
            "100",
            "The steps by which one chain of a coupled pair leads. By default, more than the burn-in.");
    static final Flag PAIRS = Flag.single(
            "--pairs", "N", "1000", "How many coupled pairs to run. By default, until the answer is steady.");

    /** A variable, with its indices if they are plain numbers, and else with just the bracket that opens them. */
    private static final Pattern NAME =
            Pattern.compile("[A-Za-z]\\w*(?:\\.\\d+)*(?:\\[(?:[1-9]\\d*(?:,[1-9]\\d*)*](?![\\[.]))?)?");

    private SpaceFlags() {}

    static Optional<Mass> mass(Arguments arguments) {
        return arguments.optional(MASS, text -> {
            for (Mass.Named named : Mass.Named.values()) {
                if (named.toString().equals(text)) return named;
            }
            return MetricFile.read(text);
        });
    }

    static Pairing pairing(Arguments arguments) {
        OptionalInt lag = count(Limit.LAG, arguments, LAG);
        OptionalInt pairs = count(Limit.PAIRS, arguments, PAIRS);
        return PAIRS.blaming(() -> new Pairing(lag, pairs));
    }

    private static OptionalInt count(Limit limit, Arguments arguments, Flag flag) {
        return NumberFlags.within(limit, arguments, flag).stream()
                .mapToInt(Math::toIntExact)
                .findAny();
    }

    /** One number or one distribution for every coordinate, a number for each, or a file of initial values. */
    static Start start(Arguments arguments, Function<Path, Start> ofFile, Function<String, Start> ofJson) {
        return arguments
                .optional(GoalFlags.START, text -> {
                    if (FileName.isJson(text)) return ofJson.apply(text);
                    return isJson(text) ? ofFile.apply(FileName.read(text)) : start(text);
                })
                .orElse(Start.DEFAULT);
    }

    /** A file of Stan's initial values needs the model. */
    public static Start start(String text, Optional<Model> model) {
        return model.flatMap(read -> initialValues(text, read)).orElseGet(() -> start(text));
    }

    static Optional<Start> initialValues(String text, Model model) {
        if (FileName.isJson(text)) return Optional.of(Stan.start(model, text));
        return isJson(text) ? Optional.of(Stan.start(model, FileName.read(text))) : Optional.empty();
    }

    private static boolean isJson(String text) {
        return text.toLowerCase(Locale.ROOT).endsWith(".json");
    }

    private static Start start(String text) {
        if (text.contains("=") || FileName.isJson(text) || text.endsWith(".json")) {
            throw new InputException(
                    "give plain numbers with commas, one for each coordinate that mixrate inspect lists; got "
                            + Shell.quote(text));
        }
        if (NumberFlags.split(text, ',').size() > 1) return Start.at(NumberFlags.list(text));
        Start start = Formula.start(text);
        return start instanceof Start.Draw ? Start.eachFrom(Formula.distribution(text)) : start;
    }

    /** Each use of --at is one point; with one coordinate, each number is. */
    static double[][] points(Arguments arguments, int dimension) {
        List<double[]> points = new ArrayList<>();
        for (List<Double> list : arguments.all(PlaceFlags.AT, NumberFlags::list)) {
            if (dimension > 1 && list.size() != dimension) {
                throw new InputException(PlaceFlags.AT.name() + ": a point needs " + dimension
                        + " numbers, one for each coordinate that mixrate inspect lists; got " + list.size());
            }
            for (int from = 0; from < list.size(); from += dimension)
                points.add(DoubleList.unboxed(list.subList(from, from + dimension)));
        }
        return points.toArray(new double[0][]);
    }

    /** The numbers of x and then those of y; or, as for a start, one number for every coordinate of each. */
    static List<SpaceCurvature.Pair> pairs(Arguments arguments, int dimension) {
        return arguments.all(PlaceFlags.PAIR, text -> {
            List<Double> list = NumberFlags.list(text);
            if (list.size() == 2)
                return new SpaceCurvature.Pair(
                        Collections.nCopies(dimension, list.get(0)), Collections.nCopies(dimension, list.get(1)));
            if (list.size() == 2 * dimension)
                return new SpaceCurvature.Pair(list.subList(0, dimension), list.subList(dimension, list.size()));
            throw new InputException("a pair needs " + 2 * dimension + " numbers, those of x and then those of y,"
                    + " or two that each set every coordinate; got " + list.size());
        });
    }

    /** A formula in the names of the outputs; or one in x, which stands for each coordinate in turn; or else the parameters. */
    static Objective precision(
            Arguments arguments, Flag flag, List<String> outputs, Supplier<GeneratedQuantities> generated) {
        return arguments
                .<Objective>optional(
                        flag,
                        text -> inNamesOrX(
                                () -> new Objective.PrecisionOf(quantity(text, outputs, generated.get())),
                                () -> new Objective.Precision(inX(text, Support.LINE))))
                .orElse(new Objective.PrecisionOfParameters());
    }

    static Observable inX(String text, Support support) {
        return text.strip().equals("x") ? Observable.STATE : Formula.observable(text, support);
    }

    /** If neither reading works, the first one's refusal lists the names. */
    static <T> T inNamesOrX(Supplier<T> inNames, Supplier<T> inX) {
        try {
            return inNames.get();
        } catch (InputException refusal) {
            try {
                return inX.get();
            } catch (InputException again) {
                throw refusal;
            }
        }
    }

    private static Quantity quantity(String text, List<String> outputs, GeneratedQuantities generated) {
        try {
            return quantity(
                    text,
                    Stream.concat(outputs.stream(), generated.names().stream()).toList());
        } catch (InputException refusal) {
            throw generated
                    .note()
                    .map(note -> new InputException(refusal.getMessage() + "\n" + note))
                    .orElse(refusal);
        }
    }

    private static Quantity quantity(String text, List<String> outputs) {
        ToDoubleFunction<double[]> ofAll = Formula.function(text, outputs);
        // A reduction of a part of a container reads the whole of it.
        String wholes =
                text.replaceAll("\\s", "").replaceAll("\\b(sum|mean|min|max)\\(([\\w.]+)\\[[^]]*]\\)", "$1($2)");
        Set<String> mentioned =
                NAME.matcher(wholes).results().map(MatchResult::group).collect(Collectors.toSet());
        // Reading every output at every step would cost more than the step.
        List<String> named = outputs.stream()
                .filter(name -> mentioned.contains(name)
                        || mentioned.contains(GeneratedQuantities.variable(name))
                        || mentioned.contains(GeneratedQuantities.variable(name) + "["))
                .toList();
        return named.isEmpty()
                ? new Quantity(text.strip(), outputs, ofAll)
                : new Quantity(text.strip(), named, Formula.function(text, named));
    }
}
