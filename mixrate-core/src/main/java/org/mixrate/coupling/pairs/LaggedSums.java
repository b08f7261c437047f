package org.mixrate.coupling.pairs;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.math.Statistics;
import org.mixrate.result.SpaceBurnin;

/**
 * Sums over pairs of B(t) = Σⱼ D(t + jL), where D(s) is a pair's distance after s coupled steps and L is its lag. The
 * mean of B(t) bounds the W1 distance after t steps. Memory grows with the {@link StepGrid} alone.
 */
public final class LaggedSums {
    /** With fewer pairs than this behind a sum, the size of a pair that might have been missed is no longer read from it. */
    static final double ENOUGH_PAIRS = 4;

    final PairDistance metric;
    private final List<Cell> cells = new ArrayList<>();

    /** The pairs take so many starts in turn; 0 if each has its own. */
    private final int pool;

    private int pairs;
    private long evaluations;

    private static final class Cell {
        double sum;
        double squares;
        double largest;
        int apart;

        /** The sum of the gaps, in multiples of a negligible distance, so that the order of adding does not matter. */
        final long[] gaps;

        /** The part of the sum from each start of the pool. */
        final double[] byStart;

        Cell(int rows, int pool) {
            byStart = new double[pool];
            gaps = new long[rows];
        }

        double effectivePairs() {
            return sum * sum / squares;
        }
    }

    public LaggedSums(PairDistance metric) {
        this(metric, 0);
    }

    LaggedSums(PairDistance metric, int pool) {
        this.pool = pool;
        this.metric = metric;
    }

    private Cell cell(int index) {
        while (cells.size() <= index) cells.add(new Cell(metric.weights.length + 1, pool));
        return cells.get(index);
    }

    synchronized void addGaps(int index, long[] gaps) {
        long[] sums = cell(index).gaps;
        for (int k = 0; k < gaps.length; k++) sums[k] += gaps[k];
    }

    synchronized void addEvaluations(long count) {
        evaluations += count;
    }

    /** Adds one pair, with B at the first {@code length} points of the grid. Pairs must come in the order of their indices. */
    void add(double[] bounds, int length) {
        for (int index = 0; index < length; index++) {
            Cell cell = cell(index);
            cell.sum += bounds[index];
            cell.squares += bounds[index] * bounds[index];

            cell.apart++;
            if (pool > 0) cell.byStart[pairs % pool] += bounds[index];
            // With a pool, what might have been missed is a start with all its pairs.
            cell.largest = Math.max(cell.largest, pool > 0 ? cell.byStart[pairs % pool] : bounds[index]);
        }
        pairs++;
    }

    public int pairs() {
        return pairs;
    }

    /** By all the chains. */
    public long evaluations() {
        return evaluations;
    }

    /** The points of the grid at which some pair was apart. */
    public int length() {
        return cells.size();
    }

    /** The mean distance of the pairs at a point of the {@link StepGrid}. */
    double mean(int index) {
        return index < cells.size() ? cells.get(index).sum / pairs : 0;
    }

    /** The share of the pairs that had not come together before that point. */
    double apart(int index) {
        return index < cells.size() ? (double) cells.get(index).apart / pairs : 0;
    }

    double standardError(int index) {
        if (index >= cells.size()) return 0;
        return noise(cells.get(index), mean(index));
    }

    /**
     * The standard error of the mean of a figure that B bounds in size, if that mean is {@code centre}. Pairs from one
     * start form a cluster. The variance among n clusters is widened by (n − 1) / (n − 3), that of Student's law.
     */
    private double noise(Cell cell, double centre) {
        double variance = (cell.squares / pairs - centre * centre) / (pairs - 1);
        int starts = Math.min(pairs, cell.byStart.length);
        double squares = 0;
        for (int start = 0; start < starts; start++) {
            int size = (pairs - start + starts - 1) / starts;
            squares += Math.pow(cell.byStart[start] / size, 2) / starts;
        }
        if (starts > 0) variance = Math.max(variance, (squares - centre * centre) / (starts - 3));
        return Math.sqrt(Math.max(0, variance));
    }

    /** The last point at which the effective number of pairs, (Σ B)² / Σ B², is at least this; 0 if there is none. */
    public int lastBackedBy(double effectivePairs) {
        int last = cells.size() - 1;
        while (last > 0 && !(cells.get(last).effectivePairs() >= effectivePairs)) last--;
        return Math.max(0, last);
    }

    /** The first step at which the effective number of pairs is below this. */
    long firstBackedByLess(double effectivePairs) {
        int index = 0;
        while (index < cells.size() && !(cells.get(index).effectivePairs() < effectivePairs)) index++;
        return StepGrid.stepOf(index);
    }

    /**
     * The bound with its limits at every step. After the last pair has met, the allowance for a missed pair fades, at
     * half the rate at which the last few pairs met. The curve ends once it has fallen by the factor {@link
     * #ENOUGH_PAIRS}.
     */
    List<SpaceBurnin.Point> curve() {
        int backed = lastBackedBy(ENOUGH_PAIRS);
        double typical = cell(backed).sum > 0 ? cell(backed).squares / cell(backed).sum : 0;
        long end = StepGrid.stepOf(cells.size());
        long wait = 2 * (end - StepGrid.stepOf(backed));
        List<SpaceBurnin.Point> curve = new ArrayList<>();
        for (int index = 0; StepGrid.stepOf(index) <= end + wait; index++) {
            long step = StepGrid.stepOf(index);
            Cell cell = index < cells.size() ? cells.get(index) : new Cell(1, 0);
            double fading = Math.pow(ENOUGH_PAIRS, -(double) Math.max(0, step - end) / (double) wait);
            double missed = Math.max(cell.largest, index > backed ? typical * fading : 0);
            curve.add(new SpaceBurnin.Point(
                    step,
                    mean(index) + metric.negligible,
                    upperLimit(mean(index), standardError(index), missed / pairs, metric.unitError) + metric.negligible,
                    lowerLimit(cell),
                    (double) cell.apart / pairs));
        }
        return curve;
    }

    /**
     * Late in a run the sum is made of a few large terms, and a normal interval would be far too short. This is Fay and
     * Feuer's: the quantile of a gamma law with the moments of the sum and of one more term that might have been missed.
     */
    static double upperLimit(double seen, double error, double missed, double unitError) {
        double mean = seen + missed;
        if (mean == 0) return 0;
        double spread = Math.hypot(Math.hypot(error, missed) / mean, unitError);
        // Wilson and Hilferty's cube, for the shape 1 / spread².
        return mean * Math.pow(1 - spread * spread / 9 + Statistics.ONE_SIDED * spread / 3, 3);
    }

    /**
     * A lower limit of W1. The summed differences telescope to the error in the mean of a 1-Lipschitz function, and B
     * bounds each of them, which bounds their variance.
     */
    private double lowerLimit(Cell cell) {
        if (cell.sum / metric.negligible > 0x1p62) return 0;
        double square = 0;
        int radial = cell.gaps.length - 1;
        for (int k = 0; k < radial; k++) square += (double) cell.gaps[k] * (double) cell.gaps[k];
        double error = Math.max(Math.sqrt(square), Math.abs((double) cell.gaps[radial])) * metric.negligible / pairs;
        double noise = noise(cell, error);
        return Math.max(
                0, error - Statistics.TWO_SIDED * Math.hypot(noise, error * metric.unitError) - metric.negligible);
    }
}
