package org.mixrate.proof.verifier;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Upper bounds on the factor by which one step contracts in a weight: on a cell of the window (section 5), or on a ray. */
public final class LineBounds {
    /** A level is the number of times that the coarsest grid of the noise is halved. */
    public static final int FINEST_LEVEL = 10;

    /** Beyond the larger cutoff, the normal density would underflow. */
    public static final int LEAST_CUTOFF = 4;

    public static final int MOST_CUTOFF = 36;

    /** The work of a box apart from its terms, in the units of {@link TermList#work}. */
    private static final int BOX_WORK = 50;

    /** Up to this noise a second enclosure of R_u is worth its work. It is a matter of judgement, and any value is sound. */
    private static final double SHORT_MOVE = 0.25;

    private final StepTerms step;
    private final ExponentialWeight weight;
    private final int cutoff;
    private final TermList values;
    private final TermList slopes;

    /** R_uξ for a smooth random walk, and else empty. */
    private final Optional<TermList> mixedSlope;

    private final TailBounds tails;
    private final Map<Integer, NoiseGrid> grids = new ConcurrentHashMap<>();

    /** T, D, T_u, T_ξ, a, a_u and log w on a box. */
    private record Box(
            Range landing,
            Range shift,
            Range stretch,
            Range spread,
            Range acceptance,
            Range acceptanceSlope,
            Range rise) {}

    public LineBounds(StepTerms step, ExponentialWeight weight, double window, int cutoff) {
        Refusals.wellFormed(cutoff >= LEAST_CUTOFF && cutoff <= MOST_CUTOFF, "its cutoff is out of range");
        Refusals.wellFormed(window >= cutoff && window > weight.reach(), "its window is too narrow");
        this.step = step;
        this.weight = weight;
        this.cutoff = cutoff;
        values = new TermList(step.landing, step.logRatio);
        slopes = new TermList(
                step.landing,
                step.byState(step.landing),
                step.byNoise(step.landing),
                step.logRatio,
                step.byState(step.logRatio),
                step.byNoise(step.logRatio),
                step.shift);
        mixedSlope = step.randomWalk && step.logRatio.smooth
                ? Optional.of(new TermList(step.byNoise(step.byState(step.logRatio))))
                : Optional.empty();
        tails = new TailBounds(step, weight, window, cutoff);
    }

    public long cellWork(double lo, double hi, int level) {
        // At most one cell in 16 is a short move.
        long mixed = mixedSlope.map(terms -> terms.work / 16).orElse(0L);
        int sides = slopes.sides(new Range(lo, hi)).size();
        return (long) sides * NoiseGrid.size(level) * (values.work + sides * slopes.work + mixed + BOX_WORK);
    }

    public long rayWork(int level) {
        return NoiseGrid.size(level) * tails.work();
    }

    private NoiseGrid grid(int level) {
        return grids.computeIfAbsent(level, key -> new NoiseGrid(cutoff, key));
    }

    /** min(1, exp R). */
    static Range acceptance(Range logRatio) {
        return logRatio.negate().positivePart().negate().exp().intersect(Range.UNIT);
    }

    private Box box(Range u, Range noise) {
        return box(u, noise, TermList.Side.BOTH);
    }

    private Box box(Range u, Range noise, TermList.Side side) {
        Range u0 = Range.of(u.middle());
        Range noise0 = Range.of(noise.middle());
        Range du = u.minus(u0);
        Range dNoise = noise.minus(noise0);
        Range[] centre = values.on(u0, noise0);
        Range[] on = slopes.on(u, noise);
        Range stretch = on[1];
        Range spread = on[2];
        Range ratioSlope = on[4];
        // A random walk has R_u = 0 at ξ = 0, which the difference ℓ′(T) − ℓ′(u) does not show on a wide cell.
        if (mixedSlope.isPresent() && noise.magnitude() <= SHORT_MOVE)
            ratioSlope = ratioSlope.intersect(noise.times(mixedSlope.get().on(u, noise.hull(Range.ZERO))[0]));
        Range landing =
                centre[0].plus(stretch.times(du)).plus(spread.times(dNoise)).intersect(on[0]);
        Range ratio =
                centre[1].plus(ratioSlope.times(du)).plus(on[5].times(dNoise)).intersect(on[3]);

        Range there = weight.slope(landing);
        Range rise = weight.log(centre[0])
                .minus(weight.log(u0))
                .plus(there.times(stretch).minus(weight.slope(u)).times(du))
                .plus(there.times(spread).times(dNoise))
                .intersect(weight.log(landing).minus(weight.log(u)));

        // The mean value forms above reach across a kink, and so need the derivatives on both its sides.
        if (!side.equals(TermList.Side.BOTH)) {
            Range[] oneSided = slopes.on(u, noise, side);
            stretch = oneSided[1];
            spread = oneSided[2];
            ratioSlope = oneSided[4];
        }
        if (ratio.lo() >= 0) return new Box(landing, on[6], stretch, spread, Range.ONE, Range.ZERO, rise);
        Range acceptance = acceptance(ratio);
        Range slope = acceptance.times(ratioSlope);
        return new Box(
                landing, on[6], stretch, spread, acceptance, ratio.hi() < 0 ? slope : slope.hull(Range.ZERO), rise);
    }

