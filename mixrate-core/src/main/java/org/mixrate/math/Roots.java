package org.mixrate.math;

import static org.mixrate.math.Panel.LAST;
import static org.mixrate.math.Panel.POSITION;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where a {@link Panel} crosses a level, including a pair of crossings that falls between two nodes. */
public final class Roots {
    /** An end may hide a dip if its first rise is below this share of the next. Both margins are by judgement. */
    private static final double FLAT = 0.05;

    /** A parabola that clears the level by less than this share of its rise over the interval may hide two roots. */
    private static final double NEAR_MISS = 0.1;

    private static final double[] NONE = {};

    private final double[] values;
    private final int offset;
    private final double level;
    private @Nullable ChebyshevSeries series;
    private double[] found = NONE;

    private Roots(double[] values, int offset, double level) {
        this.values = values;
        this.offset = offset;
        this.level = level;
    }

    /** The crossings in (−1, 1), ascending. A value within {@code noise} of the level is on neither side. */
    public static double[] of(double[] values, int offset, double level, double noise) {
        if (recedes(values, offset, level, noise)) return NONE;
        Roots roots = new Roots(values, offset, level);
        int previous = -1;
        double previousValue = 0;
        for (int j = 0; j <= LAST; j++) {
            double value = values[offset + j] - level;
            if (!(Math.abs(value) > noise)) continue;
            if (previous >= 0 && (value < 0) != (previousValue < 0)) {
                roots.addCrossing(POSITION[previous], previousValue, POSITION[j], value);
            }
            previous = j;
            previousValue = value;
        }
        int crossings = roots.found.length;
        double before = Math.abs(values[offset] - level);
        double here = Math.abs(values[offset + 1] - level);
        for (int j = 1; j < LAST; j++) {
            double after = Math.abs(values[offset + j + 1] - level);
            if ((j == 1 || here < before) && (j == LAST - 1 || here <= after)) roots.addDip(j, noise);
            before = here;
            here = after;
        }
        if (roots.found.length > crossings) Arrays.sort(roots.found);
        return roots.found;
    }

    /**
     * A fast test for no crossing: the values move steadily away from the level, and are not flat at the nearer end.
     */
    private static boolean recedes(double[] values, int offset, double level, double noise) {
        double sign = Math.signum(values[offset + LAST / 2] - level);
        boolean fromLeft = sign * values[offset] < sign * values[offset + LAST];
        int at = fromLeft ? offset : offset + LAST;
        int inward = fromLeft ? 1 : -1;
        double first = sign * (values[at + inward] - values[at]);
        boolean dips = first < FLAT * sign * (values[at + 2 * inward] - values[at + inward]);
        if (dips || !(sign * (values[at] - level) >= -noise)) return false;
        for (int j = 0; j < LAST; j++, at += inward) {
            if (!(sign * (values[at + inward] - values[at]) > 0)) return false;
        }
        return true;
    }

    /** Looks for a dip through the level where the parabola through three values comes close to it. */
    private void addDip(int centre, double noise) {
        double sign = Math.signum(values[offset + centre] - level);
        double before = sign * (values[offset + centre - 1] - level);
        double here = sign * (values[offset + centre] - level);
        double after = sign * (values[offset + centre + 1] - level);
        if (before < -noise || after < -noise || here <= noise) return;
        double lo = POSITION[centre - 1];
        double middle = POSITION[centre];
        double hi = POSITION[centre + 1];
        double slopeIn = (here - before) / (middle - lo);
        double bend = ((after - here) / (hi - middle) - slopeIn) / (hi - lo);
        double vertex = (lo + middle) / 2 - slopeIn / (2 * bend);
        if (!(bend > 0 && vertex > lo && vertex < hi)) return;
        double lowest = before + (vertex - lo) * (slopeIn + bend * (vertex - middle));
        if (lowest > NEAR_MISS * bend * (hi - lo) * (hi - lo)) return;
        double turn = series().derivative().solve(0, lo, hi);
        double depth = sign * (series().at(turn) - level);
        if (!(depth < -noise) || turn == lo || turn == hi) return;
        if (before > noise) addCrossing(lo, sign * before, turn, sign * depth);
        if (after > noise) addCrossing(turn, sign * depth, hi, sign * after);
    }

    private void addCrossing(double lo, double atLo, double hi, double atHi) {
        double from = lo == -1 ? insideEnd(lo, hi, atLo) : lo;
        double to = hi == 1 ? insideEnd(hi, lo, atHi) : hi;
        double root = series().solve(level, from, to);
        if (!(root > from && root < to)) {
            // The polynomial does not show what the values do, so the function is singular or not finite here.
            double share = atLo / (atLo - atHi);
            root = lo + (hi - lo) * (share > 0 && share < 1 ? share : 0.5);
        }
        found = Arrays.copyOf(found, found.length + 1);
        found[found.length - 1] = root;
    }

    /** An end's value is read just inside it, where the sign differs from the end's own if a root sits there. */
    private double insideEnd(double end, double toward, double value) {
        if ((series().at(end) - level) * value > 0) return end;
        for (double share = 1e-9; share < 0.9; share *= 8) {
            double inside = end + share * (toward - end);
            if ((series().at(inside) - level) * value > 0) return inside;
        }
        return end;
    }

    private ChebyshevSeries series() {
        if (series == null) series = ChebyshevSeries.of(values, offset);
        return series;
    }
}
