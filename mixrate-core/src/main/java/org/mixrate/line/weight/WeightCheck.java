package org.mixrate.line.weight;

import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.MeasurePiece;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.line.kernel.Variation;
import org.mixrate.line.scan.ScanLayout;
import org.mixrate.line.scan.ScanMaximum;
import org.mixrate.line.scan.ScanValue;
import org.mixrate.line.scan.SupremumScan;
import org.mixrate.math.DoubleList;
import org.mixrate.math.SplineSpace;

/**
 * The supremum of W_g for one weight. It is computed apart from the search, so it bounds the rate whatever g is.
 * Over many steps W_g is Q g / g, for the majorant Q.
 */
public record WeightCheck(LogWeight weight, Majorant majorant, SupremumScan scan, ScanMaximum peak) {

    /** A contradiction must exceed this many estimated errors, a margin chosen by judgement. */
    private static final double ERRORS = 4;

    /** It must also exceed this, for rounding. Both sides are ratios of distances, so the scale of x does not matter. */
    private static final double LEAST_EXCESS = 1e-12;

    static WeightCheck of(LogWeight weight, ScanLayout layout, Majorant majorant, double phase, double tolerance) {
        double perPanel = layout.perPanel(tolerance / 100);
        Majorant.Rows rows = majorant.under(weight, perPanel, 1);
        Function<Majorant.Row, ScanValue> probe = row -> {
            OneStepLaw stepLaw = row.stepLaw();
            WeightIntegral moves = WeightIntegral.of(row, weight, perPanel);
            double[] value = {Math.max(majorant.leastValue(stepLaw.x()), stepLaw.rejection() + moves.total)};
            return new ScanValue(stepLaw, value, moves.error);
        };
        double[] edges = majorant.checkEdges(weight.spline.space().edges());
        SupremumScan scan = new SupremumScan(
                layout, edges, phase, weight.ripples.period(), x -> rows.read(x, probe), tolerance / 3);
        // A supremum above 1 still bounds the distance between single steps. Over many steps it is of no use.
        double hopeless = majorant.steps() > 1 ? 1 : Double.POSITIVE_INFINITY;
        return new WeightCheck(weight, majorant, scan, scan.peak(0, majorant.leastRate() - tolerance, hopeless));
    }

    /** The check of g = 1, which a scan of W has already made. */
    public static WeightCheck unweighted(ScanLayout layout, OneStepLaws steps, SupremumScan scan, ScanMaximum supW) {
        SplineSpace space = new SplineSpace(layout.edges(), layout.breaks(), SplineSpace.Tail.CONSTANT);
        return new WeightCheck(LogWeight.flat(space), Majorant.of(steps), scan, supW);
    }

    /** With more error, for a part of W_g that the scan could not see. */
    public WeightCheck raisedBy(double unseen) {
        return new WeightCheck(weight, majorant, scan, peak.raisedBy(unseen));
    }

    /** The weight G in whose metric the constant C(x) is measured. */
    public LogWeight envelope() {
        return majorant.envelope(weight);
    }

    /** The mesh that the weight lives on. */
    public double[] edges() {
        return weight.spline.space().edges();
    }

    /** Whether another kind of tail might do better. */
    public boolean failsInATail() {
        return !(rate() < 1)
                && weight.spline.space().isTail(weight.spline.space().cellOf(peak.at()));
    }

    /** The rate that the weight supports; +∞ if its supremum is not known. */
    public double rate() {
        return peak.isFinite() ? Math.max(peak.ceiling(), majorant.leastRate()) : Double.POSITIVE_INFINITY;
    }

    /**
     * A place where the steps from two neighbouring points lie farther apart, in the weight's metric, than the rate
     * allows. That uses no derivative, so it shows a jump or a spike that falls between the points of the scan.
     */
    public OptionalDouble contradiction(ScanLayout layout, OneStepLaws steps) {
        DoubleList states = new DoubleList();
        for (double x : layout.grid(edges(), 1, 0.5)) {
            if (!layout.isOnBridge(x)) states.add(x);
        }
        double tolerance = Math.max(Accuracy.SHARE_OF_GAP * Math.abs(1 - rate()), Accuracy.FINEST);
        List<OneStepLaw> stepLaws = steps.stepLaws(states.toSortedSet(), new Accuracy(tolerance, weight));
        for (int i = 0; i + 1 < stepLaws.size(); i++) {
            OneStepLaw left = stepLaws.get(i);
            OneStepLaw right = stepLaws.get(i + 1);
            double x = weight.logAt(left.x()) > weight.logAt(right.x()) ? left.x() : right.x();
            WeightIntegral after = WeightIntegral.of(OneStepLaw.secant(left, right, x, weight), weight, 10 * tolerance);
            Variation between = new Variation(List.of(MeasurePiece.flat(left.x() - x, right.x() - x, 1)), 0);
            WeightIntegral before = new WeightIntegral(x, between, weight, tolerance);
            if (after.total - ERRORS * after.error > rate() * (before.total + ERRORS * before.error) + LEAST_EXCESS) {
                return OptionalDouble.of(left.x() / 2 + right.x() / 2);
            }
        }
        return OptionalDouble.empty();
    }
}
