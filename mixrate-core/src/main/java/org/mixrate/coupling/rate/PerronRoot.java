package org.mixrate.coupling.rate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Numbers;
import org.mixrate.math.Statistics;
import org.mixrate.result.Estimate;
import org.mixrate.result.Interval;
import org.mixrate.result.SpaceRate;

/**
 * The growth rate of the mean distance of coupled chains, which is the Perron root of the coupled kernel. Since
 * W1 ≤ E|Xₙ − Yₙ| for any coupling, it bounds the chain's rate from above. A {@link PairPopulation} is run in rounds
 * that double, until the growth settles. A growth is the log of the mean factor for one step. Thresholds that
 * name no derivation are margins chosen by judgement.
 */
final class PerronRoot {
    private static final int SMALLEST_SIZE = 256;
    private static final int LARGEST_SIZE = 2048;

    /** Above this cost of an evaluation half as many pairs serve, which widens the interval by 4% of the gap. */
    private static final long CHEAP = 2500;

    private static final int BLOCKS = 16;

    /** The steps in which a written update's rare factors are sought. */
    private static final int PROBES = 1 << 17;

    /** Student's quantile at 97.5% for that many blocks. */
    private static final double T = 2.13;

    /** An epoch lasts about so many relaxation times, so that a pair at the floor stays near it. */
    private static final double EPOCH = 0.5;

    /** The error at which a figure stands, as a share of its distance from no decay. */
    private static final double PRECISION = 0.02;

    /** A coupling that is slower than the chain is measured only to one part in so many of the difference in their gaps. */
    private static final double LOOSE = 20;

    /** A gap is measured to this share of itself at least, and has not settled if a doubling of the run takes more off it. */
    private static final double SETTLED = 0.25;

    /** The most epochs of single pairs in a round. */
    private static final long MOST_EPOCHS = 1 << 19;

    /** A coupling that is so many times slower than the chain is known to be says nothing of use. */
    private static final double USELESS = 100;

    /** The variance of an epoch's factors is kept below about this multiple of their squared mean. */
    private static final double EVEN = 4;

    /** Gaps whose signs are chance would have an alignment of 1 / √N. */
    private static final double ALIGNED = 0.5;

    /** The size of the population that shows how much is lost by being small, and the epochs that it is run for. */
    private static final int TINY_SIZE = 32;

    private static final int TINY_EPOCHS = 32 * BLOCKS;

    private final PairPopulation pairs;

    /** A round of so few pairs, where that is used. */
    private Optional<Round> tiny = Optional.empty();

    private final List<SpaceRate.Point> curve = new ArrayList<>(List.of(new SpaceRate.Point(0, new Estimate(1, 0))));
    private final int dimension;
    private final int largestSize;
    /** The {@link PairPopulation#rareFactor}, which is added to the upper end. */
    private final double rare;

    private long elapsed;

    /**
     * @param estimate missing if there is none
     * @param interval its 95% interval; missing unless it has settled below 1
     * @param lower a 95% lower limit of the decay of the mean of X − Y, and so of the chain's rate; 0 if none is known
     * @param lost whether a chain left the state space
     * @param curve the mean distance over the first round, as a share of the first
     */
    record Result(
            OptionalDouble estimate,
            Optional<Interval> interval,
            double lower,
            boolean lost,
            List<SpaceRate.Point> curve) {
        static Result none(boolean lost, List<SpaceRate.Point> curve) {
            return new Result(OptionalDouble.empty(), Optional.empty(), 0, lost, curve);
        }
    }

    /**
     * @param error half the width of the 95% interval of the growth
     * @param selection as in {@link PairPopulation.Epoch}, for one step
     */
    private record Round(double growth, double error, double selection, int size, int steps) {}

    private PerronRoot(PairPopulation pairs, SpaceKernel kernel, double rare) {
        this.rare = rare;
        this.pairs = pairs;
        dimension = kernel.dimension();
        largestSize = pairs.size();
    }

