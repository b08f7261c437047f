package org.mixrate.coupling.decay;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.mixrate.math.RunLengths;
import org.mixrate.math.Statistics;

/** One function's quantile and the density there, from stationary chains. The errors come from the spread between chains. */
final class DrawnQuantile {
    /** The density is read over this share of the smaller tail to either side. A normal law's is then 2% too low. */
    private static final double WINDOW = 0.25;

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

    private final double probability;

    /** As {@code [look * chains + chain]}. */
    private final double[] draws;

    private final double[] sorted;
    private final int chains;

    DrawnQuantile(double[] draws, int chains, double probability) {
        this.draws = draws;
        this.chains = chains;
        this.probability = probability;
        sorted = draws.clone();
        Arrays.sort(sorted);
        window = WINDOW * Math.min(probability, 1 - probability);
        value = at(probability);
        blur = tailError() * Math.min(probability, 1 - probability);
        reach = narrowed();
    }

    double at(double level) {
        return sorted[rank(level)];
    }

    private int rank(double level) {
        return Math.max(0, (int) Math.ceil(level * sorted.length) - 1);
    }

    boolean isLargest() {
        return value == sorted[sorted.length - 1];
    }

    /** Whether the window is free of atoms and gaps. */
    boolean isSmooth() {
        double width = at(probability + window) - at(probability - window);
        for (int i = rank(probability - window); i < rank(probability + window); i++) {
            if (sorted[i + 1] - sorted[i] > GAP * width) return false;
        }
        return width > 0 && IntStream.rangeClosed(-2, 2).noneMatch(k -> isAtom(at(probability + k * window / 2)));
    }

    private boolean isAtom(double level) {
        return Arrays.stream(chainMeans(draw -> draw == level ? 1 : 0))
                        .filter(share -> share > 0)
                        .count()
                >= SHARED;
    }

    /** The window is quartered for as long as that shows a valley, which a wider reach would smooth over. */
    private double narrowed() {
        double wide = window;
        double narrow = window / 4;
        while (narrow < wide && isSteeper(narrow, wide)) {
            wide = narrow;
            narrow = Math.max(wide / 4, blur);
        }
        return wide;
    }

    private boolean isSteeper(double narrow, double wide) {
        return secant(narrow) * (1 - shareError(probability - narrow, probability + narrow)) > secant(wide);
    }

    /** Whether the slope was still rising when the draws allowed no further quartering. */
    boolean isStillRising() {
        return reach < window && reach / 4 < blur;
    }

    /** Whether the slope is known over the two standard errors within which so many independent draws put the quantile. */
    boolean resolves(double size) {
        return !isStillRising() || 2 * RunLengths.quantileSpread(probability, 1) / Math.sqrt(size) >= blur;
    }

    /** 1 over the density. In a narrow valley it is the steepest slope at any place where the true quantile may lie. */
    double sparsity() {
        if (!isStillRising()) return secant(reach);
        return IntStream.rangeClosed(-2, 2)
                .mapToDouble(k -> secant(probability + k * blur / 2, reach))
                .max()
                .orElseThrow();
    }

    /** Half its relative 95% interval. Far out the density is about proportional to the tail, whose error counts too. */
    double sparsityError() {
        return Math.hypot(shareError(probability - reach, probability + reach), tailError());
    }

    double sd() {
        return Math.sqrt(Statistics.variance(draws));
    }

    /** Half its relative 95% interval. */
    double sdError() {
        double mean = Statistics.mean(draws);
        return relativeError(draw -> (draw - mean) * (draw - mean)) / 2;
    }

    /** Of the share of draws on the quantile's smaller side; where the law has atoms, the only error that has a meaning. */
    double tailError() {
        return relativeError(draw -> (draw <= value) == (probability < 0.5) ? 1 : 0);
    }

    private double secant(double side) {
        return secant(probability, side);
    }

    private double secant(double centre, double side) {
        return (at(centre + side) - at(centre - side)) / (2 * side);
    }

    private double shareError(double from, double to) {
        double low = at(from);
        double high = at(to);
        return relativeError(draw -> draw >= low && draw <= high ? 1 : 0);
    }

    private double relativeError(DoubleUnaryOperator function) {
        double[] means = chainMeans(function);
        return Statistics.halfWidth(means) / Statistics.mean(means);
    }

    private double[] chainMeans(DoubleUnaryOperator function) {
        double[] means = new double[chains];
        for (int i = 0; i < draws.length; i++)
            means[i % chains] += function.applyAsDouble(draws[i]) * chains / draws.length;
        return means;
    }
}
