package org.mixrate.coupling.pairs;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.mixrate.chain.InputException;
import org.mixrate.coupling.decay.Focus;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Lanes;
import org.mixrate.reason.PilotReason;

/**
 * Chains from the start, each coupled to a stationary one, which advance together so that the two empirical laws of any
 * function can be compared at one step. A pair that has come together adds as much to both, and so is dropped.
 */
final class MarginalPairs {
    /** The pairs still apart, by their indices. */
    int[] live;

    /** The functions of the chain from the start and of the stationary one, as {@code [function][live pair]}. */
    double[][] started = {};

    double[][] stationary = {};

    /**
     * For each function, the usual gap when enough pairs last had one. A pair that is rarer than these may stay so far
     * apart after all of them have met.
     */
    final double[] lastGap;

    /** Their whole states, as {@code [coordinate][live pair]}. */
    double[][] x;

    double[][] y;

    private final Focus focus;
    private final PairDistance metric;
    private final Budget budget;
    private final AtomicLong spent = new AtomicLong();
    private long[] streams;

    MarginalPairs(Focus focus, CoupledPairs.Source source, int pairs, PairDistance metric, Budget budget) {
        this.focus = focus;
        lastGap = new double[focus.functions().names().size()];
        this.metric = metric;
        this.budget = budget;
        live = IntStream.range(0, pairs).toArray();
        streams = budget.streams(0, pairs);
        x = source.states(0, streams);
        y = focus.chain().reference().draws().pick(pairs);
    }

    long spent() {
        return spent.get();
    }

    /** Takes so many steps, which may be none, and reads the functions. */
    void advance(long steps) throws NoBurnin {
        SpaceKernel kernel = focus.chain().kernel();
        started = new double[focus.functions().names().size()][live.length];
        stationary = new double[started.length][live.length];
        double[] distances = new double[live.length];
        budget.split(live.length, kernel.lanes() / 2, kernel.parts(), (first, pairs, team) -> {
            try (Batch batch = kernel.batch(first, 2 * pairs, team)) {
                advance(batch, first, pairs, steps);
                PairDistance.Reading reading = metric.new Reading(pairs);
                reading.take(pairs, batch.positions(2 * pairs));
                for (int i = 0; i < pairs; i++)
                    distances[first + i] =
                            Double.isFinite(reading.distance[i]) && reading.isTogether(i) ? 0 : reading.distance[i];
            }
        });
        if (!Matrices.isFinite(distances)) throw new NoBurnin(PilotReason.CHAINS_ESCAPED.of());
        int[] apart =
                IntStream.range(0, live.length).filter(i -> distances[i] > 0).toArray();
        if (apart.length < live.length) keep(apart);
        for (int j = 0; j < lastGap.length; j++) noteGap(j);
    }

    private void noteGap(int function) {
        double sizes = 0;
        double squares = 0;
        for (int i = 0; i < live.length; i++) {
            double gap = started[function][i] - stationary[function][i];
            sizes += Math.abs(gap);
            squares += gap * gap;
        }
        if (sizes > 0 && sizes * sizes >= LaggedSums.ENOUGH_PAIRS * squares) lastGap[function] = squares / sizes;
    }

    private void advance(Batch batch, int first, int pairs, long steps) {
        double[][] both = new double[x.length][2 * pairs];
        Lanes.copy(x, first, both, 0, pairs);
        Lanes.copy(y, first, both, pairs, pairs);
        batch.place(2 * pairs, both);
        System.arraycopy(streams, first, batch.streams.states, 0, pairs);
        for (long step = 0; step < steps; step++) {
            budget.checkpoint();
            batch.stepPairs(pairs);
        }
        if (batch.fault().isPresent()) throw new InputException(batch.fault().get());
        System.arraycopy(batch.streams.states, 0, streams, first, pairs);
        split(batch.positions(2 * pairs), pairs, x, y, first);
        split(focus.functions().reader(2 * pairs).apply(batch), pairs, started, stationary, first);
        spent.addAndGet(batch.evaluations());
        budget.spent().addAndGet(batch.evaluations());
    }

    private static void split(double[][] both, int pairs, double[][] leaders, double[][] followers, int first) {
        Lanes.copy(both, 0, leaders, first, pairs);
        Lanes.copy(both, pairs, followers, first, pairs);
    }

    private void keep(int[] places) {
        live = Arrays.stream(places).map(i -> live[i]).toArray();
        streams = Arrays.stream(places).mapToLong(i -> streams[i]).toArray();
        x = Matrices.pick(x, places);
        y = Matrices.pick(y, places);
        started = Matrices.pick(started, places);
        stationary = Matrices.pick(stationary, places);
    }
}
