package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.mixrate.chain.Branches;
import org.mixrate.chain.Sweep;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/** The outcomes of a written update's {@link Branches} that some stationary steps do not show. It serves one thread. */
public final class UnseenOutcomes {
    /** The number of those steps, chosen by judgement. */
    private static final int POINTS = 256;

    /** The operations that one kind of search among the outcomes may take. */
    public static final long MOST_WORK = 5_000_000;

    /** The steps, each as a state followed by its scores; none if the update has no branches. */
    public final List<double[]> points = new ArrayList<>();

    public final List<Branches.Margin> outcomes = new ArrayList<>();

    public UnseenOutcomes(Sweep sweep, Snapshots stationary, long seed) {
        this(sweep, sweep.branches().orElse(Branches.NONE), stationary, seed);
    }

    UnseenOutcomes(Sweep sweep, Branches branches, Snapshots stationary, long seed) {
        if (branches.outcomes().isEmpty()) return;
        double[][] states = stationary.pick(POINTS);
        Streams streams = Streams.of(seed);
        boolean[] common = new boolean[branches.outcomes().size()];
        for (int i = 0; i < POINTS; i++) {
            double[] point = Arrays.copyOf(Lanes.column(states, i), states.length + sweep.draws());
            for (int k = states.length; k < point.length; k++) point[k] = streams.normal(0);
            points.add(point);
            double[] margins = branches.margins().apply(point);
            for (int j = 0; j < common.length; j++) common[j] |= margins[j] > 0;
        }
        for (int j = 0; j < common.length; j++) {
            if (!common[j]) outcomes.add(branches.outcomes().get(j));
        }
    }
}
