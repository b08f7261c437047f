package org.mixrate.coupling.rate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.mixrate.chain.States;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.numerics.Lanes;

/**
 * Tells the states at which doubles still follow the model. Far out on the logit scale a probability rounds to 1, and
 * on the log scale a square overflows. The density then has steps and edges that the chain, as written, does not.
 */
final class Representable {
    /** In standard deviations. */
    private static final double STEP = 1e-4;

    /** The share of a slope by which the change of the log density may miss it. */
    private static final double TOLERANCE = 1e-3;

    /** The square of a parameter beyond this, or of its inverse, is about to overflow. */
    private static final double EXTREME = 1e130;

    private Representable() {}

    /** Those of the points at which a chain can start, and its density is right. */
    static List<double[]> among(SpaceKernel kernel, Mahalanobis scale, List<double[]> points) {
        List<double[]> kept = new ArrayList<>();
        for (int first = 0; first < points.size(); first += kernel.lanes()) {
            List<double[]> some = points.subList(first, Math.min(points.size(), first + kernel.lanes()));
            double[][] x = Lanes.of(some);
            boolean[] usable =
                    kernel.target().map(target -> resolved(target, scale, x)).orElseGet(() -> kernel.admits(x));
            for (int i = 0; i < usable.length; i++) {
                if (usable[i]) kept.add(some.get(i));
            }
        }
        return kept;
    }

    /** Over a short step toward the mean, the log density must change by an amount between the slopes at both ends. */
    private static boolean[] resolved(PooledModel density, Mahalanobis scale, double[][] x) {
        int lanes = x[0].length;
        double[] radii = scale.radii(x);
        double[] centre = scale.spheres.centre();
        double[][] nearer = new double[x.length][lanes];
        for (int k = 0; k < x.length; k++) {
            for (int i = 0; i < lanes; i++)
                nearer[k][i] = x[k][i] + (centre[k] - x[k][i]) * STEP / Math.max(1, radii[i]);
        }
        States here = density.at(x);
        States there = density.at(nearer);
        double[][] outputs = new double[density.model().outputs().size()][lanes];
        try (PooledModel.View view = density.view(Whitening.identity(x.length), lanes)) {
            view.constrain(lanes, x, outputs);
        }
        boolean[] usable = new boolean[lanes];
        for (int i = 0; i < lanes; i++) {
            boolean extreme = Arrays.stream(Lanes.column(outputs, i))
                    .limit(x.length)
                    .map(Math::abs)
                    .anyMatch(size -> size > EXTREME || (size > 0 && size < 1 / EXTREME));
            usable[i] = PooledModel.isUsable(here, i)
                    && (radii[i] <= scale.bulk || !(extreme || isRounded(here, there, i)));
        }
        return usable;
    }

    private static boolean isRounded(States here, States there, int lane) {
        double from = 0;
        double to = 0;
        double size = 0;
        for (int k = 0; k < here.x.length; k++) {
            double move = there.x[k][lane] - here.x[k][lane];
            from += move * here.gradient[k][lane];
            to += move * there.gradient[k][lane];
            size += Math.abs(move * here.gradient[k][lane]);
        }
        double miss = there.logDensity[lane] - here.logDensity[lane] - (from + to) / 2;
        return Math.abs(miss) > Math.abs(to - from) + TOLERANCE * size + 64 * Math.ulp(here.logDensity[lane]);
    }
}
