package org.mixrate.line.kernel;

import org.mixrate.line.survey.Survey;
import org.mixrate.numerics.DoubleList;

/** What quadrature over a step must know of the target: where it breaks, and where it has features to resolve. */
final class Terrain {
    /** One panel may span this many marks; its nodes then fall on every feature. */
    static final int MARKS_PER_PANEL = 4;

    /** The finite ends of the pieces and the breaks inside them, ascending. */
    final double[] walls;

    final double[] marks;
    /** No panel narrower than this spans too many marks. */
    final double finestSpan;
    /** Rounding in the log density and its derivatives, at the least. */
    final double noise;
    /** The relative error that a Hessian from finite differences puts into the derivatives. */
    final double hessianNoise;

    private final boolean[] inhabited;
    private final double chartedFrom;
    private final double chartedTo;

    Terrain(Survey survey, boolean usesHessian) {
        double[] breaks = survey.breaks();
        walls = survey.walls();
        inhabited = new boolean[walls.length + 1];
        for (int i = 0; i <= walls.length; i++) {
            inhabited[i] = survey.contains(i == 0 ? -Double.MAX_VALUE : Math.nextUp(walls[i - 1]));
        }
        marks = survey.marks();
        double finest = Double.POSITIVE_INFINITY;
        for (int i = MARKS_PER_PANEL; i < marks.length; i++) {
            finest = Math.min(finest, marks[i] - marks[i - MARKS_PER_PANEL]);
        }
        finestSpan = finest;
        noise = survey.noise() + (survey.isBlackBox() ? 1e-10 : 0);
        hessianNoise = survey.isBlackBox() && usesHessian ? 1e-7 : 0;
        boolean complete = survey.knowsAllBreaks();
        chartedFrom = complete ? Double.NEGATIVE_INFINITY : breaks.length == 0 ? Double.NaN : breaks[0];
        chartedTo = complete ? Double.POSITIVE_INFINITY : breaks.length == 0 ? Double.NaN : breaks[breaks.length - 1];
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
