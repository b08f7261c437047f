package org.mixrate.line.kernel;

import static org.mixrate.math.Panel.NODES;
import static org.mixrate.math.Panel.WIDTH;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Panel;

/** Adaptive quadrature over the score of an update's second continuous draw, for one starting point. */
record OuterPanels(DrawQuadrature quadrature, int draws, int draw, double x, Accuracy accuracy) {
    private static final double[] FIRST_CUTS = {-6.87, -3.3, 0.07, 3.4, 6.83};
    private static final int MOST_PANELS = 60;
    private static final double FARTHEST_SCORE = 36;

    /** The outer integral gets no finer tolerance than this, a margin over rounding chosen by judgement. */
    private static final double LEAST_TOLERANCE = 1e-11;

    /** An interval of the score; {@code frontier} is as in {@link NoiseCell}. */
    private record Span(double from, double to, int frontier) {}

    /** Adds the cases of the panels that are kept, none of which spans a given cut, and returns the estimated error. */
    double integrate(double[] cuts, List<DrawQuadrature.Case> cases) {
        double[] ends = new DoubleList().addAll(FIRST_CUTS).addAll(cuts).toSortedSet();
        Deque<Span> pending = new ArrayDeque<>();
        for (int i = 0; i + 1 < ends.length; i++)
            pending.add(new Span(ends[i], ends[i + 1], i == 0 ? -1 : i + 2 == ends.length ? 1 : 0));
        double tolerance = Math.max(10 * accuracy.tolerance(), LEAST_TOLERANCE);
        double error = 0;
        for (int used = 1; !pending.isEmpty(); used++) {
            Span span = pending.remove();
            Optional<List<List<DrawQuadrature.Case>>> groups = evaluate(span);
            if (groups.isEmpty()) return Double.POSITIVE_INFINITY;
            double[][] summaries = summarise(groups.get());
            if (span.frontier != 0) {
                double edge = span.frontier < 0 ? span.from : span.to;
                int node = span.frontier < 0 ? 1 : NODES;
                double beyond = summaries[0][node] / ((span.to - span.from) / 2) / Math.abs(edge);
                if (beyond > tolerance && Math.abs(edge) < FARTHEST_SCORE) {
                    double far = edge + 3 * span.frontier;
                    pending.add(new Span(Math.min(edge, far), Math.max(edge, far), span.frontier));
                } else error += beyond;
            }
            double estimate = gaussError(summaries[1]) + gaussError(summaries[2]);
            if (estimate > tolerance * Math.max(1, Panel.integral(summaries[0], 0))
                    && used + pending.size() < MOST_PANELS + cuts.length) {
                pending.add(new Span(span.from, span.from / 2 + span.to / 2, 0));
                pending.add(new Span(span.from / 2 + span.to / 2, span.to, 0));
            } else {
                error += estimate;
                groups.get().forEach(cases::addAll);
            }
        }
        return error;
    }

    private Optional<List<List<DrawQuadrature.Case>>> evaluate(Span span) {
        double[] nodes = Panel.positions(span.from, span.to);
        List<double[]> scores = new ArrayList<>();
        double[] weights = new double[NODES];
        for (int j = 1; j <= NODES; j++) {
            scores.add(new double[draws]);
            scores.get(j - 1)[draw] = nodes[j];
            double density = Math.exp(-nodes[j] * nodes[j] / 2) / Math.sqrt(2 * Math.PI);
            weights[j - 1] = Panel.weight(j) * (span.to - span.from) / 2 * density;
        }
        return quadrature.integrate(x, scores, weights, accuracy);
    }

    /** At each node: the size of the step, the derivative of its mean, and the mean of a bounded function of it. */
    private double[][] summarise(List<List<DrawQuadrature.Case>> groups) {
        double[][] summaries = new double[3][WIDTH];
        double[] mass = new double[WIDTH];
        double[] mean = new double[WIDTH];
        double stretch = 0;
        for (int j = 1; j <= NODES; j++) {
            for (StartingPoint origin : groups.get(j - 1)) {
                for (Branch branch : origin.branches) {
                    double magnification = accuracy.magnification(
                            x, origin.logWeight, branch.shift[NODES / 2], branch.shift[NODES / 2]);
                    summaries[0][j] +=
                            (Panel.absoluteIntegral(branch.flow, 0) + Panel.integral(branch.mass, 0)) * magnification;
                    if (j == NODES / 2) stretch += Panel.integral(branch.mass, 0) * (branch.to() - branch.from());
                    for (int i = 1; i <= NODES; i++) {
                        summaries[1][j] += Panel.weight(i) * (branch.flow[i] + branch.source[i] * branch.shift[i]);
                        mass[j] += Panel.weight(i) * branch.mass[i];
                        mean[j] += Panel.weight(i) * branch.mass[i] * branch.shift[i];
                    }
                }
                for (Atom atom : origin.atoms) summaries[1][j] += atom.source() * atom.shift();
            }
        }
        double centre = mean[NODES / 2] / mass[NODES / 2];
        double range = Math.abs(mean[2] / mass[2] - centre) + Math.abs(mean[NODES - 1] / mass[NODES - 1] - centre);
        double scale = range + stretch / mass[NODES / 2] + 1e-5 * (Math.abs(x) + Math.abs(centre));
        for (int j = 1; j <= NODES; j++) {
            summaries[2][j] = scale > 0 ? (mean[j] - centre * mass[j]) / scale : 0;
            for (double[] summary : summaries) summary[j] /= Panel.weight(j);
        }
        return summaries;
    }

    /** Over a whole panel Gauss's rule has twice the order of the polynomial, so a small error is squared. */
    private static double gaussError(double[] values) {
        double error = Panel.error(values, 0);
        return error > 0 ? error * Math.min(1, 1000 * error / Panel.absoluteIntegral(values, 0)) : 0;
    }
}
