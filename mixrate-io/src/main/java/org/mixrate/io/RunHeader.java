package org.mixrate.io;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Limit;
import org.mixrate.chain.Mass;
import org.mixrate.chain.NutsSettings;

/** What the comments of a CmdStan CSV file say: the arguments of the run, and the metric that it adapted. */
final class RunHeader {
    /** A spreadsheet pads a comment with commas. */
    private static final Pattern ARGUMENT = Pattern.compile("#\\s*+(\\w++) = ?([^\\s,]*+).*");

    private static final Map<String, String> OTHER_METHODS = Map.of(
            "optimize", "optimisation",
            "variational", "variational inference",
            "pathfinder", "Pathfinder",
            "laplace", "a Laplace approximation",
            "generate_quantities", "generate_quantities");

    /** What CmdStan wrote before it named its digits. */
    private static final int USUAL_DIGITS = 6;

    private final Map<String, String> arguments = new HashMap<>();
    private final List<double[]> metricRows = new ArrayList<>();
    private boolean inMetric;
    private long lastComment;

    void read(Line comment) {
        lastComment = comment.number();
        String text = comment.text().strip();
        Matcher argument = ARGUMENT.matcher(text);
        if (argument.matches()) arguments.putIfAbsent(argument.group(1), argument.group(2));
        if (inMetric) {
            double[] row = Arrays.stream(text.substring(1).split(","))
                    .mapToDouble(field -> Numerals.valueOf(field.strip()))
                    .toArray();
            inMetric = row.length > 0 && !Double.isNaN(row[0]);
            if (inMetric) metricRows.add(row);
        }
        inMetric |= text.contains("lements of inverse mass matrix");
    }

    /** CmdStan closes a run with its times, so a row with no comment after it may be cut anywhere. */
    boolean closes(Line row) {
        return lastComment > row.number();
    }

    /** Refuses the output of anything but NUTS. */
    void requireNuts() {
        String method = text("method");
        if (!method.equals("sample")) throw notNuts(OTHER_METHODS.getOrDefault(method, "the method " + method));
        if (!text("algorithm").equals("hmc")) throw notNuts("the algorithm " + text("algorithm"));
        if (!text("engine").equals("nuts")) throw notNuts(text("engine") + " HMC");
    }

    private static InputException notNuts(String source) {
        return new InputException("it comes from " + source + ", and not from NUTS; give the files of a run of sample");
    }

    int thin() {
        return count("thin", 1);
    }

    int warmupRows() {
        return List.of("1", "true").contains(text("save_warmup")) ? kept("num_warmup") : 0;
    }

    int draws() {
        return kept("num_samples");
    }

    private int kept(String key) {
        return (int) ((count(key, 0) + thin() - 1L) / thin());
    }

    int digits() {
        return arguments.getOrDefault("sig_figs", "-1").equals("-1") ? USUAL_DIGITS : Math.max(1, count("sig_figs", 0));
    }

    NutsSettings settings() {
        Mass.Named metric = switch (text("metric")) {
            case "dense_e" -> Mass.Named.DENSE;
            case "diag_e" -> Mass.Named.DIAGONAL;
            case "unit_e" -> Mass.Named.IDENTITY;
            default -> throw new InputException("its metric, " + text("metric") + ", is none of Stan's");
        };
        // No chain is warmed up again, so the limits on that work do not apply.
        int warmup = (int) Math.min(count("num_warmup", 0), Limit.WARMUP.most());
        int depth = (int) Math.min(count("max_depth", 1), Limit.MAX_DEPTH.most());
        return new NutsSettings(warmup, draws(), 1, metric, Numerals.valueOf(text("delta")), depth);
    }

    /** Empty if the file does not show it, or if rounding has left it without a Cholesky factor. */
    Optional<Mass.Given> metric(int dimension) {
        if (metricRows.isEmpty()) {
            boolean adapted = List.of("1", "true").contains(text("engaged"));
            boolean given = !arguments.getOrDefault("metric_file", "").isEmpty();
            if (!text("metric").equals("unit_e") && (adapted || given)) return Optional.empty();
            double[] ones = new double[dimension];
            Arrays.fill(ones, 1);
            return Optional.of(Mass.ofInverse(ones));
        }
        if (metricRows.get(0).length != dimension) {
            throw new InputException("its metric has " + metricRows.get(0).length + " coordinates, and the model has "
                    + dimension + "; give the program and the data of that run");
        }
        try {
            return Optional.of(
                    text("metric").equals("dense_e")
                            ? Mass.ofInverse(metricRows.toArray(new double[0][]))
                            : Mass.ofInverse(metricRows.get(0)));
        } catch (InputException rounded) {
            return Optional.empty();
        }
    }

    private int count(String key, int least) {
        return (int) Limit.wholeNumber(Numerals.valueOf(text(key)), "its " + key, least, Limit.DRAWS.most());
    }

    private String text(String key) {
        String value = arguments.get(key);
        if (value != null) return value;
        throw new InputException("it lacks the comment '# " + key + " = ...' with which CmdStan opens its CSV files;"
                + " give a chain's file as CmdStan wrote it");
    }
}
