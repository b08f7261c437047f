package org.mixrate.lang.tape;

import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mixrate.lang.run.Ints;
import org.mixrate.lang.run.NarrowCode;
import org.mixrate.numerics.LaneFlags;

/**
 * Evaluates one {@link Job} on any number of lanes. A lane that gives NaN is run again by the careful rules of {@link
 * org.mixrate.lang.run.Frame}, and one that needs more passes of a loop goes to a longer tape. Both choices depend on
 * that lane alone. Few lanes go to a {@link NarrowReplay}, which changes no bit. Not thread-safe.
 */
public final class TapeEvaluator {
    /** Why one lane failed, and where: in the text, and on the tape of some depth. */
    public record Failure(int place, String cause, int depth, int call) {}

    /** Narrow code takes about as long to compile as so many narrow batches take without it. */
    private static final int PATIENCE = 12;

    /** Once most lanes of a batch have needed a repair, so many batches are run carefully from the start. */
    private static final int CAREFUL_BATCHES = 7;

    private final Job job;
    private final int depth;
    private final boolean dual;
    private final Plan plan;
    private final int width;
    private final double[] flags;
    private final Ints doubtful = new Ints();
    private final Ints unfinished = new Ints();
    /** The rows of the results that it fills. */
    private int @Nullable [] rows;

    private boolean borrows;
    private int narrowBatches;
    private int carefulBatches;
    private @Nullable Replay wide;
    private @Nullable NarrowReplay narrow;
    private @Nullable TapeEvaluator deeper;

    /**
     * With {@code dual}, the inputs are followed by a direction, and the results by their derivatives along it. A
     * rejected lane gets −∞ for the target, and NaN for all else.
     */
    public TapeEvaluator(Job job, int lanes, boolean dual) {
        this(job, 0, lanes, dual);
    }

    private TapeEvaluator(Job job, int depth, int lanes, boolean dual) {
        this.job = job;
        this.depth = depth;
        this.dual = dual;
        plan = job.plan(depth);
        width = Math.max(1, Math.min(lanes, plan.lanes(1)));
        flags = new double[Math.max(width, NarrowCode.LANES)];
    }

    /** From here on it fills only the rows of the results that are not always zero, which it returns. */
    public int[] skipZeros() {
        rows = plan.liveResults(dual);
        return rows;
    }

    /**
     * Lets it work in the caller's arrays, where a sweep over many observations would spend much of its time in copying
     * them. A result may then be the same array as the input of its own index, but as no other row. Call it first.
     */
    public void borrowRows() {
        borrows = true;
    }

    /** A result may be the same array as an input. Every run has as many results as the first. */
    public void run(int lanes, double[][] inputs, double[][] results) {
        if (lanes == 0) return;
        if (rows == null) {
            rows = new int[results.length];
            for (int k = 0; k < rows.length; k++) rows[k] = k;
        }
        int[] filled = rows;
        if (carefulBatches > 0 && lanes <= width) {
            carefulBatches--;
            Replay replay = wide(lanes);
            replay.load(0, lanes, inputs);
            int[] all = new int[lanes];
            for (int i = 0; i < lanes; i++) all[i] = i;
            runCarefully(replay, all, inputs.length, filled, results, 0);
            return;
        }
        Batches batches = isNarrow(lanes) ? narrow() : wide(lanes);
        for (int start = 0; start < lanes; start += batches.width()) {
            int count = Math.min(batches.width(), lanes - start);
            batches.run(start, count, inputs, filled, results);
            if (!plan.hasChecks && !plan.mayNeedCare) continue;
            review(batches, count, filled, results, start);
            if (doubtful.size() == 0) continue;
            boolean most = plan.mayNeedCare && 4 * doubtful.size() > 3 * count;
            redo(batches, inputs.length, filled, results, start);
            // A path that has diverged is in doubt too, but is not repaired and soon ends.
            if (most && !hasNaN(filled, results, start) && plan.tape.onlyRejects()) carefulBatches = CAREFUL_BATCHES;
        }
    }

    private boolean isNarrow(int lanes) {
        if (plan.isWideEnough(lanes)) return false;
        if (narrowBatches < PATIENCE && ++narrowBatches < PATIENCE && !plan.hasNarrow(dual)) return false;
        return plan.narrowCost(lanes, dual) < plan.wideCost(lanes, dual);
    }

    private NarrowReplay narrow() {
        if (narrow == null) narrow = new NarrowReplay(plan, plan.narrow(dual));
        return narrow;
    }

    /** Its registers are made when they are needed, as they can be many. */
    private Replay wide(int lanes) {
        int needed = Math.min(width, lanes);
        if (wide == null || wide.width() < needed)
            wide = new Replay(
                    plan, wide == null ? needed : Math.max(needed, Math.min(width, 2 * wide.width())), dual, borrows);
        return wide;
    }

