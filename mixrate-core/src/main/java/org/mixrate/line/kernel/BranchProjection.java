package org.mixrate.line.kernel;

import static org.mixrate.math.Panel.LAST;
import static org.mixrate.math.Panel.NODES;
import static org.mixrate.math.Panel.WIDTH;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import org.mixrate.math.ChebyshevSeries;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Panel;

/**
 * Adds up hundreds of overlapping branches, by projecting their flow and source onto polynomials on a few common
 * intervals. That keeps every total exactly, and costs in proportion to the number of branches.
 */
record BranchProjection(OneStepLaw stepLaw, Accuracy accuracy) {
    private static final int FIRST_INTERVALS = 8;
    private static final int MOST_INTERVALS = 80;

    /**
     * |K| if no terms can cancel, because there is no source and flows of opposite sign land apart; otherwise empty.
     */
    static Optional<Variation> withoutCancelling(OneStepLaw stepLaw, Accuracy accuracy) {
        List<MeasurePiece> pieces = new ArrayList<>();
        List<MeasurePiece> falling = new ArrayList<>();
        for (Atom atom : stepLaw.atoms()) {
            if (atom.source() != 0) return Optional.empty();
        }
        for (Branch branch : stepLaw.branches()) {
            if (Panel.absoluteIntegral(branch.source, 0) != 0) return Optional.empty();
            double[] flow = branch.flow.clone();
            Panel.extrapolate(flow);
            new SignedMeasure(branch.shift, branch.stretch, flow).addBySign(pieces, falling, 0);
        }
        double doubt = 2 * Math.min(overlap(pieces, falling, accuracy), overlap(falling, pieces, accuracy));
        if (doubt > 10 * accuracy.tolerance()) return Optional.empty();
        pieces.addAll(falling);
        for (Atom atom : stepLaw.atoms()) pieces.add(MeasurePiece.point(atom.shift(), Math.abs(atom.flow())));
        return Optional.of(new Variation(pieces, stepLaw.error() + doubt));
    }

    /** Estimates the mass of some pieces within the convex hull of the others, plus that of negligible others. */
    private static double overlap(List<MeasurePiece> some, List<MeasurePiece> others, Accuracy accuracy) {
        double from = Double.POSITIVE_INFINITY;
        double to = Double.NEGATIVE_INFINITY;
        double mass = 0;
        for (MeasurePiece other : others) {
            if (other.total() < Accuracy.NEGLIGIBLE * accuracy.tolerance()) mass += other.total();
            else {
                from = Math.min(from, other.from());
                to = Math.max(to, other.to());
            }
        }
        for (MeasurePiece piece : some) {
            double shared = Math.min(to, piece.to()) - Math.max(from, piece.from());
            if (shared > 0) mass += piece.total() * Math.min(1, 100 * shared / (piece.to() - piece.from()));
        }
        return mass;
    }

    /** A law with the same derivative K, whose branches do not overlap. Its probabilities are not kept. */
    OneStepLaw projected() {
        DoubleList ends = new DoubleList();
        for (Branch branch : stepLaw.branches()) ends.add(branch.from()).add(branch.to());
        PriorityQueue<Interval> intervals =
                new PriorityQueue<>(Comparator.comparingDouble(interval -> -interval.error));
        double[] sorted = ends.toSortedSet();
        divide(sorted, 0, sorted.length - 1, FIRST_INTERVALS, stepLaw.branches(), intervals);
        while (intervals.size() < MOST_INTERVALS && intervals.element().error > 3 * accuracy.tolerance()) {
            Interval worst = intervals.remove();
            divide(new double[] {worst.from, worst.from / 2 + worst.to / 2, worst.to}, 0, 2, 2, worst.parts, intervals);
        }
        List<Branch> branches = new ArrayList<>();
        double error = 0;
        for (Interval interval : intervals) {
            branches.add(interval.sum);
            error += interval.error;
        }
        return stepLaw.with(branches, stepLaw.atoms(), error, stepLaw.shape());
    }

    private void divide(
            double[] cuts, int first, int last, int count, List<Branch> parts, PriorityQueue<Interval> into) {
        if (count == 1 || last - first < 2) {
            into.add(new Interval(cuts[first], cuts[last], parts));
            return;
        }
        int middle = (first + last) / 2;
        List<Branch> below = new ArrayList<>();
        List<Branch> above = new ArrayList<>();
        for (Branch part : parts) {
            if (part.to() <= cuts[middle]) below.add(part);
            else if (part.from() >= cuts[middle]) above.add(part);
            else cut(part, cuts[middle], below, above);
        }
        divide(cuts, first, middle, count / 2, below, into);
        divide(cuts, middle, last, count / 2, above, into);
    }

    private static void cut(Branch whole, double at, List<Branch> below, List<Branch> above) {
        ChebyshevSeries shift = ChebyshevSeries.of(whole.shift);
        ChebyshevSeries flow = ChebyshevSeries.of(whole.flow);
        ChebyshevSeries source = ChebyshevSeries.of(whole.source);
        double u = shift.solve(at, -1, 1);
        for (int side = -1; side <= 1; side += 2) {
            double from = Math.min(side, u);
            double to = Math.max(side, u);
            double half = (to - from) / 2;
            Branch part = new Branch(
                    shift.on(from, to, 1),
                    whole.stretch,
                    whole.mass,
                    flow.on(from, to, half),
                    source.on(from, to, half));
            part.shift[0] = side < 0 ? whole.from() : at;
            part.shift[LAST] = side < 0 ? at : whole.to();
            (side < 0 ? below : above).add(part);
        }
    }

    /** The parts of branches that land on one interval. Only their shift, flow and source are valid. */
    private final class Interval {
        final double from;
        final double to;
        final List<Branch> parts;
        final Branch sum;
        final double error;

        Interval(double from, double to, List<Branch> parts) {
            this.from = from;
            this.to = to;
            this.parts = parts;
            double half = (to - from) / 2;
            double[] flowMoments = new double[NODES];
            double[] sourceMoments = new double[NODES];
            double[] legendre = new double[NODES];
            for (Branch part : parts) {
                for (int j = 1; j <= NODES; j++) {
                    Panel.legendre(
                            half > 0 ? Math.max(-1, Math.min(1, (part.shift[j] - from) / half - 1)) : 0, legendre);
                    DirichletForms.addScaled(legendre, 0, Panel.weight(j) * part.flow[j], flowMoments, 0, NODES);
                    DirichletForms.addScaled(legendre, 0, Panel.weight(j) * part.source[j], sourceMoments, 0, NODES);
                }
            }

            sum = new Branch(
                    Panel.positions(from, to),
                    Panel.constant(half),
                    new double[WIDTH],
                    Panel.withMoments(flowMoments),
                    Panel.withMoments(sourceMoments));
            double magnification =
                    accuracy.magnification(stepLaw.x(), accuracy.weighting().logAt(stepLaw.x()), from, to);
            error = half > 0 ? (Panel.error(sum.flow, 0) + 2 * half * Panel.error(sum.source, 0)) * magnification : 0;
        }
    }
}