    /**
     * @param starts makes a population of a given size
     * @param gap minus the log of a rate that the chain is known not to beat, or of a guess at it
     */
    static Result of(IntFunction<PairPopulation> starts, SpaceKernel kernel, double gap, Budget budget) {
        long affordable = affordable(kernel, budget);
        int size = kernel.cost() > CHEAP ? LARGEST_SIZE / 2 : LARGEST_SIZE;
        // The first three rounds have seven times as many epochs as there are blocks.
        while (size > SMALLEST_SIZE && 7L * BLOCKS * steps(gap) * size > affordable) size /= 2;
        PairPopulation pairs = starts.apply(size);
        double rare = kernel.sweep().isPresent() ? pairs.rareFactor(probes(kernel, budget)) : 0;
        PerronRoot root = new PerronRoot(pairs, kernel, rare);
        if (pairs.isFinite() && 8L * TINY_SIZE * TINY_EPOCHS * steps(gap) < affordable)
            root.tiny = root.runTiny(starts.apply(TINY_SIZE), steps(gap));
        return root.run(gap, affordable, budget);
    }

    /** Empty if all its pairs ever meet at once. */
    private Optional<Round> runTiny(PairPopulation few, int steps) {
        List<PairPopulation.Epoch> run = new ArrayList<>();
        for (int epoch = -TINY_SIZE; epoch < TINY_EPOCHS; epoch++) {
            PairPopulation.Epoch next = few.advance(steps, TINY_SIZE);
            if (!(next.mean().value() > 0)) return Optional.empty();
            if (epoch >= 0) run.add(next);
        }
        return Optional.of(round(run, steps, TINY_SIZE));
    }

    /** The steps of single pairs that half the budget pays for. */
    private static long affordable(SpaceKernel kernel, Budget budget) {
        return budget.evaluations() / 2 / (2L * kernel.work());
    }

    /** Those of them in which a written update's rare factors are sought. */
    static long probes(SpaceKernel kernel, Budget budget) {
        return Math.min(PROBES, affordable(kernel, budget) / 16);
    }

    private Result run(double known, long affordable, Budget budget) {
        Result result = Result.none(false, curve);
        Round earlier = null;
        int size = largestSize;
        int steps = steps(known);
        for (int epochs = BLOCKS; (long) epochs * size <= MOST_EPOCHS; epochs *= 2) {
            affordable -= (long) epochs * steps * size;
            if (affordable < 0) break;
            budget.progress().report("coupling " + size + " pairs, after " + Numbers.count(elapsed) + " steps");
            double aligned = pairs.align();
            List<PairPopulation.Epoch> run = new ArrayList<>();
            while (run.size() < epochs) {
                PairPopulation.Epoch epoch = pairs.advance(steps, size);
                if (!Double.isFinite(epoch.mean().value())) return Result.none(true, curve);
                if (epoch.mean().value() > 0) {
                    run.add(epoch);
                    elapsed += steps;
                    if (earlier == null) record(epoch.mean());
                } else if (steps == 1) {
                    return allMet();
                } else {
                    // Every pair met, so the round begins anew with shorter epochs.
                    steps = Math.max(1, steps / 4);
                    run.clear();
                }
            }
            Round round = round(run, steps, size);
            double gap = -round.growth;
            if (earlier != null) {
                double left = pairs.alignment();
                double turning = left > ALIGNED
                        ? Math.max(0, Math.log(aligned / left)) / epochs / steps
                        : Double.POSITIVE_INFINITY;
                result = judge(round, earlier, turning);
                boolean firm = epochs > 2 * BLOCKS;
                if (firm && gap + round.error < known / USELESS) break;
                // A coupling that is far slower than the chain needs no close look.
                double wanted =
                        Math.min(Math.max(PRECISION * Math.min(gap, EPOCH), (known - gap) / LOOSE), SETTLED * gap);
                boolean enough = size == largestSize || populationBias(round) < wanted;
                if (firm && enough && result.interval.isPresent() && rise(round, earlier) + round.error < wanted) break;
            }
            // Where all pairs contract alike, a few serve as well as many.
            boolean alike = earlier != null && populationBias(round) + round.error < PRECISION * gap / 2;
            size = alike ? SMALLEST_SIZE : largestSize;
            // A product of many uneven factors would leave the mean to a few pairs.
            int even = (int) Math.max(1, Math.min(4, EVEN / mean(run, PairPopulation.Epoch::spread)) * steps);
            steps = Math.max(steps / 8, Math.min(even, steps(Math.max(gap, 0) + round.error)));
            earlier = round;
        }
        return result;
    }

    private static int steps(double gap) {
        return (int) Math.max(1, Math.min(1 << 24, Math.round(EPOCH / gap)));
    }

