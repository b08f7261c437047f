package org.mixrate.coupling.local;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Start;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.numerics.Workers;
import org.mixrate.reason.DrawsReason;
import org.mixrate.reason.PairsReason;
import org.mixrate.reason.PilotReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.SpaceProfile;

/** The {@link ContractionBracket} on W(x) at given points or at draws, and what the draws show of where it is large. */
public final class LocalContraction {
    /** The matrices take the square of this in memory, and its cube in time. */
    private static final int MOST_COORDINATES = 1024;

    private static final int MOST_DRAWS = 8192;
    private static final int FEWEST_DRAWS = 32;
    private static final int MOST_POINTS = 100;
    private static final int FEWEST_POINTS = 4;

    /** Points are given up before their draws fall below this. */
    private static final int FAIR_DRAWS = 256;

    /** A figure whose standard deviation over the points is below 0.01 has no trend worth naming. */
    private static final double LEAST_VARIANCE = 1e-4;

    /** Nor is a weaker rank correlation named. Both limits are chosen by judgement. */
    private static final double LEAST_CORRELATION = 0.4;

    private LocalContraction() {}

    /** Refuses a chain whose profile would not fit. */
    public static void check(int dimension) {
        if (dimension > MOST_COORDINATES) {
            throw new InputException(
                    "W(x) is computed for at most " + MOST_COORDINATES + " coordinates; there are " + dimension);
        }
    }

    /** How many draws of the noise the budget pays for, in all. */
    private static double affordable(SpaceKernel kernel, Budget budget) {
        if (SecantContraction.isNeededBy(kernel))
            return (double) budget.evaluations() / 8 / SecantContraction.STEPS_A_DRAW / (kernel.work() + 1);
        double d = kernel.dimension();
        return (double) budget.evaluations()
                / 8
                / ((d + 9) * kernel.work() + (20 + d) * d * d / 2 / (double) kernel.cost());
    }

    public static SpaceProfile atDraws(SpaceChain chain, Budget budget) {
        int fair = SecantContraction.isNeededBy(chain.kernel()) ? SecantContraction.FAIR_DRAWS : FAIR_DRAWS;
        int count = (int) Math.max(FEWEST_POINTS, Math.min(MOST_POINTS, affordable(chain.kernel(), budget) / fair));

        double[][] draws = chain.reference().draws().pick(count);
        if (!Matrices.isFinite(draws))
            return none(true, false, List.of(DrawsReason.NO_DRAWS.of(PilotReason.CHAINS_ESCAPED.of())));
        return at(
                chain.kernel(),
                Arrays.asList(Matrices.transpose(draws)),
                true,
                chain.reference().notesOnDraws(),
                budget);
    }

    /** An answer without points. */
    public static SpaceProfile none(boolean drawn, boolean partial, List<Reason> notes) {
        return new SpaceProfile(List.of(), drawn, Optional.empty(), Optional.empty(), partial, notes);
    }

    /** Refuses a point that is no state. */
    public static void check(SpaceKernel kernel, List<double[]> points) {
        for (double[] x : points) {
            if (!kernel.admits(Matrices.transpose(new double[][] {x}))[0]) {
                throw new InputException(
                        "the chain cannot be at " + Start.at(DoubleList.boxed(x)) + ", because " + kernel.refusal(x));
            }
        }
    }

    public static SpaceProfile at(SpaceKernel kernel, List<double[]> points, List<Reason> notes, Budget budget) {
        return at(kernel, points, false, new ArrayList<>(notes), budget);
    }

    private static SpaceProfile at(
            SpaceKernel kernel, List<double[]> places, boolean drawn, List<Reason> notes, Budget budget) {
        boolean secant = SecantContraction.isNeededBy(kernel);
        int draws = (int) Math.max(
                FEWEST_DRAWS,
                Math.min(drawn && !secant ? 2 * FAIR_DRAWS : MOST_DRAWS, affordable(kernel, budget) / places.size()));

        // Each point holds several matrices, so the widest models go one at a time.
        Workers workers = new Workers(Math.min(budget.workers().threads(), Math.max(2, 2000 / kernel.dimension())));
        List<SpaceProfile.Point> points = PointwiseRuns.each(
                places,
                "point",
                workers,
                budget,
                (x, own) -> secant
                        ? SecantContraction.at(kernel, x, draws, own)
                        : ContractionBracket.at(kernel, x, draws, own));
        long open = points.stream().filter(point -> point.wUpper().isEmpty()).count();
        if (secant) notes.add(PairsReason.CONTRACTION_WITHOUT_DERIVATIVE.of(SecantContraction.LENGTH / 2));
        else if (open > 0) notes.add(PairsReason.CONTRACTION_BRACKET_OPEN.of(open, points.size()));
        Optional<SpaceProfile.Trend> none = Optional.empty();
        return new SpaceProfile(
                points,
                drawn,
                drawn && open == 0 ? trend(points, point -> point.wLower().orElse(0)) : none,
                drawn ? trend(points, SpaceProfile.Point::rejection) : none,
                points.size() < places.size(),
                notes);
    }

    /** The strongest rank correlation with a coordinate or its distance from the median, if it is beyond chance. */
    private static Optional<SpaceProfile.Trend> trend(
            List<SpaceProfile.Point> points, ToDoubleFunction<SpaceProfile.Point> figure) {
        double[] values = points.stream().mapToDouble(figure).toArray();
        if (values.length < FEWEST_POINTS || Statistics.variance(values) < LEAST_VARIANCE) return Optional.empty();
        double[] ranks = Statistics.ranks(values);
        int d = points.get(0).x().size();
        // The largest of 2d chance correlations is about √(2 log 2d) standard errors, to which a margin is added.
        double strongest =
                Math.max(LEAST_CORRELATION, (1.5 + Math.sqrt(2 * Math.log(2.0 * d))) / Math.sqrt(values.length));
        Optional<SpaceProfile.Trend> best = Optional.empty();
        for (int k = 0; k < d; k++) {
            double[] x = new double[values.length];
            for (int i = 0; i < x.length; i++) x[i] = points.get(i).x().get(k);
            double plain = Statistics.correlation(Statistics.ranks(x), ranks);
            double folded = Statistics.correlation(Statistics.ranks(Statistics.folded(x)), ranks);
            double strength = Math.max(Math.abs(plain), folded);
            if (!(strength > strongest)) continue;
            strongest = strength;
            best = Optional.of(new SpaceProfile.Trend(k, side(x, values), strength));
        }
        return best;
    }

    /** The end at which the figure rises above its median, unless it rises about as much at both. */
    private static SpaceProfile.Side side(double[] x, double[] values) {
        int[] order = Statistics.order(x);
        double[] ranks = Statistics.ranks(values);
        double low = 0;
        double high = 0;
        for (int i = 0; i < Math.max(1, x.length / 6); i++) {
            low += ranks[order[i]] - (x.length + 1) / 2.0;
            high += ranks[order[x.length - 1 - i]] - (x.length + 1) / 2.0;
        }
        if (Math.min(low, high) > Math.max(low, high) / 2) return SpaceProfile.Side.EXTREME;
        return low > high ? SpaceProfile.Side.SMALL : SpaceProfile.Side.LARGE;
    }
}
