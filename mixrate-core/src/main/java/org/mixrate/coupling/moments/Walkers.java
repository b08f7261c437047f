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

    /** A constant below this size is taken for a 0 that a contraction has not quite reached. */
    private static final double UNSEEN_SIZE = 1e-12;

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

    /** A coordinate's standard deviation, or what stands for it if it never varied. */
    static double scale(TraceMoments moments, int coordinate) {
        if (!moments.constant[coordinate]) return moments.sd[coordinate];
        double size = Math.abs(moments.mean[coordinate]);
        return UNSEEN_SD * (size > UNSEEN_SIZE ? Math.min(1, size) : 1);
    }

    /** The largest distance of a coordinate from its mean in each state, in its {@link #scale}; not finite for a chain that was lost. */
    double[] radii(double[][] x) {
        double[] radii = new double[x[0].length];
        for (int k = 0; k < x.length; k++) {
            double factor = 1 / scale(moments, k);
            for (int i = 0; i < radii.length; i++)
                radii[i] = Math.max(radii[i], Math.abs(x[k][i] - moments.mean[k]) * factor);
        }
        return radii;
    }
}
