package org.mixrate.coupling.moments;

import org.mixrate.chain.Sweep;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/** Steps chains of a written update with altered normal scores, and says how far out they are. It serves one thread. */
final class Walkers {
    /** The scale of a coordinate that never varied, chosen so that a switch from 0 to 1 is far out. */
    private static final double UNSEEN_SD = 1.0 / 16;

    final int draws;
    final Budget budget;

    private final GivenNoise update;
    private final TraceMoments moments;
    private final Streams streams;

    /** Changes the scores {@code [draw][lane]} of the chains from {@code first} on. */
    @FunctionalInterface
    interface Tilt {
        Tilt NONE = (first, lanes, streams, noise) -> {};

        void apply(int first, int lanes, Streams streams, double[][] noise);
    }

    Walkers(SpaceKernel kernel, TraceMoments moments, Budget budget) {
        Sweep sweep = kernel.sweep().orElseThrow();
        this.moments = moments;
        this.budget = budget;
        draws = sweep.draws();
        update = new GivenNoise(sweep);
        streams = new Streams(kernel.lanes());
        System.arraycopy(budget.streams(0, kernel.lanes()), 0, streams.states, 0, kernel.lanes());
    }

    /** Moves the states {@code [coordinate][chain]} by one step, in place. */
    void step(double[][] x, Tilt tilt) {
        budget.checkpoint();
        int width = Math.min(streams.states.length, x[0].length);
        double[][] now = new double[x.length][width];
        double[][] next = new double[x.length][width];
        double[][] noise = new double[draws][width];
        for (int first = 0; first < x[0].length; first += width) {
            int lanes = Math.min(width, x[0].length - first);
            Lanes.copy(x, first, now, 0, lanes);
            streams.normals(lanes, noise);
            tilt.apply(first, lanes, streams, noise);
            update.step(now, noise, next);
            Lanes.copy(next, 0, x, first, lanes);
        }
    }

    double uniform() {
        return streams.uniform(0);
    }

    /** A coordinate's signed distance from its mean, in standard deviations. */
    double deviation(int coordinate, double value) {
        return (value - moments.mean[coordinate]) / (moments.constant[coordinate] ? UNSEEN_SD : moments.sd[coordinate]);
    }

    /** The largest size of a {@link #deviation} in each state; not finite for a chain that was lost. */
    double[] radii(double[][] x) {
        double[] radii = new double[x[0].length];
        for (int k = 0; k < x.length; k++) {
            for (int i = 0; i < radii.length; i++) radii[i] = Math.max(radii[i], Math.abs(deviation(k, x[k][i])));
        }
        return radii;
    }

    /** These chains of x, in this order. */
    static double[][] select(double[][] x, int[] chains) {
        double[][] chosen = new double[x.length][chains.length];
        for (int k = 0; k < x.length; k++) {
            for (int i = 0; i < chains.length; i++) chosen[k][i] = x[k][chains[i]];
        }
        return chosen;
    }
}
