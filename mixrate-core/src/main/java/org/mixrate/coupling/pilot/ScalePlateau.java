package org.mixrate.coupling.pilot;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.mixrate.chain.States;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;

/**
 * The mass beyond the end of a {@link ScaleProfile} that does not fall off. It is infinite under the prior 1 / τ in a hierarchical
 * model (Hobert and Casella 1996). A very vague prior leaves a slight slope, or ends the plateau farther on.
 */
final class ScalePlateau {
    /**
     * A smaller slope counts as none. The likelihood's last trace shrinks outward as the Hessian's rounding grows, and where
     * they cross both are some 10⁻⁷.
     */
    private static final double LEVEL = 2e-6;

    /** The prior is read for so many units of log scale beyond the profile. */
    private static final int BEYOND = 100;

    /** It has ended the plateau if it falls by this much there. */
    private static final double ENDED = 50;

    private ScalePlateau() {}

    /** Over the density at the last point, in units of log scale; 0 if the profile has no plateau. */
    static double length(PooledModel density, ScaleProfile profile) {
        int last = profile.points.size() - 1;
        if (!profile.isSteadyAt(last) || profile.slope(last) < -HeavyTail.MARGIN || profile.kinks(last) > 0) return 0;
        int first = last;
        while (first > 2 && profile.isSteadyAt(first - 1)) first--;
        int from = first;
        double[] bends =
                Vectors.of(last + 1 - from, i -> Math.abs(profile.slope(from + i) - profile.slope(from + i - 1)));
        int straightest = Statistics.order(bends)[0];
        double slope = profile.slope(from + straightest);
        boolean level = IntStream.rangeClosed(from - 1, last).anyMatch(i -> Math.abs(profile.slope(i)) < LEVEL);
        double length = level || slope > HeavyTail.MARGIN
                ? Double.POSITIVE_INFINITY
                : 1 / Math.max(-slope, Math.sqrt(bends[straightest] / 2));
        return Math.min(length, untilThePriorEnds(density, profile, slope));
    }

    /** At the origin the effects equal their mean exactly, so there the density bends along the scale only as its prior does. */
    private static double untilThePriorEnds(PooledModel density, ScaleProfile profile, double slope) {
        int k = profile.scale.coordinate();
        double end = profile.place(profile.points.size() - 1);
        double[][] x = new double[density.dimension()][BEYOND];
        Arrays.setAll(x[k], i -> (end + i) * profile.scale.unit());
        States origin = density.at(x);
        double rise = origin.gradient[k][0] * profile.scale.unit();
        // Each effect adds 1 to the slope. A steeper one shows a neck that lies elsewhere.
        if (!(Math.abs(rise) < 2 * density.dimension())) return Double.POSITIVE_INFINITY;
        double[] heights = Vectors.of(BEYOND, i -> origin.logDensity[i] - origin.logDensity[0] + (slope - rise) * i);
        return heights[BEYOND - 1] < -ENDED
                ? Arrays.stream(heights).map(Math::exp).sum()
                : Double.POSITIVE_INFINITY;
    }
}
