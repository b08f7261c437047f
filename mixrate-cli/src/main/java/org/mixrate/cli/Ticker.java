package org.mixrate.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.mixrate.numerics.Progress;

/** Shows what long work is doing, and for how long it has been at it. Quick work shows nothing. */
final class Ticker implements Progress, AutoCloseable {
    static final String OPENING = "Working for ";

    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final Duration BETWEEN_REWRITES = Duration.ofMillis(250);
    private static final Duration BETWEEN_LINES = Duration.ofSeconds(5);

    /** A line that wraps cannot be rewritten. */
    private static final int TERMINAL_WIDTH = 79;

    /** One thread serves all, since starting one for each request would be much of what a client adds to quick work. */
    private static final ScheduledExecutorService CLOCK = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread thread = new Thread(work, "progress");
        thread.setDaemon(true);
        return thread;
    });

    private final PrintWriter err;
    private final boolean terminal;
    private final long began = System.nanoTime();
    private volatile String doing = "";
    private BooleanSupplier stopped = () -> false;
    private Future<?> ticks = CompletableFuture.completedFuture(null);
    private boolean closed;
    private int shownWidth;

    private Ticker(PrintWriter err, boolean terminal) {
        this.err = err;
        this.terminal = terminal;
    }

    /** Java cannot tell whether standard error is a terminal, so the launcher says. */
    static Ticker start(PrintWriter err) {
        boolean terminal = Boolean.getBoolean("mixrate.terminal");
        return start(err, terminal, PATIENCE, terminal ? BETWEEN_REWRITES : BETWEEN_LINES);
    }

    /** For a client, which rewrites its display with each line. */
    static Ticker startForClient(PrintWriter lines) {
        return start(lines, false, PATIENCE, BETWEEN_REWRITES);
    }

    static Ticker start(PrintWriter err, boolean terminal, Duration patience, Duration interval) {
        Ticker ticker = new Ticker(err, terminal);
        ticker.ticks = CLOCK.scheduleWithFixedDelay(
                ticker::tick, patience.toNanos(), interval.toNanos(), TimeUnit.NANOSECONDS);
        return ticker;
    }

    @Override
    public void report(String doing) {
        this.doing = doing;
    }

    Ticker stoppedWhen(BooleanSupplier condition) {
        stopped = condition;
        return this;
    }

    @Override
    public boolean isStopped() {
        return stopped.getAsBoolean();
    }

    private synchronized void tick() {
        long seconds = Duration.ofNanos(System.nanoTime() - began).toSeconds();
        if (!closed) show(OPENING + seconds + " s" + (doing.isEmpty() ? "" : ": " + doing));
    }

    private void show(String line) {
        if (terminal) rewrite(line.substring(0, Math.min(line.length(), TERMINAL_WIDTH)));
        else err.println(line);
        err.flush();
    }

    /** Spaces erase on any terminal, which escape codes do not. */
    private void rewrite(String line) {
        err.print(line + " ".repeat(Math.max(0, shownWidth - line.length())) + "\r");
        shownWidth = line.length();
    }

    /** Nothing is written after this, and a terminal's line is left empty for the answer. */
    @Override
    public synchronized void close() {
        closed = true;
        ticks.cancel(false);
        if (shownWidth > 0) show("");
    }
}
