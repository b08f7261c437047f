package org.mixrate.line.scan;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.chain.Support;
import org.mixrate.line.kernel.Accuracy;
import org.mixrate.line.kernel.OneStepLaw;
import org.mixrate.line.kernel.OneStepLaws;
import org.mixrate.line.kernel.Variation;
import org.mixrate.line.kernel.Weighting;
import org.mixrate.line.survey.Kinks;
import org.mixrate.line.survey.Survey;

/**
 * Tests whether the kernel jumps at each break of the target, and lists the intervals that a {@link
 * org.mixrate.line.kernel.BridgedKernel} must interpolate across.
 */
public final class Discontinuities {
    /** Of the secant across a possible jump, which divides all errors by a tiny width. It is chosen by judgement. */
    private static final Accuracy ACROSS_A_JUMP = new Accuracy(1e-6);

    private static final Accuracy TIGHT = new Accuracy(1e-13);

    /** Two laws count as equal if their W1 distance is less than this share of a typical step, which is rounding. */
    private static final double LEAST_JUMP = 1e-11;

    /** The absolute and relative excess of the secant over W that shows a jump. It is a margin chosen by judgement. */
    private static final double SECANT_MARGIN = 1e-3;

    /** A step shows the typical reach only if it is accepted this often, far above {@link #REACH_TOLERANCE}. */
    private static final double LEAST_ACCEPTANCE = 1e-6;

    private static final double REACH_TOLERANCE = 1e-9;

    /** Over this share of its scale a smooth function changes by about the root of the rounding error. */
    static final double HAIR = 0x1p-27;

    final Kinks kinks;
    private final Survey survey;
    private final double stride;
    private final List<Support> bridges = new ArrayList<>();
    private final boolean seamBroken;
    private final List<Double> jumps = new ArrayList<>();

    public Discontinuities(Survey survey, Kinks kinks, OneStepLaws steps) {
        this.survey = survey;
        this.kinks = kinks;
        stride = typicalReach(survey, steps);
        List<Support> pieces = survey.pieces();
        for (int i = 0; i < pieces.size(); i++) {
            for (double wall : survey.breaks()) {
                if (pieces.get(i).contains(wall) && jumpsBetween(wall - hair(wall), wall + hair(wall), steps)) {
                    jumps.add(wall);
                    bridges.add(new Support(wall - hair(wall), wall + hair(wall)));
                }
            }
            if (i + 1 == pieces.size()) continue;
            double from = pieces.get(i).upper();
            double to = pieces.get(i + 1).lower();
            bridges.add(new Support(from - hair(from), to + hair(to)));
        }
        Support hull = survey.hull();
        seamBroken = survey.target().support().circular()
                && (hull.upper() - hull.lower() < 2 * Math.PI
                        || jumpsBetween(Math.PI - hair(Math.PI), hair(-Math.PI) - Math.PI, steps));
    }

    /** The spread of the proposals from the bulk, whether or not they are accepted. */
    private static double typicalReach(Survey survey, OneStepLaws steps) {
        double[] quartiles = {survey.law().quantile(0.27), survey.law().quantile(0.71)};
        double widest = 0;
        for (OneStepLaw stepLaw : steps.stepLaws(quartiles, new Accuracy(REACH_TOLERANCE))) {
            if (stepLaw.acceptance() > LEAST_ACCEPTANCE) widest = Math.max(widest, stepLaw.spread());
        }
        return widest > 0 ? widest : survey.law().spread();
    }

    /** Where the kernel is continuous, 1 − κ across a short interval is at most the larger W at its ends. */
    private boolean jumpsBetween(double before, double after, OneStepLaws steps) {
        List<OneStepLaw> sides = steps.stepLaws(new double[] {before, after}, TIGHT);
        Variation across = OneStepLaw.secant(sides.get(0), sides.get(1), before, Weighting.NONE)
                .variation(ACROSS_A_JUMP);
        double allowed = 0;
        for (OneStepLaw side : sides) {
            Variation local = side.variation(TIGHT);
            allowed = Math.max(allowed, side.rejection() + local.total() + local.error());
        }
        // Among close kinks the interval is so short that the secant magnifies rounding beyond its estimate.
        double rounding = LEAST_JUMP * stride / (2 * hair(before));
        return across.total() - across.error() > (1 + SECANT_MARGIN) * allowed + Math.max(SECANT_MARGIN, rounding);
    }

    /** The scale below which nothing but the wall itself shapes a step. */
    public double scale(double wall) {
        return Math.min(survey.markSpacing(wall), stride);
    }

    /** The distance from a kink over which the step changes little; NaN at any other point. */
    double kinkScale(double x) {
        return kinks.at(x).map(kink -> Math.min(kink.scale(), stride)).orElse(Double.NaN);
    }

    /** The distance from a wall at which the kernel is taken to equal its one-sided limit. */
    public double hair(double wall) {
        return Math.max(HAIR * scale(wall), 1024 * Math.ulp(wall));
    }

    /** About the length of one step from the bulk. */
    public double stride() {
        return stride;
    }

    /** The gaps in the support, and a tiny interval around each jump, ascending. */
    public List<Support> bridges() {
        return bridges;
    }

    /** On the circle, whether the kernel jumps at ±π, or the density is zero there. No bridge spans that. */
    public boolean isSeamBroken() {
        return seamBroken;
    }

    /** The points at which the kernel jumps, so that W is infinite there. */
    public List<Double> jumps() {
        return jumps;
    }
}
