package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;

/**
 * The area of a ridge's cross-section. It is the product, over the principal directions of the curvature, of the widths
 * within which the objective falls by less than 1. Unlike Laplace's method, this also works at a kink and on a flat
 * top.
 */
public final class RidgeWidth {
    /** The farthest probe, as a share of the radius. A ridge that is flat so far is as wide as the sphere. */
    private static final double WIDEST = 1;

    /** The relative error of a distance. */
    private static final double ACCURACY = 1e-3;

    private static final int MOST_STEPS = 40;

    /** A point from which the objective rises by more than this, to one side, is off the ridge. */
    private static final double OFF_RIDGE = 0.5;

    /** A ridge that is narrower than this share of the radius has only four digits across it. */
    private static final double NARROWEST = 1e-12;

    private final double logShell;
    private final double[] narrowest;
    private boolean resolved = true;

    /** The principal directions are those of log π, from which the objective should differ by a smooth term. */
    public RidgeWidth(PooledModel density, RidgeSearch.Objective objective, Spheres spheres, Ridge.Point point) {
        List<Probe> probes = probes(density, spheres.whitening(), point);
        for (int first = 0; first < probes.size(); first += density.lanes()) {
            List<Probe> active =
                    new ArrayList<>(probes.subList(first, Math.min(probes.size(), first + density.lanes())));
            for (int step = 0; step < MOST_STEPS && !active.isEmpty(); step++) {
                double[][] offsets =
                        active.stream().map(probe -> probe.end(point)).toArray(double[][]::new);
                double[] values = objective.values(spheres.points(Matrices.transpose(offsets)));
                for (int i = 0; i < offsets.length; i++) {
                    active.get(i).tell(point.value() - values[i]);
                    if (values[i] > point.value() + OFF_RIDGE) resolved = false;
                }
                active.removeIf(probe -> probe.done);
            }
        }
        double sum = point.value() + Math.log(point.radius());
        for (int j = 0; j < probes.size(); j += 2) {
            double width = Math.exp(probes.get(j).logReach) + Math.exp(probes.get(j + 1).logReach);
            if (width < NARROWEST) resolved = false;
            // Within a fall of 1 a normal curve is 2√2 wide, and its integral is √(2π).
            sum += Math.log(point.radius() * width * Math.sqrt(Math.PI) / 2);
        }
        logShell = sum;
        narrowest = probes.stream()
                .min(Comparator.comparingDouble(probe -> probe.logReach))
                .map(probe -> Vectors.plus(probe.end(point), -1, point.offset()))
                .orElse(new double[1]);
    }

    /** The log of the integral of exp(objective) about the point, for each unit of log r, in whitened coordinates. */
    public double logShell() {
        return logShell;
    }

    /** The shortest of the whitened moves across the ridge over which the objective falls by 1. */
    public double[] narrowest() {
        return narrowest.clone();
    }

    /** Whether the point is on the ridge, and rounding does not hide its width. */
    public boolean isResolved() {
        return resolved;
    }

    /** Two opposite probes for each of d − 1 orthogonal tangents to the sphere. */
    private static List<Probe> probes(PooledModel density, Whitening whitening, Ridge.Point point) {
        int d = point.x().length;
        double[] radial = Matrices.unit(point.offset());
        IntFunction<double[]> tangents = tangents(radial);
        double[] curvatures = Vectors.filled(d - 1, 1);
        if (d > 1 && d <= Pilot.MOST_DENSE) {
            double[][] plane = IntStream.range(0, d - 1).mapToObj(tangents).toArray(double[][]::new);
            double[][] along =
                    Matrices.sandwich(plane, Hessian.matrix(density, whitening, whitening.whitened(point.x())));
            if (Matrices.isFinite(along)) {
                Matrices.Spectrum spectrum = Matrices.spectrum(along);
                double[][] principal = Matrices.times(spectrum.vectors(), plane);
                tangents = j -> principal[j];
                curvatures = spectrum.values();
            }
        }
        List<Probe> probes = new ArrayList<>();
        for (int j = 0; j < d - 1; j++) {
            double reach = curvatures[j] > 0 ? Math.min(WIDEST, Math.sqrt(2 / curvatures[j]) / point.radius()) : WIDEST;
            probes.add(new Probe(tangents, j, 1, reach));
            probes.add(new Probe(tangents, j, -1, reach));
        }
        return probes;
    }

    /** The axes but the nearest, under the Householder reflection that takes that one to the unit vector. */
    private static IntFunction<double[]> tangents(double[] unit) {
        int nearest = Statistics.largest(Vectors.map(unit, Math::abs));
        double[] normal = unit.clone();
        normal[nearest] += Math.copySign(1, unit[nearest]);
        return j -> {
            int k = j < nearest ? j : j + 1;
            double[] tangent = Vectors.times(-normal[k] / Math.abs(normal[nearest]), normal);
            tangent[k] += 1;
            return tangent;
        };
    }

    /** Solves log(fall) = 0 for the log of the distance, as a share of the radius, by secants within a bracket. */
    private static final class Probe {
        private final IntFunction<double[]> tangents;
        private final int index;
        private final int side;
        private double inside = Double.NEGATIVE_INFINITY;
        private double outside = Double.POSITIVE_INFINITY;
        private double lastReach = Double.NaN;
        private double lastFall = Double.NaN;
        double logReach;
        boolean done;

        Probe(IntFunction<double[]> tangents, int index, int side, double reach) {
            this.tangents = tangents;
            this.index = index;
            this.side = side;
            logReach = Math.log(reach);
        }

        double[] end(Ridge.Point from) {
            return Vectors.plus(from.offset(), side * from.radius() * Math.exp(logReach), tangents.apply(index));
        }

        void tell(double fall) {
            if (fall < 1) inside = logReach;
            else outside = logReach;
            double logFall = Math.log(fall);
            done = Math.abs(logFall) < ACCURACY || outside - inside < ACCURACY || inside >= Math.log(WIDEST);
            if (done) return;
            double order = (logFall - lastFall) / (logReach - lastReach);
            lastReach = logReach;
            lastFall = logFall;
            double next = logReach - Math.max(-4, Math.min(4, logFall / (order > 0 ? order : 2)));
            if (!(next > inside && next < outside))
                next = Double.isFinite(outside - inside) ? (inside + outside) / 2 : logReach + (fall < 1 ? 4 : -4);
            logReach = Math.min(next, Math.log(WIDEST));
        }
    }
}
