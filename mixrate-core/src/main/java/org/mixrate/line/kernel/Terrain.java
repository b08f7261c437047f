package org.mixrate.line.kernel;

import org.mixrate.chain.Support;
import org.mixrate.line.survey.Survey;
import org.mixrate.numerics.DoubleList;

/** What quadrature over a step must know of the target: where it breaks, and where it has features to resolve. */
final class Terrain {
    /** One panel may span this many marks; its nodes then fall on every feature. */
    static final int MARKS_PER_PANEL = 4;

    private static final int TURNS = 150;
    private static final double[] EVERYWHERE = {Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY};

    /** The finite ends of the pieces and the breaks inside them, ascending. */
    final double[] walls;

    final double[] marks;
    /** No panel narrower than this spans too many marks. */
    final double finestSpan;
    /** Rounding in the log density and its derivatives, at the least. */
    final double noise;
    /** The relative error that a Hessian from finite differences puts into the derivatives. */
    final double hessianNoise;

    private final Kind kind;
    private final boolean[] inhabited;
    private final double chartedFrom;
    private final double chartedTo;

    private enum Kind {
        STATES,
        SWITCHES
    }

    private Terrain(Kind kind, double[] walls, boolean[] inhabited, double[] marks, double[] noises, double[] charted) {
        this.kind = kind;
        this.walls = walls;
        this.inhabited = inhabited;
        this.marks = marks;
        noise = noises[0];
        hessianNoise = noises[1];
        chartedFrom = charted[0];
        chartedTo = charted[1];
        double finest = Double.POSITIVE_INFINITY;
        for (int i = MARKS_PER_PANEL; i < marks.length; i++)
            finest = Math.min(finest, marks[i] - marks[i - MARKS_PER_PANEL]);
        finestSpan = finest;
    }

    /** A target's. The circle is unrolled onto the line, for as many turns as any analysable step takes. */
    static Terrain of(Survey survey, boolean usesHessian) {
        Support support = survey.target().support();
        double[] walls = unrolled(survey.walls(), support);
        boolean[] inhabited = new boolean[walls.length + 1];
        for (int i = 1; i < walls.length; i++)
            inhabited[i] = survey.contains(support.wrap(walls[i - 1] / 2 + walls[i] / 2));
        inhabited[0] = support.circular() || survey.contains(-Double.MAX_VALUE);
        inhabited[walls.length] = support.circular() || survey.contains(Double.MAX_VALUE);
        double[] noises = {
            survey.noise() + (survey.isBlackBox() ? 1e-10 : 0), survey.isBlackBox() && usesHessian ? 1e-7 : 0
        };
        double[] charted = EVERYWHERE;
        if (!survey.knowsAllBreaks() || support.circular()) {
            double[] known = survey.knowsAllBreaks() ? walls : survey.breaks();
            charted = known.length == 0
                    ? new double[] {Double.NaN, Double.NaN}
                    : new double[] {known[0], known[known.length - 1]};
        }
        return new Terrain(Kind.STATES, walls, inhabited, unrolled(survey.marks(), support), noises, charted);
    }

    private static double[] unrolled(double[] points, Support support) {
        if (!support.circular()) return points;
        DoubleList all = new DoubleList();
        for (int turn = -TURNS; turn <= TURNS; turn++) {
            for (double x : points)
                all.add(Math.abs(x) == Math.PI ? (2 * turn + Math.signum(x)) * Math.PI : x + 2 * Math.PI * turn);
        }
        return all.toSortedSet();
    }

    /** With nothing in the way. */
    static Terrain open() {
        return new Terrain(Kind.STATES, new double[0], new boolean[] {true}, new double[0], new double[2], EVERYWHERE);
    }

    /** For switching functions, whose one wall is their zero. */
    static Terrain ofSwitches() {
        return new Terrain(
                Kind.SWITCHES, new double[1], new boolean[] {true, true}, new double[0], new double[2], EVERYWHERE);
    }

    /** What the stops of a step from x count from. */
    double origin(double x) {
        return kind == Kind.STATES ? x : 0;
    }

    /** The least change in ξ that is taken to show in a stop. The rounding inside a switching function is unknown. */
    double leastGrain() {
        return kind == Kind.STATES ? 0 : 1e-13;
    }

    /** Whether the density is positive at x + shift, judged without rounding the sum. */
    boolean isInhabited(double x, double shift) {
        int region = DoubleList.rank(walls, x + shift);
        while (region > 0 && shift < walls[region - 1] - x) region--;
        while (region < walls.length && shift > walls[region] - x) region++;
        return inhabited[region] && Double.isFinite(shift);
    }

    /** Whether every break between the two points is known. */
    boolean isCharted(double from, double to) {
        return from >= chartedFrom && to <= chartedTo;
    }
}
