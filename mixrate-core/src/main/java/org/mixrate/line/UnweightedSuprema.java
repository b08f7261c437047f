package org.mixrate.line;

import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.chain.Support;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.line.kernel.Variation;
import org.mixrate.line.kernel.Weighting;
import org.mixrate.line.scan.LimitSequence;
import org.mixrate.line.scan.ScanLayout;
import org.mixrate.line.scan.ScanMaximum;
import org.mixrate.line.scan.ScanValue;
import org.mixrate.line.scan.SupremumScan;
import org.mixrate.line.weight.WeightCheck;
import org.mixrate.result.Interval;
import org.mixrate.result.Supremum;

/** The suprema of W(x), of its pointwise part and of the rejection probability, over the whole support. */
final class UnweightedSuprema {
    private static final int W = 0;
    private static final int POINTWISE = 1;
    private static final int REJECTION = 2;
    private static final int MEAN_SLOPE = 3;
    private static final int CANCELLED = 4;
    private static final Accuracy ACCURACY = new Accuracy(1e-9);

    /** Suprema are sought to twenty times the accuracy of their values, so that the search does not chase noise. */
    private static final double PEAK_TOLERANCE = 2e-8;

    /** The mean counts as linear if its slope varies by less than this share of the gap, chosen by judgement. */
    private static final double LINEAR = 1e-5;

    /** A negative part of K this small is within the error of its quadrature, by judgement. */
    private static final double NEGLIGIBLE = 1e-6;

    /**
     * A term of W that follows a smaller power of the distance from a wall than this, by judgement, has no clear limit
     * within the reach of a scan. A weight with this power makes it fade.
     */
    private static final double CLEAR_POWER = 0.2;

    private final ScanLayout layout;
    private final DensityZeros zeros;
    private final OneStepLaws bridged;
    final SupremumScan scan;
    /** The supremum for the kernel that is interpolated across its jumps, where it is therefore finite. */
    private final ScanMaximum bridgedW;

    private final OptionalDouble contradiction;
    private final OptionalDouble landedJump;
    private final double omitted;

    UnweightedSuprema(LineChain chain) {
        layout = chain.structure().layout;
        landedJump = chain.structure().pointMasses.jump;
        omitted = OmittedSteps.shareOfW(chain, Weighting.NONE);
        bridged = chain.structure().bridgedSteps();
        scan = new SupremumScan(
                layout, layout.edges(), 0.5, 0, x -> bridged.read(x, ACCURACY, this::read), PEAK_TOLERANCE);
        zeros = new DensityZeros(chain);
        bridgedW = withPoles(scan.peak(W)).raisedBy(omitted);
        // A black box may jump where no formula says so, so steps from neighbouring points are compared.
        boolean unsure = chain.isBlackBox() && bridgedW.isFinite();
        contradiction = unsure ? check().contradiction(layout, bridged) : OptionalDouble.empty();
    }

    private ScanMaximum withPoles(ScanMaximum seen) {
        ScanMaximum peak = seen;
        for (LimitSequence approach : layout.approaches()) {
            double power = zeros.power(approach);
            if (power > 0) return seen.as(Supremum.Kind.INFINITE, approach.end);
            // Without a pole, a W that is still rising has its maximum nearer to the wall than the scan came.
            boolean turnsLater = power < 0 && seen.kind() == Supremum.Kind.INFINITE && seen.at() == approach.end;
            if (turnsLater || (peak.isFinite() && scan.keepsFalling(approach)))
                peak = seen.as(Supremum.Kind.UNSETTLED, approach.end);
        }
        return peak;
    }

    private ScanValue read(OneStepLaw stepLaw) {
        Variation moves = stepLaw.variation(ACCURACY);
        double total = moves.total();
        double pointwise = layout.isOnBridge(stepLaw.x()) ? 0 : total;
        double w = stepLaw.rejection() + total;
        double slope = stepLaw.meanSlope();
        double[] values = {w, pointwise, stepLaw.rejection(), slope, w - slope};
        return new ScanValue(stepLaw, values, moves.error());
    }

    /** The check of the weight g = 1. */
    WeightCheck check() {
        return WeightCheck.unweighted(layout, bridged, scan, bridgedW);
    }

    /** Whether the step could be computed wherever the scan needed it. */
    boolean wasComputed() {
        return !scan.hasFailed();
    }

    /** Whether K is positive on the line, up to its error, so that nothing can cancel over many steps. */
    boolean hasOneSign() {
        return !layout.survey().target().support().circular()
                && scan.range(CANCELLED).upper() < NEGLIGIBLE;
    }

    /** Whether W grows without bound toward a point between the ends of the support. */
    boolean isUnboundedInside() {
        Support hull = layout.survey().hull();
        return bridgedW.kind() == Supremum.Kind.INFINITE
                && bridgedW.at() > hull.lower()
                && bridgedW.at() < hull.upper();
    }

    /** Whether W is large or unbounded toward an end of the support. */
    boolean growsToward(double end) {
        return layout.approaches().stream()
                .anyMatch(approach -> approach.end == end && !Double.isNaN(growth(approach)));
    }

    /** The power of the inverse distance at which a weight must grow toward a wall; NaN if it need not. */
    double growth(LimitSequence approach) {
        double seen = scan.growth(approach);
        double power = zeros.power(approach);
        if (!(power > -CLEAR_POWER) && !scan.keepsFalling(approach)) return seen;
        return Math.max(power > CLEAR_POWER ? power : CLEAR_POWER, Double.isNaN(seen) ? 0 : seen);
    }

    Supremum supW() {
        if (landedJump.isPresent()) return without(Supremum.Kind.INFINITE, landedJump.getAsDouble());
        if (!layout.walls().jumps().isEmpty())
            return without(Supremum.Kind.INFINITE, layout.walls().jumps().get(0));
        if (layout.walls().isSeamBroken()) return without(Supremum.Kind.UNSETTLED, Math.PI);
        if (contradiction.isPresent()) return without(Supremum.Kind.UNSETTLED, contradiction.getAsDouble());
        return bridgedW.supremum();
    }

    Supremum supWPointwise() {
        return scan.peak(POINTWISE).raisedBy(omitted).supremum();
    }

    /** A lower bound on the supremum of the rejection probability. */
    double rejectionReached() {
        return scan.peak(REJECTION).floor();
    }

    /** If the mean of the next state is linear in x, the mean converges at exactly that slope. Otherwise 0. */
    double linearMeanRate() {
        if (!bridgedW.isFinite() || layout.survey().target().support().circular()) return 0;
        Interval slopes = scan.range(MEAN_SLOPE);
        double range = slopes.upper() - slopes.lower();
        double slope = Math.abs(slopes.upper() + slopes.lower()) / 2;
        return range < LINEAR * (1 - slope) ? Math.max(0, slope - range - omitted) : 0;
    }

    private static Supremum without(Supremum.Kind kind, double at) {
        return new Supremum(kind, Optional.empty(), at);
    }
}
