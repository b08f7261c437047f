package org.mixrate.line.kernel;

import static org.mixrate.math.Panel.WIDTH;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Moves;
import org.mixrate.chain.Update;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * Integrates an update over its inner draw, which is the continuous draw that gets adaptive quadrature, and sums it
 * over its discrete draws. The other continuous draws, called outer, are held fixed. Serves one thread.
 */
final class DrawQuadrature implements NoiseQuadrature.Loading {
    /** The most combinations of discrete values for one step, and for all the outer scores of one call. */
    private static final int MOST_COMBINATIONS = 1500;

    private static final int MOST_CASES = 8000;

    private static final double[] INNER_EXTREMES = {-7, -3, 0, 3, 7};

    private final Update update;
    private final Update.Evaluator evaluator;
    private final int inner;
    private final double[] cuts;
    private final Update.Outcomes outcomes;
    private final double[][] draws;
    private final double[] logWeight = new double[Moves.LANES];
    private final NoiseQuadrature quadrature;

    /** A start together with values for all draws but the inner one, and the log of their quadrature weight. */
    static final class Case extends StartingPoint {
        final double[] draws;
        final double logScale;

        Case(double x, double[] draws, double logScale, Accuracy accuracy) {
            super(x, 0, 0, 0, accuracy.weighting().logAt(x));
            this.draws = draws;
            this.logScale = logScale;
            shiftRounding = Math.ulp(x);
        }
    }

    DrawQuadrature(Update update, int inner, double[] cuts) {
        this.cuts = cuts;
        this.update = update;
        this.inner = inner;
        evaluator = update.evaluator();
        outcomes = new Update.Outcomes(update.switches());
        draws = new double[update.draws().size()][Moves.LANES];
        quadrature = new NoiseQuadrature(this, false, TargetFeatures.OF_SWITCHES, TargetFeatures.NONE);
    }

    /** For each set of scores of the outer draws, with its weight, the integrated cases; empty if they are too many. */
    Optional<List<List<Case>>> integrate(double x, List<double[]> scores, double[] weights, Accuracy accuracy) {
        List<List<Case>> groups = new ArrayList<>();
        List<StartingPoint> all = new ArrayList<>();
        for (int i = 0; i < weights.length; i++) {
            List<double[]> combinations = new ArrayList<>();
            if (!enumerate(
                    x, scores.get(i).clone(), 0, combinations, Math.min(MOST_COMBINATIONS, MOST_CASES - all.size())))
                return Optional.empty();
            List<Case> group = new ArrayList<>();
            for (double[] values : combinations) group.add(new Case(x, values, Math.log(weights[i]), accuracy));
            groups.add(group);
            all.addAll(group);
        }
        quadrature.integrate(all, accuracy);
        return Optional.of(groups);
    }

    /** How far the inner draw spreads the step from x, with the other draws at middling values. */
    double spread(double x) {
        double[] starts = Vectors.filled(INNER_EXTREMES.length, x);
        double[] lowest = new double[starts.length];
        double[] highest = new double[starts.length];
        for (int d = 0; d < draws.length; d++) {
            boolean discrete = update.draws().get(d) == Update.Draw.DISCRETE;
            if (discrete) evaluator.range(starts.length, starts, draws, d, lowest, highest);
            for (int i = 0; i < starts.length; i++) {
                draws[d][i] = discrete
                        ? Math.rint(lowest[i] + (highest[i] - lowest[i]) * (i + 1) / 6)
                        : INNER_EXTREMES[(i + 2 * d) % starts.length] / 5;
            }
        }
        evaluator.differentiate(starts.length, starts, draws, inner, outcomes);
        return Arrays.stream(outcomes.landingByNoise, 0, starts.length)
                .map(Math::abs)
                .filter(Double::isFinite)
                .sum();
    }

    private boolean enumerate(double x, double[] values, int from, List<double[]> combinations, int most) {
        int draw = from;
        while (draw < values.length && update.draws().get(draw) != Update.Draw.DISCRETE) draw++;
        if (draw == values.length) return combinations.add(values.clone()) && combinations.size() <= most;
        int lanes = inner >= 0 && inner < draw ? INNER_EXTREMES.length : 1;
        double[] starts = Vectors.filled(lanes, x);
        for (int d = 0; d < values.length; d++) Arrays.fill(draws[d], 0, lanes, values[d]);
        if (lanes > 1) System.arraycopy(INNER_EXTREMES, 0, draws[inner], 0, lanes);
        double[] lowest = new double[lanes];
        double[] highest = new double[lanes];
        evaluator.range(lanes, starts, draws, draw, lowest, highest);
        double first = Arrays.stream(lowest).min().orElseThrow();
        double last = Arrays.stream(highest).max().orElseThrow();
        for (int lane = 0; lane < lanes && Double.isNaN(first + last); lane++) refuseIfFaulty(x, lane);
        if (!(last - first < most && last < 0x1p52 && first > -0x1p52)) return false;
        for (double value = first; value <= last; value++) {
            values[draw] = value;
            if (!enumerate(x, values, draw + 1, combinations, most)) return false;
        }
        return true;
    }

    @Override
    public int waypoints() {
        return update.switches();
    }

    /** Only a discrete draw's probability can be steep in the inner draw, and only if it comes later. */
    @Override
    public boolean tilts() {
        return inner >= 0 && update.draws().lastIndexOf(Update.Draw.DISCRETE) > inner;
    }

    @Override
    public double[] withCuts(double[] usual) {
        return cuts.length == 0
                ? usual
                : new DoubleList().addAll(usual).addAll(cuts).toSortedSet();
    }

    @Override
    public void load(StartingPoint origin, int offset) {
        Case loaded = (Case) origin;
        for (int d = 0; d < draws.length; d++) Arrays.fill(draws[d], offset, offset + WIDTH, loaded.draws[d]);
        Arrays.fill(logWeight, offset, offset + WIDTH, loaded.logScale);
    }

    @Override
    public void propose(int lanes, Moves moves) {
        if (inner >= 0) System.arraycopy(moves.noise, 0, draws[inner], 0, lanes);
        evaluator.differentiate(lanes, moves.x, draws, inner, outcomes);
        for (int i = 0; i < lanes; i++) {
            moves.shift[i] = outcomes.landing[i] - moves.x[i];
            moves.landingByX[i] = outcomes.landingByX[i];
            moves.landingByNoise[i] = outcomes.landingByNoise[i];
            moves.logTilt[i] = outcomes.logWeight[i] + logWeight[i];
            moves.logTiltByX[i] = outcomes.logWeightByX[i];
            moves.logRatio[i] = 0;
            if (moves.logTilt[i] == Double.NEGATIVE_INFINITY || Double.isFinite(moves.shift[i] + moves.logTilt[i]))
                continue;
            refuseIfFaulty(moves.x[i], i);
            // An overflow: the lane keeps its probability and spoils the derivative, so that the step fails.
            moves.logTilt[i] = logWeight[i];
            moves.landingByX[i] = Double.NaN;
        }
        for (int s = 0; s < update.switches(); s++) {
            System.arraycopy(outcomes.switchValue[s], 0, moves.stopShift[s], 0, lanes);
            System.arraycopy(outcomes.switchByX[s], 0, moves.stopByX[s], 0, lanes);
            System.arraycopy(outcomes.switchByNoise[s], 0, moves.stopByNoise[s], 0, lanes);
        }
    }

    private void refuseIfFaulty(double x, int lane) {
        Optional<String> fault = evaluator.fault(x, Lanes.column(draws, lane), false);
        if (fault.isPresent()) throw new InputException(fault.get());
    }
}
