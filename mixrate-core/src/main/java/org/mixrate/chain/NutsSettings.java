package org.mixrate.chain;

import org.mixrate.math.Numbers;

/**
 * How Stan is told to run NUTS.
 *
 * @param warmup iterations of each chain
 * @param draws of all the chains together
 * @param metric which the warm-up adapts; for {@code IDENTITY} it adapts only the step
 * @param adaptDelta the mean acceptance statistic that the step is adapted to
 */
public record NutsSettings(int warmup, int draws, int chains, Mass.Named metric, double adaptDelta, int maxDepth) {

    /** Stan's own. */
    public static final NutsSettings DEFAULT = new NutsSettings(1000, 4000, 4, Mass.Named.DIAGONAL, 0.8, 10);

    /** Shorter chains have no R-hat and no effective size. */
    private static final int FEWEST_DRAWS_A_CHAIN = 8;

    public NutsSettings {
        Limit.WARMUP.require(warmup);
        Limit.DRAWS.require(draws);
        Limit.CHAINS.require(chains);
        Limit.MAX_DEPTH.require(maxDepth);
        if (!(adaptDelta > 0 && adaptDelta < 1))
            throw new InputException(
                    "adapt_delta must lie between 0 and 1, as 0.8 does; got " + Numbers.text(adaptDelta));
        if (draws < FEWEST_DRAWS_A_CHAIN * chains) {
            throw new InputException("the draws count all chains together, and each needs at least "
                    + FEWEST_DRAWS_A_CHAIN + "; got " + draws + " for " + chains + " chains");
        }
    }

    /** Rounded up. */
    public int drawsPerChain() {
        return (draws + chains - 1) / chains;
    }

    public NutsSettings withWarmup(int iterations) {
        return new NutsSettings(iterations, draws, chains, metric, adaptDelta, maxDepth);
    }

    public NutsSettings withDraws(int total) {
        return new NutsSettings(warmup, total, chains, metric, adaptDelta, maxDepth);
    }

    public NutsSettings withMetric(Mass.Named other) {
        return new NutsSettings(warmup, draws, chains, other, adaptDelta, maxDepth);
    }

    public NutsSettings withAdaptDelta(double delta) {
        return new NutsSettings(warmup, draws, chains, metric, delta, maxDepth);
    }

    public NutsSettings withMaxDepth(int depth) {
        return new NutsSettings(warmup, draws, chains, metric, adaptDelta, depth);
    }
}
