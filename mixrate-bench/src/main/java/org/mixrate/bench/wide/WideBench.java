package org.mixrate.bench.wide;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.io.file.PathUtils;
import org.mixrate.bench.Clock;
import org.mixrate.bench.Program;

/**
 * Times every command on every workload, as a process and as a warm call, at the usual size and at ten times that.
 * Arguments: the launcher, and optionally a pattern that picks rows, such as {@code roads} or {@code burnin}.
 */
public final class WideBench {
    private static final int LARGE = 10;
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /** A call that takes longer than this warms itself up. */
    private static final double SHORT_SECONDS = 3;

    private WideBench() {}

    public static void main(String[] args) throws IOException {
        Pattern wanted = Pattern.compile(args.length > 1 ? args[1] : "");
        Path folder = Files.createTempDirectory("mixrate-bench");
        try {
            List<Workload> usual = new Workloads(folder, 1).all();
            List<Workload> large = new Workloads(folder, LARGE).all();
            System.out.println("| Chain | Command | Process, s | MB | Call, s | ×10: process, s | MB | Call, s |");
            System.out.println("|---|---|---|---|---|---|---|---|");
            for (int w = 0; w < usual.size(); w++) {
                for (int q = 0; q < usual.get(w).questions().size(); q++) {
                    String row = usual.get(w).name() + " | "
                            + usual.get(w).questions().get(q).command();
                    if (!wanted.matcher(row).find()) continue;
                    System.out.println(String.join(
                            " | ",
                            "| " + row,
                            cells(args[0], usual.get(w), q),
                            cells(args[0], large.get(w), q) + " |"));
                }
            }
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    private static String cells(String launcher, Workload workload, int index) {
        Question question = workload.questions().get(index);
        Optional<Program.Usage> ended = new Program(workload.commandLine(launcher, question)).usage(PATIENCE);
        if (ended.isEmpty()) return "over " + PATIENCE.toSeconds() + " | | ";
        Program.Usage usage = ended.get();
        if (usage.seconds() < SHORT_SECONDS) Clock.warmBriefly(question.call());
        return String.format(
                Locale.ROOT,
                "%.2f | %.0f | %.3f",
                usage.seconds(),
                usage.peakMegabytes(),
                Clock.wallMillis(question.call()) / 1000);
    }
}
