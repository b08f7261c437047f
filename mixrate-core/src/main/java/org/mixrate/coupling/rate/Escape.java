package org.mixrate.coupling.rate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mixrate.chain.Start;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.coupling.walk.Starts;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Lanes;

/**
 * What a few steps do to a written update or an unadjusted sampler that starts in a tail.
 *
 * @param from a start from which it runs away, if there is one
 * @param paths without the points from which it fails, as where its coordinates must add up to 1; those are no states
 */
record Escape(Optional<double[]> from, List<TailPath> paths) {
    private static final int STEPS = 16;
    private static final int CHAINS = 4;

    /** A chain whose radius grows at every step, and by this factor in all, is running away. */
    private static final double GROWTH = 1e6;

    /** A stable move along a gradient never multiplies the radius by this much. */
    private static final double OVERSHOOT = 1e3;

    /** Even a state that is squared at every step passes through sizes above this before it overflows. */
    private static final double HUGE = 1e100;

    static Escape of(SpaceChain chain, Mahalanobis scale, List<TailPath> paths, Budget budget) {
        boolean gradient = chain.traits().followsGradient();
        List<TailPath> kept = new ArrayList<>();
        for (TailPath path : paths) {
            Ensemble ensemble = new Ensemble(Lanes.of(path.points(), CHAINS), budget);
            double[][] radii = new double[STEPS + 1][];
            radii[0] = scale.radii(ensemble.x);
            for (int step = 1; step <= STEPS; step++) {
                ensemble.run(chain.kernel(), 1);
                radii[step] = scale.radii(ensemble.x);
            }
            List<double[]> states = new ArrayList<>();
            for (int j = 0; j < path.points().size(); j++) {
                List<double[]> runs = IntStream.range(j * CHAINS, (j + 1) * CHAINS)
                        .mapToObj(lane -> Lanes.column(radii, lane))
                        .toList();
                boolean steep = gradient
                        && isSteep(
                                chain,
                                scale,
                                path.points().get(0),
                                path.points().get(j));
                if (runs.stream().allMatch(run -> runsAway(run) || (gradient && overshoots(run, steep)))
                        && (chain.hasTarget()
                                || sustains(chain, scale, path.points().get(j), budget.branch(j))))
                    return new Escape(Optional.of(path.points().get(j)), paths);
                if (runs.stream().allMatch(Matrices::isFinite))
                    states.add(path.points().get(j));
            }
            if (!states.isEmpty()) kept.add(new TailPath(states, path.ridge()));
        }
        return new Escape(Optional.empty(), kept);
    }

    /** A throw can land where a transform underflows, and the chain is then lost before its radius is seen. */
    private static boolean overshoots(double[] radii, boolean steep) {
        return radii[1] > OVERSHOOT * radii[0] || (steep && Double.isNaN(radii[1]));
    }

    /** Whether the gradient has outgrown the radius by as much as an overshoot takes. That of a normal law never does. */
    private static boolean isSteep(SpaceChain chain, Mahalanobis scale, double[] inner, double[] outer) {
        double[][] x = Lanes.of(List.of(inner, outer));
        double[][] slopes = new double[x.length][2];
        scale.spheres
                .whitening()
                .pullBack(2, chain.kernel().target().orElseThrow().at(x).gradient, slopes);
        double[] sizes = Matrices.columnNorms(slopes);
        double[] radii = scale.radii(x);
        return sizes[1] / radii[1] > OVERSHOOT * Math.max(1, sizes[0] / radii[0]);
    }

    /**
     * Whether the coordinates that grow do so by themselves. One that is on its way back can drive another up for a
     * while, even until that overflows, and the chain still returns. So each coordinate that does not grow is put at a
     * stationary draw, until the chain runs away with growing coordinates alone, or no longer does.
     */
    private static boolean sustains(SpaceChain chain, Mahalanobis scale, double[] point, Budget budget) {
        double[] mean = chain.reference().moments().mean;
        double[] typical = Lanes.column(chain.reference().draws().pick(1), 0);
        double[] start = point.clone();
        while (true) {
            Snapshots trace = new Ensemble(Lanes.single(start), budget).trace(chain.kernel(), STEPS, 1);
            double[] radii = new double[STEPS + 1];
            radii[0] = scale.radius(start);
            System.arraycopy(scale.radii(trace.x), 0, radii, 1, STEPS);
            if (!runsAway(radii)) return false;
            int last = STEPS;
            while (!Double.isFinite(radii[last])) last--;
            double[] before = start.clone();
            for (int k = 0; k < start.length; k++) {
                if (!(Math.abs(trace.x[k][last - 1] - mean[k]) > 2 * Math.abs(start[k] - mean[k])))
                    start[k] = typical[k];
            }
            if (Arrays.equals(before, start)) return true;
        }
    }

    /** The points from which a few steps stay finite. */
    static List<double[]> survivable(SpaceKernel kernel, List<double[]> points, Budget budget) {
        if (points.isEmpty()) return points;
        Ensemble ensemble = new Ensemble(Lanes.of(points), budget);
        ensemble.run(kernel, STEPS);
        return IntStream.range(0, points.size())
                .filter(i -> Matrices.isFinite(Lanes.column(ensemble.x, i)))
                .mapToObj(points::get)
                .toList();
    }

    /**
     * Whether most chains of an update grow without bound from the default starts. A chain is also lost where a draw
     * rounds to the edge of its support, and that says nothing of its rate.
     */
    static boolean fromTheStart(SpaceKernel kernel, int steps, Budget budget) {
        Ensemble ensemble =
                new Ensemble(Starts.draw(kernel, Start.DEFAULT, budget.streams(0, 4 * CHAINS)), budget.branch(-1));
        boolean[] huge = new boolean[ensemble.size()];
        ensemble.run(kernel, steps, 1, (look, batch, first, lanes) -> {
            for (double[] row : batch.positions(lanes)) {
                for (int i = 0; i < lanes; i++) huge[first + i] |= Math.abs(row[i]) > HUGE && Double.isFinite(row[i]);
            }
        });
        return 2 * IntStream.range(0, huge.length).filter(i -> huge[i]).count() > huge.length;
    }

    /** One long throw is no escape, since the next step may bring the chain back. */
    private static boolean runsAway(double[] radii) {
        int last = 0;
        while (last < STEPS && radii[last + 1] > radii[last] && Double.isFinite(radii[last + 1])) last++;
        return last > 1 && radii[last] > GROWTH * radii[0] && (last == STEPS || !Double.isFinite(radii[last + 1]));
    }
}