    /** The first check that a point fails, or else the term that makes its target infinite or NaN. */
    public Optional<Failure> failure(double[] point) {
        Replay replay = wide(1);
        for (int k = 0; k < point.length; k++) replay.input(k)[0] = point[k];
        replay.run(1, true);
        int call = replay.failedCheck[0];
        if (call != 0) {
            Check check = (Check) plan.tape.operations[call];
            if (check.penalty() == Check.Penalty.MORE_PASSES && isFinite(replay, 0)) return deeper().failure(point);
            return Optional.of(new Failure(plan.tape.places[call], check.cause(), depth, call));
        }
        call = replay.failedTerm;
        if (call == 0) return Optional.empty();
        double target = replay.result(0)[0];
        String value = Double.isNaN(target) ? "not a number (NaN)" : target < 0 ? "-inf" : "+inf";
        return Optional.of(new Failure(plan.tape.places[call], "a term of the log density is " + value, depth, call));
    }

    private void review(Batches batches, int count, int[] filled, double[][] results, int start) {
        LaneFlags.clear(count, flags);
        if (plan.mayNeedCare) batches.flagNotFinite(count, filled, flags);
        Margins margins = batches.margins();
        if (plan.hasChecks) margins.flag(count, flags);
        for (int i = LaneFlags.next(0, count, flags); i < count; i = LaneFlags.next(i + 1, count, flags)) {
            if (plan.hasChecks && margins.isInDoubt(i)) doubtful.add(i);
            else if (plan.hasChecks && !margins.isAccepted(i)) reject(filled, results, start + i);
            else if (plan.mayNeedCare && hasNaN(filled, results, start + i)) doubtful.add(i);
        }
    }

    /** The lanes in doubt move to the front of the registers. */
    private void redo(Batches batches, int inputs, int[] filled, double[][] results, int start) {
        int[] all = doubtful.drain();
        for (int from = 0; from < all.length; from += width) {
            int[] lanes = Arrays.copyOfRange(all, from, Math.min(all.length, from + width));
            Replay replay = wide(lanes.length);
            for (int k : plan.inputRows) {
                for (int row = k; row < inputs; row += plan.tape.inputs)
                    batches.copyInput(row, lanes, replay.input(row));
            }
            runCarefully(replay, lanes, inputs, filled, results, start);
        }
    }

    /** The inputs of these lanes must be at the front of the registers. */
    private void runCarefully(Replay replay, int[] lanes, int inputs, int[] filled, double[][] results, int start) {
        replay.run(lanes.length, true);
        for (int j = 0; j < lanes.length; j++) settle(replay, j, filled, results, start + lanes[j]);
        if (unfinished.size() > 0) finish(replay, lanes, inputs, results, start);
    }

    /** Takes the results of lane j of a careful run, or acts on the check that it failed. */
    private void settle(Replay replay, int j, int[] filled, double[][] results, int lane) {
        int call = replay.failedCheck[j];
        if (call == 0) {
            for (int row : filled) results[row][lane] = replay.result(row)[j];
            return;
        }
        Check check = (Check) plan.tape.operations[call];
        if (check.penalty() == Check.Penalty.REJECTION || !isFinite(replay, j)) {
            reject(filled, results, lane);
        } else if (check.penalty() == Check.Penalty.MORE_PASSES) {
            unfinished.add(j);
        } else {
            unfinished.drain();
            throw job.refusal(plan.tape.places[call], check.cause());
        }
    }

    private void finish(Replay replay, int[] lanes, int inputs, double[][] results, int start) {
        int[] chosen = unfinished.drain();
        double[][] points = new double[inputs][chosen.length];
        double[][] answers = new double[results.length][chosen.length];
        for (int k = 0; k < inputs; k++) {
            for (int j = 0; j < chosen.length; j++) points[k][j] = replay.input(k)[chosen[j]];
        }
        deeper().run(chosen.length, points, answers);
        for (int k = 0; k < results.length; k++) {
            for (int j = 0; j < chosen.length; j++) results[k][start + lanes[chosen[j]]] = answers[k][j];
        }
    }

    private void reject(int[] filled, double[][] results, int lane) {
        for (int row : filled) results[row][lane] = Double.NaN;
        if (plan.results[0] == Plan.TARGET) results[0][lane] = Double.NEGATIVE_INFINITY;
    }

    private TapeEvaluator deeper() {
        if (deeper == null) deeper = new TapeEvaluator(job, depth + 1, width, dual);
        return deeper;
    }

    private boolean isFinite(Replay replay, int lane) {
        for (int k = 0; k < plan.tape.inputs; k++) {
            if (!Double.isFinite(replay.input(k)[lane])) return false;
        }
        return true;
    }

    private static boolean hasNaN(int[] filled, double[][] results, int lane) {
        for (int row : filled) {
            if (Double.isNaN(results[row][lane])) return true;
        }
        return false;
    }
}
