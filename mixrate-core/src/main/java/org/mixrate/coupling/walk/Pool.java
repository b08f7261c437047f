package org.mixrate.coupling.walk;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/** Evaluators that are dear to make and serve one thread at a time. */
final class Pool<T> {
    private final Supplier<T> maker;
    private final Queue<T> idle = new ConcurrentLinkedQueue<>();

    Pool(Supplier<T> maker) {
        this.maker = maker;
    }

    T take() {
        T waiting = idle.poll();
        return waiting != null ? waiting : maker.get();
    }

    void release(T item) {
        idle.add(item);
    }
}
