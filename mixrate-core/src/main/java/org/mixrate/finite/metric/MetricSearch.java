package org.mixrate.finite.metric;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.mixrate.chain.finite.Metric;
import org.mixrate.chain.finite.SparseRows;
import org.mixrate.finite.structure.Resolvent;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Numbers;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Progress;

/**
 * Iterates d ← W1_d(m_x, m_y), many steps at a time. With the best couplings for d held fixed as a linear map Q, solving
 * (σ − Q) d′ = d for σ above the present rate gives lengths whose rate is below σ (Noda's inverse iteration). Every
 * iterate is checked by its own transport problems, so the search can only fail to be sharp. Its
 * constants are chosen by judgement, and none affects whether a rate is valid.
 */
public final class MetricSearch {
    /** A rate this near the lower bound, as a share of the gap to 1, is left as it is. */
    public static final double SHARP = 1e-5;

    private static final double WIDEST = 1e200;
    private static final double MARGIN = 0.03;
    private static final int SOLVES = 2;
    private static final int ITERATIONS = 400;
    /** The search ends when so many rounds have gained less than a share of what is left to gain. */
    private static final int PATIENCE = 2;

    private static final double STALLED = 0.01;
    /** Lengths that are stretched by more than this give up a share of the gap to 1, if that makes them much shorter. */
    private static final double STRETCHED = 1e4;

    private static final double CONCESSION = 5e-4;
    private static final double MUCH_SHORTER = 100;

    /** Above this rate, the search also ends when its gains are too small ever to bring the rate below 1. */
    private static final double FAR_ABOVE_ONE = 1.05;

    /** Floors on what is left to gain, with and without a lower bound, which keep σ − Q clear of singular. */
    private static final double LEAST_ROOM = 1e-13;

    private static final double LEAST_ROOM_UNBOUNDED = 1e-7;

    /** A rough solution of the linear system is enough, since every iterate is checked. */
    private static final double RESIDUAL = 0.02;

    private final MetricFamily family;
    private final OptionalDouble lower;
    private final Progress progress;
    private final double[] given;
    private final double[] ones;

    /**
     * The best that a search found.
     *
     * @param metric no less than the chain's own; missing if not even one metric could be checked
     * @param cutShort whether the limit on its work ended it
     */
    public record Found(double rate, Optional<Metric> metric, boolean cutShort) {}

    public MetricSearch(MetricFamily family, OptionalDouble lower, Progress progress) {
        this.family = family;
        this.lower = lower;
        this.progress = progress;
        given = family.given();
        ones = Vectors.filled(given.length, 1);
    }

    /**
     * Searches from the given lengths, raised to a power. One below 1 breaks ties toward couplings that meet.
     *
     * @param budget the limit on its work, in about nanoseconds, for the rate that is in hand
     */
    public Found run(double power, DoubleUnaryOperator budget) {
        double[] start = Vectors.map(given, length -> Math.pow(length, power));
        Optional<Couplings> step = family.couple(start, budget.applyAsDouble(Double.POSITIVE_INFINITY));
        if (step.isEmpty()) return new Found(Double.POSITIVE_INFINITY, Optional.empty(), true);
        Couplings best = step.get();
        DoubleList history = new DoubleList();
        while (step.isPresent()) {
            if (step.get().rate() < best.rate()) best = step.get();
            history.add(best.rate());
            progress.report("a better metric: rate " + Numbers.text(best.rate(), 8) + " after round " + history.size());
            Optional<double[]> next =
                    isSharp(best.rate(), lower) || hasStalled(history) ? Optional.empty() : improved(step.get());
            if (next.isEmpty()) break;
            step = family.couple(next.get(), budget.applyAsDouble(best.rate()));
        }
        Couplings kept = shortened(best);
        double[] lengths = Vectors.times(shortfall(kept.lengths()), kept.lengths());
        return new Found(kept.rate(), Optional.of(family.metric(lengths)), step.isEmpty());
    }

