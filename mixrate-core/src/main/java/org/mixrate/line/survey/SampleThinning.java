package org.mixrate.line.survey;

import java.util.ArrayDeque;
import java.util.Deque;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.math.DoubleList;

/** Thins the samples to the few points between which the log density has no feature of its own. */
final class SampleThinning {
    /** The points that are kept, including those nearest to a singularity. */
    final DoubleList points = new DoubleList();
    /** The same, without the endless run of points toward a singularity. */
    final DoubleList marks = new DoubleList();

    private final LogDensityTable samples;
    private final double[] hessian;

    SampleThinning(Target.Evaluator target, LogDensityTable samples) {
        this.samples = samples;
        hessian = new double[samples.size()];
        target.evaluate(samples.size(), samples.x, null, null, hessian);
    }

    /** Adds the thinned points of a piece; {@code anchors} are ascending and always kept. */
    void add(Support piece, double[] anchors) {
        double from = piece.lower();
        for (double anchor : anchors) {
            if (!piece.contains(anchor)) continue;
            addInterval(from, anchor);
            from = anchor;
        }
        addInterval(from, piece.upper());
    }

    private void addInterval(double from, double to) {
        for (double end : new double[] {from, to}) {
            if (Double.isFinite(end)) {
                points.add(end);
                marks.add(end);
            }
        }
        int first = samples.above(from);
        int last = samples.below(to);
        while (first <= last && !Double.isFinite(samples.value[first])) first++;
        while (first <= last && !Double.isFinite(samples.value[last])) last--;
        if (first >= last) return;
        boolean[] kept = thin(first, last);
        boolean lostLeft = first > samples.above(from) || !Double.isFinite(from);
        boolean lostRight = last < samples.below(to) || !Double.isFinite(to);
        boolean singularLeft =
                Double.isFinite(from) && (lostLeft || bendsWithoutBound(first, Math.min(first + 8, last)));
        boolean singularRight =
                Double.isFinite(to) && (lostRight || bendsWithoutBound(last, Math.max(last - 8, first)));
        kept[0] = lostLeft || singularLeft;
        kept[last - first] = lostRight || singularRight;
        double length = Double.isFinite(to - from) ? to - from : 8 * bulkDistance(first, last, from, to);
        for (int i = first; i <= last; i++) {
            if (!kept[i - first]) continue;
            double x = samples.x[i];
            points.add(x);
            if (!(singularLeft && x - from < length / 16) && !(singularRight && to - x < length / 16)) marks.add(x);
        }
    }

    private boolean bendsWithoutBound(int innermost, int fartherOut) {
        return !(Math.abs(hessian[innermost]) <= 1.5 * Math.abs(hessian[fartherOut]));
    }

    /** How far from its finite end a half-line keeps most of its mass. */
    private double bulkDistance(int first, int last, double from, double to) {
        int heaviest = first;
        for (int i = first; i <= last; i++) {
            if (samples.logMass(i) > samples.logMass(heaviest)) heaviest = i;
        }
        return Math.min(samples.x[heaviest] - from, to - samples.x[heaviest]);
    }

    private boolean[] thin(int first, int last) {
        boolean[] kept = new boolean[last - first + 1];
        double summit = Math.max(samples.value[first], samples.value[last]);
        Deque<int[]> pending = new ArrayDeque<>();
        pending.push(new int[] {first, last});
        while (!pending.isEmpty()) {
            int[] range = pending.pop();
            if (range[1] - range[0] < 2 || isPlain(range[0], range[1], summit)) continue;
            double middle = samples.x[range[0]] / 2 + samples.x[range[1]] / 2;
            int cut = samples.above(middle);
            if (middle - samples.x[cut - 1] < samples.x[cut] - middle) cut--;
            cut = Math.max(range[0] + 1, Math.min(range[1] - 1, cut));
            kept[cut - first] = true;
            pending.push(new int[] {range[0], cut});
            pending.push(new int[] {cut, range[1]});
        }
        return kept;
    }

    /** A cell is plain if the log density falls little for its depth and its second derivative is nearly straight. */
    private boolean isPlain(int from, int to, double summit) {
        double fall = Math.abs(samples.value[to] - samples.value[from]);
        double depth = Math.max(0, summit - Math.max(samples.value[from], samples.value[to]));
        if (!(fall <= 2.5 + 3 * depth)) return false;
        double width = samples.x[to] - samples.x[from];
        double allowed = (1 + fall) / width / width;
        double slope = (hessian[to] - hessian[from]) / width;
        for (int i = from + 1; i < to; i++) {
            if (!(Math.abs(hessian[i] - hessian[from] - slope * (samples.x[i] - samples.x[from])) <= allowed)) {
                return false;
            }
        }
        return true;
    }
}
