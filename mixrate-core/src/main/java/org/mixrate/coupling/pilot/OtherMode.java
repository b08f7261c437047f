package org.mixrate.coupling.pilot;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;
import org.mixrate.result.Interval;

/**
 * A mode apart from the one that the pilot's draws are from.
 *
 * @param share of the whole mass, by Laplace's method; or {@link #UNWEIGHED}
 * @param home where the main mode is
 * @param whitening of the main mode, in which nearness is judged
 * @param extent of this mode, and {@code homeExtent} of the main one. They tell the two apart if one lies inside the other
 */
@SuppressWarnings("ArrayRecordComponent")
public record OtherMode(
        double[] x, double share, double[] home, Whitening whitening, Extent extent, Extent homeExtent) {

    /** The share of a mode that no method could weigh. It is not a number, so that no answer can state it. */
    static final double UNWEIGHED = Double.NaN;

    /** Laplace's method is rough, so only a shortfall of draws by this factor counts. It is chosen by judgement. */
    private static final int SHORTFALL = 5;

    /**
     * The points whose whitened form z has |n · (z − centre)| below 1 for each of the normals n, and the length of
     * {@code projection}(z − centre) among the radii.
     */
    public record Extent(
            Whitening whitening,
            double[] centre,
            List<double[]> normals,
            UnaryOperator<double[][]> projection,
            Interval radii) {
        private boolean[] excludes(double[][] points) {
            boolean[] outside = new boolean[points[0].length];
            double[][] z = Matrices.shifted(whitening.whitened(points), -1, centre);
            double[] distances = Matrices.columnNorms(projection.apply(z));
            for (int i = 0; i < outside.length; i++)
                outside[i] = distances[i] < radii.lower() || distances[i] > radii.upper();
            for (double[] normal : normals) {
                double[] places = Matrices.times(normal, z);
                for (int i = 0; i < places.length; i++) outside[i] |= !(Math.abs(places[i]) < 1);
            }
            return outside;
        }
    }

    /** A mode whose extent is an interval of one coordinate. No point is within that of the rest, so only that coordinate counts. */
    static OtherMode along(int coordinate, double from, double to, double[] x, double share, Snapshots draws) {
        double[] axis = Lanes.with(new double[x.length], coordinate, 2 / (to - from));
        double[] middle = Lanes.with(new double[x.length], coordinate, (from + to) / 2);
        Whitening none = Whitening.identity(x.length);
        Extent extent = new Extent(none, middle, List.of(axis), z -> z, new Interval(0, Double.POSITIVE_INFINITY));
        Extent rest = new Extent(none, middle, List.of(), z -> z, new Interval(0, 0));
        return new OtherMode(x, share, Lanes.column(draws.x, 0), none, extent, rest);
    }

    public boolean isWeighed() {
        return !Double.isNaN(share);
    }

    /** The share of the chains that should start in it: half, if it is not weighed. */
    public double due() {
        return isWeighed() ? share : 0.5;
    }

    /** Whether far fewer of these points lie in this mode, or outside it, than is its {@link #due}. */
    public boolean isMissedBy(double[][] points) {
        double inside = shareOf(points);
        return inside < due() / SHORTFALL || 1 - inside < (1 - due()) / SHORTFALL;
    }

    /** The share of these points that are within its extent, and are nearer to it or beyond the main mode's extent. */
    public double shareOf(double[][] points) {
        double[] here = whitening.whitened(x);
        double[] there = whitening.whitened(home);
        double[] across = Vectors.plus(here, -1, there);
        double middle = (Matrices.dot(across, here) + Matrices.dot(across, there)) / 2;
        double[] places = Matrices.times(across, whitening.whitened(points));
        boolean[] notHere = extent.excludes(points);
        boolean[] notThere = homeExtent.excludes(points);
        return (double) IntStream.range(0, places.length)
                        .filter(i -> !notHere[i] && (places[i] > middle || notThere[i]))
                        .count()
                / places.length;
    }
}
