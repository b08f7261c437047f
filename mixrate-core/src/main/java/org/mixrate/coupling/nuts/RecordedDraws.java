package org.mixrate.coupling.nuts;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.mixrate.chain.FinishedChain;
import org.mixrate.chain.InputException;
import org.mixrate.chain.States;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.math.Matrices;
import org.mixrate.math.Numbers;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Lanes;

/**
 * Takes the draws of a finished chain back to the unconstrained scale, and refuses them unless they are this model's.
 * What rounding can do is found by moving each value at random within the interval that rounds to it.
 */
final class RecordedDraws {
    /** A value that was rounded onto its bound moves inside with a chance of a half or more at each attempt. */
    private static final int ATTEMPTS = 100;

    /** So many draws of each chain have their log density compared, each with so many random roundings. */
    private static final int COMPARED = 200;

    private static final int ROUNDINGS = 4;

    /** A normal error exceeds so many times the largest of four others about once in a thousand draws. */
    private static final double ROUNDING_FACTOR = 6;

    /** The relative error of two programs that add the same terms in another order. It is a margin chosen by judgement. */
    private static final double ARITHMETIC = 1e-9;

    /** What two solvers of one equation may differ by in the log density. It is a margin chosen by judgement. */
    private static final double SOLVER = 0.05;

    /** Another density differs at nearly every draw, so a tenth of them may differ by chance. */
    private static final double MISMATCHES = 0.1;

    private final PooledModel model;
    private final FinishedChain chain;
    private final double[][] values;
    private final SplittableRandom random;

    private RecordedDraws(PooledModel model, FinishedChain chain, long seed) {
        this.model = model;
        this.chain = chain;
        values = model.model().declared().stream().map(chain::column).toArray(double[][]::new);
        random = new SplittableRandom(seed);
    }

    static List<StanChain> of(PooledModel model, List<FinishedChain> finished, Budget budget) {
        List<RecordedDraws> all = new ArrayList<>();
        for (FinishedChain chain : finished) {
            RecordedDraws one =
                    new RecordedDraws(model, chain, budget.branch(all.size()).seed());
            all.forEach(one::refuseIfSame);
            all.add(one);
        }
        List<StanChain> chains = new ArrayList<>();
        for (RecordedDraws one : all) {
            budget.checkpoint();
            budget.progress().report("reading the draws of " + one.chain.name());
            chains.add(one.asChain());
        }
        return chains;
    }

    /** Runs with one seed and one id open with the same draws, however long they are. */
    private void refuseIfSame(RecordedDraws other) {
        int n = Math.min(chain.draws(), other.chain.draws());
        if (IntStream.range(0, values.length).allMatch(k -> Arrays.equals(values[k], 0, n, other.values[k], 0, n))) {
            throw new InputException(chain.name() + " has the same draws as " + other.chain.name()
                    + "; give each chain once, and run each with its own id or seed");
        }
    }

    private StanChain asChain() {
        States states = states();
        refuseOtherDensity(states.logDensity);
        StanChain made = new StanChain(chain.settings(), model.dimension(), chain.draws(), 0);
        made.step = chain.step();
        if (!(made.step > 0)) throw new InputException(chain.name() + " has a step that is not positive");
        for (int i = 0; i < chain.draws(); i++) {
            made.draws.add(new StanChain.Draw(
                    Lanes.column(states.x, i),
                    states.logDensity[i],
                    (int) chain.column(FinishedChain.LEAPFROGS)[i],
                    chain.column(FinishedChain.DIVERGENT)[i] != 0,
                    chain.column(FinishedChain.DEPTH)[i] >= chain.settings().maxDepth()));
        }
        made.place(states, chain.draws() - 1);
        made.finish();
        return made;
    }

    private States states() {
        int[] left = IntStream.range(0, chain.draws()).toArray();
        States states = at(left, 0);
        for (int attempt = 0; ; attempt++) {
            left = IntStream.of(left).filter(i -> !isInside(states, i)).toArray();
            if (left.length == 0) return states;
            if (attempt == ATTEMPTS) {
                double[] x = Lanes.column(states.x, left[0]);
                throw new InputException(chain.name()
                        + " comes from another model or other data, or has too few digits: at draw " + (left[0] + 1)
                        + ", " + (Matrices.isFinite(x) ? model.fault(x) : "a parameter is outside its bounds"));
            }
            States moved = at(left, 1);
            for (int j = 0; j < left.length; j++) {
                Lanes.setColumn(states.x, left[j], Lanes.column(moved.x, j));
                states.logDensity[left[j]] = moved.logDensity[j];
            }
        }
    }

    private static boolean isInside(States states, int lane) {
        return Double.isFinite(states.logDensity[lane]) && Matrices.isFinite(Lanes.column(states.x, lane));
    }

    /**
     * These draws, moved by up to {@code reach} times their rounding. The length of a unit vector's coordinates is not
     * recorded. It is independent of all else, and that of a standard normal vector, so it is drawn afresh.
     */
    private States at(int[] draws, double reach) {
        double[][] moved = new double[values.length][draws.length];
        for (int k = 0; k < moved.length; k++) {
            for (int j = 0; j < draws.length; j++) {
                double value = values[k][draws[j]];
                moved[k][j] = reach == 0 ? value : value + reach * random.nextDouble(-1, 1) * rounding(value);
            }
        }
        double[][] normal = new double[model.dimension()][draws.length];
        for (double[] row : normal) Arrays.setAll(row, j -> random.nextGaussian());
        return model.at(model.model().unconstrain(moved, normal));
    }

    /** Half a unit of the last digit, or of a double's if that is more. */
    private double rounding(double value) {
        return Math.max(
                Math.ulp(value), Math.pow(10, Math.floor(Math.log10(Math.abs(value))) + 1 - chain.digits()) / 2);
    }

    /** The two log densities may differ by a constant, which is taken to be their median difference. */
    private void refuseOtherDensity(double[] ours) {
        int count = Math.min(COMPARED, ours.length);
        int[] draws = IntStream.range(0, count)
                .map(j -> (int) ((long) j * ours.length / count))
                .toArray();
        double[] theirs = chain.column(FinishedChain.LOG_DENSITY);
        double[] allowed = new double[count];
        for (int round = 0; round < ROUNDINGS; round++) {
            double[] moved = at(draws, 1).logDensity;
            for (int j = 0; j < count; j++) {
                double change = Math.abs(moved[j] - ours[draws[j]]);
                allowed[j] = Math.max(allowed[j], Double.isNaN(change) ? Double.MAX_VALUE : ROUNDING_FACTOR * change);
            }
        }
        double[] gaps = new double[count];
        for (int j = 0; j < count; j++) {
            int i = draws[j];
            gaps[j] = theirs[i] - ours[i];
            if (model.model().isApproximate()) allowed[j] += SOLVER;
            allowed[j] += rounding(theirs[i]) + ARITHMETIC * (1 + Math.abs(theirs[i]) + Math.abs(ours[i]));
        }
        double[] misses = DoubleStream.of(Statistics.less(gaps, Statistics.quantile(gaps, 0.5)))
                .map(Math::abs)
                .toArray();
        double ofConstant = Statistics.quantile(allowed, 0.5);
        if (IntStream.range(0, count)
                        .filter(j -> misses[j] > allowed[j] + ofConstant)
                        .count()
                > MISMATCHES * count) {
            throw new InputException(chain.name()
                    + " comes from another model or other data: apart from a constant, its lp__"
                    + " typically differs from this model's log density by " + Numbers.text(Statistics.mean(misses), 2)
                    + ", which rounding does not explain; give the program and the data of that run");
        }
    }
}
