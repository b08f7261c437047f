package org.mixrate.line;

import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import org.mixrate.chain.Target;
import org.mixrate.line.spectrum.DepthMesh;
import org.mixrate.line.survey.PiecewiseLaw;
import org.mixrate.line.survey.Survey;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Rounding;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;

/**
 * The integral of a function's square against a density, toward infinity or toward a point. It is taken in logs on a
 * geometric grid, for as far as doubles reach, so it sees growth that wins only far beyond any mesh.
 */
record TailIntegral(UnaryOperator<double[]> logDensities) {
    /** The log of the ratio of neighbouring distances, at first. */
    private static final double FIRST_SPACING = 0.02;

    /** The spacing grows by this factor, so that some 300 points span the range of a double. */
    private static final double SPACING_GROWTH = 1.025;

    private static final double FARTHEST = 1e300;

    /** An integrand that falls by less than this for each e-fold of the distance counts as divergent, by judgement. */
    private static final double LEAST_DECAY = 0.01;

    /** The decay is read over this many points, so that an oscillation does not decide it. */
    private static final int SPAN = 8;

    static TailIntegral ofTarget(Survey survey) {
        Target.Evaluator target = survey.target().evaluator();
        return new TailIntegral(x -> DepthMesh.logDensities(survey, target, x));
    }

    static TailIntegral of(PiecewiseLaw law) {
        return new TailIntegral(x -> Vectors.map(x, point -> Math.log(law.density(point))));
    }

    /** From {@code start} outward, away from the centre; +∞ if it diverges. */
    double outward(double centre, double start, DoubleUnaryOperator function) {
        return along(centre, start, 1, FARTHEST, function);
    }

    /** From {@code start} to a point at which the function or the density may have a pole; +∞ if it diverges. */
    double toward(double point, double start, DoubleUnaryOperator function) {
        return along(point, start, -1, nearest(point), function);
    }

    /** The least distance from a point that rounding leaves accurate. */
    static double nearest(double point) {
        return Math.max(1 / FARTHEST, Rounding.DISTANCE_ULPS * Math.ulp(point));
    }

    private double along(double origin, double start, int way, double limit, DoubleUnaryOperator function) {
        DoubleList grid = new DoubleList();
        double spacing = FIRST_SPACING;
        for (double offset = start - origin; offset != 0 && way * (limit - Math.abs(offset)) > 0; ) {
            grid.add(origin + offset);
            offset *= Math.exp(way * spacing);
            spacing *= SPACING_GROWTH;
        }
        double[] x = grid.toArray();
        double[] logDensity = logDensities.apply(x);
        double[] position = new double[x.length];
        double[] logSquare = new double[x.length];
        double[] logIntegrand = new double[x.length];
        int count = 0;
        boolean overflows = false;
        for (; count < x.length && Double.isFinite(logDensity[count]); count++) {
            double value = Math.abs(function.applyAsDouble(x[count]));
            overflows = value == Double.POSITIVE_INFINITY;
            if (!Double.isFinite(value)) break;
            double logDistance = Math.log(Math.abs(x[count] - origin));
            position[count] = way * logDistance;
            logSquare[count] = 2 * Math.log(value);
            logIntegrand[count] = logSquare[count] + logDensity[count] + logDistance;
        }
        double sum = 0;
        for (int i = 1; i < count; i++)
            sum += (position[i] - position[i - 1]) * logarithmicMean(logIntegrand[i - 1], logIntegrand[i]);
        if (count < 2 * SPAN) return overflows ? Double.POSITIVE_INFINITY : sum;
        // Where the density ends, so does the integral.
        if (count < x.length && !Double.isFinite(logDensity[count])) return sum;
        if (overflows && overtakes(position, logSquare, logDensity, count - 1)) return Double.POSITIVE_INFINITY;
        int last = Statistics.largestNumber(logIntegrand, count - SPAN, count);
        int earlier = Statistics.largestNumber(logIntegrand, count - 2 * SPAN, count - SPAN);
        if (logIntegrand[last] == Double.NEGATIVE_INFINITY) return sum;
        double decay = (logIntegrand[earlier] - logIntegrand[last]) / (position[last] - position[earlier]);
        return decay > LEAST_DECAY ? sum + Math.exp(logIntegrand[count - 1]) / decay : Double.POSITIVE_INFINITY;
    }

    /**
     * Whether a function that overflows wins beyond that point: its log gains on the log density as a power of the
     * distance, or is already the steeper.
     */
    private static boolean overtakes(double[] position, double[] logSquare, double[] logDensity, int last) {
        double now = (logSquare[last] - logSquare[last - 1]) / (logDensity[last - 1] - logDensity[last]);
        double before = (logSquare[last - 1] - logSquare[last - 2]) / (logDensity[last - 2] - logDensity[last - 1]);
        return now >= 1 || Math.log(now / before) > LEAST_DECAY * (position[last] - position[last - 1]);
    }

    /** The mean of an exponential between two values, which are given by their logs. */
    private static double logarithmicMean(double logA, double logB) {
        double apart = Math.abs(logA - logB);
        double larger = Math.exp(Math.max(logA, logB));
        return apart > 0 ? larger * -Math.expm1(-apart) / apart : larger;
    }
}
