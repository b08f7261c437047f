package org.mixrate.line.weight;

import java.util.List;
import java.util.OptionalDouble;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.Piece;
import org.mixrate.line.kernel.Slice;
import org.mixrate.line.kernel.Steps;
import org.mixrate.line.kernel.Variation;
import org.mixrate.line.scan.Layout;
import org.mixrate.line.scan.Peak;
import org.mixrate.line.scan.Reading;
import org.mixrate.line.scan.Scan;
import org.mixrate.numerics.DoubleList;
import org.mixrate.numerics.SplineSpace;

/** The supremum of W_g for one weight. It takes nothing from the search but the weight, so any weight gives a bound. */
public record WeightCheck(LogWeight weight, Scan scan, Peak peak) {
    static WeightCheck of(LogWeight weight, Layout layout, Steps steps, double phase, double tolerance) {
        double perPanel = tolerance / 100;
        Scan scan = new Scan(
                layout,
                weight.spline().space().edges(),
                phase,
                steps,
                new Accuracy(perPanel, weight),
                slice -> {
                    Weighing moves = Weighing.of(slice, weight, perPanel);
                    double[] value = {slice.rejection() + moves.total};
                    return new Reading(slice, value, moves.error);
                },
                tolerance / 3);
        return new WeightCheck(weight, scan, scan.peak(0));
    }

    /** The check of g = 1, which a scan of W has already made. */
    public static WeightCheck unweighted(Layout layout, Scan scan, Peak supW) {
        SplineSpace space = new SplineSpace(layout.edges(), layout.breaks(), SplineSpace.Tail.CONSTANT);
        return new WeightCheck(LogWeight.flat(space), scan, supW);
    }

    /** The mesh that the weight lives on. */
    public double[] edges() {
        return weight.spline().space().edges();
    }

    /** Whether another kind of tail might do better. */
    public boolean failsInATail() {
        return !(rate() < 1)
                && weight.spline().space().isTail(weight.spline().space().cellOf(peak.at()));
    }

    /** The rate that the weight supports; +∞ if its supremum is not known. */
    public double rate() {
        return peak.isFinite() ? peak.ceiling() : Double.POSITIVE_INFINITY;
    }

    /**
     * A place where the steps from two neighbouring points lie farther apart, in the weight's metric, than the rate
     * allows. That uses no derivative, so it shows a jump or a spike that falls between the points of the scan.
     */
    public OptionalDouble contradiction(Layout layout, Steps steps) {
        DoubleList states = new DoubleList();
        for (double x : layout.grid(edges(), 1, 0.5)) {
            if (!layout.isOnBridge(x)) states.add(x);
        }
        double tolerance = Math.max(1e-6 * Math.abs(1 - rate()), 1e-13);
        List<Slice> slices = steps.slices(states.toSortedSet(), new Accuracy(tolerance, weight));
        for (int i = 0; i + 1 < slices.size(); i++) {
            Slice left = slices.get(i);
            Slice right = slices.get(i + 1);
            double x = weight.logAt(left.x()) > weight.logAt(right.x()) ? left.x() : right.x();
            Weighing after = Weighing.of(Slice.secant(left, right, x, weight), weight, 10 * tolerance);
            Variation between = new Variation(List.of(Piece.flat(left.x() - x, right.x() - x, 1)), 0);
            Weighing before = new Weighing(x, between, weight, tolerance);
            if (after.total - 4 * after.error > rate() * (before.total + 4 * before.error) + 1e-12) {
                return OptionalDouble.of(left.x() / 2 + right.x() / 2);
            }
        }
        return OptionalDouble.empty();
    }
}
