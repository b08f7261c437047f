package org.mixrate.line.survey;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Numbers;

/** Finds the intervals on which a density is positive, telling true zeros and NaNs from mere overflow. */
final class PositiveIntervals {
    /** A density this many nats below its top has run out of exponent range, and has not reached an edge. */
    private static final double UNDERFLOW_DEPTH = 600;

    /** A tail this many nats below the bulk holds no mass that a figure would show. */
    private static final double MASSLESS_DEPTH = 30;

    /**
     * Beyond this magnitude, or its inverse, a value that is not finite may be overflow. It is a margin chosen by
     * judgement.
     */
    private static final double EXTREME = 1e30;
    /** Beyond this, the square of a positive parameter exp(x) is about to leave the range of a double. */
    private static final double EXTREME_LOG = 300;

    private final Target.Evaluator target;
    private final boolean declared;
    /** A black-box program runs in plain doubles and can overflow; a formula falls back on a wider exponent. */
    private final boolean overflows;

    private final LogDensityTable samples;
    private final double[] breaks;

    PositiveIntervals(Target whole, Target.Evaluator target, LogDensityTable samples, double[] breaks) {
        this.target = target;
        declared = whole.isUnconstrainedParameter();
        overflows = declared && whole.landmarks().isEmpty();
        this.samples = samples;
        this.breaks = breaks;
    }

    List<Support> within(Support support) {
        List<Support> pieces = new ArrayList<>();
        double start = support.lower();
        int last = samples.size() - 1;
        for (int first = 0; first <= last; first++) {
            if (Double.isFinite(samples.value[first])) continue;
            int end = first;
            while (end < last && !Double.isFinite(samples.value[end + 1])) end++;
            double from = first == 0 ? Double.NaN : edge(first - 1, first);
            double to = end == last ? Double.NaN : edge(end + 1, end);
            if (!Double.isNaN(from) || !Double.isNaN(to) || (first == 0 && end == last)) {
                if (Double.isNaN(from)) from = first == 0 ? support.lower() : samples.x[first];
                if (Double.isNaN(to)) to = end == last ? support.upper() : samples.x[end];
                requireZero(first, end, from, to, support);
                if (from > start) pieces.add(new Support(start, from));
                start = to;
            }
            first = end;
        }
        if (start < support.upper()) pieces.add(new Support(start, support.upper()));
        if (pieces.isEmpty()) {
            throw new InputException("the density is zero at every point tried in the support " + support
                    + (declared
                            ? "; check the program, or give the parameter bounds that hug the mass"
                            : "; check the formula, or give a support that hugs the mass"));
        }
        return pieces;
    }

    /** Where the density ends between a finite sample and its neighbour; NaN if only the arithmetic gives out. */
    private double edge(int finite, int other) {
        double inside = samples.x[finite];
        double outside = samples.x[other];
        int next = DoubleList.rank(breaks, Math.min(inside, outside));
        if (next < breaks.length && breaks[next] < Math.max(inside, outside)) return breaks[next];
        if (outside == 0) return 0;
        boolean extreme = Math.abs(inside) > EXTREME || Math.abs(outside - inside) < 1 / EXTREME;
        if (extreme && samples.logMass(finite) < largestLogMass() - MASSLESS_DEPTH) return Double.NaN;
        double value = samples.value[finite];
        for (double middle = inside / 2 + outside / 2;
                middle != inside && middle != outside;
                middle = inside / 2 + outside / 2) {
            if (value < samples.top - UNDERFLOW_DEPTH) return Double.NaN;
            double found = LogDensityTable.valueAt(target, middle);
            if (Double.isFinite(found)) {
                inside = middle;
                value = found;
            } else outside = middle;
        }
        boolean overflowed = overflows && Math.abs(inside) > EXTREME_LOG;
        if (overflowed && value + Math.log(Math.abs(inside)) < largestLogMass() - MASSLESS_DEPTH) return Double.NaN;
        // A tail that overflows while it still holds mass is left to the test of integrability.
        return Math.abs(inside) > EXTREME || value > EXTREME ? Double.NaN : outside;
    }

    private double largestLogMass() {
        double largest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < samples.size(); i++) {
            if (Double.isFinite(samples.value[i])) largest = Math.max(largest, samples.logMass(i));
        }
        return largest;
    }

    private void requireZero(int first, int last, double from, double to, Support support) {
        int plainest = -1;
        for (int i = first; i <= last; i++) {
            boolean overflow = Math.abs(samples.x[i]) > EXTREME && i != first && i != last;
            boolean outermost = i == 0 || i == samples.size() - 1;
            if (samples.value[i] == Double.NEGATIVE_INFINITY || overflow || outermost) continue;
            if (plainest < 0 || oddness(i, from, to) < oddness(plainest, from, to)) plainest = i;
        }
        if (plainest < 0) return;
        String place = " at x = " + Numbers.text(samples.x[plainest], 6) + ", inside the support " + support;
        if (samples.value[plainest] > 0) {
            throw new InputException("the density cannot be integrated: the log density is +inf" + place);
        }
        throw new InputException("the log density is NaN" + place + "; " + advice(from, to, support));
    }

    private String advice(double from, double to, Support support) {
        boolean left = from == support.lower();
        boolean right = to == support.upper();
        if (left == right) return "look for a log, root or power of a negative number";
        String end = Numbers.text(left ? to : from, 12);
        if (declared) {
            return "it is undefined or overflows beyond x = " + end
                    + " on the unconstrained scale, so give the parameter a bound where it is declared";
        }
        return "if the density is meant to end at " + end + ", give the support as "
                + Numbers.text(left ? to : support.lower(), 12) + ","
                + Numbers.text(left ? support.upper() : from, 12);
    }

    /** Prefers, as the example in a message, a point about 1 from the edge. */
    private double oddness(int i, double from, double to) {
        double distance = Math.min(samples.x[i] - from, to - samples.x[i]);
        return Math.abs(Math.log(Double.isFinite(distance) ? distance : Math.abs(samples.x[i])));
    }
}
