package org.mixrate.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A command line, measured as a process of its own. */
public final class Program {
    private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*(\\d+) kB");
    private static final Pattern TIME = Pattern.compile("(\\d+)m([\\d.]+)s");
    private static final int SIGNALLED = 128;
    private static final long POLL_NANOS = 10_000_000;

    private final List<String> command;

    public Program(String... command) {
        this.command = List.of(command);
    }

    double wallMillis() {
        long start = System.nanoTime();
        output(start(builder()));
        return (System.nanoTime() - start) / 1e6;
    }

    /** The number that it prints under a JSON key, when its linear algebra has one thread. */
    double reported(String key) {
        return reported(List.of(key))[0];
    }

    double[] reported(List<String> keys) {
        ProcessBuilder builder = builder();
        builder.environment().put("OMP_NUM_THREADS", "1");
        builder.environment().put("OPENBLAS_NUM_THREADS", "1");
        String output = output(start(builder));
        return keys.stream().mapToDouble(key -> number(output, key)).toArray();
    }

    private double number(String output, String key) {
        Matcher number = Pattern.compile("\"" + key + "\": *([-+.\\deE]+)").matcher(output);
        if (!number.find()) throw new IllegalStateException(command + " printed no " + key);
        return Double.parseDouble(number.group(1));
    }

    /** The processor time of one run with all its threads, and what it printed. */
    record Timed(double seconds, List<String> output) {}

    /** Empty if it was stopped for taking more than so many seconds of processor time. The shell does the counting. */
    Optional<Timed> timed(int limit) {
        List<String> wrapped =
                new ArrayList<>(List.of("sh", "-c", "ulimit -t " + limit + "; \"$@\"; echo $?; times", "sh"));
        wrapped.addAll(command);
        List<String> lines = output(start(builder().command(wrapped))).lines().toList();
        int status = Integer.parseInt(lines.get(lines.size() - 3));
        if (status > SIGNALLED) return Optional.empty();
        if (status != 0) throw failure(status);
        double seconds = 0;
        for (Matcher time = TIME.matcher(lines.get(lines.size() - 1)); time.find(); )
            seconds += 60 * Double.parseDouble(time.group(1)) + Double.parseDouble(time.group(2));
        return Optional.of(new Timed(seconds, lines.subList(0, lines.size() - 3)));
    }

    /** What one run took. The memory is Linux's high-water mark of resident pages, and NaN elsewhere. */
    public record Usage(double seconds, double processorSeconds, double peakMegabytes) {}

    /** Empty if it was stopped for running past the limit. */
    public Optional<Usage> usage(Duration limit) {
        return usage(limit, ProcessBuilder.Redirect.DISCARD);
    }

    Optional<Usage> usage(Duration limit, ProcessBuilder.Redirect output) {
        long began = System.nanoTime();
        Process process = start(builder().redirectOutput(output));
        double peak = Double.NaN;
        Duration processor = Duration.ZERO;
        while (process.isAlive()) {
            if (System.nanoTime() - began > limit.toNanos()) {
                process.destroyForcibly();
                return Optional.empty();
            }
            peak = peakMegabytes(process).orElse(peak);
            processor = process.info().totalCpuDuration().orElse(processor);
            LockSupport.parkNanos(POLL_NANOS);
        }
        awaitSuccess(process);
        return Optional.of(
                new Usage((double) (System.nanoTime() - began) / 1e9, (double) processor.toNanos() / 1e9, peak));
    }

    private static OptionalDouble peakMegabytes(Process process) {
        try {
            Matcher line = PEAK.matcher(Files.readString(Path.of("/proc", Long.toString(process.pid()), "status")));
            return line.find() ? OptionalDouble.of(Long.parseLong(line.group(1)) * 1024 / 1e6) : OptionalDouble.empty();
        } catch (IOException gone) {
            return OptionalDouble.empty();
        }
    }

    private ProcessBuilder builder() {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
        // These would hold the baseline to the kernels of an older processor.
        builder.environment().remove("OPENBLAS_CORETYPE");
        builder.environment().remove("OPENBLAS_L2_SIZE");
        return builder;
    }

    private static Process start(ProcessBuilder builder) {
        try {
            return builder.start();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private String output(Process process) {
        try {
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            awaitSuccess(process);
            return output;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void awaitSuccess(Process process) {
        int status = process.onExit().join().exitValue();
        if (status != 0) throw failure(status);
    }

    private IllegalStateException failure(int status) {
        return new IllegalStateException(command + " exited with " + status + "; run it to see why");
    }
}
