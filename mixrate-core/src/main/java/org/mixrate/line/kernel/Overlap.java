package org.mixrate.line.kernel;

import static org.mixrate.math.Panel.LAST;
import static org.mixrate.math.Panel.NODES;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.mixrate.math.ChebyshevSeries;
import org.mixrate.math.Panel;
import org.mixrate.math.Rounding;

/**
 * Merges branches that land on the same interval, so that they can cancel before the absolute value is taken.
 *
 * <p>At a fold, where ∂T/∂ξ is zero, the density in z has an inverse square root singularity. The sum is therefore
 * written in the coordinate of the branch that is nearest to a fold, in which both branches of that fold are smooth.
 */
final class Overlap {
    private static final int DEEPEST = 24;
    /** An interval this narrow, relative to its distance from x, cannot be inverted near a fold. */
    private static final double NARROWEST = 1e-8;

    private final double x;
    private final Accuracy accuracy;
    private final double logWeightAtX;
    private final IdentityHashMap<Branch, Curves> curves = new IdentityHashMap<>();
    private double error;

    Overlap(double x, Accuracy accuracy) {
        this.x = x;
        this.accuracy = accuracy;
        logWeightAtX = accuracy.weighting().logAt(x);
    }

    double error() {
        return error;
    }

    /** Branches that tile [from, to], ascending, with the summed flow and source of those that cover it. */
    List<Branch> merge(List<Branch> covering, double from, double to) {
        Curves[] all = new Curves[covering.size()];
        for (int i = 0; i < all.length; i++) {
            Curves known = curves.get(covering.get(i));
            all[i] = known == null ? new Curves(covering.get(i)) : known;
            curves.put(covering.get(i), all[i]);
        }
        List<Branch> merged = new ArrayList<>();
        merge(all, from, to, 0, merged);
        return merged;
    }

    private void merge(Curves[] all, double from, double to, int depth, List<Branch> merged) {
        double[] starts = new double[all.length];
        double[] ends = new double[all.length];
        int reference = 0;
        double leastEvenness = Double.POSITIVE_INFINITY;
        for (int i = 0; i < all.length; i++) {
            starts[i] = all[i].coordinateOf(from, -1, 1);
            ends[i] = all[i].coordinateOf(to, starts[i], 1);
            double atStart = Math.abs(all[i].stretch.at(starts[i]));
            double atEnd = Math.abs(all[i].stretch.at(ends[i]));
            double evenness = Math.min(atStart, atEnd) / Math.max(atStart, atEnd);
            if (evenness < leastEvenness) {
                leastEvenness = evenness;
                reference = i;
            }
        }
        Branch sum = all[reference].between(starts[reference], ends[reference]);
        sum.shift[0] = from;
        sum.shift[LAST] = to;
        double size = Panel.absoluteIntegral(sum.flow, 0);
        double longestMove = Math.max(Math.abs(from), Math.abs(to));
        size += longestMove * Panel.absoluteIntegral(sum.source, 0);
        boolean tooNarrow = to - from < NARROWEST * longestMove || depth == DEEPEST;
        for (int i = 0; i < all.length; i++) {
            if (i == reference) continue;
            if (tooNarrow) all[i].spreadOver(sum, starts[i], ends[i]);
            else size += all[i].addTo(sum, starts[i], ends[i], longestMove);
        }
        double estimate = Panel.error(sum.flow, 0) + longestMove * Panel.error(sum.source, 0);
        double magnification = accuracy.magnification(x, logWeightAtX, from, to);
        double rounding = Rounding.RELATIVE + 1000 * Math.ulp(longestMove) / (to - from);
        boolean resolved = estimate * magnification <= accuracy.tolerance() || estimate <= rounding * size;
        if (resolved || tooNarrow || !Double.isFinite(estimate)) {
            error += Double.isFinite(estimate) ? estimate * magnification : Double.POSITIVE_INFINITY;
            merged.add(sum);
        } else {
            merge(all, from, from / 2 + to / 2, depth + 1, merged);
            merge(all, from / 2 + to / 2, to, depth + 1, merged);
        }
    }

    /** A branch as polynomials. */
    private static final class Curves {
        final Branch branch;
        final ChebyshevSeries shift;
        final ChebyshevSeries stretch;
        final ChebyshevSeries flow;
        final ChebyshevSeries source;
        final boolean affine;

        Curves(Branch branch) {
            this.branch = branch;
            shift = ChebyshevSeries.of(branch.shift);
            stretch = ChebyshevSeries.of(branch.stretch);
            flow = ChebyshevSeries.of(branch.flow);
            source = ChebyshevSeries.of(branch.source);
            affine = branch.stretch[1] == branch.stretch[NODES] && branch.stretch[1] == branch.stretch[NODES / 2];
        }

        double coordinateOf(double z, double lo, double hi) {
            // At a fold, rounding in z would move u by its square root, so the ends are matched as they stand.
            if (z <= branch.from() + Rounding.SAME * Math.abs(z)) return -1;
            if (z >= branch.to() - Rounding.SAME * Math.abs(z)) return 1;
            return affine ? 2 * (z - branch.from()) / (branch.to() - branch.from()) - 1 : shift.solve(z, lo, hi);
        }

        Branch between(double from, double to) {
            double half = (to - from) / 2;
            return new Branch(
                    shift.on(from, to, 1),
                    stretch.on(from, to, half),
                    new double[Panel.WIDTH],
                    flow.on(from, to, half),
                    source.on(from, to, half));
        }

        /** Adds this branch's totals to {@code sum}, without regard to where within it they land. */
        void spreadOver(Branch sum, double start, double end) {
            Branch own = between(start, end);
            for (int j = 1; j <= NODES; j++) {
                sum.flow[j] += own.flow[j];
                sum.source[j] += own.source[j];
            }
        }

        /** Adds this branch's densities at the nodes of {@code sum}, and returns their size. */
        double addTo(Branch sum, double start, double end, double longestMove) {
            double size = 0;
            double added = 0;
            double u = start;
            for (int j = 1; j <= NODES; j++) {
                u = coordinateOf(sum.shift[j], u, end);
                double own = affine ? branch.stretch[1] : Math.abs(stretch.at(u));
                double jacobian = own > 0 ? sum.stretch[j] / own : 0;
                double carried = jacobian * flow.at(u);
                double gained = jacobian * source.at(u);
                sum.flow[j] += carried;
                sum.source[j] += gained;
                added += Panel.weight(j) * gained;
                size += Panel.weight(j) * (Math.abs(carried) + longestMove * Math.abs(gained));
            }
            // An error in the total source would be carried all the way to x, so the total is made exact.
            double missing = Panel.integral(source.on(start, end, (end - start) / 2), 0) - added;
            for (int j = 1; j <= NODES; j++) sum.source[j] += missing / 2;
            return size;
        }
    }
}
