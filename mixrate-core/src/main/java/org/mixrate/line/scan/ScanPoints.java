package org.mixrate.line.scan;

import org.mixrate.line.survey.Survey;
import org.mixrate.numerics.DoubleList;

/** Where a scan takes its first samples. */
final class ScanPoints {
    private static final int PER_CELL = 5;
    /** A tail that may ripple is sampled densely on a patch of each interval, and sparsely across the rest. */
    private static final int PATCH = 32;

    private static final int SPARSE = 6;

    private final Survey survey;
    private final double[] grid;
    private final double phase;
    private final double from;
    private final double to;
    private final double bulkFrom;
    private final double bulkTo;
    private final double patchSpacing;

    ScanPoints(Layout layout, double[] mesh, double phase) {
        survey = layout.survey();
        this.phase = phase;
        grid = layout.grid(mesh, PER_CELL, phase);
        from = mesh[0];
        to = mesh[mesh.length - 1];
        bulkFrom = survey.law().quantile(0.001);
        bulkTo = survey.law().quantile(0.999);
        double[] marks = survey.marks();
        int inBulk = DoubleList.rank(marks, bulkTo) - DoubleList.rank(marks, bulkFrom);
        patchSpacing = (bulkTo - bulkFrom) / (3 * Math.max(inBulk, 4));
    }

    double[] on(Stretch stretch) {
        DoubleList points = new DoubleList();
        double lowest = stretch.from();
        double highest = stretch.to();
        for (Approach approach : stretch.approaches()) {
            points.addAll(approach.rungs);
            double last = approach.before(approach.rungs.length);
            if (approach.direction < 0) lowest = last;
            else highest = last;
            for (int k = 0; k < approach.rungs.length; k++) addBetween(points, approach.before(k), approach.rungs[k], k);
        }
        for (double x : grid) {
            if (x > lowest && x < highest) points.add(x);
        }
        double[] marks = survey.marks();
        for (int i = DoubleList.rank(marks, lowest); i + 1 < marks.length && marks[i + 1] < highest; i++) {
            // Beyond the window, marks that are closer than a rung apart outline a feature.
            double width = marks[i + 1] - marks[i];
            double beyond = Math.max(from - marks[i + 1], marks[i] - to);
            for (int j = 0; j < PER_CELL && width < beyond / 4; j++) points.add(marks[i] + (j + phase) * width / PER_CELL);
        }
        return points.toSortedSet();
    }

    private void addBetween(DoubleList points, double near, double far, int rung) {
        if (far >= from && far <= to) return;
        int sparse = ripplesAt(far) ? SPARSE : rung < 2 ? 3 : 0;
        for (int j = 0; j < sparse; j++) points.add(near + (far - near) * (j + phase) / sparse);
        for (int j = 1; ripplesAt(far) && j <= PATCH && j * patchSpacing < Math.abs(far - near); j++) {
            points.add(far + Math.copySign(j * patchSpacing, near - far));
        }
    }

    boolean isInBulk(double x) {
        return x >= bulkFrom && x <= bulkTo;
    }

    boolean isInWindow(double x) {
        return x >= from && x <= to;
    }

    boolean ripplesAt(double x) {
        return !isInWindow(x) && survey.mayRipple();
    }

    /** Whether two samples are close enough for their neighbours to say what lies between them. */
    boolean isResolved(double left, double right) {
        return right - left < 2 * patchSpacing || !(ripplesAt(left) || ripplesAt(right));
    }

    /** The largest value on the patch that holds x. */
    double supAround(Track track, int function, double x) {
        return track.sup(function, x - PATCH * patchSpacing, x + PATCH * patchSpacing);
    }
}
