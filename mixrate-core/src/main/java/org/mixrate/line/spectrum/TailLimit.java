package org.mixrate.line.spectrum;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.MeasurePiece;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.math.Panel;

/**
 * The rate that an exponential tail imposes. There the chain is a random walk with drift, which by Cramér's theorem
 * stays out for n steps with probability about (min over λ of E exp(λ (X₁ − x)))ⁿ. No finite mesh shows that limit.
 */
public final class TailLimit {
    /** Beyond this tilt across a step, the tail is so steep that only the rejections are left. */
    private static final double STEEPEST = 400;

    /**
     * The steps from two points count as one random walk if their drifts differ by this share at most, by judgement.
     */
    private static final double SAME_DRIFT = 1e-3;

    /** The steps are computed this finely because a tilt magnifies their errors. */
    private static final double STEP_TOLERANCE = 1e-12;

    /** The best tilt is found to this share, of which only the square enters the minimum. */
    private static final double TILT_TOLERANCE = 1e-7;

    /** A tilt below this share of the steepest counts as zero. */
    private static final double LEAST_TILT = 1e-15;

    private TailLimit() {}

    /** A lower bound on the rate from two points far along a tail; 0 unless the steps from both are alike. */
    public static double between(double near, double far, OneStepLaws steps) {
        List<OneStepLaw> stepLaws = steps.stepLaws(new double[] {near, far}, new Accuracy(STEP_TOLERANCE));
        double drift = stepLaws.get(1).moment(1);
        if (!(Math.abs(stepLaws.get(0).moment(1) - drift) < SAME_DRIFT * Math.abs(drift))) return 0;
        double atNear = chernoff(stepLaws.get(0));
        double atFar = chernoff(stepLaws.get(1));
        double bound =
                atFar - 4 * Math.abs(atFar - atNear) - 10 * stepLaws.get(1).massError();
        return bound > 0 ? bound : 0;
    }

    private static double chernoff(OneStepLaw stepLaw) {
        double steepest = -Math.copySign(STEEPEST / stepLaw.reach(), stepLaw.moment(1));
        List<MeasurePiece> pieces = stepLaw.moves();
        if (!(tilted(pieces, steepest / 2, 1) * steepest > 0)) return 0;
        double tilt = bestTilt(pieces, steepest);
        List<MeasurePiece> fine = new ArrayList<>();
        for (MeasurePiece piece : pieces) resolve(piece, tilt, fine);
        return stepLaw.rejection() + tilted(fine, bestTilt(fine, steepest), 0);
    }

    private static void resolve(MeasurePiece piece, double tilt, List<MeasurePiece> fine) {
        if (Math.abs(tilt) * (piece.to() - piece.from()) < 12) fine.add(piece);
        else for (MeasurePiece half : piece.halves()) resolve(half, tilt, fine);
    }

    /** Where the tilted drift changes sign. */
    private static double bestTilt(List<MeasurePiece> pieces, double steepest) {
        double gentle = 0;
        double steep = steepest;
        while (Math.abs(steep - gentle) > TILT_TOLERANCE * Math.abs(steep)
                && Math.abs(steep) > LEAST_TILT * Math.abs(steepest)) {
            double middle = (gentle + steep) / 2;
            if (tilted(pieces, middle, 1) * steepest > 0) steep = middle;
            else gentle = middle;
        }
        return steep;
    }

    /** ∫ shiftᵖ exp(tilt · shift), for p = 0 or 1. */
    private static double tilted(List<MeasurePiece> pieces, double tilt, int power) {
        double sum = 0;
        for (MeasurePiece piece : pieces) {
            for (int j = 1; j <= Panel.NODES; j++) {
                double shift = piece.shift[j];
                sum += Panel.weight(j) * piece.mass[j] * Math.exp(tilt * shift) * (power == 0 ? 1 : shift);
            }
        }
        return sum;
    }
}
