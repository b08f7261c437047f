package org.mixrate.coupling.walk;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.mixrate.chain.InputException;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Lanes;

/** Independent chains that keep their states and streams from one run to the next. */
public final class Ensemble {
    /** Where the chains are, as {@code [coordinate][chain]}. */
    public final double[][] x;

    private final long[] streams;
    private final Budget budget;
    private final AtomicLong moves = new AtomicLong();
    private long steps;
    private final AtomicLong spent = new AtomicLong();
    private volatile Optional<String> fault = Optional.empty();

    /** Looks at a batch of the chains from {@code first} on. Batches are seen from several threads. */
    @FunctionalInterface
    public interface Watcher {
        /** {@code look} counts from 0. */
        void see(int look, Batch batch, int first, int lanes);
    }

    /** Makes a watcher that may keep registers of its own. */
    @FunctionalInterface
    public interface Watchers {
        Watcher of(int first, int lanes);
    }

    public Ensemble(double[][] x, Budget budget) {
        this.x = x;
        this.budget = budget;
        streams = budget.streams(0, x[0].length);
    }

    /** The first of its chains, as they stand, with all that it has spent. */
    public Ensemble first(int chains) {
        Ensemble few = new Ensemble(new double[x.length][chains], budget);
        Lanes.copy(x, 0, few.x, 0, chains);
        System.arraycopy(streams, 0, few.streams, 0, chains);
        few.spent.set(spent());
        return few;
    }

    public int size() {
        return streams.length;
    }

    public void run(SpaceKernel kernel, int count) {
        run(kernel, 1, count, (look, batch, first, lanes) -> {});
    }

    /** Takes looks × stride steps, and shows the watcher every stride-th. */
    public void run(SpaceKernel kernel, int looks, int stride, Watcher watcher) {
        run(kernel, looks, stride, (first, lanes) -> watcher);
    }

    /** The same with a watcher for each batch. */
    public void run(SpaceKernel kernel, int looks, int stride, Watchers watchers) {
        moves.set(0);
        steps = (long) looks * stride * size();

        budget.split(size(), kernel.lanes(), kernel.parts(), (first, lanes, team) -> {
            try (Batch batch = kernel.batch(first, lanes, team)) {
                double[][] own = new double[x.length][lanes];
                Lanes.copy(x, first, own, 0, lanes);
                batch.place(lanes, own);
                Watcher watcher = watchers.of(first, lanes);
                System.arraycopy(streams, first, batch.streams.states, 0, lanes);
                for (int look = 0; look < looks; look++) {
                    moves.addAndGet(advance(batch, lanes, stride));
                    watcher.see(look, batch, first, lanes);
                }
                Lanes.copy(batch.positions(lanes), 0, x, first, lanes);
                System.arraycopy(batch.streams.states, 0, streams, first, lanes);
                spent.addAndGet(batch.evaluations);
                budget.spent().addAndGet(batch.evaluations);
                if (batch.fault().isPresent()) fault = batch.fault();
            }
        });
    }

    private long advance(Batch batch, int lanes, int count) {
        long moved = 0;
        for (int step = 0; step < count; step++) {
            budget.checkpoint();
            moved += batch.step(lanes);
        }
        return moved;
    }

    /** Runs the chains, and returns for each how many steps in a row it has then stayed where it is. */
    public double[] idleAfter(SpaceKernel kernel, int count) {
        double[] idle = new double[size()];
        run(kernel, 1, count, (look, batch, first, lanes) -> System.arraycopy(batch.idle, 0, idle, first, lanes));
        return idle;
    }

    /** Runs the chains, and keeps their state at every stride-th step. */
    public Snapshots trace(SpaceKernel kernel, int looks, int stride) {
        Snapshots trace = new Snapshots(x.length, looks, size());
        run(kernel, looks, stride, trace::keep);
        return trace;
    }

    /** The share of the last run's moves that were accepted. */
    public double acceptance() {
        return (double) moves.get() / (double) steps;
    }

    /** The evaluations of all its runs. */
    public long spent() {
        return spent.get();
    }

    /** Whether some chain has left the state space. Refuses a written update that is itself at fault. */
    public boolean hasEscaped() {
        if (Matrices.isFinite(x)) return false;
        if (fault.isPresent()) throw new InputException(fault.get());
        return true;
    }

    /** Gives every chain that has left the state space the place of one that has not, if there is any. */
    public void rescue(double[][] refuges) {
        for (int i = 0; i < size(); i++) {
            if (!Matrices.isFinite(Lanes.column(x, i)))
                Lanes.setColumn(x, i, Lanes.column(refuges, i % refuges[0].length));
        }
        fault = Optional.empty();
    }
}
