package org.mixrate.coupling.walk;

import java.util.concurrent.atomic.AtomicLong;
import org.mixrate.numerics.Progress;
import org.mixrate.numerics.Streams;
import org.mixrate.numerics.Workers;

/**
 * What a simulation may use.
 *
 * @param seed the key from which its random streams derive
 * @param evaluations about the most evaluations of the gradient (or density, or written update) that it spends on one answer
 * @param spent the evaluations of all chains so far, under this effort and those that derive from it
 */
public record Budget(long seed, Workers workers, Progress progress, long evaluations, AtomicLong spent) {
    /** Arithmetic operations in the default budget: about half a minute of one processor. */
    private static final double OPERATIONS = 4e11;

    /** What a step costs besides, however small the model. */
    public static final long OVERHEAD = 1500;

    /** However dear a gradient is, fewer than these answer nothing. */
    private static final long LEAST_BUDGET = 2_000_000;

    /** A narrower batch costs nearly as much as one of this width. */
    public static final int NARROWEST = 16;

    /** The parts of the work, each with streams of its own. */
    public enum Part {
        PILOT,
        MODES,
        SETTLING,
        STATIONARY_COUPLING,
        PAIRS,
        BIAS,
        RATE,
        RUN_LENGTH,
        PROFILE,
        SAMPLE,
        TUNING,
        CHECK,
        WARMUP,
        MARGINALS,
        ARRIVALS
    }

    /** Work on the chains from {@code first} on, with the threads that may share their evaluations. */
    @FunctionalInterface
    public interface Task {
        void run(int first, int lanes, Workers team);
    }

    /** Ends a simulation that was asked to stop. Each analysis catches it and answers with what it has. */
    public static final class Stopped extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    public static long defaultBudget(long operationsEach) {
        return Math.max(LEAST_BUDGET, (long) (OPERATIONS / (double) (operationsEach + OVERHEAD)));
    }

    @SuppressWarnings("EnumOrdinal")
    public Budget on(Part part) {
        return branch(-1L - part.ordinal());
    }

    /** The same with independent streams. */
    public Budget branch(long index) {
        return new Budget(Streams.key(seed, index), workers, progress, evaluations, spent);
    }

    public Budget onAtMost(int threads) {
        return new Budget(seed, new Workers(Math.min(threads, workers.threads())), progress, evaluations, spent);
    }

    public Budget withBudget(long evaluations) {
        return new Budget(seed, workers, progress, Math.max(1, evaluations), spent);
    }

    /** The same, with a phrase before each report of progress. */
    public Budget within(String context) {
        return new Budget(seed, workers, progress.within(context), evaluations, spent);
    }

    /** The streams of {@code count} chains, from the one with the index {@code first}. */
    public long[] streams(long first, int count) {
        long[] keys = new long[count];
        for (int i = 0; i < count; i++) keys[i] = Streams.key(seed, first + i);
        return keys;
    }

    public void checkpoint() {
        if (progress.isStopped()) throw new Stopped();
    }

    /**
     * Shares chains among the threads, in even batches of at most {@code width}. Narrow batches waste the vector loops, so
     * where there are too few chains for every thread to have a full batch, up to {@code parts} threads work on each.
     */
    public void split(int chains, int width, int parts, Task task) {
        int threads = workers.threads();
        int wanted = Math.min(threads, Math.max(chains / width, (threads + parts - 1) / parts));
        int teams = Math.max(1, Math.min(wanted, chains / NARROWEST));
        Workers team = new Workers(Math.min(parts, threads / teams));
        int batches = ((chains + width - 1) / width + teams - 1) / teams * teams;
        new Workers(teams).together(batches, batch -> {
            int first = (int) ((long) chains * batch / batches);
            int end = (int) ((long) chains * (batch + 1) / batches);
            if (end > first) task.run(first, end - first, team);
        });
    }
}
