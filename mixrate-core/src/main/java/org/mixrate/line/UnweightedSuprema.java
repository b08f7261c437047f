package org.mixrate.line;

import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.line.kernel.Variation;
import org.mixrate.line.kernel.Weighting;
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
    private static final Accuracy ACCURACY = new Accuracy(1e-9);

    private final ScanLayout layout;
    private final SupremumScan scan;
    /** Over the bridged kernel, so finite at a jump. */
    private final ScanMaximum bridgedW;

    private final OptionalDouble contradiction;
    private final OptionalDouble landedJump;
    private final double omitted;

    UnweightedSuprema(LineChain chain) {
        layout = chain.ground().layout();
        landedJump = chain.ground().landings().jump();
        omitted = OmittedSteps.shareOfW(chain, Weighting.NONE);
        OneStepLaws bridged = chain.ground().bridgedSteps();
        scan = new SupremumScan(
                layout,
                layout.edges(),
                0.5,
                bridged,
                ACCURACY,
                stepLaw -> {
                    Variation moves = stepLaw.variation(ACCURACY);
                    double total = moves.total();
                    double pointwise = layout.isOnBridge(stepLaw.x()) ? 0 : total;
                    double[] values = {stepLaw.rejection() + total, pointwise, stepLaw.rejection(), stepLaw.meanSlope()
                    };
                    return new ScanValue(stepLaw, values, moves.error());
                },
                2e-8);
        bridgedW = scan.peak(W).raisedBy(omitted);
        // A black box may jump where nothing says so, and is cross-examined.
        boolean unsure = chain.isBlackBox() && bridgedW.isFinite();
        contradiction = unsure ? check().contradiction(layout, bridged) : OptionalDouble.empty();
    }

    /** The check of the weight g = 1. */
    WeightCheck check() {
        return WeightCheck.unweighted(layout, scan, bridgedW);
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

    /** A rejection probability that is reached, less its error. */
    double rejectionReached() {
        return scan.peak(REJECTION).floor();
    }

    /** If the mean of the next state is linear in x, the mean converges at exactly that slope; else 0. */
    double linearMeanRate() {
        if (!bridgedW.isFinite() || layout.survey().target().support().circular()) return 0;
        Interval slopes = scan.range(MEAN_SLOPE);
        double doubt = slopes.upper() - slopes.lower();
        double slope = Math.abs(slopes.upper() + slopes.lower()) / 2;
        return doubt < 1e-5 * (1 - slope) ? Math.max(0, slope - doubt - omitted) : 0;
    }

    SupremumScan scan() {
        return scan;
    }

    private static Supremum without(Supremum.Kind kind, double at) {
        return new Supremum(kind, Optional.empty(), at);
    }
}
