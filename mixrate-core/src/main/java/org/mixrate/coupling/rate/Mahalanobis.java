package org.mixrate.coupling.rate;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.mixrate.chain.Support;
import org.mixrate.chain.Sweep;
import org.mixrate.coupling.pilot.Pilot;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.pilot.Spheres;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.StateNorm;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;

/** Distances in a chain's own standard deviations, in every direction. No rate depends on the choice of a norm. */
final class Mahalanobis {
    /** Added to the correlations' diagonal, so that a law on a plane has a norm too. */
    private static final double RIDGE = 1e-9;

    private static final int DRAWS = 1024;

    final Spheres spheres;

    /** The largest {@link #radii radius} of a thousand draws. */
    final double bulk;

    /** The declared bounds of the coordinates. */
    final List<Bound> bounds = new ArrayList<>();

    /** Whether every coordinate is an int between two bounds. */
    final boolean isFinite;

    /** In that case, the largest distance between two states. The least is 1. */
    final double diameter;

    private final StateNorm norm;

    /** A finite end of a coordinate's support, and the signed distance from it to the coordinate's mean. */
    record Bound(int coordinate, double end, double inward) {}

    Mahalanobis(SpaceChain chain) {
        TraceMoments moments = chain.reference().moments();
        Snapshots draws = chain.reference().draws();
        spheres = new Spheres(moments.mean, whitening(moments, draws));
        List<Support> supports = chain.kernel().sweep().map(Sweep::supports).orElse(List.of());
        norm = StateNorm.of(chain.kernel());
        isFinite = IntStream.range(0, moments.mean.length)
                .allMatch(k -> chain.kernel().isInteger(k)
                        && Double.isFinite(
                                supports.get(k).upper() - supports.get(k).lower()));
        diameter = supports.stream()
                .mapToDouble(support -> support.upper() - support.lower())
                .sum();
        for (int k = 0; k < supports.size(); k++) {
            // No int comes ever closer to its bound.
            if (chain.kernel().isInteger(k)) continue;
            for (double end :
                    new double[] {supports.get(k).lower(), supports.get(k).upper()}) {
                if (Double.isFinite(end) && end != moments.mean[k])
                    bounds.add(new Bound(k, end, moments.mean[k] - end));
            }
        }
        double[] radii = radii(draws.pick(Math.min(DRAWS, draws.draws())));
        bulk = Math.max(1, radii[Statistics.largest(radii)]);
    }

    private static Whitening whitening(TraceMoments moments, Snapshots draws) {
        Whitening scales = Whitening.ofScales(moments.sd);
        if (moments.sd.length > Pilot.MOST_DENSE) return scales;
        double[][] correlations = Matrices.covariance(scales.whitened(Matrices.centred(draws.x)));
        for (int k = 0; k < correlations.length; k++) correlations[k][k] = 1 + RIDGE;
        return Matrices.cholesky(correlations)
                .map(factor -> scales.after(Whitening.ofFactor(factor)))
                .orElse(scales);
    }

    /** Between the points in the same lane. Differences of spins add up, so that their sum decays most evenly. */
    double[] distances(double[][] x, double[][] y) {
        if (isFinite) {
            double[] lengths = new double[x[0].length];
            norm.lengths(lengths.length, Matrices.blend(1, x, -1, y), lengths);
            return lengths;
        }
        return Matrices.columnNorms(spheres.whitening().whitened(Matrices.blend(1, x, -1, y)));
    }

    /**
     * How far out each point is. A scale near its bound walks in its log, so each factor e toward a bound adds 1.
     * A point on the bound itself is an atom, and adds nothing.
     */
    double[] radii(double[][] x) {
        double[] radii = Matrices.columnNorms(spheres.offsets(x));
        for (Bound bound : bounds) {
            for (int i = 0; i < radii.length; i++) {
                double share = (x[bound.coordinate][i] - bound.end) / bound.inward;
                if (share > 0 && share < 1) radii[i] -= Math.log(share);
            }
        }
        return radii;
    }

    double radius(double[] x) {
        return radii(Lanes.single(x))[0];
    }

    /** The point at this offset from the mean. */
    double[] point(double[] offset) {
        return Lanes.column(spheres.points(Lanes.single(offset)), 0);
    }
}
