package org.mixrate.coupling.decay;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Statistics;
import org.mixrate.result.RunLengths;

/** One function's quantile and the density there, from stationary chains. The errors come from the spread between chains. */
final class DrawnQuantile {

    /** The density is read over this share of the smaller tail to either side. A normal law's is then 2% too low. */
    private static final double WINDOW = 0.25;

    /** A window is too wide if it makes the slope steeper by this factor, which is well beyond a normal law's 2%. */
    private static final double BEND = 1.1;

    /** A refused move repeats a value in one chain, but only an atom puts it in so many. */
    private static final int SHARED = 8;

    /** Between smooth draws no spacing is this share of the window. */
    private static final double GAP = 0.25;

    final double value;

    /** The probability to either side over which the density is read. */
    final double reach;

    /** The widest reach. */
    private final double window;

    /** The 95% error of the probability below the value. A narrower reach could lie beside a valley and miss it. */
    private final double blur;

    /** Whether the last narrowing of the window made the slope steeper, as in a valley, and not flatter, as near a pole. */
    private final boolean steepened;

    private final double probability;
    private final Draws draws;
    private final double[] sorted;

    /**
     * The draws of each chain. For an extreme quantile they may be censored: only those in its tail beyond a cutoff are
     * kept, and the others count as equal to the cutoff.
     *
     * @param each how many draws each chain made, kept or not
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Draws(double[][] kept, long each, double cutoff) {

        /** All the draws, given as {@code [look * chains + chain]}. */
        static Draws of(double[] values, int chains) {
            double[][] kept = new double[chains][values.length / chains];
            for (int i = 0; i < values.length; i++) kept[i % chains][i / chains] = values[i];
            return new Draws(kept, kept[0].length, Double.NaN);
        }

        long count() {
            return each * kept.length;
        }

        double[] chainMeans(DoubleUnaryOperator function) {
            double[] means = new double[kept.length];
            for (int chain = 0; chain < means.length; chain++) {
                long censored = each - kept[chain].length;
                double sum = censored == 0 ? 0 : (double) censored * function.applyAsDouble(cutoff);
                for (double draw : kept[chain]) sum += function.applyAsDouble(draw);
                means[chain] = sum / (double) each;
            }
            return means;
        }

        /** Half the relative 95% interval of a function's mean. */
        double relativeError(DoubleUnaryOperator function) {
            double[] means = chainMeans(function);
            return Statistics.halfWidth(means) / Statistics.mean(means);
        }
    }

    DrawnQuantile(Draws draws, double probability) {
        this.draws = draws;
        this.probability = probability;
        DoubleList all = new DoubleList();
        for (double[] chain : draws.kept) all.addAll(chain);
        sorted = all.toArray();
        Arrays.sort(sorted);
        window = WINDOW * Math.min(probability, 1 - probability);
        value = at(probability);
        blur = tailError() * Math.min(probability, 1 - probability);
        // The window is quartered for as long as that changes the slope significantly.
        double wide = window;
        boolean steeper = false;
        for (double narrow = window / 4; narrow < wide; narrow = Math.max(wide / 4, blur)) {
            double ratio = secant(probability, narrow) / secant(probability, wide);
            double error = shareError(narrow);
            if (!(ratio * (1 - error) > 1 || ratio * (1 + error) < 1 / BEND)) break;
            steeper = ratio > 1;
            wide = narrow;
        }
        reach = wide;
        steepened = steeper;
    }

    double at(double level) {
        return ofRank(rank(level));
    }

    private long rank(double level) {
        return Math.max(0, (long) Math.ceil(level * (double) draws.count()) - 1);
    }

    private double ofRank(long rank) {
        long place = probability < 0.5 ? rank : rank - (draws.count() - sorted.length);
        return place >= 0 && place < sorted.length ? sorted[(int) place] : draws.cutoff;
    }

    /** Whether no draw is above the quantile. A censored draw may be. */
    boolean isLargest() {
        return value == at(1) && (probability >= 0.5 || sorted.length == draws.count());
    }

    /** Whether the window is free of atoms and gaps. */
    boolean isSmooth() {
        double width = at(probability + window) - at(probability - window);
        for (long i = rank(probability - window); i < rank(probability + window); i++) {
            if (ofRank(i + 1) - ofRank(i) > GAP * width) return false;
        }
        return width > 0 && IntStream.rangeClosed(-2, 2).noneMatch(k -> isAtom(at(probability + k * window / 2)));
    }

    private boolean isAtom(double level) {
        return Arrays.stream(draws.chainMeans(draw -> draw == level ? 1 : 0))
                        .filter(share -> share > 0)
                        .count()
                >= SHARED;
    }

    /** Whether the slope was still rising when the draws allowed no further quartering. */
    boolean isStillRising() {
        return steepened && reach / 4 < blur;
    }

    /** Whether the slope is known over the two standard errors within which so many independent draws put the quantile. */
    boolean resolves(double size) {
        return !isStillRising() || 2 * RunLengths.quantileSpread(probability, 1) / Math.sqrt(size) >= blur;
    }

    /**
     * 1 over the density. Where that changes quickly, it is the steepest slope at any place where the true quantile may
     * lie.
     */
    double sparsity() {
        boolean nearPole = reach < window && !steepened;
        if (!nearPole && !isStillRising()) return secant(probability, reach);
        return IntStream.rangeClosed(-2, 2)
                .mapToDouble(k -> secant(probability + k * blur / 2, reach))
                .max()
                .orElseThrow();
    }

    /** Half its relative 95% interval. Far out the density is about proportional to the tail, whose error counts too. */
    double sparsityError() {
        return Math.hypot(shareError(reach), tailError());
    }

    /** Of the share of draws on the quantile's smaller side; where the law has atoms, the only error that has a meaning. */
    double tailError() {
        return draws.relativeError(draw -> (draw <= value) == (probability < 0.5) ? 1 : 0);
    }

    private double secant(double centre, double side) {
        return (at(centre + side) - at(centre - side)) / (2 * side);
    }

    /** The relative error of the share of draws within this probability of the quantile. */
    private double shareError(double side) {
        double low = at(probability - side);
        double high = at(probability + side);
        return draws.relativeError(draw -> draw >= low && draw <= high ? 1 : 0);
    }
}
