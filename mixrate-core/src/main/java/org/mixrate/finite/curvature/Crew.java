package org.mixrate.finite.curvature;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.mixrate.numerics.Workers;

/** Threads that each keep one scratch object over many tasks. */
public final class Crew<S> {
    private final Workers workers;
    private final Supplier<S> maker;
    private final Queue<S> idle = new ConcurrentLinkedQueue<>();

    public Crew(Workers workers, Supplier<S> maker) {
        this.workers = workers;
        this.maker = maker;
    }

    /** Runs the tasks, so many in a row with one scratch object. */
    public void forEach(int tasks, int inARow, ObjIntConsumer<S> task) {
        workers.forEach((tasks + inARow - 1) / inARow, run -> {
            S found = idle.poll();
            S scratch = found == null ? maker.get() : found;
            for (int index = run * inARow; index < Math.min(tasks, (run + 1) * inARow); index++)
                task.accept(scratch, index);
            idle.add(scratch);
        });
    }
}
