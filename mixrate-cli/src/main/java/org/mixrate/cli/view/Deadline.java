package org.mixrate.cli.view;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** When the computing for a picture must end. The cost of one value differs by orders of magnitude between chains. */
public final class Deadline {
    private final long end;

    private Deadline(long end) {
        this.end = end;
    }

    public static Deadline after(Duration time) {
        return new Deadline(System.nanoTime() + time.toNanos());
    }

    /** For work that is known to be cheap. */
    public static Deadline never() {
        return after(Duration.ofDays(365));
    }

    /** For a task that may take this share of what is left. */
    public Deadline share(double share) {
        return new Deadline(System.nanoTime() + (long) (share * left()));
    }

    /** This one, or a later one that leaves so much time. */
    public Deadline atLeast(Duration time) {
        return left() < time.toNanos() ? after(time) : this;
    }

    public boolean hasPassed() {
        return left() <= 0;
    }

    /** The work's result, if it comes in time. Late work cannot be stopped, so it runs where it delays no exit. */
    public <T> Optional<T> attempt(Supplier<T> work) {
        if (hasPassed()) return Optional.empty();
        FutureTask<T> task = new FutureTask<>(work::get);
        Thread thread = new Thread(task, "picture");
        thread.setDaemon(true);
        thread.start();
        try {
            return Optional.of(task.get(left(), TimeUnit.NANOSECONDS));
        } catch (TimeoutException late) {
            return Optional.empty();
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        } catch (ExecutionException failure) {
            throw new IllegalStateException(failure.getCause());
        }
    }

    private long left() {
        return end - System.nanoTime();
    }
}
