package org.mixrate.line.spectrum;

import java.util.stream.IntStream;
import org.mixrate.chain.Target;
import org.mixrate.line.kernel.Weighting;
import org.mixrate.line.survey.Survey;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Rounding;

/**
 * A mesh on whose cells the log density changes by a bounded amount. It ends where the log density has fallen by a
 * given depth below that of the nearest modes.
 *
 * <p>As a {@link Weighting} it is 1/π, since a test function f may grow until π f² is constant.
 */
public final class DepthMesh implements Weighting {
    private static final int MOST_HALVINGS = 7;
    private static final int MOST_EDGES = 320;

    /** A mesh usually ends within this many interquartile ranges of the modes. Both constants are by judgement. */
    private static final double USUAL_REACH = 1e4;

    /** An edge is dropped within this share of the spacing of the marks from a wall or another edge. */
    private static final double CROWDED = 1e-5;

    private final Survey survey;
    private final Target.Evaluator target;
    private final double[] modes;
    private final double[] modeLevels;
    private final double depth;
    private final double[] edges;
    private final double[] levels;

    /** The log density changes by at most {@code fall} over a cell. The {@code hints} become edges too. */
    public DepthMesh(Survey survey, double depth, double fall, double[] hints) {
        this(survey, depth, fall, hints, USUAL_REACH);
    }

    /** The same, going no farther from the modes than {@code spreads} times the distance between the quartiles. */
    public DepthMesh(Survey survey, double depth, double fall, double[] hints, double spreads) {
        this.survey = survey;
        this.depth = depth;
        target = survey.target().evaluator();
        modes = survey.modes();
        modeLevels = new double[modes.length];
        for (int i = 0; i < modes.length; i++) {
            double aside = survey.markSpacing(modes[i]) / 8;
            modeLevels[i] = Math.max(logDensity(modes[i] - aside), logDensity(modes[i] + aside));
        }
        double reach = spreads * survey.law().spread();
        double[] walls = survey.walls();
        DoubleList coarse = new DoubleList();
        for (double x : new DoubleList().addAll(survey.marks()).addAll(hints).toSortedSet()) {
            double near = CROWDED * survey.markSpacing(x);
            boolean besideWall = DoubleList.rank(walls, x + near) > DoubleList.rank(walls, x - near);
            double fromEnd = Math.min(x - survey.hull().lower(), survey.hull().upper() - x);
            // A cell much narrower than the density's own scale at an end is too small a target for the steps into it.
            besideWall |= fromEnd < 100 * near && !survey.target().support().circular();
            boolean crowded = !survey.isWall(x)
                    && (besideWall || (coarse.size() > 0 && x - coarse.get(coarse.size() - 1) < near));
            if (x >= modes[0] - reach && x <= modes[modes.length - 1] + reach && !crowded) coarse.add(x);
        }
        DoubleList kept = new DoubleList();
        for (int i = 0; i + 1 < coarse.size(); i++) divide(coarse.get(i), coarse.get(i + 1), fall, 0, kept);
        if (survey.target().support().circular())
            kept.addAll(coarse.toArray()).add(-Math.PI).add(Math.PI);
        edges = thinned(kept.toSortedSet());
        levels = new double[edges.length];
        for (int i = 0; i < edges.length; i++) {
            double left = i == 0 ? Double.NEGATIVE_INFINITY : levelNear(edges[i], edges[i - 1]);
            double right = i + 1 == edges.length ? Double.NEGATIVE_INFINITY : levelNear(edges[i], edges[i + 1]);
            levels[i] = Math.max(Math.max(left, right), floorAt(edges[i]) - 2 * fall);
        }
    }

    /** Any test function gives a bound, so a target with too many features gets a mesh that skips some. */
    private static double[] thinned(double[] all) {
        return IntStream.range(0, all.length)
                .filter(i -> i % (1 + all.length / MOST_EDGES) == 0 || i + 1 == all.length)
                .mapToDouble(i -> all[i])
                .toArray();
    }

    private void divide(double from, double to, double fall, int halvings, DoubleList kept) {
        double middle = from / 2 + to / 2;
        if (isDeep(from, to)) return;
        double change = Math.abs(levelNear(from, to) - levelNear(to, from));
        if (change <= fall || halvings == MOST_HALVINGS || to - from < Rounding.CELL_ULPS * Math.ulp(from)) {
            kept.add(from).add(to);
            return;
        }
        divide(from, middle, fall, halvings + 1, kept);
        divide(middle, to, fall, halvings + 1, kept);
    }

    /** Whether a cell lies wholly below the depth, or outside the support. */
    boolean isDeep(double from, double to) {
        double middle = from / 2 + to / 2;
        return !survey.contains(middle) || !(Math.max(levelNear(from, to), levelNear(to, from)) > floorAt(middle));
    }

    private double floorAt(double x) {
        int next = DoubleList.rank(modes, x);
        return Math.min(modeLevels[Math.max(next - 1, 0)], modeLevels[Math.min(next, modes.length - 1)]) - depth;
    }

    /** The log density just inside an end of a cell, where it is finite even if the end is a wall. */
    private double levelNear(double end, double otherEnd) {
        return logDensity(end + (otherEnd - end) / 64);
    }

    private double logDensity(double x) {
        return logDensities(new double[] {x})[0];
    }

    double[] logDensities(double[] x) {
        return logDensities(survey, target, x);
    }

    /** The normalised log density, which is −∞ outside the support and wherever it is not finite. */
    public static double[] logDensities(Survey survey, Target.Evaluator target, double[] x) {
        double[] values = new double[x.length];
        target.evaluate(x.length, x, values, null, null);
        for (int i = 0; i < x.length; i++) {
            boolean finite = survey.contains(x[i]) && Double.isFinite(values[i]);
            values[i] = finite ? values[i] - survey.logNormaliser() : Double.NEGATIVE_INFINITY;
        }
        return values;
    }

    public double[] edges() {
        return edges.clone();
    }

    /** Where a test function may jump. */
    public double[] breaks() {
        return survey.walls().length < MOST_EDGES / 8 ? survey.walls() : new double[0];
    }

    /** The same, and where the cells turn deep, so that a function that is fitted above the depth is 0 below it. */
    double[] breaksAndCutoffs() {
        DoubleList breaks = new DoubleList().addAll(breaks());
        for (int i = 1; i + 1 < edges.length; i++) {
            if (isDeep(edges[i - 1], edges[i]) != isDeep(edges[i], edges[i + 1])) breaks.add(edges[i]);
        }
        return breaks.toSortedSet();
    }

    @Override
    public boolean meetsDerivative() {
        return false;
    }

    @Override
    public double logAt(double x) {
        int next = DoubleList.rank(edges, x);
        if (next == 0 || next == edges.length) return -levels[Math.max(next - 1, 0)];
        double share = (x - edges[next - 1]) / (edges[next] - edges[next - 1]);
        return -levels[next - 1] - share * (levels[next] - levels[next - 1]);
    }

    @Override
    public double logPeak(double from, double to) {
        double peak = Math.max(logAt(from), logAt(to));
        for (int i = DoubleList.rank(edges, from); i < edges.length && edges[i] < to; i++) {
            peak = Math.max(peak, -levels[i]);
        }
        return peak;
    }
}
