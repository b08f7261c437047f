package org.mixrate.line;

import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import org.mixrate.chain.Support;
import org.mixrate.line.update.StepSample;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Rounding;

/**
 * The Foster–Lyapunov test for a moment of a computed law, beyond one end of its mesh. If some V that dominates the
 * function has PV ≤ V out there, excursions add no more to the moment than the steps that leave the mesh show. For a
 * random multiplier A and V = |x|ᵖ this is Kesten's condition E|A|ᵖ ≤ 1. The margins are chosen by judgement.
 */
final class DriftCondition {
    /** A ratio may pass 1 by this through rounding, if a step is too short to move a far state. It is chosen by judgement. */
    private static final double ROUNDING = 1e-9;

    /** V is the function to this power, so that a moment that only just diverges fails clearly. */
    private static final double MARGIN = 1.1;

    /** The share of E|V(T) − V(x)| by which sampling error may make PV exceed V. */
    private static final double SAMPLING_ERROR = 0.05;

    /**
     * Toward a finite end of the support, the test starts at this share of the way from it to the centre, or sooner.
     */
    private static final double NEAR_END = 1e-6;

    private static final double LOG_LARGEST = Math.log(Double.MAX_VALUE);
    private static final double FARTHEST = 1e100;

    private final DoubleFunction<StepSample> steps;
    private final double centre;
    private final double end;
    private final int side;
    private final boolean twoTails;

    /** The distances at which the condition is tested, ascending from the end of the mesh. */
    private final double[] radii;

    DriftCondition(DoubleFunction<StepSample> steps, Support hull, double centre, double meshEnd) {
        this.steps = steps;
        this.centre = centre;
        side = meshEnd < centre ? -1 : 1;
        end = side < 0 ? hull.lower() : hull.upper();
        twoTails = Double.isInfinite(hull.lower()) && Double.isInfinite(hull.upper());
        DoubleList grid = new DoubleList();
        double first = Math.min(radius(meshEnd), Math.abs(end - centre) / NEAR_END);
        for (double r = first, spacing = 0.15; r > 0 && r < FARTHEST * first; r *= Math.exp(spacing), spacing *= 1.25) {
            if (Double.isInfinite(end) || Math.abs(point(r) - end) > Rounding.DISTANCE_ULPS * Math.ulp(end))
                grid.add(r);
        }
        radii = grid.toArray();
    }

    /** The distance from the centre, stretched so that an end of the support is infinitely far. */
    private double radius(double x) {
        return Math.abs(x - centre) * (Double.isInfinite(end) ? 1 : Math.abs((end - centre) / (end - x)));
    }

    private double point(double radius) {
        if (Double.isInfinite(end)) return centre + side * radius;
        return end - (end - centre) / (1 + radius / Math.abs(end - centre));
    }

    /**
     * Whether it holds for |f| to the given order, with a power of the radius or with the function itself as V. Values
     * of |f| up to {@code harmless} are too small to matter beyond the mesh.
     */
    boolean holds(DoubleUnaryOperator function, int order, double harmless) {
        if (radii.length == 0) return true;
        DoubleUnaryOperator logSize = r -> Math.min(LOG_LARGEST, Math.log(Math.abs(function.applyAsDouble(point(r)))));
        double floor = Math.log(harmless);
        double[] envelope = new double[radii.length];
        double growth = 0;
        for (int i = 0; i < radii.length; i++) {
            double own = logSize.applyAsDouble(radii[i]);
            double before = i == 0 ? Double.NEGATIVE_INFINITY : envelope[i - 1];
            envelope[i] = own > before ? own : before;
            double excess = envelope[i] - Math.max(floor, envelope[0] + 1);
            if (excess > 0) growth = Math.max(growth, excess / Math.log(radii[i] / radii[0]));
        }
        if (growth == 0) return true;
        double power = MARGIN * order;
        double exponent = power * growth;
        boolean overflows = envelope[radii.length - 1] == LOG_LARGEST;
        if (!overflows && holdsFor(r -> exponent * Math.log(r), Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY))
            return true;
        DoubleUnaryOperator logV = r -> {
            int passed = DoubleList.rank(radii, r);
            double own = logSize.applyAsDouble(r);
            return power * (passed == 0 || own > envelope[passed - 1] ? own : envelope[passed - 1]);
        };
        return holdsFor(logV, power * floor, power * LOG_LARGEST / 2);
    }

    /** Whether PV ≤ V at each radius, until log V passes the ceiling beyond which values would overflow. */
    private boolean holdsFor(DoubleUnaryOperator logV, double floor, double ceiling) {
        for (double r : radii) {
            double own = logV.applyAsDouble(r);
            if (own > ceiling) break;
            double level = own > floor ? own : floor;
            DoubleUnaryOperator logRatio = y -> y == end ? Double.NaN : logV.applyAsDouble(radius(y)) - level;
            StepSample step = steps.apply(point(r));
            double ratio = onSide(step, side, logRatio);
            double across = twoTails ? onSide(step, -side, logRatio) : 0;
            if (across > 0) {
                // A step across the centre counts with what returns from the other tail, after any stay there.
                StepSample mirrored = steps.apply(centre - side * r);
                double back = across * onSide(mirrored, side, logRatio);
                if (back > 0) ratio += back / Math.max(0, 1 - onSide(mirrored, -side, logRatio));
            }
            if (ratio <= 1) continue;
            double spread = step.meanOfExp(y -> Math.log(Math.abs(Math.expm1(logRatio.applyAsDouble(y)))));
            if (!(ratio - 1 < SAMPLING_ERROR * Math.min(1, spread) + ROUNDING)) return false;
        }
        return true;
    }

    private double onSide(StepSample step, int which, DoubleUnaryOperator logRatio) {
        return step.meanOfExp(y -> which * (y - centre) > 0 ? logRatio.applyAsDouble(y) : Double.NaN);
    }
}
