package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.mixrate.chain.Branches;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;

/**
 * Finds the terms and conditions of a written update that hardly vary along a chain, though they do along the pilot's.
 * A spike on a difference shows in those, and in no single coordinate.
 */
final class HeldMargins {
    /** The margins that are read take at most so many operations in all, at each state. */
    private static final int MOST_COST = 4000;

    /** So many of the pilot's chains show how much a margin usually varies. */
    private static final int COMPARED = 16;

    /** A margin, with the range below which it is held. */
    record Limit(Branches.Margin margin, double range) {}

    /** Those that are read. */
    final List<Limit> limits = new ArrayList<>();

    private final int scores;

    /** A few of the pilot's chains may be held too, so a limit is this share of the lower quartile of their ranges. */
    HeldMargins(List<Branches.Margin> cheapestFirst, int scores, Snapshots pilot, double share) {
        this.scores = scores;
        long cost = 0;
        for (Branches.Margin margin : cheapestFirst) {
            cost += margin.cost();
            if (cost > MOST_COST) break;
            double[] ranges = Vectors.of(Math.min(COMPARED, pilot.chains), chain -> range(margin, pilot, chain));
            if (Matrices.isFinite(ranges)) limits.add(new Limit(margin, share * Statistics.quantile(ranges, 0.25)));
        }
    }

    /** Those among some that are held in this chain of a trace. */
    List<Limit> among(List<Limit> some, Snapshots trace, int chain) {
        return some.stream()
                .filter(limit -> range(limit.margin, trace, chain) < limit.range)
                .toList();
    }

    /** With every score at 0. */
    private double range(Branches.Margin margin, Snapshots trace, int chain) {
        int[] inputs =
                Arrays.stream(margin.inputs()).filter(k -> k < trace.x.length).toArray();
        double[] point = new double[trace.x.length + scores];
        DoubleSummaryStatistics values = new DoubleSummaryStatistics();
        for (int look = 0; look < trace.looks; look++) {
            for (int k : inputs) point[k] = trace.x[k][look * trace.chains + chain];
            values.accept(margin.applyAsDouble(point));
        }
        return values.getMax() - values.getMin();
    }
}
