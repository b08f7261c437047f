package org.mixrate.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.mixrate.lang.Stan;
import org.mixrate.math.Statistics;

/** Times mixrate and CmdStan in turn on a folder of posteriors, and prints a Markdown table. */
public final class PosteriorBench {
    /** Gradients are taken at points whose coordinates are at most this far from 0. */
    static final double REACH = 0.1;

    /** The seconds of processor time after which a sample is stopped. */
    private static final int LIMIT = 120;

    private final List<List<Double>> ratios = List.of(new ArrayList<>(), new ArrayList<>());

    private PosteriorBench() {}

    /**
     * Arguments: {@code gradients} or {@code samples}; the launcher; CmdStan's folder; a folder with a folder for each
     * posterior, which holds {@code model.stan} and {@code data.json}; a folder for CmdStan's builds; and a pattern
     * that picks posteriors.
     */
    public static void main(String[] args) throws IOException {
        boolean gradients = args[0].equals("gradients");
        PosteriorBench bench = new PosteriorBench();
        print(
                gradients
                        ? "| Posterior | CmdStan, µs | 64 lanes | 4 lanes | First gradient, s |%n|---|---|---|---|---|"
                        : "| Posterior | CmdStan, s | Its ESS | mixrate, s | Its ESS | Ratio |%n|---|---|---|---|---|---|");
        for (Path posterior : posteriors(Path.of(args[3]), args[5])) {
            String name = posterior.getFileName().toString();
            Path program = posterior.resolve("model.stan");
            Path data = posterior.resolve("data.json");
            try {
                CmdStan stan = new CmdStan(Path.of(args[2]), program, data, Path.of(args[4], name));
                String cells =
                        gradients ? bench.gradients(stan, program, data) : bench.samples(stan, args[1], program, data);
                print("| %s | %s |", name, cells);
            } catch (RuntimeException failure) {
                print(
                        "| %s | failed: %s |",
                        name, failure.toString().lines().findFirst().orElseThrow());
            }
        }
        for (List<Double> column : bench.ratios) {
            if (column.isEmpty()) continue;
            double[] values = column.stream().mapToDouble(Double::doubleValue).toArray();
            print(
                    "%nOf %d ratios, the median is %.1f and the least %.2f.",
                    values.length, Statistics.quantile(values, 0.5), Statistics.quantile(values, 0));
        }
    }

    /** The folders whose names have the pattern. */
    static List<Path> posteriors(Path folder, String pattern) throws IOException {
        Predicate<String> wanted = Pattern.compile(pattern).asPredicate();
        try (Stream<Path> all = Files.list(folder)) {
            return all.filter(one -> wanted.test(one.getFileName().toString()))
                    .sorted()
                    .toList();
        }
    }

    private String gradients(CmdStan stan, Path program, Path data) {
        double theirs = stan.gradientsPerSecond();
        double[] ours = GradientRates.of(program, data).reported(List.of("wide", "narrow", "first"));
        ratios.get(0).add(ours[0] / theirs);
        ratios.get(1).add(ours[1] / theirs);
        return String.format(
                Locale.ROOT, "%.1f | %.1f | %.1f | %.2f", 1e6 / theirs, ours[0] / theirs, ours[1] / theirs, ours[2]);
    }

    /** A sample of mixrate's that is stopped counts as a ratio of 0. */
    private String samples(CmdStan stan, String launcher, Path program, Path data) throws IOException {
        Optional<CmdStan.Run> theirs = stan.sample(LIMIT);
        if (theirs.isEmpty()) return "over " + LIMIT;
        Optional<Program.Timed> ours = new Program(
                        launcher,
                        "sample",
                        "--model",
                        program.toString(),
                        "--data",
                        data.toString(),
                        "--threads",
                        "1",
                        "--csv")
                .timed(LIMIT);
        Set<String> parameters = Set.copyOf(Stan.model(program, data).parameters());
        double theirSize = leastSize(theirs.get().summary(), "ESS_bulk", parameters);
        double ourSize =
                ours.map(run -> leastSize(run.output(), "essBulk", parameters)).orElse(0.0);
        double ourSeconds = ours.map(Program.Timed::seconds).orElse((double) LIMIT);
        double ratio = ourSize / ourSeconds / (theirSize / theirs.get().seconds());
        ratios.get(0).add(ratio);
        return String.format(
                Locale.ROOT,
                "%.1f | %.0f | %.1f | %.0f | %.1f",
                theirs.get().seconds(),
                theirSize,
                ourSeconds,
                ourSize,
                ratio);
    }

    /** In a table whose rows start with a name, which may hold commas. */
    private static double leastSize(List<String> table, String column, Set<String> names) {
        List<String> header = List.of(table.get(0).split(",", -1));
        double least = Double.POSITIVE_INFINITY;
        for (String line : table) {
            List<String> cells = List.of(line.split(",", -1));
            int extra = cells.size() - header.size();
            if (extra < 0) continue;
            if (!names.contains(String.join(",", cells.subList(0, extra + 1)).replace("\"", ""))) continue;
            String size = cells.get(extra + header.indexOf(column));
            if (size.matches("\\d.*")) least = Math.min(least, Double.parseDouble(size));
        }
        if (Double.isInfinite(least)) throw new IllegalStateException("no parameter has a figure under " + column);
        return least;
    }

    static void print(String format, Object... values) {
        System.out.printf(Locale.ROOT, format + "%n", values);
    }
}
