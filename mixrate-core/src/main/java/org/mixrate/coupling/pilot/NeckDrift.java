package org.mixrate.coupling.pilot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.mixrate.chain.GeneratedQuantities;
import org.mixrate.chain.Support;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.Snapshots;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * Finds a written update whose posterior is improper in a funnel's neck, which its chains may take very long to enter
 * (Hobert and Casella 1996). There log τ is a random walk. With the drift m and the variance v a step, its stationary density
 * is a multiple of τ^a with a = 2m / v, so only a drift out of the neck leaves a finite mass.
 */
final class NeckDrift {
    /** A scale starts at this multiple of a draw, or at its inverse. Effects about a mean of size 1 then keep four digits. */
    private static final double DEPTH = 1e-12;

    /** In case the scale is drawn before them, its effects also start at this multiple of a draw. */
    private static final double EFFECTS = 1e-10;

    /** A scale's own normal score is held this far out for up to so many steps, which draws the effects to their means, wherever those are. */
    private static final double PRESSURE = 30;

    private static final int PRESSED_STEPS = 96;

    /** A chain is in the neck while its log scale is this far from the draw's. */
    private static final double INSIDE = 12;

    /** Draws whose logarithms spread wider than this already follow a slow tail. */
    private static final double WIDEST = 4;

    /** Two chains whose log scales come this close, from starts that were 27 apart, have forgotten them. */
    private static final double ALIKE = 3;

    private static final int MOST_SCALES = 32;
    private static final int WARMUP = 4;
    private static final int STEPS = 16;
    private static final int CHAINS = 64;
    private static final int MOST_ROUNDS = 256;
    private static final double ERRORS = 3.5;

    /** A flat prior on τ gives a = 1, and 1/2 for its square. An a that is surely below this counts as none. */
    private static final double LEAST_POWER = 0.2;

    /** A walk's variance doubles with its steps. One that grows by less than this belongs to a chain that is held in place. */
    private static final double SPREADING = 1.5;

    private NeckDrift() {}

    /** The label of such a scale. */
    static Optional<String> find(SpaceKernel kernel, Snapshots draws, Budget budget) {
        List<Support> supports = kernel.sweep().orElseThrow().supports();
        double[] draw = Lanes.column(draws.pick(1), 0);
        double[] shrunk = withEffectsTimes(EFFECTS, draw, kernel);
        SingleSteps steps = new SingleSteps(kernel, budget);
        for (int k : scales(kernel, draws)) {
            for (int side : new int[] {1, -1}) {
                double start = draw[k] * Math.pow(DEPTH, side);
                if (!supports.get(k).contains(start)) continue;
                Optional<double[]> inside = Stream.concat(
                                Stream.of(draw, shrunk).map(x -> Lanes.with(x, k, start)),
                                Stream.of(draw).flatMap(x -> pressed(steps, x, k, start).stream()))
                        .flatMap(x -> steps.run(x, WARMUP).stream())
                        .filter(x -> x[k] > 0 && side * Math.log(draw[k] / x[k]) > INSIDE)
                        .findFirst();
                if (inside.isPresent() && lacksDrift(kernel, inside.get(), k, side, budget))
                    return Optional.of(kernel.labels().get(k));
            }
        }
        return Optional.empty();
    }

    /**
     * States beyond the draws that chains soon reach from two extreme values of a scale. They lie in its other mode, which can be
     * farther than any multiple of the draws' spread.
     */
    static List<double[]> returns(SpaceKernel kernel, Snapshots draws, SingleSteps steps) {
        double[] draw = Lanes.column(draws.pick(1), 0);
        List<double[]> states = new ArrayList<>();
        for (int k : scales(kernel, draws)) {
            for (int side : new int[] {1, -1}) {
                IntToDoubleFunction extreme = power -> draw[k] * Math.pow(DEPTH, side * power);
                List<IntFunction<Optional<double[]>>> ways = List.of(
                        power -> Optional.of(Lanes.with(draw, k, extreme.applyAsDouble(power))),
                        power -> Optional.of(Lanes.with(
                                withEffectsTimes(Math.pow(DEPTH, -power / 2.0), draw, kernel),
                                k,
                                extreme.applyAsDouble(power))),
                        power -> pressed(steps, draw, k, extreme.applyAsDouble(power)));
                for (IntFunction<Optional<double[]>> way : ways) {
                    List<double[]> ends = new ArrayList<>();
                    for (int power = 1; power <= 2 && ends.size() == power - 1; power++)
                        way.apply(power)
                                .filter(start -> steps.sweep.supports().get(k).contains(start[k]))
                                .flatMap(start -> steps.run(start, STEPS))
                                .filter(end -> Arrays.stream(draws.x[k]).allMatch(drawn -> side * (drawn - end[k]) > 0))
                                .ifPresent(ends::add);
                    if (ends.size() == 2 && Math.abs(Math.log(ends.get(0)[k] / ends.get(1)[k])) < ALIKE)
                        states.add(ends.get(0));
                }
            }
        }
        return states;
    }