    public static boolean isSharp(double rate, OptionalDouble lower) {
        return rate - lower.orElse(0) <= SHARP * (1 - rate);
    }

    private boolean hasStalled(DoubleList history) {
        if (history.size() <= PATIENCE) return false;
        double now = history.get(history.size() - 1);
        double gain = history.get(history.size() - 1 - PATIENCE) - now;
        // Far above 1, gains that shrink as these do will not add up to a rate.
        return gain <= STALLED * room(now) || (now > FAR_ABOVE_ONE && gain <= (now - 1) / 2);
    }

    /** The scale of what may yet be gained. */
    private double room(double rate) {
        return Math.max(
                LEAST_ROOM,
                lower.isPresent() ? rate - lower.getAsDouble() : Math.max(Math.abs(1 - rate), LEAST_ROOM_UNBOUNDED));
    }

    private Optional<double[]> improved(Couplings couplings) {
        Optional<double[]> found = Optional.empty();
        for (int solve = 0; solve < SOLVES; solve++) {
            Optional<double[]> next = inverseStep(couplings.map(), found.orElse(couplings.lengths()));
            if (next.isEmpty()) break;
            found = next;
        }
        return found;
    }

    /** A wider margin makes the system easier. */
    private Optional<double[]> inverseStep(SparseRows map, double[] lengths) {
        double rate = IntStream.range(0, lengths.length)
                .mapToDouble(pair -> map.dot(pair, lengths) / lengths[pair])
                .max()
                .orElseThrow();
        for (double margin = MARGIN * room(rate); margin < 1 + rate; margin *= 10) {
            Optional<double[]> next = solve(map, rate + margin, lengths);
            if (next.isPresent())
                return next.filter(found -> Arrays.stream(found).allMatch(length -> length > 1 / WIDEST));
        }
        return Optional.empty();
    }

    /** (σ − Q)⁻¹ d with a largest entry of 1. It is solved in units of d, so that each length keeps its own digits. */
    private Optional<double[]> solve(SparseRows map, double shift, double[] lengths) {
        Resolvent resolvent = new Resolvent(
                Vectors.filled(given.length, shift),
                map.revalued((pair, k) -> map.value(k) * lengths[map.column(k)] / lengths[pair]));
        double[] growth = resolvent.solve(ones, RESIDUAL, ITERATIONS);
        boolean sound = Arrays.stream(resolvent.times(growth)).allMatch(image -> image > 0)
                && Arrays.stream(growth).allMatch(factor -> factor > 0);
        family.work.addAndGet(resolvent.products() * (2L * map.entries() + 8L * ones.length));
        if (!sound) return Optional.empty();
        for (int pair = 0; pair < growth.length; pair++) growth[pair] *= lengths[pair];
        return Optional.of(Vectors.times(1 / Vectors.largest(growth), growth));
    }

    /**
     * The iteration drives toward 0 every length that does not limit the rate, which inflates C(x). For σ just above
     * the rate, (σ − Q)⁻¹ applied to the given lengths has nearly that rate and a narrower range.
     */
    private Couplings shortened(Couplings best) {
        if (best.rate() >= 1 || stretch(best.lengths()) < STRETCHED) return best;
        double allowed = best.rate() + CONCESSION * (1 - best.rate());
        return solve(best.map(), allowed, given)
                .filter(lengths -> stretch(lengths) < stretch(best.lengths()) / MUCH_SHORTER)
                .flatMap(lengths -> family.couple(lengths, Double.POSITIVE_INFINITY))
                .filter(found -> found.rate() <= allowed)
                .orElse(best);
    }

    /** The factor that makes lengths no less than the given ones. */
    private double shortfall(double[] lengths) {
        return IntStream.range(0, given.length)
                .mapToDouble(pair -> given[pair] / lengths[pair])
                .max()
                .orElseThrow();
    }

    private double stretch(double[] lengths) {
        return shortfall(lengths) * Vectors.largest(lengths) / Vectors.largest(given);
    }
}
