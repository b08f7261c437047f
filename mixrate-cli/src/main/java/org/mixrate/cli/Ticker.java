package org.mixrate.cli;

import java.io.PrintWriter;
import java.time.Duration;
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

    private final PrintWriter err;
    private final boolean terminal;
    private final long began = System.nanoTime();
    private volatile String doing = "";
    private BooleanSupplier stopped = () -> false;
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
        Thread thread = new Thread(() -> ticker.tick(patience, interval), "progress");
        thread.setDaemon(true);
        thread.start();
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

    private synchronized void tick(Duration patience, Duration interval) {
        long due = patience.toMillis();
        while (!closed) {
            long elapsed = (System.nanoTime() - began) / 1_000_000;
            if (elapsed >= due) {
                show(OPENING + elapsed / 1000 + " s" + (doing.isEmpty() ? "" : ": " + doing));
                due = elapsed + interval.toMillis();
            }
            try {
                wait(due - elapsed);
            } catch (InterruptedException stopped) {
                return;
            }
        }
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
        notifyAll();
        if (shownWidth > 0) show("");
    }
}
