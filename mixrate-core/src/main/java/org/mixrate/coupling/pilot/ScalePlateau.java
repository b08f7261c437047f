package org.mixrate.coupling.pilot;

import java.util.Arrays;
import org.mixrate.chain.States;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * The mass beyond the end of a {@link ScaleProfile} that does not fall off. It is infinite under the prior 1 / τ in a hierarchical
 * model (Hobert and Casella 1996). A very vague prior leaves a slight slope, or ends the plateau farther on.
 */
final class ScalePlateau {
    /** A slope below this is the rounding of the density's. */
    private static final double LEVEL = 1e-9;

    /** The prior is read for so many units of log scale beyond the profile. */
    private static final int BEYOND = 100;

    /** It has ended the plateau if it falls by this much there. */
    private static final double ENDED = 50;

    private ScalePlateau() {}

    /** Over the density at the last point, in units of log scale; 0 if the profile has no plateau. */
    static double length(PooledModel density, ScaleProfile profile) {
        int last = profile.points.size() - 1;
        if (!profile.isSteadyAt(last) || profile.slope(last) < -HeavyTail.MARGIN || profile.kinks(last) > 0) return 0;
        double[] slopes = Vectors.of(3, i -> closeSlope(density, profile, last - i));
        double slope = slopes[0];
        // The likelihood's last trace is a multiple of the scale's square, so what is left of it is less than its last
        // change.
        boolean level = Math.abs(slope) < LEVEL + Math.abs(slope - slopes[1]);
        double[] squares = Vectors.of(3, i -> Math.exp(2 * (profile.place(last) - profile.place(last - i))));
        double trace = (slopes[1] - slopes[2]) * (squares[0] - squares[1]) / (squares[1] - squares[2]);
        double bend = Math.abs(slope - slopes[1] - trace) / (profile.place(last) - profile.place(last - 1));
        double length = level || slope > HeavyTail.MARGIN
                ? Double.POSITIVE_INFINITY
                : 1 / Math.max(-slope, Math.sqrt(bend / 2));
        return Math.min(length, untilThePriorEnds(density, profile, slope));
    }

    /**
     * The marginal's slope at a point near the end, where the Hessian has few digits left. The density's own slope has all its digits,
     * and each direction that narrows with the scale or its root takes 1 or 1/2 from that.
     */
    private static double closeSlope(PooledModel density, ScaleProfile profile, int point) {
        double unit = profile.scale.unit();
        double rough = profile.slope(profile.points.size() - 1) / unit;
        double joint = density.at(Lanes.single(profile.points.get(point).x())).gradient[profile.scale.coordinate()][0];
        double close = joint - Math.rint(2 * (joint - rough)) / 2;
        return unit * (Math.abs(close - rough) < HeavyTail.MARGIN ? close : rough);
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
