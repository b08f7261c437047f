package org.mixrate.coupling.decay;

import org.mixrate.math.DoubleList;
import org.mixrate.math.Statistics;
import org.mixrate.math.TailShape;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.result.Estimate;

/**
 * The means of one function over consecutive blocks of steps, in many stationary chains. If the blocks are long enough,
 * their first autocovariances add up to σ² = τ Var f, the variance in the central limit theorem, over the block's length.
 */
final class BatchMeans {
    static final int COUNT = 32;

    /** The autocovariances up to this lag, in blocks, make σ². Those at longer lags must add up to nothing. */
    private static final int WINDOW = 2;

    /** The standard errors that a correlation may reach by chance. The margin is chosen by judgement. */
    static final double CHANCE = 2.5;

    /** As {@code [block][chain]}, less a rough centre. */
    final double[][] means;

    /** For each chain, the mean square about that centre. */
    final double[] squares;

    /** For each chain, its greatest distance from that centre. */
    final double[] peaks;

    private final int length;
    private final double centre;
    private final DoubleList longRun = new DoubleList();
    private final DoubleList variances = new DoubleList();
    private final DoubleList neighbours = new DoubleList();
    private final DoubleList remainders = new DoubleList();
    private final DoubleList levels = new DoubleList();
    private final DoubleList blockVariances = new DoubleList();

    private double farthest;
    private DoubleList suspects = new DoubleList();

    BatchMeans(int chains, int length, double centre) {
        this.length = length;
        this.centre = centre;
        peaks = new double[chains];
        means = new double[COUNT][chains];
        squares = new double[chains];
    }

    /** Adds what the last run wrote to the figures of each chain. */
    void absorb() {
        int chains = squares.length;
        farthest = Math.max(farthest, peaks[Statistics.largest(peaks)]);
        double[] level = new double[chains];
        for (double[] block : means) Lanes.plusScaled(chains, level, 1.0 / COUNT, block, level);
        double mean = Statistics.mean(level);
        for (double[] block : means) Lanes.standardise(chains, block, mean, 1, block);
        double[][] lagged = new double[COUNT / 2][chains];
        for (int lag = 0; lag < lagged.length; lag++) {
            for (int j = lag; j < COUNT; j++)
                Lanes.plusProduct(chains, lagged[lag], means[j], means[j - lag], lagged[lag]);
            Lanes.scaled(chains, 1.0 / (COUNT - lag), lagged[lag], lagged[lag]);
        }
        for (int i = 0; i < chains; i++) {
            double near = lagged[0][i];
            double far = 0;
            for (int lag = 1; lag <= WINDOW; lag++) near += 2 * lagged[lag][i];
            for (int lag = WINDOW + 1; lag < lagged.length; lag++) far += 2 * lagged[lag][i];
            longRun.add(length * near);
            remainders.add(length * far);
            neighbours.add(lagged[1][i]);
            blockVariances.add(lagged[0][i]);
            variances.add(squares[i] - 2 * mean * level[i] + mean * mean);
            levels.add(level[i]);
        }
    }

    /** The lags, in steps, that σ² takes in. */
    int window() {
        return WINDOW * length + length / 2;
    }

    /** The steps of all the chains that it rests on. */
    double steps() {
        return (double) longRun.size() * COUNT * length;
    }

    /** About the greatest distance from this value that the function has been seen at. */
    double farthestFrom(double value) {
        return farthest + Math.abs(value - centre);
    }

    double mean() {
        return centre + Statistics.mean(levels.toArray());
    }

    double variance() {
        return Statistics.mean(variances.toArray());
    }

    /** σ², with half the width of its 95% interval. */
    Estimate longRunVariance() {
        double[] values = longRun.toArray();
        return new Estimate(Statistics.mean(values), Statistics.halfWidth(values));
    }

    /** τ. Its error counts that σ² and the variance err together. */
    Estimate time() {
        double time = longRunVariance().value() / variance();
        double[] residuals = Vectors.plus(longRun.toArray(), -time, variances.toArray());
        return new Estimate(time, Statistics.halfWidth(residuals) / variance());
    }

    /**
     * The correlation of neighbouring blocks, in size, less what chance may add to it. For blocks of x relaxation times
     * it is 1 / (2x − 2), but −1 / (2x + 2) in an antithetic chain. So at x = 5 a negative one counts 1.5 times.
     */
    double neighbourCorrelation() {
        double[] values = neighbours.toArray();
        double mean = Statistics.mean(values);
        return (mean < 0 ? 1.5 : 1)
                * (Math.abs(mean) - CHANCE * Statistics.standardError(values))
                / Statistics.mean(blockVariances.toArray());
    }

    /**
     * Whether the block means have so heavy a tail that the variance may be infinite; means of any length then keep the
     * function's own tail. While the answer is yes, the means of successive runs are pooled.
     */
    boolean mayLackVariance() {
        for (double[] block : means) suspects.addAll(block);
        if (TailShape.mayLackVariance(suspects.toArray())) return true;
        suspects = new DoubleList();
        return false;
    }

    /** How many means that verdict rests on. */
    int pooledMeans() {
        return suspects.size();
    }

    /** Whether blocks far apart are still correlated, by more than so many standard errors. */
    boolean hasLongMemory(double errors) {
        double[] values = remainders.toArray();
        return Math.abs(Statistics.mean(values)) > errors * Statistics.standardError(values);
    }
}
