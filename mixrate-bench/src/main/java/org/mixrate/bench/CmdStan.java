package org.mixrate.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One posterior under CmdStan. Its program is built in a folder of its own, unless a build is there already. */
final class CmdStan {
    private static final String EXECUTABLE = "m";
    private static final String BUILD_TIME = "build-seconds.txt";
    private static final int CHAINS = 4;
    private static final int PATHS = 4;

    /** A timing of gradients lasts at least so many seconds. */
    private static final double LONG_ENOUGH = 0.4;

    /** The processor time of some chains, and their summary as CSV. */
    record Run(double seconds, List<String> summary) {}

    private final Path home;
    private final Path folder;
    private final Path data;

    CmdStan(Path home, Path program, Path data, Path folder) throws IOException {
        this.home = home;
        this.data = data;
        this.folder = Files.createDirectories(folder).toAbsolutePath();
        if (Files.exists(folder.resolve(BUILD_TIME))) return;
        Files.copy(program, folder.resolve("m.stan"), StandardCopyOption.REPLACE_EXISTING);
        double millis = new Program(
                        "make",
                        "-C",
                        home.toString(),
                        "STANCFLAGS=--O1",
                        executable().toString())
                .wallMillis();
        Files.writeString(folder.resolve(BUILD_TIME), Double.toString(millis / 1000));
    }

    /** By the clock, when it was built. */
    double buildSeconds() throws IOException {
        return Double.parseDouble(Files.readString(folder.resolve(BUILD_TIME)));
    }

    /** From long fixed paths of tiny steps, less a run of short ones, so that only the gradients count. */
    double gradientsPerSecond() {
        double overhead = paths(1);
        for (long leapfrogs = 25; ; leapfrogs *= 4) {
            double seconds = paths(leapfrogs) - overhead;
            if (seconds >= LONG_ENOUGH) return (double) (PATHS * (leapfrogs - 1)) / seconds;
        }
    }

    /** Four chains with the default settings; empty if they take more than so many seconds of processor time. */
    Optional<Run> sample(int limit) throws IOException {
        Path table = folder.resolve("summary.csv");
        List<String> summarise =
                new ArrayList<>(List.of(home.resolve("bin/stansummary").toString(), "-c", table.toString()));
        double seconds = 0;
        for (int chain = 1; chain <= CHAINS; chain++) {
            Optional<Program.Timed> run =
                    program("id=" + chain + " sample", chain).timed(limit / CHAINS);
            if (run.isEmpty()) return Optional.empty();
            seconds += run.get().seconds();
            summarise.add(draws(chain).toString());
        }
        Files.deleteIfExists(table);
        new Program(summarise.toArray(new String[0])).wallMillis();
        for (int chain = 1; chain <= CHAINS; chain++) Files.delete(draws(chain));
        return Optional.of(new Run(seconds, Files.readAllLines(table)));
    }

    private double paths(long leapfrogs) {
        String settings = "sample num_warmup=0 num_samples=" + PATHS + " adapt engaged=0 algorithm=hmc engine=static"
                + " int_time=" + ((double) leapfrogs + 0.5) * 1e-9 + " stepsize=1e-9 init=" + PosteriorBench.REACH;
        return program(settings, 1).timed(60).orElseThrow().seconds();
    }

    private Program program(String settings, int chain) {
        List<String> command = new ArrayList<>(List.of(executable().toString()));
        command.addAll(List.of(settings.split(" ", -1)));
        command.addAll(List.of("data", "file=" + data, "random", "seed=1", "output", "file=" + draws(chain)));
        return new Program(command.toArray(new String[0]));
    }

    private Path executable() {
        return folder.resolve(EXECUTABLE);
    }

    private Path draws(int chain) {
        return folder.resolve("bench_" + chain + ".csv");
    }
}
