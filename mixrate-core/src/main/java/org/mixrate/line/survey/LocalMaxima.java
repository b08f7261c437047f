package org.mixrate.line.survey;

import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Rounding;

/** Finds the local maxima of a sampled log density. */
@SuppressWarnings("ArrayRecordComponent")
record LocalMaxima(Target.Evaluator target, LogDensityTable samples, double[] anchors, double[] breaks) {
    private static final double GOLDEN = (3 - Math.sqrt(5)) / 2;

    /** A smaller rise in the log density makes no mode, by judgement. */
    private static final double LEAST_RISE = 1e-6;

    /** Adds the maxima within one piece. One that is reached at a break or a finite end is placed exactly there. */
    void find(Support piece, DoubleList modes) {
        int first = samples.above(piece.lower());
        int last = samples.below(piece.upper());
        int best = -1;
        double valley = Double.NEGATIVE_INFINITY;
        for (int i = first; i <= last; i++) {
            double value = samples.value[i];
            if (!Double.isFinite(value)) continue;
            if (best < 0) {
                if (value > valley + noise(value)) best = i;
                else valley = Math.min(valley, value);
            } else if (value > samples.value[best]) best = i;
            else if (value < samples.value[best] - noise(value)) {
                modes.add(locate(best, piece));
                best = -1;
                valley = value;
            }
        }
        if (best >= 0) modes.add(locate(best, piece));
    }

    /** A rise smaller than this is rounding. */
    private static double noise(double value) {
        return LEAST_RISE + Rounding.SAME * Math.abs(value);
    }

    private double locate(int best, Support piece) {
        int first = samples.above(piece.lower());
        int last = samples.below(piece.upper());
        double level = samples.value[best] - 8 * Math.ulp(1 + Math.abs(samples.value[best]));
        int left = best;
        int right = best;
        while (left > first && samples.value[left - 1] >= level) left--;
        while (right < last && samples.value[right + 1] >= level) right++;
        if (left == first && right == last) return samples.x[first] / 2 + samples.x[last] / 2;
        if (left == first) return Double.isFinite(piece.lower()) ? piece.lower() : samples.x[first];
        if (right == last) return Double.isFinite(piece.upper()) ? piece.upper() : samples.x[last];
        double lo = samples.x[left - 1];
        double hi = samples.x[right + 1];
        int next = DoubleList.rank(breaks, lo);
        if (next < breaks.length && breaks[next] < hi) return breaks[next];
        int anchor = DoubleList.rank(anchors, samples.x[right]) - 1;
        if (anchor >= 0 && anchors[anchor] >= samples.x[left] && right > left) return anchors[anchor];
        return goldenSection(lo, samples.x[best], samples.value[best], hi);
    }

    /** Golden-section search, which needs no gradient and no smoothness. */
    private double goldenSection(double lo, double at, double height, double hi) {
        for (int iteration = 0; iteration < 90; iteration++) {
            boolean rightward = hi - at > at - lo;
            double trial = at + GOLDEN * ((rightward ? hi : lo) - at);
            if (trial == at) break;
            double value = LogDensityTable.valueAt(target, trial);
            if (value > height) {
                if (rightward) lo = at;
                else hi = at;
                at = trial;
                height = value;
            } else if (rightward) hi = trial;
            else lo = trial;
        }
        return at;
    }
}
