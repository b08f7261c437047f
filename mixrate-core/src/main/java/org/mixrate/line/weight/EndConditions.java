package org.mixrate.line.weight;

import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.mixrate.chain.Support;
import org.mixrate.line.scan.LimitSequence;
import org.mixrate.line.scan.ScanLayout;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Grading;
import org.mixrate.math.Spline;
import org.mixrate.math.SplineSpace;

/**
 * What a weight must do at the two ends of its window. Toward an end of the support where the density vanishes, W can
 * grow as a power of the inverse distance, and g must grow at least as fast.
 */
final class EndConditions {
    /** The power law takes over from the spline this near to the end, in units of the end's own scale. */
    private static final double POWER_LAW_ZONE = 0x1p-14;

    private static final double SPARE_POWER = 0.02;

    /** Slopes that differ by less than this share of their sum, chosen by judgement, are meant to be equal. */
    private static final double TIED = 1e-4;

    private final ScanLayout layout;
    /** For each side, the least power that g follows; NaN where W is bounded. */
    private final double[] power = {Double.NaN, Double.NaN};

    /** {@code growth} gives that power for W itself. */
    EndConditions(ScanLayout layout, ToDoubleFunction<LimitSequence> growth) {
        this.layout = layout;
        for (LimitSequence approach : layout.approaches()) {
            int side = approach.direction < 0 ? 0 : 1;
            if (approach.end == end(side) && !layout.isOpen(approach.direction)) {
                power[side] = growth.applyAsDouble(approach) + SPARE_POWER;
            }
        }
    }

    private double end(int side) {
        Support hull = layout.survey().hull();
        return side == 0 ? hull.lower() : hull.upper();
    }

    SplineSpace firstSpace(SplineSpace.Tail tail) {
        double[] edges = layout.edges();
        double[] poles = {Double.NaN, Double.NaN};
        for (int side = 0; side < 2; side++) {
            if (Double.isNaN(power[side])) continue;
            poles[side] = end(side);
            double zone = Math.max(
                    POWER_LAW_ZONE * layout.walls().scale(end(side)),
                    64 * layout.walls().hair(end(side)));
            DoubleList kept = new DoubleList();
            for (double edge : new Grading(edges).toward(end(side), zone, 4).edges()) {
                if (edge != end(side)) kept.add(edge);
            }
            edges = kept.toArray();
        }
        return new SplineSpace(edges, layout.breaks(), tail, poles[0], poles[1], layout.scaleAmongKinks());
    }

    WeightPenalty penalty(SplineSpace space) {
        return new WeightPenalty(leastSlope(space, 0), leastSlope(space, 1), Optional.empty());
    }

    /**
     * Makes the slopes of two tails equal if they nearly are. A step that takes x to about −x needs that exactly, and
     * the rows of a search, which end at a finite distance, bring it about only nearly.
     */
    Spline withTiedSlopes(Spline spline) {
        if (!layout.isOpen(-1) || !layout.isOpen(1)) return spline;
        SplineSpace space = spline.space();
        double[] c = spline.coefficients();
        int last = c.length - 1;
        double leftWidth = space.edge(1) - space.edge(0);
        double rightWidth = space.edge(space.cells() - 2) - space.edge(space.cells() - 3);
        double left = (c[0] - c[1]) / leftWidth;
        double right = (c[last] - c[last - 1]) / rightWidth;
        if (!(Math.abs(left - right) < TIED * (left + right))) return spline;
        c[0] = c[1] + (left + right) / 2 * leftWidth;
        c[last] = c[last - 1] + (left + right) / 2 * rightWidth;
        return new Spline(space, c);
    }

    private double leastSlope(SplineSpace space, int side) {
        if (!Double.isNaN(power[side])) return power[side] / space.poleRadius(side == 0 ? 0 : space.cells() - 1);
        return layout.isOpen(2 * side - 1) ? 0 : Double.NaN;
    }
}
