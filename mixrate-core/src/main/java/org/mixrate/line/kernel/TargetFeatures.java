package org.mixrate.line.kernel;

import org.mixrate.chain.Sampler;
import org.mixrate.chain.Support;
import org.mixrate.line.survey.Survey;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Rounding;

/** What quadrature over a step must know of the target: where it breaks, and where it has features to resolve. */
final class TargetFeatures {
    /** One panel may span this many of the survey's marks; its nodes then still sample every feature. */
    static final int MARKS_PER_PANEL = 4;

    /** The errors allowed for finite differences of a black box, in its slope and its Hessian, by judgement. */
    private static final double BLACK_BOX_NOISE = 1e-10;

    private static final double BLACK_BOX_HESSIAN_NOISE = 1e-7;

    /** For the landing point of a written update, which has no target. */
    static final TargetFeatures NONE = new TargetFeatures(false);

    /** For switching functions, whose only break is at zero. */
    static final TargetFeatures OF_SWITCHES = new TargetFeatures(true);

    /** The finite ends of the pieces and the breaks inside them, ascending. */
    final double[] walls;

    final double[] marks;
    /** No panel narrower than this spans too many marks. */
    final double finestSpan;
    /** Rounding in the log density and its derivatives, at the least. */
    final double noise;
    /** The relative error that a Hessian from finite differences puts into the derivatives. */
    final double hessianNoise;

    /** The marks and modes, between which the log density is monotone, and its values there; none unless kinks are many. */
    private double[] turns = {};

    private double[] heights = {};
    private final boolean ofSwitches;
    private final boolean[] positiveDensity;
    private final double breaksKnownFrom;
    private final double breaksKnownTo;

    /** The circle is unrolled onto the line, for as many turns as any analysable step takes. */
    TargetFeatures(Survey survey, Sampler sampler) {
        boolean usesHessian = sampler.gradients() > 0;
        if (!survey.kinks().isEmpty() && !survey.mayRipple() && sampler.adjusted() && sampler.local())
            readHeights(survey);
        Support support = survey.target().support();
        ofSwitches = false;
        walls = unrolled(survey.walls(), support);
        positiveDensity = new boolean[walls.length + 1];
        for (int i = 1; i < walls.length; i++)
            positiveDensity[i] = survey.contains(support.wrap(walls[i - 1] / 2 + walls[i] / 2));
        positiveDensity[0] = support.circular() || survey.contains(-Double.MAX_VALUE);
        positiveDensity[walls.length] = support.circular() || survey.contains(Double.MAX_VALUE);
        marks = unrolled(survey.marks(), support);
        double finest = Double.POSITIVE_INFINITY;
        for (int i = MARKS_PER_PANEL; i < marks.length; i++)
            finest = Math.min(finest, marks[i] - marks[i - MARKS_PER_PANEL]);
        finestSpan = finest;
        noise = survey.noise() + (survey.isBlackBox() ? BLACK_BOX_NOISE : 0);
        hessianNoise = survey.isBlackBox() && usesHessian ? BLACK_BOX_HESSIAN_NOISE : 0;
        boolean everywhere = survey.knowsAllBreaks() && !support.circular();
        double[] known = survey.knowsAllBreaks() ? walls : survey.breaks();
        breaksKnownFrom = everywhere ? Double.NEGATIVE_INFINITY : known.length == 0 ? Double.NaN : known[0];
        breaksKnownTo =
                everywhere ? Double.POSITIVE_INFINITY : known.length == 0 ? Double.NaN : known[known.length - 1];
    }

    private TargetFeatures(boolean ofSwitches) {
        this.ofSwitches = ofSwitches;
        walls = ofSwitches ? new double[] {0} : new double[0];
        positiveDensity = new boolean[] {true, true};
        marks = new double[0];
        finestSpan = breaksKnownTo = Double.POSITIVE_INFINITY;
        breaksKnownFrom = Double.NEGATIVE_INFINITY;
        noise = hessianNoise = 0;
    }

    /** Nothing is known of the height beside a wall that is no kink. */
    private void readHeights(Survey survey) {
        turns = new DoubleList().addAll(survey.marks()).addAll(survey.modes()).toSortedSet();
        heights = new double[turns.length];
        survey.target().evaluator().evaluate(turns.length, turns, heights, null, null);
        for (int i = 0; i < turns.length; i++) {
            if (survey.isWall(turns[i]) && survey.kinks().at(turns[i]).isEmpty()) heights[i] = Double.POSITIVE_INFINITY;
        }
    }

    /** An upper bound on the log density between two points; +∞ or NaN if none is known. */
    double logPeak(double from, double to) {
        int first = DoubleList.rank(turns, from) - 1;
        int last = DoubleList.rank(turns, to);
        if (first < 0 || last == turns.length) return Double.POSITIVE_INFINITY;
        double peak = heights[first];
        for (int i = first + 1; i <= last; i++) peak = Math.max(peak, heights[i]);
        return peak;
    }

    private static double[] unrolled(double[] points, Support support) {
        if (!support.circular()) return points;
        DoubleList all = new DoubleList();
        for (int turn = -Wrapping.MOST_TURNS; turn <= Wrapping.MOST_TURNS; turn++) {
            for (double x : points)
                all.add(Math.abs(x) == Math.PI ? (2 * turn + Math.signum(x)) * Math.PI : x + 2 * Math.PI * turn);
        }
        return all.toSortedSet();
    }

    /** The point from which the stops of a step from x are measured. */
    double origin(double x) {
        return ofSwitches ? 0 : x;
    }

    /** The least change in ξ that is taken to show in a stop. The rounding inside a switching function is unknown. */
    double leastResolution() {
        return ofSwitches ? Rounding.RELATIVE : 0;
    }

    /** Whether the density is positive at x + shift, judged without rounding the sum. */
    boolean hasPositiveDensity(double x, double shift) {
        int region = DoubleList.rank(walls, x + shift);
        while (region > 0 && shift < walls[region - 1] - x) region--;
        while (region < walls.length && shift > walls[region] - x) region++;
        return positiveDensity[region] && Double.isFinite(shift);
    }

    /** Whether every break between the two points is known. */
    boolean knowsBreaksBetween(double from, double to) {
        return from >= breaksKnownFrom && to <= breaksKnownTo;
    }
}
