package org.mixrate.coupling.draws;

import java.util.Arrays;
import org.apache.commons.numbers.gamma.InverseErfc;
import org.mixrate.math.Statistics;

/** The bulk effective size of series that each hold so many chains of equal length, one after another. Safe to share. */
public final class RankNormalised {
    private final int chains;
    private final int length;
    private final double[] scores;

    public RankNormalised(int draws, int chains) {
        this.chains = chains;
        length = draws / chains / 2;
        scores = new double[2 * chains * length];
        Arrays.setAll(scores, i -> score(i + 1));
    }

    private double score(double rank) {
        return -Math.sqrt(2) * InverseErfc.value(2 * (rank - 0.375) / (scores.length + 0.25));
    }

    public double bulkSize(double[] all) {
        double[] split = new double[scores.length];
        int each = all.length / chains;
        for (int chain = 0; chain < chains; chain++) {
            System.arraycopy(all, chain * each, split, 2 * chain * length, length);
            System.arraycopy(all, (chain + 1) * each - length, split, (2 * chain + 1) * length, length);
        }
        double[] ranks = Statistics.ranks(split);
        Arrays.setAll(ranks, i -> ranks[i] == Math.rint(ranks[i]) ? scores[(int) ranks[i] - 1] : score(ranks[i]));
        return new SplitChains(ranks, 2 * chains).effectiveSize();
    }
}
