package org.mixrate.coupling.draws;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Limit;
import org.mixrate.coupling.walk.Batch;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.Readout;
import org.mixrate.math.Numbers;
import org.mixrate.result.Sample;

/** The draws of chains that step together, kept chain by chain. */
final class DrawTable implements Sample.Draws {
    /** The places of the sampler's columns, after the outputs. Only HMC fills those from the step on. */
    private static final int LOG_DENSITY = 0;

    private static final int ACCEPTANCE = 1;
    private static final int STEP = 2;
    private static final int LEAPFROGS = 3;
    private static final int DIVERGENT = 4;
    private static final int ENERGY = 5;
    private static final int TREE_DEPTH = 6;

    /** Summarising takes some more columns for a while. */
    private static final long SPARE_COLUMNS = 28;

    private final int outputs;
    private final int chains;
    /** The steps that each chain takes. */
    final int room;

    private final int warmup;
    private final boolean hasDensity;

    /** The outputs, then the sampler's columns; each as {@code [chain · room + step]}. */
    private final double[][] columns;

    int thin = 1;
    private int count;

    /** The same for every draw. */
    private volatile int maxDepth;

    /** Refuses draws that would not fit in memory. */
    DrawTable(int outputs, int chains, int draws, int warmup, boolean hasDensity) {
        check(outputs, draws);
        this.outputs = outputs;
        this.chains = chains;
        this.warmup = warmup;
        this.hasDensity = hasDensity;
        room = (draws + chains - 1) / chains;
        columns = new double[outputs + TREE_DEPTH + 1][chains * room];
    }

    /** How many outputs fit, with so many draws of each. */
    static long mostOutputs(int draws) {
        return mostValues() / draws - SPARE_COLUMNS;
    }

    private static long mostValues() {
        return Runtime.getRuntime().maxMemory() / 2 / Double.BYTES;
    }

    static void check(int outputs, int draws) {
        long most = Math.min(1L << 30, mostValues() / (outputs + SPARE_COLUMNS));
        Limit.DRAWS.require(draws);
        if (draws > most) {
            throw new InputException(Numbers.count(draws) + " draws of " + Numbers.count(outputs)
                    + " values would not fit in memory; at most " + Numbers.count(most)
                    + " do, unless Java is given a larger heap");
        }
    }

    /** Keeps the looks of a run as the steps from {@code done} on. */
    Ensemble.Watchers from(int done, Readout readout) {
        return (first, lanes) -> {
            Function<Batch, double[][]> reader = readout.reader(lanes);
            return (look, batch, sameFirst, sameLanes) -> {
                double[][] values = reader.apply(batch);
                for (int i = 0; i < lanes; i++) {
                    int at = (first + i) * room + done + look;
                    for (int k = 0; k < outputs; k++) columns[k][at] = values[k][i];
                    column(LOG_DENSITY)[at] = batch.logDensity()[i];
                    column(ACCEPTANCE)[at] = batch.acceptance(i);
                    batch.trajectory(i).ifPresent(path -> keep(path, at));
                }
            };
        };
    }

    private void keep(Sample.Trajectory path, int at) {
        column(STEP)[at] = path.step();
        column(LEAPFROGS)[at] = path.leapfrogs();
        column(DIVERGENT)[at] = path.divergent() ? 1 : 0;
        column(ENERGY)[at] = path.energy();
        column(TREE_DEPTH)[at] = path.treeDepth();
        maxDepth = path.maxDepth();
    }

    private double[] column(int place) {
        return columns[outputs + place];
    }

    /** For each output, the first that has the same draws. */
    int[] originals() {
        Map<DoubleBuffer, Integer> firsts = new HashMap<>();
        return IntStream.range(0, outputs)
                .map(k -> firsts.computeIfAbsent(DoubleBuffer.wrap(columns[k], 0, count), same -> k))
                .toArray();
    }

    /** Among the draws that were kept. */
    long divergences() {
        return (long) Arrays.stream(column(DIVERGENT), 0, count).sum();
    }

    /** Closes the gaps, so that the first so many draws, shared evenly among the chains, follow one another. */
    void close(int draws) {
        count = draws;
        for (double[] column : columns) {
            for (int chain = 1; chain < chains; chain++)
                System.arraycopy(column, chain * room, column, first(chain), first(chain + 1) - first(chain));
        }
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public int thin() {
        return thin;
    }

    @Override
    public int chains() {
        return chains;
    }

    @Override
    public int first(int chain) {
        return chain * (count / chains) + Math.min(chain, count % chains);
    }

    @Override
    public double value(int draw, int output) {
        return columns[output][draw];
    }

    @Override
    public double logDensity(int draw) {
        return column(LOG_DENSITY)[draw];
    }

    @Override
    public double acceptance(int draw) {
        return column(ACCEPTANCE)[draw];
    }

    @Override
    public boolean hasDensity() {
        return hasDensity;
    }

    @Override
    public Optional<Sample.Trajectory> trajectory(int draw) {
        int leapfrogs = (int) column(LEAPFROGS)[draw];
        if (leapfrogs == 0) return Optional.empty();
        return Optional.of(new Sample.Trajectory(
                column(STEP)[draw],
                leapfrogs,
                column(DIVERGENT)[draw] > 0,
                column(ENERGY)[draw],
                (int) column(TREE_DEPTH)[draw],
                maxDepth));
    }

    @Override
    public int warmup() {
        return warmup;
    }
}
