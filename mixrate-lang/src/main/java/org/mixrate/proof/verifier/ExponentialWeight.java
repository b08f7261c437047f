package org.mixrate.proof.verifier;

import java.util.Arrays;

/** The weight, by its log γ, which is linear between knots and beyond them (section 4). */
public final class ExponentialWeight {
    private static final int MOST_KNOTS = 1000;

    private final double[] knots;
    private final double[] logs;

    /** Piece i ends at knot i, and the last begins at the last knot. */
    private final Range[] slopes;

    private final HullTable slopeHulls;
    private final HullTable logHulls;

    /** m and M. */
    private final double least;

    private final double peak;

    /** λ, the larger outward slope. */
    final double tailSlope;

    /** {@code left} and {@code right} are the outward slopes λ₋ and λ₊. */
    public ExponentialWeight(double[] knots, double[] logs, double left, double right) {
        Refusals.limit(knots.length, MOST_KNOTS, "knots in a weight");
        Refusals.wellFormed(knots.length > 0 && knots.length == logs.length, "its weight needs a log for each knot");
        Refusals.wellFormed(left >= 0 && right >= 0, "its weight decays in a tail");
        this.knots = knots.clone();
        this.logs = logs.clone();
        slopes = new Range[knots.length + 1];
        slopes[0] = Range.of(-left);
        slopes[knots.length] = Range.of(right);
        for (int i = 1; i < knots.length; i++) {
            Refusals.wellFormed(knots[i - 1] < knots[i], "its knots do not ascend");
            slopes[i] = Range.of(logs[i])
                    .minus(Range.of(logs[i - 1]))
                    .over(Range.of(knots[i]).minus(Range.of(knots[i - 1])));
        }
        slopeHulls = new HullTable(slopes);
        logHulls = new HullTable(Arrays.stream(logs).mapToObj(Range::of).toArray(Range[]::new));
        least = Arrays.stream(logs).min().orElseThrow();
        peak = Arrays.stream(logs).max().orElseThrow();
        tailSlope = Math.max(left, right);
    }

    /** M − m. */
    Range oscillation() {
        return Range.of(peak).minus(Range.of(least));
    }

    /** Its upper end bounds g(z) exp(−λ|z|), whose log is linear between 0 and the knots, and does not rise beyond them. */
    Range envelope() {
        Range values = log(Range.ZERO);
        for (int i = 0; i < knots.length; i++)
            values = values.hull(
                    Range.of(logs[i]).minus(Range.of(Math.abs(knots[i])).times(tailSlope)));
        return values.minus(Range.of(least)).exp();
    }

    /** g(0). */
    Range atCentre() {
        return log(Range.ZERO).minus(Range.of(least)).exp();
    }

    /** How far from 0 the knots go. */
    double reach() {
        return Math.max(-knots[0], knots[knots.length - 1]);
    }

    /** The number of knots below z, which is a piece that holds z. */
    private int piece(double z) {
        int lo = 0;
        int hi = knots.length;
        while (lo < hi) {
            int middle = (lo + hi) >>> 1;
            if (knots[middle] < z) lo = middle + 1;
            else hi = middle;
        }
        return lo;
    }

    /** The line that γ follows on a piece. */
    private Range line(int piece, Range z) {
        int knot = Math.min(piece, knots.length - 1);
        return Range.of(logs[knot]).plus(slopes[piece].times(z.minus(Range.of(knots[knot]))));
    }

    /** γ on a range. */
    Range log(Range z) {
        int first = piece(z.lo());
        int last = piece(z.hi());
        if (first == last) return line(first, z);
        return line(first, new Range(z.lo(), knots[first]))
                .hull(logHulls.of(first, last - 1))
                .hull(line(last, new Range(knots[last - 1], z.hi())));
    }

    /** γ′ on a range, almost everywhere. */
    Range slope(Range z) {
        return slopeHulls.of(piece(z.lo()), piece(z.hi()));
    }

    /** Encloses the largest of 0 and γ(knot) − γ(u), for the knots inside a span and u in a cell. */
    Range knotRise(Range span, Range cell) {
        int first = piece(span.lo());
        int last = piece(span.hi());
        return first == last
                ? Range.ZERO
                : logHulls.of(first, last - 1).minus(log(cell)).hull(Range.ZERO);
    }

    /** An upper bound on γ(T) − γ(u), where u is beyond the knots on the side −1 or 1 (section 6). */
    double riseOnRay(int side, Growth u, Growth shift) {
        int near = side > 0 ? knots.length : 0;
        int far = knots.length - near;
        Range toKnot = Range.of(peak).minus(line(near, u.range()));
        Range alongRay = shift.range().times(slopes[near]);
        Growth across = u.plus(shift)
                .times(slopes[far])
                .plus(u.times(slopes[near].negate()))
                .plus(line(far, Range.ZERO).minus(line(near, Range.ZERO)));
        return Math.max(toKnot.hi(), Math.max(alongRay.hi(), across.range().hi()));
    }
}
