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
    private static final double ENOUGH_PAIRS = 4;

    final PairDistance metric;
    private final List<Cell> cells = new ArrayList<>();
    private int pairs;
    private long steps;

    private static final class Cell {
        double sum;
        double squares;
        double largest;
        int apart;

        /** The sum of the gaps, in multiples of a negligible distance, so that the order of adding does not matter. */
        final long[] gaps;

        Cell(int rows) {
            gaps = new long[rows];
        }

        double effectivePairs() {
            return sum * sum / squares;
        }
    }

    public LaggedSums(PairDistance metric) {
        this.metric = metric;
    }

    private Cell cell(int index) {
        while (cells.size() <= index) cells.add(new Cell(metric.weights.length + 1));
        return cells.get(index);
    }

    synchronized void addGaps(int index, long[] gaps) {
        long[] sums = cell(index).gaps;
        for (int k = 0; k < gaps.length; k++) sums[k] += gaps[k];
    }

    /** Adds one pair, with B at the first {@code length} points of the grid. Pairs must come in the order of their indices. */
    void add(double[] bounds, int length, long chainSteps) {
        pairs++;
        steps += chainSteps;
        for (int index = 0; index < length; index++) {
            Cell cell = cell(index);
            cell.sum += bounds[index];
            cell.squares += bounds[index] * bounds[index];
            cell.largest = Math.max(cell.largest, bounds[index]);
            cell.apart++;
        }
    }

    public int pairs() {
        return pairs;
    }

    /** Of single chains, in all. */
    public long steps() {
        return steps;
    }

    /** The points of the grid at which some pair was apart. */
    public int length() {
        return cells.size();
    }

    /** The mean distance of the pairs at a point of the {@link StepGrid}. */
    double mean(int index) {
        return index < cells.size() ? cells.get(index).sum / pairs : 0;
    }

    double standardError(int index) {
        if (index >= cells.size()) return 0;
        return Math.sqrt(Math.max(0, cells.get(index).squares / pairs - mean(index) * mean(index)) / (pairs - 1));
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
            Cell cell = index < cells.size() ? cells.get(index) : new Cell(1);
            double fading = Math.pow(ENOUGH_PAIRS, -(double) Math.max(0, step - end) / (double) wait);
            double missed = Math.max(cell.largest, index > backed ? typical * fading : 0);
            curve.add(new SpaceBurnin.Point(
                    step,
                    mean(index) + metric.negligible,
                    upperLimit(index, missed) + metric.negligible,
                    lowerLimit(cell),
                    (double) cell.apart / pairs));
        }
        return curve;
    }

    /**
     * Late in a run the sum is made of a few large terms, and a normal interval would be far too short. This is Fay and
     * Feuer's: the quantile of a gamma law with the moments of the sum and of one more term that might have been missed.
     */
    private double upperLimit(int index, double missed) {
        double mean = mean(index) + missed / pairs;
        if (mean == 0) return 0;
        double spread = Math.hypot(Math.hypot(standardError(index), missed / pairs) / mean, metric.unitError);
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
        double noise = Math.sqrt(Math.max(0, cell.squares / pairs - error * error) / (pairs - 1));
        return Math.max(
                0, error - Statistics.TWO_SIDED * Math.hypot(noise, error * metric.unitError) - metric.negligible);
    }
}