    /** Bounds |D| w* on a box. */
    private Range distance(Range u, Box box) {
        return box.shift
                .abs()
                .times(box.rise.hull(weight.knotRise(u.hull(box.landing), u)).exp());
    }

    /** Bounds |E h_u| / g(u) for u from lo to hi within the window: formula (4), and the far noise. */
    public double cell(double lo, double hi, int level) {
        Range u = new Range(lo, hi);
        double bound = 0;
        for (TermList.Side side : slopes.sides(u)) bound = Math.max(bound, cell(u, grid(level), side));
        return bound;
    }

    private double cell(Range u, NoiseGrid grid, TermList.Side side) {
        Box[] boxes = new Box[grid.cells.length];
        for (int j = 0; j < boxes.length; j++) boxes[j] = box(u, grid.cells[j], side);
        int pivot = pivot(boxes);

        Range sum = Range.ONE;
        Range above = Range.ZERO;
        for (int j = boxes.length - 1; j >= pivot; j--) {
            Range own = boxes[j].acceptanceSlope.times(grid.mass[j]);
            sum = sum.plus(excess(boxes[j], above.plus(own.hull(Range.ZERO)), grid, j));
            above = above.plus(own);
        }
        Range below = Range.ZERO;
        for (int j = 0; j < pivot; j++) {
            Range own = boxes[j].acceptanceSlope.times(grid.mass[j]);
            sum = sum.plus(excess(boxes[j], below.plus(own.hull(Range.ZERO)).negate(), grid, j));
            below = below.plus(own);
        }
        Range atPivot = distance(u, box(u, Range.of(grid.points[pivot])));
        return sum.plus(atPivot.times(above.plus(below).abs()))
                .plus(farWeight(u).times(tails.coneContraction))
                .hi();
    }

    /** The grid point at which the proposal is nearest to the state. Any other would be sound too. */
    private static int pivot(Box[] boxes) {
        int best = boxes.length / 2;
        double least = Range.INFINITY;
        for (int j = 1; j < boxes.length; j++) {
            double distance = Math.abs(boxes[j - 1].shift.lo() + boxes[j].shift.hi());
            if (distance < least) {
                least = distance;
                best = j;
            }
        }
        return best;
    }

    /** Its upper end bounds the integral of (V − 1) φ over cell j, on which Q has the range q. */
    private static Range excess(Box box, Range q, NoiseGrid grid, int j) {
        Range w = box.rise.exp();
        Range flux = box.spread.times(q).over(grid.density[j]);
        Range excess = excess(box, Range.of(box.acceptance.hi()), w, flux);
        if (!box.acceptance.isPoint()) excess = excess.hull(excess(box, Range.of(box.acceptance.lo()), w, flux));
        return grid.mass[j].times(excess);
    }

    private static Range excess(Box box, Range a, Range w, Range flux) {
        return a.times(box.stretch).plus(flux).abs().times(w).minus(a);
    }

    private Range farWeight(Range u) {
        return tails.farWeight(box(u, Range.ZERO).rise.hi());
    }

    /** The same bound on the ray of the side −1 or 1. */
    public double ray(int side, int level) {
        return tails.ray(side, grid(level));
    }

    /** What the far noise adds to the bound at u = 0. */
    public double farNoise() {
        return farWeight(Range.ZERO).times(tails.coneContraction).hi();
    }

    /** Upper bounds on A, B and L, given that one step contracts by a rate below 1 (section 4). */
    public double[] constants(double rate) {
        NoiseGrid grid = grid(4);
        Range mean = farWeight(Range.ZERO).times(tails.coneShift);
        for (int j = 0; j < grid.cells.length; j++)
            mean = mean.plus(grid.mass[j].times(distance(Range.ZERO, box(Range.ZERO, grid.cells[j]))));
        return new double[] {
            step.scale
                    .times(weight.atCentre())
                    .times(mean)
                    .over(Range.ONE.minus(Range.of(rate)))
                    .hi(),
            weight.envelope().hi(),
            Range.of(weight.tailSlope).over(step.scale).hi()
        };
    }
}
