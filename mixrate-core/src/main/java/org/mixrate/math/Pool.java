package org.mixrate.math;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.mixrate.numerics.Workers;

/** Scratch objects that are costly to make and serve one thread at a time. Safe to share. */
public final class Pool<T> {
    private final Supplier<T> maker;
    private final Queue<T> idle = new ConcurrentLinkedQueue<>();

    public Pool(Supplier<T> maker) {
        this.maker = maker;
    }

    public T take() {
        T waiting = idle.poll();
        return waiting != null ? waiting : maker.get();
    }

    public void release(T item) {
        idle.add(item);
    }

    /** Runs the tasks, so many in a row with one object. */
    public void forEach(Workers workers, int tasks, int inARow, ObjIntConsumer<T> task) {
        workers.forEach((tasks + inARow - 1) / inARow, run -> {
            T item = take();
            for (int index = run * inARow; index < Math.min(tasks, (run + 1) * inARow); index++)
                task.accept(item, index);
            release(item);
        });
    }
}
