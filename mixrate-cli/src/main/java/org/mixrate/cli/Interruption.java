package org.mixrate.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Lets a simulation answer Ctrl-C with what it knows. The JVM runs its hooks on that signal and then ends, so the hook
 * asks the work to stop and waits for the answer to be printed. Work that never asks is not waited for.
 */
final class Interruption {
    /** Time enough to summarise and write many draws. */
    private static final int PATIENCE_SECONDS = 60;

    private final CountDownLatch finished = new CountDownLatch(1);
    private volatile boolean armed;
    private volatile boolean requested;

    boolean isRequested() {
        if (!armed) arm();
        return requested;
    }

    private synchronized void arm() {
        if (armed) return;
        armed = true;
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(this::await, "interruption"));
        } catch (IllegalStateException alreadyEnding) {
            requested = true;
        }
    }

    private void await() {
        requested = true;
        try {
            if (!finished.await(PATIENCE_SECONDS, TimeUnit.SECONDS))
                System.err.println("mixrate: interrupted, with no answer");
        } catch (InterruptedException again) {
            Thread.currentThread().interrupt();
        }
    }

    void finish() {
        finished.countDown();
    }
}
