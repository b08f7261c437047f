package org.mixrate.bench;

import static org.mixrate.bench.PosteriorBench.print;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.mixrate.math.Statistics;

/**
 * Times {@code check} on a folder of posteriors, beside a lower bound on CmdStan's build and four chains, and prints a
 * Markdown table. The bound is the build's time, and CmdStan's time for a gradient times the gradients of the run. It leaves
 * out Stan's trees, its generated quantities and its files.
 */
public final class CheckBench {

    /** CmdStan runs at most one chain on each core. */
    private static final int CORES = Math.min(4, Runtime.getRuntime().availableProcessors());

    private static final Duration PATIENCE = Duration.ofHours(1);

    private final List<Double> byClock = new ArrayList<>();
    private final List<Double> byProcessor = new ArrayList<>();
    private int decided;

    private CheckBench() {}

    /** The arguments are those of {@link PosteriorBench}, without its first. */
    public static void main(String[] args) throws IOException {
        CheckBench bench = new CheckBench();
        print(
                "| Posterior | Verdict | Cause | Chains | Clock, s | CPU, s | Peak, MB | CmdStan's build, s | Its chains, CPU s"
                        + " | Ratio by the clock | In CPU time |%n|---|---|---|---|---|---|---|---|---|---|---|");
        for (Path posterior : PosteriorBench.posteriors(Path.of(args[2]), args[4])) {
            String name = posterior.getFileName().toString();
            print("| %s | %s |", name, bench.measure(args[0], Path.of(args[1]), posterior, Path.of(args[3], name)));
        }
        print("%nOf %d posteriors, %d are decided.", bench.byClock.size(), bench.decided);
        summarise("By the clock", bench.byClock);
        summarise("In CPU time", bench.byProcessor);
    }

    private String measure(String launcher, Path home, Path posterior, Path build) throws IOException {
        Path program = posterior.resolve("model.stan");
        Path data = posterior.resolve("data.json");
        Path answer = Files.createDirectories(build).resolve("check.json");
        Optional<Program.Usage> ended = new Program(
                        launcher, "check", "--model", program.toString(), "--data", data.toString(), "--json")
                .usage(PATIENCE, ProcessBuilder.Redirect.to(answer.toFile()));
        if (ended.isEmpty()) {
            byClock.add(Double.POSITIVE_INFINITY);
            byProcessor.add(Double.POSITIVE_INFINITY);
            return "stopped";
        }
        Program.Usage usage = ended.get();
        String json = Files.readString(answer);
        String verdict = value(json, "verdict");
        if (!verdict.equals("undecided")) decided++;
        CmdStan stan = new CmdStan(home, program, data, build);
        double building = stan.buildSeconds();
        // Chains that were stopped early give no count.
        double chains = value(json, "gradients").equals("null") ? 0 : seconds(stan, value(json, "gradients"));
        byClock.add(usage.seconds() / (building + chains / CORES));
        byProcessor.add(usage.processorSeconds() / (building + chains));
        return String.format(
                Locale.ROOT,
                "%s | %s | %s | %.1f | %.1f | %.0f | %.1f | %s | %.2f | %.2f",
                verdict,
                value(json, "reasonCode"),
                value(json, "runs"),
                usage.seconds(),
                usage.processorSeconds(),
                usage.peakMegabytes(),
                building,
                chains > 0 ? String.format(Locale.ROOT, "%.1f", chains) : "not counted",
                byClock.get(byClock.size() - 1),
                byProcessor.get(byProcessor.size() - 1));
    }

    /** It is 0 if CmdStan finds no start near the origin, where its gradients are timed. */
    private static double seconds(CmdStan stan, String gradients) {
        try {
            return Double.parseDouble(gradients) / stan.gradientsPerSecond();
        } catch (IllegalStateException noStart) {
            return 0;
        }
    }

    /** The first word or number under a key. The answer's own keys come before those of its advice. */
    private static String value(String json, String key) {
        Matcher value = Pattern.compile("\"" + key + "\": *\"?([-+.\\w]+)").matcher(json);
        if (!value.find()) throw new IllegalStateException("check printed no " + key);
        return value.group(1);
    }

    private static void summarise(String measure, List<Double> ratios) {
        if (ratios.isEmpty()) return;
        double[] values = ratios.stream().mapToDouble(Double::doubleValue).toArray();
        print(
                "%s, the median ratio is %.2f, and %d are at most 1.",
                measure,
                Statistics.quantile(values, 0.5),
                DoubleStream.of(values).filter(ratio -> ratio <= 1).count());
    }
}
