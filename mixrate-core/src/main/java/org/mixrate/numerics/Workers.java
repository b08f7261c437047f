package org.mixrate.numerics;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/** Runs independent tasks on up to a given number of threads. The tasks alone decide the results. */
public record Workers(int threads) {
    /** Work shorter than this is done before a second thread would be of use. */
    private static final long WORTH_SHARING_NANOS = 400_000;

    public static final Workers ONE = new Workers(1);

    public static Workers onEveryProcessor() {
        return new Workers(Runtime.getRuntime().availableProcessors());
    }

    public void forEach(int tasks, IntConsumer task) {
        long start = System.nanoTime();
        int done = 0;
        while (done < tasks && (threads == 1 || !isWorthSharing(start, done, tasks))) task.accept(done++);
        if (done < tasks) share(done, tasks, task, 0);
    }

    /** For a few tasks that are known to be long: every thread starts at once. */
    public void together(int tasks, IntConsumer task) {
        share(0, tasks, task, WORTH_SHARING_NANOS / 2);
    }

    private void share(int done, int tasks, IntConsumer task, long lingering) {
        AtomicInteger next = new AtomicInteger(done);
        Runnable drain = () -> {
            for (int index = next.getAndIncrement(); index < tasks; index = next.getAndIncrement()) task.accept(index);
        };
        List<ForkJoinTask<?>> helpers = new ArrayList<>();
        for (int i = 1; i < Math.min(threads, tasks - done); i++) {
            helpers.add(new Helper(drain, lingering).fork());
        }
        try {
            drain.run();
        } finally {
            // After a failure no task may still be writing when the caller looks at what was done.
            next.set(tasks);
            // From the last back, since only the latest fork can be taken back.
            for (int i = helpers.size() - 1; i >= 0; i--) await(helpers.get(i));
        }
        for (ForkJoinTask<?> helper : helpers) helper.join();
    }

    /** Falling asleep and waking take longer than the rest of a short task. */
    private static void await(ForkJoinTask<?> helper) {
        if (helper.tryUnfork()) helper.quietlyComplete();
        long start = System.nanoTime();
        while (!helper.isDone() && System.nanoTime() - start < WORTH_SHARING_NANOS) Thread.onSpinWait();
        helper.quietlyJoin();
    }

    /** May stay awake for a moment after its work, as a chain asks for its next gradient within microseconds. */
    @SuppressWarnings("serial")
    private static final class Helper extends RecursiveAction {
        private final Runnable work;
        private final long lingering;

        Helper(Runnable work, long lingering) {
            this.work = work;
            this.lingering = lingering;
        }

        @Override
        protected void compute() {
            work.run();
            quietlyComplete();
            long start = System.nanoTime();
            ForkJoinPool pool = ForkJoinPool.commonPool();
            while (System.nanoTime() - start < lingering
                    && !pool.hasQueuedSubmissions()
                    && pool.getQueuedTaskCount() == 0) Thread.onSpinWait();
        }
    }

    private static boolean isWorthSharing(long start, int done, int tasks) {
        return done > 0 && (System.nanoTime() - start) / done * (tasks - done) > WORTH_SHARING_NANOS;
    }
}
