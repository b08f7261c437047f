package org.mixrate.lang.tape;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates one {@link Job} on any number of lanes. A lane that gives NaN is run again by the careful rules of {@link
 * org.mixrate.lang.run.Frame}, and one that needs more passes of a loop goes to a longer tape. Both choices depend on
 * that lane alone. Not thread-safe.
 */
public final class TapeEvaluator {
    /** Why one lane failed, and where: in the text, and on the tape of some depth. */
    public record Failure(int place, String cause, int depth, int call) {}

    private final Job job;
    private final int depth;
    private final boolean dual;
    private final Replay replay;
    private final Plan plan;
    private final Ints doubtful = new Ints();
    private final Ints unfinished = new Ints();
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
        int width = Math.max(1, Math.min(lanes, plan.lanes(1)));
        replay = new Replay(plan, width, dual);
    }

    /** A result may be the same array as an input. */
    public void run(int lanes, double[][] inputs, double[][] results) {
        for (int start = 0; start < lanes; start += replay.width) {
            int count = Math.min(replay.width, lanes - start);
            for (int k = 0; k < inputs.length; k++) System.arraycopy(inputs[k], start, input(k), 0, count);
            replay.run(count, false);
            for (int k = 0; k < results.length; k++) System.arraycopy(result(k), 0, results[k], start, count);
            if (plan.hasChecks || plan.mayNeedCare) review(count, inputs.length, results, start);
        }
    }

    /** The first check that a point fails, or else the term that makes its target infinite or NaN. */
    public Optional<Failure> failure(double[] point) {
        for (int k = 0; k < point.length; k++) input(k)[0] = point[k];
        replay.run(1, true);
        int call = replay.failedCheck[0];
        if (call != 0) {
            Check check = (Check) plan.tape.operations[call];
            if (check.penalty() == Check.Penalty.MORE_PASSES && isFinite(0)) return deeper().failure(point);
            return Optional.of(new Failure(plan.tape.places[call], check.cause(), depth, call));
        }
        call = replay.failedTerm[0];
        if (call == 0) return Optional.empty();
        double target = replay.register(Plan.TARGET)[0];
        String value = Double.isNaN(target) ? "not a number (NaN)" : target < 0 ? "-inf" : "+inf";
        return Optional.of(new Failure(plan.tape.places[call], "a term of the log density is " + value, depth, call));
    }

    private void review(int count, int inputs, double[][] results, int start) {
        boolean anyNaN = false;
        for (int k = 0; plan.mayNeedCare && k < results.length; k++) anyNaN |= hasNaN(count, result(k));
        for (int i = 0; i < count && (anyNaN || plan.hasChecks); i++) {
            if (plan.hasChecks && replay.isInDoubt(i)) doubtful.add(i);
            else if (plan.hasChecks && !replay.isAccepted(i)) reject(results, start + i);
            else if (anyNaN && hasNaN(results, start + i)) doubtful.add(i);
        }
        if (doubtful.size() > 0) redo(inputs, results, start);
    }

    /** The inputs are still in their registers, where the lanes in doubt move to the front. */
    private void redo(int inputs, double[][] results, int start) {
        int[] lanes = doubtful.drain();
        for (int k = 0; k < inputs; k++) {
            double[] input = input(k);
            for (int j = 0; j < lanes.length; j++) input[j] = input[lanes[j]];
        }
        replay.run(lanes.length, true);
        for (int j = 0; j < lanes.length; j++) {
            int call = replay.failedCheck[j];
            if (call == 0) {
                for (int k = 0; k < results.length; k++) results[k][start + lanes[j]] = result(k)[j];
                continue;
            }
            Check check = (Check) plan.tape.operations[call];
            if (check.penalty() == Check.Penalty.REJECTION || !isFinite(j)) {
                reject(results, start + lanes[j]);
            } else if (check.penalty() == Check.Penalty.MORE_PASSES) {
                unfinished.add(j);
            } else {
                unfinished.drain();
                throw job.refusal(plan.tape.places[call], check.cause());
            }
        }
        if (unfinished.size() > 0) finish(unfinished.drain(), lanes, inputs, results, start);
    }

    private void finish(int[] chosen, int[] lanes, int inputs, double[][] results, int start) {
        double[][] points = new double[inputs][chosen.length];
        double[][] answers = new double[results.length][chosen.length];
        for (int k = 0; k < inputs; k++) {
            for (int j = 0; j < chosen.length; j++) points[k][j] = input(k)[chosen[j]];
        }
        deeper().run(chosen.length, points, answers);
        for (int k = 0; k < results.length; k++) {
            for (int j = 0; j < chosen.length; j++) results[k][start + lanes[chosen[j]]] = answers[k][j];
        }
    }

    private void reject(double[][] results, int lane) {
        for (double[] result : results) result[lane] = Double.NaN;
        if (plan.results[0] == Plan.TARGET) results[0][lane] = Double.NEGATIVE_INFINITY;
    }

    private TapeEvaluator deeper() {
        if (deeper == null) deeper = new TapeEvaluator(job, depth + 1, replay.width, dual);
        return deeper;
    }

    private boolean isFinite(int lane) {
        for (int k = 0; k < plan.tape.inputs; k++) {
            if (!Double.isFinite(input(k)[lane])) return false;
        }
        return true;
    }

    private double[] input(int k) {
        int count = plan.tape.inputs;
        return replay.register(Plan.FIRST_INPUT + (k < count ? 2 * k : 2 * (k - count) + 1));
    }

    private double[] result(int k) {
        int count = plan.results.length;
        return replay.register(k < count ? plan.results[k] : plan.results[k - count] + 1);
    }

    private static boolean hasNaN(int count, double[] values) {
        for (int i = 0; i < count; i++) {
            if (Double.isNaN(values[i])) return true;
        }
        return false;
    }

    private static boolean hasNaN(double[][] results, int lane) {
        for (double[] result : results) {
            if (Double.isNaN(result[lane])) return true;
        }
        return false;
    }
}
