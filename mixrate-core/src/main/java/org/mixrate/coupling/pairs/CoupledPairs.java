package org.mixrate.coupling.pairs;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Start;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.coupling.walk.Starts;
import org.mixrate.numerics.Lanes;

/** Runs coupled pairs until they come together, and adds them to a {@link LaggedSums}. Each pair has a stream of its own. */
public record CoupledPairs(SpaceKernel kernel, Plan plan, Budget budget) {
    /** Each thread gets so many batches between two merges. */
    private static final int BATCHES_A_WAVE = 4;

    /** Gives the first states of the pairs from {@code first} on, and may draw from their streams. */
    @FunctionalInterface
    public interface Source {
        double[][] states(int first, long[] streams);

        /** The number of states that the pairs take in turn; 0 if each pair has its own. */
        default int pool() {
            return 0;
        }

        /** The pairs take these independent draws of a law in turn, and the limits allow for their being few. */
        static Source inTurn(List<double[]> draws) {
            return new Source() {
                @Override
                public double[][] states(int first, long[] streams) {
                    return Lanes.of(IntStream.range(first, first + streams.length)
                            .mapToObj(i -> draws.get(i % draws.size()))
                            .toList());
                }

                @Override
                public int pool() {
                    return draws.size();
                }
            };
        }

        static Source of(SpaceKernel kernel, Start start) {
            return (first, streams) -> Starts.draw(kernel, start, streams);
        }

        static Source of(double[][] draws) {
            return (first, streams) -> {
                double[][] x = new double[draws.length][streams.length];
                Lanes.copy(draws, first, x, 0, streams.length);
                return x;
            };
        }
    }

    /**
     * How pairs start and end.
     *
     * @param lag the steps that the leader takes alone. With 0, B(t) is the distance at t alone, and a pair that is apart
     *     at the cap or stuck is no failure
     * @param cap the most coupled steps
     */
    public record Plan(Source leaders, Source followers, int lag, long cap) {}

    /** Why a pair did not come together, and where the one of its chains that had stayed put for longer was. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Failure(Kind kind, double[] at) {
        /** What went wrong. */
        public enum Kind {
            APART,
            STUCK,
            ESCAPED
        }
    }

    /** The values B(t) of one pair, and how it ended. */
    private static final class PairRecord {
        double[] bounds = new double[32];
        int length;
        long steps;

        @Nullable
        Failure failure;

        void add(int index, double distance) {
            if (index >= bounds.length) bounds = Arrays.copyOf(bounds, 2 * index);
            bounds[index] += distance;
            length = Math.max(length, index + 1);
        }
    }

    /** Runs pairs until the sums hold so many. If one fails, the first failure is returned and the sums are of no use. */
    public Optional<Failure> fill(LaggedSums sums, int pairs) {
        int width = kernel.lanes() / 2;
        while (sums.pairs() < pairs) {
            int done = sums.pairs();
            PairRecord[] wave = new PairRecord
                    [Math.min(
                            pairs - done,
                            BATCHES_A_WAVE * width * budget.workers().threads())];
            Arrays.setAll(wave, i -> new PairRecord());
            budget.split(wave.length, width, kernel.parts(), (first, count, team) -> {
                try (Batch batch = kernel.batch(done + first, 2 * count, team)) {
                    launch(batch, done + first, count);
                    new CoupledBatch(batch, sums, Arrays.copyOfRange(wave, first, first + count)).run();
                    sums.addEvaluations(batch.evaluations());
                }
            });
            for (PairRecord pair : wave) {
                budget.spent().addAndGet((plan.lag() + 2 * pair.steps) * kernel.work());
                if (pair.failure != null) return Optional.of(pair.failure);
                sums.add(pair.bounds, pair.length);
            }
        }
        return Optional.empty();
    }

    void launch(Batch batch, int first, int count) {
        long[] streams = budget.streams(first, count);
        double[][] leaders = plan.leaders().states(first, streams);
        double[][] both = new double[kernel.dimension()][2 * count];
        Lanes.copy(plan.followers().states(first, streams), 0, both, count, count);
        System.arraycopy(streams, 0, batch.streams.states, 0, count);
        if (plan.lag() > 0) {
            batch.place(count, leaders);
            for (int step = 0; step < plan.lag(); step++) {
                budget.checkpoint();
                batch.step(count);
            }
            leaders = batch.positions(count);
        }
        Lanes.copy(leaders, 0, both, 0, count);
        batch.place(2 * count, both);
    }

    /** The coupled steps of one batch, which narrows as its pairs end. */
    private final class CoupledBatch {
        private final Batch batch;
        private final LaggedSums sums;
        private final PairRecord[] records;
        private final PairDistance.Reading reading;
        private final long[] gaps = new long[kernel.dimension() + 1];
        private final int[] from;
        private final int[] to;
        private final boolean[] ended;
        private int live;

        CoupledBatch(Batch batch, LaggedSums sums, PairRecord[] records) {
            this.batch = batch;
            this.sums = sums;
            this.records = records;
            live = records.length;
            reading = sums.metric.new Reading(live);
            from = new int[live];
            to = new int[live];
            ended = new boolean[live];
        }

        void run() {
            for (long step = 0; live > 0; step++) {
                budget.checkpoint();
                if (step > 0) batch.stepPairs(live);
                double[][] x = batch.positions(2 * live);
                reading.take(live, x);
                record(step);
                if (judge(step, x)) compact();
            }
        }

        private void record(long step) {
            boolean summed = false;
            for (long t = step; t >= 0; t = plan.lag() > 0 ? t - plan.lag() : -1) {
                int index = StepGrid.indexOf(t);
                if (index < 0) continue;
                for (int i = 0; i < live; i++) records[i].add(index, reading.distance[i]);
                if (!summed && plan.lag() > 0) {
                    for (int k = 0; k < gaps.length; k++) gaps[k] = sum(reading.gap[k], 1 / sums.metric.negligible);
                    summed = true;
                }
                if (summed) sums.addGaps(index, gaps);
            }
        }

        private long sum(double[] row, double scale) {
            long sum = 0;
            for (int i = 0; i < live; i++) sum += (long) (row[i] * scale);
            return sum;
        }

        /** Marks the pairs that end here, and returns whether there are any. */
        private boolean judge(long step, double[][] x) {
            boolean any = false;
            for (int i = 0; i < live; i++) {
                ended[i] = true;
                int longerIdle = batch.idle[i] > batch.idle[live + i] ? i : live + i;
                if (!Double.isFinite(reading.distance[i])) {
                    if (batch.fault().isPresent())
                        throw new InputException(batch.fault().get());
                    records[i].failure = new Failure(Failure.Kind.ESCAPED, Lanes.column(x, longerIdle));
                } else if (!reading.isTogether(i)) {
                    boolean stuck = plan.lag() > 0 && batch.idle[longerIdle] >= Batch.STUCK;
                    ended[i] = stuck || step == plan.cap();
                    if (ended[i] && plan.lag() > 0) {
                        records[i].failure = new Failure(
                                stuck ? Failure.Kind.STUCK : Failure.Kind.APART, Lanes.column(x, longerIdle));
                    }
                }
                records[i].steps = step;
                any |= ended[i];
            }
            return any;
        }

        private void compact() {
            int left = live;
            int moves = 0;
            for (int i = 0; i < left; i++) {
                if (!ended[i]) continue;
                do left--;
                while (left > i && ended[left]);
                if (left == i) break;
                from[moves] = left;
                to[moves++] = i;
                records[i] = records[left];
            }
            batch.regroup(live, left, from, to, moves);
            live = left;
        }
    }
}
