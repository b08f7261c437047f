package org.mixrate.line.scan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Envelope;

/** The values that a scan has computed on one interval, in ascending order of x. */
final class IntervalValues {
    /** Below minus this log acceptance, a range of accepted moves would be narrower than the spacing of doubles. */
    private static final double DEEPEST = 1e18;

    /** A change by this share is abrupt, in a value above this share of the level. Both margins are by judgement. */
    private static final double ABRUPT = 0.2;

    /** Intervals are even enough for a parabola if their widths are within this factor. */
    private static final double EVEN = 1.3;

    final ScanInterval interval;
    /** For each {@link LimitSequence}, how many of its points could be computed accurately enough. */
    final int[] reliableRungs;

    double[] x = {};
    private List<ScanValue> readings = new ArrayList<>();
    private double[][] values = {};
    private double[] logAcceptance = {};

    IntervalValues(ScanInterval interval) {
        this.interval = interval;
        reliableRungs = new int[interval.approaches().size()];
    }

    /** Merges in ascending readings at new points. */
    void add(List<ScanValue> more) {
        if (more.isEmpty()) return;
        List<ScanValue> merged = new ArrayList<>(readings.size() + more.size());
        int next = 0;
        for (ScanValue reading : more) {
            while (next < readings.size() && readings.get(next).x < reading.x) merged.add(readings.get(next++));
            if (next == readings.size() || readings.get(next).x != reading.x) merged.add(reading);
        }
        merged.addAll(readings.subList(next, readings.size()));
        set(merged);
    }

    /** Forgets the readings beyond a point. */
    void cutOff(double last, int direction) {
        int kept = DoubleList.rank(x, direction > 0 ? last : Math.nextDown(last));
        set(new ArrayList<>(direction > 0 ? readings.subList(0, kept) : readings.subList(kept, x.length)));
        // The rungs toward the other end may lie beyond that point too.
        for (int side = 0; side < reliableRungs.length; side++) {
            double[] rungs = interval.approaches().get(side).rungs;
            int left = 0;
            while (left < reliableRungs[side] && Arrays.binarySearch(x, rungs[left]) >= 0) left++;
            reliableRungs[side] = left;
        }
    }

    private void set(List<ScanValue> all) {
        readings = all;
        x = new double[all.size()];
        if (!all.isEmpty()) values = new double[all.get(0).values.length][x.length];
        logAcceptance = new double[x.length];
        for (int i = 0; i < x.length; i++) {
            x[i] = all.get(i).x;
            logAcceptance[i] = all.get(i).logAcceptance;
            for (int function = 0; function < values.length; function++) {
                values[function][i] = all.get(i).values[function];
            }
        }
    }

    int reliableRungs(LimitSequence approach) {
        return reliableRungs[interval.approaches().indexOf(approach)];
    }

    ScanValue reading(int index) {
        return readings.get(index);
    }

    ScanValue at(double point) {
        return readings.get(DoubleList.rank(x, point) - 1);
    }

    double value(int function, int index) {
        return values[function][index];
    }

    /** The larger of the values at the ends of the interval that starts at the index. */
    double seen(int function, int index) {
        return Math.max(values[function][index], values[function][index + 1]);
    }

    double error(int index) {
        return Math.max(readings.get(index).error, readings.get(index + 1).error);
    }

    /** How high the function may rise in the interval that starts at the index. */
    double envelope(int function, int index) {
        int last = x.length - 1;
        double tent = Envelope.tent(x, values[function], index);
        // Toward a limit the spacing is geometric, and a parabola says nothing.
        double width = x[index + 1] - x[index];
        boolean even = (index == 0 || isNear(x[index] - x[index - 1], width))
                && (index + 1 == last || isNear(x[index + 2] - x[index + 1], width));
        // Toward a kink the outermost interval is as wide as any other.
        boolean outermost = !interval.approaches().isEmpty()
                && ((index == 0 && !interval.approaches().get(0).isToKink())
                        || (index + 1 == last && !interval.approaches().get(1).isToKink()));
        if (outermost) return seen(function, index);
        return even ? Math.max(tent, Envelope.arch(x, values[function], index)) : tent;
    }

    /** Whether the first function changes too much across the interval to trust any envelope. */
    boolean changesAbruptly(int index, double level) {
        double larger = seen(0, index);
        double leap = Math.abs(values[0][index] - values[0][index + 1]);
        return leap > ABRUPT * larger && larger > ABRUPT * level && leap > 100 * error(index);
    }

    /**
     * Whether acceptance turns on or off within the interval, or may do both. W peaks where it does, by about the
     * length of the move over the width of the turn, however flat it is on either side.
     */
    boolean acceptanceTurns(int index) {
        double likelier = Math.max(logAcceptance[index], logAcceptance[index + 1]);
        double rarer = Math.min(logAcceptance[index], logAcceptance[index + 1]);
        if (Math.exp(likelier) - Math.exp(rarer) > 0.25) return true;
        // From a distance, a narrow range of high acceptance shows only as a rise in log acceptance.
        if (rarer < 1.5 * likelier - 25 && likelier > -DEEPEST) return true;
        if (index == 0 || index + 2 == x.length) return false;
        return Envelope.tent(x, logAcceptance, index) > Math.max(likelier + 2, -25);
    }

    private static boolean isNear(double width, double other) {
        return width < EVEN * other && other < EVEN * width;
    }

    /** The largest value between two points, the first left out. */
    double sup(int function, double after, double upTo) {
        int first = DoubleList.rank(x, after < upTo ? after : Math.nextDown(upTo));
        int end = DoubleList.rank(x, after < upTo ? upTo : Math.nextDown(after));
        double sup = Double.NEGATIVE_INFINITY;
        for (int i = first; i < end; i++) sup = Math.max(sup, values[function][i]);
        return sup;
    }
}
