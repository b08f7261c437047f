package org.mixrate.coupling.pilot;

import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/** Spheres about the centre of a law, in whitened coordinates: the point at the offset z is x = centre + L z. */
public final class Spheres {
    /** The median of so many draws is within a tenth of a standard deviation of the law's. */
    private static final int DRAWS = 256;

    private final double[] centre;
    private final Whitening whitening;

    public Spheres(double[] centre, Whitening whitening) {
        this.centre = centre.clone();
        this.whitening = whitening;
    }

    /** About the medians of some draws, which a heavy tail does not move. */
    public static Spheres about(Snapshots draws, Whitening whitening) {
        double[][] x = draws.pick(Math.min(DRAWS, draws.draws()));
        return new Spheres(Vectors.of(x.length, k -> Statistics.quantile(x[k], 0.5)), whitening);
    }

    public double[] centre() {
        return centre.clone();
    }

    public Whitening whitening() {
        return whitening;
    }

    /** The points at these offsets; both are {@code [coordinate][lane]}. */
    public double[][] points(double[][] offsets) {
        double[][] x = whitening.coloured(offsets);
        for (int k = 0; k < x.length; k++) Lanes.standardise(x[k].length, x[k], -centre[k], 1, x[k]);
        return x;
    }

    /** The inverse of {@link #points}. */
    public double[][] offsets(double[][] points) {
        return whitening.whitened(Matrices.shifted(points, -1, centre));
    }
}
