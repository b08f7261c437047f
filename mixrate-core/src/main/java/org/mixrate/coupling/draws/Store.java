package org.mixrate.coupling.draws;

import org.mixrate.chain.InputException;
import org.mixrate.chain.Limit;
import org.mixrate.coupling.walk.Crew;
import org.mixrate.numerics.Numbers;
import org.mixrate.result.Sample;

/** The draws of chains that step together, kept chain by chain. */
final class Store implements Sample.Draws {
    private final int chains;
    private final int room;

    /** The outputs, then log π, then the chance of acceptance; each as {@code [chain · room + step]}. */
    private final double[][] columns;

    private int count;

    /** Refuses draws that would not fit in memory. */
    Store(int outputs, int chains, int draws) {
        check(outputs, draws);
        this.chains = chains;
        room = (draws + chains - 1) / chains;
        columns = new double[outputs + 2][chains * room];
    }

    static void check(int outputs, int draws) {
        // Summarising takes some more columns for a while.
        long most = Math.min(1L << 30, Runtime.getRuntime().maxMemory() / 2 / Double.BYTES / (outputs + 24L));
        Limit.DRAWS.require(draws);
        if (draws > most) {
            throw new InputException(Numbers.count(draws) + " draws of " + Numbers.count(outputs)
                    + " values would not fit in memory; at most " + Numbers.count(most)
                    + " do, unless Java is given a larger heap");
        }
    }

    /** The steps that each chain takes. */
    int room() {
        return room;
    }

    /** Keeps the looks of a run as the steps from {@code done} on. */
    Crew.Watchers from(int done) {
        return (first, lanes) -> {
            double[][] outputs = new double[columns.length - 2][lanes];
            return (look, batch, sameFirst, sameLanes) -> {
                batch.outputs(lanes, outputs);
                for (int i = 0; i < lanes; i++) {
                    int at = (first + i) * room + done + look;
                    for (int k = 0; k < outputs.length; k++) columns[k][at] = outputs[k][i];
                    columns[outputs.length][at] = batch.logDensity()[i];
                    columns[outputs.length + 1][at] = batch.acceptance(i);
                }
            };
        };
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
        return columns[columns.length - 2][draw];
    }

    @Override
    public double acceptance(int draw) {
        return columns[columns.length - 1][draw];
    }
}