    /**
     * The state once the scale k has been pressed to this goal, or as near as it goes. A sweep that draws a scale before its effects
     * ignores where that starts.
     */
    private static Optional<double[]> pressed(SingleSteps steps, double[] x, int k, double goal) {
        double side = Math.signum(goal - x[k]);
        int own = steps.strongestScore(x, k);
        double up = steps.response(x, k, own, own + 1);
        if (up == 0) return Optional.empty();
        double[] state = x;
        for (int i = 0; i < PRESSED_STEPS && side * (goal - state[k]) > 0; i++) {
            Optional<double[]> next =
                    steps.step(state, Lanes.with(steps.scores(), own, side * Math.copySign(PRESSURE, up)));
            if (next.isEmpty() || !(side * (next.get()[k] - state[k]) > 0)) break;
            state = next.get();
        }
        return Optional.of(state);
    }

    private static double[] withEffectsTimes(double factor, double[] x, SpaceKernel kernel) {
        List<Support> supports = kernel.sweep().orElseThrow().supports();
        return Vectors.of(x.length, k -> !kernel.isInteger(k) && supports.get(k).contains(0) ? factor * x[k] : x[k]);
    }

    /** The positive reals: those of the smallest variables first, and of a long array, such as local scales, only its start. */
    private static List<Integer> scales(SpaceKernel kernel, Snapshots draws) {
        Map<String, List<Integer>> variables = new LinkedHashMap<>();
        for (int k = 0; k < kernel.dimension(); k++)
            variables
                    .computeIfAbsent(
                            GeneratedQuantities.variable(kernel.labels().get(k)), name -> new ArrayList<>())
                    .add(k);
        return variables.values().stream()
                .sorted(Comparator.comparingInt(List::size))
                .flatMap(own -> own.stream().limit(own.size() > MOST_SCALES ? 1 : MOST_SCALES))
                .filter(k -> !kernel.isInteger(k) && isScale(draws.x[k]))
                .limit(MOST_SCALES)
                .toList();
    }

    private static boolean isScale(double[] draws) {
        double variance = Statistics.variance(Vectors.map(draws, Math::log));
        return variance > 0 && variance < WIDEST * WIDEST;
    }

    /** Each chain gives its move out of the neck after so many steps, and after twice as many. False if they cannot tell. */
    private static boolean lacksDrift(SpaceKernel kernel, double[] start, int k, int side, Budget budget) {
        double[][] moves = new double[2][0];
        for (int round = 1; round <= MOST_ROUNDS; round++) {
            Ensemble ensemble = new Ensemble(Lanes.repeated(start, CHAINS), budget.branch(round));
            Snapshots trace = ensemble.trace(kernel, 2, STEPS);
            for (int look = 0; look < 2; look++) {
                moves[look] = Arrays.copyOf(moves[look], round * CHAINS);
                for (int i = 0; i < CHAINS; i++)
                    moves[look][(round - 1) * CHAINS + i] = side * Math.log(trace.x[k][look * CHAINS + i] / start[k]);
            }
            if (!Matrices.isFinite(moves)) return false;
            double[] later = Vectors.plus(moves[1], -1, moves[0]);
            double drift = Statistics.mean(later);
            double error = ERRORS * Statistics.standardError(later);
            double early = Statistics.variance(moves[0]);
            double whole = Statistics.variance(moves[1]);
            boolean left = Statistics.quantile(moves[1], 0.5) > INSIDE;
            if (left || drift > error || error == 0 || round * ensemble.spent() > budget.evaluations() / 16)
                return false;
            if (whole > SPREADING * early && 2 * (drift + error) < LEAST_POWER * (whole - early)) return true;
            if (round > 4 && whole < SPREADING * early) return false;
        }
        return false;
    }
}
