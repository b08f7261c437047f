package org.mixrate.coupling.pairs;

import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Numbers;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;
import org.mixrate.reason.PairsReason;
import org.mixrate.reason.PilotReason;
import org.mixrate.result.Interval;

/**
 * A bracket on the W1 distance between the target and the stationary law of a sampler without a Metropolis test. The
 * sampler runs on the same noise as an exact one. Their mean distance is the upper end, and the difference in a mean is
 * the lower end.
 */
final class Bias {
    private static final int CHAINS = 128;

    /**
     * The distance has stopped growing if a round of twice the length raises it by less than this factor. Chosen by
     * judgement.
     */
    private static final double STEADY = 1.02;

    private final SpaceChain chain;
    private final SpaceKernel twin;
    private final PairDistance metric;
    private final Budget budget;
    private final double[][] biased;
    private final double[][] exact;
    private final long[] streams;

    /** For each chain, the mean of each of the differences that {@link PairDistance} reads, and last of the distance. */
    private final double[][] means;

    private Bias(SpaceChain chain, PairDistance metric, Budget budget) {

        this.chain = chain;
        this.metric = metric;
        this.budget = budget;
        twin = chain.kernel().exactTwin();
        biased = chain.reference().draws().pick(CHAINS);
        exact = chain.reference().draws().pick(CHAINS);
        streams = budget.streams(0, CHAINS);
        means = new double[twin.dimension() + 2][CHAINS];
    }

    /** The two start together, so rounds double until their distance has stopped growing. */
    static Interval of(SpaceChain chain, PairDistance metric, Budget whole) throws NoBurnin {
        Bias bias = new Bias(chain, metric, whole.on(Budget.Part.BIAS));
        double before = 0;
        for (int steps = 32; ; steps *= 2) {
            whole.progress().report("measuring the bias: " + Numbers.count(steps) + " steps");
            double[] distance = bias.run(steps);
            double mean = Statistics.mean(distance);
            double error = Statistics.standardError(distance);
            if (!Double.isFinite(mean + error)) throw new NoBurnin(PilotReason.CHAINS_ESCAPED.of());
            if (mean <= STEADY * before + error) return new Interval(bias.lower(), mean + Statistics.TWO_SIDED * error);
            if (4L * steps * CHAINS * (1 + bias.twin.work()) > whole.evaluations())
                throw new NoBurnin(PairsReason.SIMULATED_BIAS_UNSETTLED.of(chain.limit(whole)));
            before = mean;
        }
    }

    private double[] run(int steps) {
        budget.split(CHAINS, twin.lanes(), twin.parts(), (first, lanes, team) -> {
            try (Batch one = chain.kernel().batch(first, lanes, team);
                    Batch other = twin.batch(first, lanes, team)) {
                one.place(lanes, CoupledPairs.Source.of(biased).states(first, new long[lanes]));
                other.place(lanes, CoupledPairs.Source.of(exact).states(first, new long[lanes]));
                System.arraycopy(streams, first, other.streams.states, 0, lanes);
                Lanes.copy(follow(one, other, lanes, steps), 0, means, first, lanes);
                Lanes.copy(one.positions(lanes), 0, biased, first, lanes);
                Lanes.copy(other.positions(lanes), 0, exact, first, lanes);
                System.arraycopy(other.streams.states, 0, streams, first, lanes);
            }
        });
        return means[means.length - 1];
    }

    private double[][] follow(Batch one, Batch other, int lanes, int steps) {
        PairDistance.Reading reading = metric.new Reading(lanes);
        double[][] both = new double[biased.length][2 * lanes];
        double[][] sums = new double[means.length][lanes];
        for (int step = 0; step < steps; step++) {
            budget.checkpoint();
            // The twin draws the same normals first, and then more.
            System.arraycopy(other.streams.states, 0, one.streams.states, 0, lanes);
            one.step(lanes);
            other.step(lanes);
            Lanes.copy(one.positions(lanes), 0, both, 0, lanes);
            Lanes.copy(other.positions(lanes), 0, both, lanes, lanes);
            reading.take(lanes, both);
            for (int k = 0; k < sums.length; k++) {
                Lanes.plusScaled(
                        lanes,
                        sums[k],
                        1.0 / steps,
                        k < reading.gap.length ? reading.gap[k] : reading.distance,
                        sums[k]);
            }
        }
        return sums;
    }

    private double lower() {
        int radial = biased.length;
        double square = 0;
        double noise = 0;
        for (int k = 0; k < radial; k++) {
            square += Math.pow(Statistics.mean(means[k]), 2);
            noise += Math.pow(Statistics.standardError(means[k]), 2);
        }
        double shift = Math.sqrt(square) - Statistics.TWO_SIDED * Math.sqrt(noise);
        double spread = Math.abs(Statistics.mean(means[radial]))
                - Statistics.TWO_SIDED * Statistics.standardError(means[radial]);
        return Math.max(0, Math.max(shift, spread));
    }
}