    private void record(Estimate factor) {
        Estimate last = curve.get(curve.size() - 1).share();
        curve.add(new SpaceRate.Point(
                elapsed,
                new Estimate(
                        last.value() * factor.value(),
                        Math.hypot(last.error() * factor.value(), last.value() * factor.error()))));
    }

    /** Every pair met within one step, so by the rule of three fewer than 3 / n of them stay apart for so long. */
    private Result allMet() {
        Optional<Interval> interval = Optional.of(new Interval(0, Statistics.RULE_OF_THREE / pairs.size() + rare));
        return new Result(OptionalDouble.of(0), interval.filter(ends -> ends.upper() < 1), 0, false, curve);
    }

    private static double mean(List<PairPopulation.Epoch> run, ToDoubleFunction<PairPopulation.Epoch> figure) {
        return run.stream().mapToDouble(figure).sum() / run.size();
    }

    /** A product of factors is unbiased, and its log is not: that is too small by half its variance. */
    private Round round(List<PairPopulation.Epoch> run, int steps, int size) {
        int length = run.size() / BLOCKS;
        double[] blocks = new double[BLOCKS];
        for (int epoch = 0; epoch < run.size(); epoch++)
            blocks[epoch / length] += Math.log(run.get(epoch).mean().value());
        double span = (double) length * steps;
        double unseen =
                Math.log1p(Statistics.RULE_OF_THREE * pairs.partingFactor() / ((double) size * run.size())) / steps;
        return new Round(
                (Statistics.mean(blocks) + Statistics.variance(blocks) / 2) / span,
                Math.hypot(T * Statistics.standardError(blocks) / span, unseen),
                mean(run, PairPopulation.Epoch::selection) / steps,
                size,
                steps);
    }

    /** How far the growth may yet rise. A power of n beside ρⁿ leaves as much to come as the last doubling brought. */
    private double rise(Round round, Round earlier) {
        return Math.max(0, round.growth - earlier.growth) + transientBias();
    }

    /** A direction that is a little slower than the d − 1 others starts with 1 / √d of the distance, and takes time to lead. */
    private double transientBias() {
        return Math.log(Math.max(2, dimension)) / 2 / (double) elapsed;
    }

    /**
     * By how much N pairs understate the growth. The worst case is a slow region that pairs reach by diffusing against
     * a drift, and there the share π² / log² N of the gap is lost (Brunet and Derrida 1997). No more can be lost
     * than is about gained by selection.
     *
     * <p>Pairs of discrete states meet by chance, which counts as selection though it favours no state. There the loss is
     * extrapolated from that of a tiny population, by the slowest law with which it can fall: as 1 / (log N + 3 log log
     * N)² (Brunet, Derrida, Mueller and Munier 2006).
     */
    private double populationBias(Round round) {
        double worst = Math.min(round.selection, -round.growth * Math.pow(Math.PI / Math.log(round.size), 2));
        double measured = tiny.map(few -> (round.growth - few.growth + Math.hypot(round.error, few.error))
                        / (Math.pow(frontWidth(round.size) / frontWidth(few.size), 2) - 1))
                .orElse(worst);
        return Math.max(0, Math.min(worst, measured));
    }

    private static double frontWidth(int size) {
        return Math.log(size) + 3 * Math.log(Math.log(size));
    }

    /** {@code turning} is how much faster the mean of X − Y decays than the mean distance. */
    private Result judge(Round round, Round earlier, double turning) {
        double error = round.error + pairs.floorError() / round.steps;
        double seen = Math.exp(round.growth + error + rise(round, earlier) + populationBias(round));
        // Pairs that survive only by far draws of next to no weight say no more than if all had met.
        double upper =
                Math.log(Math.max(seen, pairs.floorError() > 0 ? Statistics.RULE_OF_THREE / round.size : 0) + rare);
        double lower = round.growth - error - transientBias() - 2 * Math.max(0, earlier.growth - round.growth);
        // Where the gap still shrinks by a large share with each doubling, it may shrink to nothing.
        boolean rising = round.growth - earlier.growth
                > Math.max(Math.hypot(round.error, earlier.error), -SETTLED * round.growth);
        return new Result(
                OptionalDouble.of(Math.exp(round.growth)),
                upper < 0 && !rising ? Optional.of(new Interval(Math.exp(lower), Math.exp(upper))) : Optional.empty(),
                Math.min(1, Math.exp(lower - turning - populationBias(round))),
                false,
                curve);
    }
}
