package org.mixrate.proof.verifier;

import java.util.function.Supplier;

/** Bounds one step where the state is beyond the window (section 6), or the noise beyond the cutoff (section 7). */
final class TailBounds {
    private final StepTerms step;
    private final ExponentialWeight weight;
    private final double window;
    private final int cutoff;
    private final TermList terms;
    private final TermList gradient;

    /** β. */
    private final Range beta;

    /** The far expectations over the cone of exp(β|ξ|) times 1 + |T_u| + |R_u D|, and times |D|. */
    final Range coneContraction;

    final Range coneShift;

    /** D, T_u, R, R_u and K where the state is u. */
    private record Region(Growth u, Growth shift, Growth stretch, Growth logRatio, Growth ratioSlope, Growth kinetic) {}

    /** The range of a, and a range from 0 that holds |a_u| |D|. */
    private record Test(Range acceptance, Range leak) {}

    TailBounds(StepTerms step, ExponentialWeight weight, double window, int cutoff) {
        this.step = step;
        this.weight = weight;
        this.window = window;
        this.cutoff = cutoff;
        terms = new TermList(
                step.shift, step.byState(step.landing), step.logRatio, step.byState(step.logRatio), step.kinetic);
        gradient = new TermList(step.gradient);
        beta = Range.of(weight.tailSlope).times(step.byNoise(step.landing).whole.abs());
        Range aperture = Range.SIGNS.times(window).over(Range.of(cutoff));
        Region cone = region(Growth.linear(aperture, cutoff), Growth.linear(Range.SIGNS, cutoff));
        coneContraction = farMean(Growth.flat(Range.ONE, cutoff))
                .plus(farMean(cone.stretch))
                .plus(farMean(cone.ratioSlope.times(cone.shift)));
        coneShift = farMean(cone.shift);
    }

    /** The work of one cell of a ray. A growth costs about ten ranges. */
    long work() {
        return 10 * (terms.work + gradient.work + 20);
    }

    private Region region(Growth u, Growth noise) {
        Growth[] values = terms.on(u, noise);
        return new Region(u, values[0], values[1], values[2], values[3], values[4]);
    }

    /** Bounds E[|F| exp(β|ξ|); |ξ| > Z], for F with this growth in t = |ξ|. */
    private Range farMean(Growth f) {
        Range z = Range.of(cutoff);
        double p = Math.max(0, f.power());
        Range denominator = z.minus(beta).minus(Range.of(p).over(z));
        if (denominator.lo() <= 0) return Range.upTo(Range.INFINITY);
        Range numerator = z.pow(p).times(beta.times(z).exp()).times(NormalIntegral.density(z));
        return f.coefficient().abs().times(numerator).times(2).over(denominator);
    }

    /** Bounds w* exp(−β|ξ|), given a bound on log w at ξ = 0. */
    Range farWeight(double alpha) {
        return Range.upTo(Math.max(0, alpha)).plus(weight.oscillation()).exp();
    }

    /** Bounds |E h_u| / g(u) on the ray of the side −1 or 1. */
    double ray(int side, NoiseGrid grid) {
        Growth u = Growth.linear(Range.of(side), window);
        Range sum = Range.ONE;
        for (int j = 0; j < grid.cells.length; j++) {
            Region region = region(u, Growth.flat(grid.cells[j], window));
            Test test = test(region);
            Range w = new Range(-Range.INFINITY, weight.riseOnRay(side, u, region.shift)).exp();
            // The bracket in (2), less 1, is a (|T_u| w − 1) + |a_u| |D| w*.
            Range excess = test.acceptance
                    .times(region.stretch.range().abs().times(w).minus(Range.ONE))
                    .plus(test.leak.times(w.hull(Range.ONE)));
            sum = sum.plus(grid.mass[j].times(excess));
        }
        return sum.plus(farOnRay(side, u)).hi();
    }

    private Test test(Region region) {
        if (region.logRatio.range().lo() >= 0) return new Test(Range.ONE, Range.ZERO);
        Growth between = region.u.plus(region.shift.times(Range.UNIT));
        Growth meanGradient = gradient.on(between, Growth.flat(Range.ALL, window))[0];
        Range ratio = region.logRatio
                .range()
                .intersect(region.shift.times(meanGradient).range().minus(region.kinetic.range()));
        if (ratio.lo() >= 0) return new Test(Range.ONE, Range.ZERO);
        Range acceptance = LineBounds.acceptance(ratio);
        double leak =
                acceptance.times(region.ratioSlope.times(region.shift).range()).magnitude();
        if (step.randomWalk && meanGradient.range().abs().lo() > 0) {
            Range worst = Range.of(Math.max(1, -ratio.hi()));
            Range relative = region.ratioSlope.times(meanGradient.pow(-1)).range();
            leak = Math.min(
                    leak, relative.times(worst).times(worst.negate().exp()).magnitude());
        }
        return new Test(acceptance, Range.upTo(leak));
    }

    /** The part of a ray's bound that comes from the far noise, in the cone and in the sector. */
    private Range farOnRay(int side, Growth u) {
        Growth none = Growth.flat(Range.ZERO, window);
        Growth noise = Growth.linear(Range.SIGNS.times(cutoff).over(Range.of(window)), window);
        Region axis = region(u, none);
        Region sector = region(u, noise);

        // Each of these times |ξ| bounds its term, as |ξ| > 1.
        Range stretch =
                bounded(sector.stretch.range(), () -> perNoise(axis.stretch, step.byState(step.landing), u, noise));
        Range leak = bounded(
                test(sector).leak, () -> sector.ratioSlope.range().times(perNoise(axis.shift, step.shift, u, noise)));
        Range inSector =
                farMean(new Growth(Range.ALL, 1, Range.ONE.plus(stretch).plus(leak), cutoff));
        return farWeight(weight.riseOnRay(side, u, axis.shift)).times(coneContraction.plus(inSector));
    }

    private static Range bounded(Range first, Supplier<Range> otherwise) {
        return (first.isBounded() ? first : otherwise.get()).abs();
    }

    /** sup |F(u, 0)| + sup |F_ξ| on the sector. */
    private Range perNoise(Growth onAxis, Term term, Growth u, Growth noise) {
        Growth slope = new TermList(step.byNoise(term)).on(u, noise)[0];
        return onAxis.range().abs().plus(slope.range().abs());
    }
}
