package org.mixrate.line.update;

import java.util.List;
import java.util.stream.IntStream;
import org.mixrate.chain.Moves;
import org.mixrate.chain.Update;
import org.mixrate.math.Pool;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/** Runs an update from one state on any number of sets of scores. Safe to share. */
final class Simulator {
    /** Quadrature cannot sum over more draws of two values than this, so an update with more gets no figure. */
    private static final int MOST_GATES = 12;

    final Update update;
    private final int inner;
    private final Pool<Update.Evaluator> evaluators;

    /** {@code inner} is the continuous draw that decides every jump, or −1. */
    Simulator(Update update, int inner) {
        this.inner = inner;
        this.update = update;
        evaluators = new Pool<>(update::evaluator);
    }

    int draws() {
        return update.draws().size();
    }

    /**
     * The gates, which are the draws whose rare outcome can switch another draw on: the discrete ones, and the inner
     * one if it decides a condition.
     */
    int[] gates() {
        return IntStream.range(0, draws())
                .filter(d -> update.draws().get(d) == Update.Draw.DISCRETE || (d == inner && update.switches() > 0))
                .limit(MOST_GATES)
                .toArray();
    }

    /** The next state for each set, which has a score for every draw; NaN where the step fails. */
    double[] from(double x, List<double[]> sets) {
        Update.Evaluator evaluator = evaluators.take();
        double[] next = values(evaluator::simulate, x, sets);
        evaluators.release(evaluator);
        return next;
    }

    /** Those of the formula. A black box shows none of its parts, so its whole step is taken as one. */
    List<Update.Interaction> interactions() {
        if (draws() < 2) return List.of();
        if (update.landmarks().isPresent()) return update.interactions();
        return List.of(
                new Update.Interaction(IntStream.range(0, draws()).boxed().toList(), update.evaluator()::simulate));
    }

    double[] values(Update.OfScores function, double x, List<double[]> sets) {
        int width = Math.min(Moves.LANES, sets.size());
        double[] starts = Vectors.filled(width, x);
        double[][] scores = new double[draws()][width];
        double[] next = new double[width];
        double[] all = new double[sets.size()];
        for (int done = 0; done < all.length; done += width) {
            int lanes = Math.min(width, all.length - done);
            for (int lane = 0; lane < lanes; lane++) Lanes.setColumn(scores, lane, sets.get(done + lane));
            function.evaluate(lanes, starts, scores, next);
            System.arraycopy(next, 0, all, done, lanes);
        }
        return all;
    }
}
