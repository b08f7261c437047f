package org.mixrate.line.scan;

import java.util.List;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.line.survey.Survey;
import org.mixrate.math.DoubleList;

/** Where a scan takes its first samples. */
final class ScanPoints {
    private static final int PER_CELL = 5;
    /** A tail that may oscillate gets this many close samples near each rung, and a few between the rungs. */
    private static final int PATCH = 32;

    private static final int SPARSE = 6;

    /** If its period is known, the close samples span a whole one, which holds this many. */
    private static final int PER_PERIOD = 192;

    private final Survey survey;
    private final Discontinuities walls;
    private final double[] mesh;
    private final double[] marks;
    private final double[] grid;
    private final double phase;
    private final double from;
    private final double to;
    private final double bulkFrom;
    private final double bulkTo;
    private final int patch;
    private final double patchSpacing;

    ScanPoints(ScanLayout layout, double[] mesh, double phase, double period) {
        survey = layout.survey();
        walls = layout.walls();
        this.phase = phase;
        grid = layout.grid(mesh, PER_CELL, phase);
        from = mesh[0];
        to = mesh[mesh.length - 1];
        bulkFrom = survey.law().quantile(PiecewiseLaw.BULK_FROM);
        bulkTo = survey.law().quantile(PiecewiseLaw.BULK_TO);
        marks = survey.marks();
        this.mesh = mesh;
        int inBulk = DoubleList.rank(marks, bulkTo) - DoubleList.rank(marks, bulkFrom);
        patch = period > 0 ? PER_PERIOD + 4 : PATCH;
        patchSpacing = period > 0 ? period / PER_PERIOD : (bulkTo - bulkFrom) / (3 * Math.max(inBulk, 4));
    }

    /** The points of an interval that lie between the starts of its two limit sequences, ascending. */
    double[] within(ScanInterval interval) {
        double lowest = interval.from();
        double highest = interval.to();
        for (LimitSequence approach : interval.approaches()) {
            double limit = approach.rungs.length > 0 && isInWindow(approach.rungs[0])
                    ? approach.before(approach.rungs.length)
                    : approach.start;
            if (approach.direction < 0) lowest = limit;
            else highest = limit;
        }
        DoubleList points = new DoubleList();
        for (double x : grid) {
            if (x > lowest && x < highest) points.add(x);
        }
        addFeatures(points, lowest, highest);
        double width = interval.to() - interval.from();
        for (LimitSequence approach : interval.approaches()) {
            if (!approach.isToKink() || Double.isInfinite(width)) continue;
            // A cell of the mesh may span many kinks, and the function jumps at each.
            int inner = width < walls.kinkScale(approach.end) / 2 ? 1 : 3;
            if (points.size() >= inner) continue;
            for (int j = 1; j <= inner; j++) points.add(interval.from() + width * j / (inner + 1));
        }
        return points.toSortedSet();
    }

    /** The points within all the intervals, and the rungs toward their kinks, ascending. */
    double[] first(List<ScanInterval> intervals) {
        DoubleList points = new DoubleList();
        for (ScanInterval interval : intervals) {
            points.addAll(within(interval));
            for (LimitSequence approach : interval.approaches()) {
                if (approach.isToKink()) points.addAll(along(approach, 0, approach.rungs.length));
            }
        }
        return points.toSortedSet();
    }

    /** The rungs from {@code first} up to {@code end} and the points between them, ascending. */
    double[] along(LimitSequence approach, int first, int end) {
        DoubleList points = new DoubleList();
        for (int k = first; k < end; k++) {
            points.add(approach.rungs[k]);
            if (!(approach.isToKink() && k + 1 == approach.rungs.length))
                addBetween(points, approach.before(k), approach.rungs[k], k);
        }
        double near = approach.before(first);
        double far = approach.rungs[end - 1];
        if (!isInWindow(far)) addFeatures(points, Math.min(near, far), Math.max(near, far));
        return points.toSortedSet();
    }

    /** Marks that lie closer together than the mesh's edges, or than the rungs beyond it, outline a feature. */
    private void addFeatures(DoubleList points, double lowest, double highest) {
        for (int i = DoubleList.rank(marks, lowest); i + 1 < marks.length && marks[i + 1] < highest; i++) {
            double width = marks[i + 1] - marks[i];
            int cell = DoubleList.rank(mesh, marks[i] + width / 2);
            double spacing = cell == 0
                    ? (from - marks[i + 1]) / 2
                    : cell == mesh.length ? (marks[i] - to) / 2 : mesh[cell] - mesh[cell - 1];
            for (int j = 0; j < PER_CELL && width < spacing / 2; j++)
                points.add(marks[i] + (j + phase) * width / PER_CELL);
        }
    }

    private void addBetween(DoubleList points, double near, double far, int rung) {
        if (far >= from && far <= to) return;
        int sparse = ripplesAt(far) ? SPARSE : rung < 2 ? 3 : 0;
        for (int j = 0; j < sparse; j++) points.add(near + (far - near) * (j + phase) / sparse);
        for (int j = 1; ripplesAt(far) && j <= patch && j * patchSpacing < Math.abs(far - near); j++) {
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
    double supAround(IntervalValues samples, int function, double x) {
        return samples.sup(function, x - patch * patchSpacing, x + patch * patchSpacing);
    }
}
