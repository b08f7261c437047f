package org.mixrate.coupling.walk;

import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/** The states of some chains at evenly spaced steps. The draw of a chain at a look has the index look · chains + chain. */
public final class Snapshots {
    /** As {@code [coordinate][draw]}. */
    public final double[][] x;

    public final double[] logDensity;
    public final int looks;
    public final int chains;

    public Snapshots(int dimension, int looks, int chains) {
        this.looks = looks;
        this.chains = chains;
        x = new double[dimension][looks * chains];
        logDensity = new double[looks * chains];
    }

    /** As a {@link Ensemble.Watcher}. */
    public void keep(int look, Batch batch, int first, int lanes) {
        Lanes.copy(batch.positions(lanes), 0, x, look * chains + first, lanes);
        System.arraycopy(batch.logDensity(), 0, logDensity, look * chains + first, lanes);
    }

    public int draws() {
        return logDensity.length;
    }

    /** Draws that are as nearly independent as the trace allows: one of each chain, from the last look back. */
    public double[][] pick(int count) {
        int rounds = (count + chains - 1) / chains;
        double[][] picked = new double[x.length][count];
        for (int round = 0; round < rounds; round++) {
            int look = looks - 1 - (int) ((long) round * looks / rounds);
            Lanes.copy(x, look * chains, picked, round * chains, Math.min(chains, count - round * chains));
        }
        return picked;
    }

    /** One coordinate of one chain, at every look. */
    public double[] path(int coordinate, int chain) {
        return Vectors.of(looks, look -> x[coordinate][look * chains + chain]);
    }

    /** For each chain, the mean of a series over the looks from {@code from} to before {@code to}. */
    public double[] chainMeans(double[] series, int from, int to) {
        double[] means = new double[chains];
        double[] part = new double[chains];
        for (int look = from; look < to; look++) {
            System.arraycopy(series, look * chains, part, 0, chains);
            Lanes.plusScaled(chains, means, 1.0 / (to - from), part, means);
        }
        return means;
    }

    /** In looks, the longest autocorrelation time of any coordinate or its distance from the mean, by the spread of the chains' means. */
    public double slowestTime() {
        double slowest = 0;
        for (double[] coordinate : x) {
            double[] distances = Statistics.less(coordinate, Statistics.mean(coordinate));
            for (int i = 0; i < distances.length; i++) distances[i] = Math.abs(distances[i]);
            for (double[] series : new double[][] {coordinate, distances}) {
                double time = looks * Statistics.variance(chainMeans(series, 0, looks)) / Statistics.variance(series);
                if (time > slowest) slowest = time;
            }
        }
        return slowest;
    }
}
