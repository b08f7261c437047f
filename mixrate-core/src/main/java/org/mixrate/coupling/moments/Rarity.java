package org.mixrate.coupling.moments;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.mixrate.chain.Support;
import org.mixrate.chain.Sweep;
import org.mixrate.coupling.pilot.Reference;
import org.mixrate.coupling.pilot.TraceMoments;
import org.mixrate.math.Matrices;
import org.mixrate.math.Statistics;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * How unusual a state of a written update is, judged by stationary draws. A state can be rare without being far from
 * the mean: a scale may be near 0, a regime may have a code between the usual ones, and two coordinates that move
 * together may have parted. So the features of a state are its coordinates, the logs of their distances from their
 * bounds, and its narrowest principal axes. The sizes here are chosen by judgement, and affect only the noise.
 */
final class Rarity {
    /** A state is in the bulk while every feature is within so many standard deviations. */
    static final double BULK = 2;

    /** From this depth on, a feature is part of what makes a state rare. */
    private static final double DEEP = 3;

    /** Gaps are sought within so many standard deviations, and a value in one counts as so much deeper. */
    private static final double GAP = 8;

    /** The draws are counted in so many cells for each standard deviation, up to {@link #GAP} of them out. */
    private static final int CELLS = 4;

    /** A cell with at most this share of the draws is a gap, if it is in the bulk or the feature is discrete. */
    private static final double EMPTY = 1.0 / 1024;

    /** A feature counts as discrete if it has no more values than this. */
    private static final int MOST_VALUES = 16;

    /** Along a principal axis with more of the variance of a coordinate than this, the coordinates show enough. */
    private static final double NARROW = 0.1;

    /** Along an axis with less, the coordinates obey a constraint and differ only by rounding. */
    private static final double CONSTRAINED = 1e-12;

    private static final int MOST_AXES = 4;

    /** With more coordinates the draws are too few to show the narrow axes. */
    private static final int MOST_COORDINATES = 64;

    /** Beyond so many features, several share their bins. */
    private static final int MOST_KINDS = 8;

    /** States beyond about 10¹⁰ standard deviations share the last level. */
    private static final int LEVELS = 40;

    private final List<Feature> features = new ArrayList<>();

    /** A number that is read from one lane of the states {@code [coordinate][lane]}. */
    @FunctionalInterface
    private interface Reading {
        double at(double[][] x, int lane);
    }

    private static final class Feature {
        private final Reading reading;
        private final double mean;
        private final double inverseSd;
        private final boolean discrete;
        private final boolean[] gaps = new boolean[2 * CELLS * (int) GAP + 1];

        Feature(Reading reading, double[] drawn, double mean, double sd) {
            this.reading = reading;
            this.mean = mean;
            inverseSd = 1 / sd;
            int[] counts = new int[gaps.length];
            for (double value : drawn) {
                double deviation = (value - mean) * inverseSd;
                if (Math.abs(deviation) < GAP) counts[cell(deviation)]++;
            }
            discrete = hasFewValues(drawn);
            for (int i = 0; i < gaps.length; i++) {
                boolean inBulk = Math.abs(i - gaps.length / 2) < BULK * CELLS;
                gaps[i] = counts[i] <= EMPTY * drawn.length && (discrete || inBulk);
            }
        }

        private static boolean hasFewValues(double[] drawn) {
            Set<Double> values = new HashSet<>();
            for (int i = 0; i < drawn.length && values.size() <= MOST_VALUES; i++) values.add(drawn[i]);
            return values.size() <= MOST_VALUES;
        }

        private static int cell(double deviation) {
            return (int) (CELLS * (deviation + GAP) + 0.5);
        }

        double deviation(double[][] x, int lane) {
            return (reading.at(x, lane) - mean) * inverseSd;
        }

        boolean isRareRegime(double deviation) {
            return (discrete && Math.abs(deviation) >= DEEP) || depth(deviation) > Math.abs(deviation);
        }

        /** The size of a deviation, and more in a gap. */
        double depth(double deviation) {
            double size = Math.abs(deviation);
            return size < GAP && gaps[cell(deviation)] ? GAP + size : size;
        }
    }

    Rarity(Sweep sweep, Reference reference) {
        double[][] draws = reference.draws().x;
        TraceMoments moments = reference.moments();
        for (int k = 0; k < draws.length; k++) {
            int own = k;
            features.add(new Feature((x, lane) -> x[own][lane], draws[k], moments.mean[k], Walkers.scale(moments, k)));
        }
        List<Support> supports = sweep.supports();
        for (int k = 0; k < draws.length; k++) {
            if (moments.constant[k]) continue;
            // A scale or a chance is often declared without its bounds.
            Support support = supports.get(k);
            addBound(k, Double.isFinite(support.lower()) ? support.lower() : 0, 1, reference);
            addBound(k, Double.isFinite(support.upper()) ? support.upper() : 1, -1, reference);
        }
        if (draws.length <= MOST_COORDINATES) addNarrowAxes(draws, moments);
    }

    /** Adds the log of the distance from a bound, if that is near and all the draws lie on this side of it. */
    private void addBound(int k, double bound, int side, Reference reference) {
        double[][] draws = reference.draws().x;
        if (side * (reference.moments().mean[k] - bound) > GAP * reference.moments().sd[k]) return;
        for (double value : draws[k]) {
            if (!(side * (value - bound) > 0)) return;
        }
        add((x, lane) -> Math.log(Math.max(Double.MIN_NORMAL, side * (x[k][lane] - bound))), draws);
    }

    private void addNarrowAxes(double[][] draws, TraceMoments moments) {
        int d = draws.length;
        double[][] standard = Matrices.centred(draws);
        for (int k = 0; k < d; k++) Vectors.scale(standard[k], moments.inverseSd(k));
        double[][] correlations = Matrices.covariance(standard);
        // By Gershgorin's theorem no eigenvalue is below 2 less the largest sum of sizes in a row.
        double widest = 0;
        for (double[] row : correlations) widest = Math.max(widest, d * Statistics.mean(Vectors.map(row, Math::abs)));
        if (!(2 - widest < NARROW && Double.isFinite(widest))) return;
        Matrices.Spectrum spectrum = Matrices.spectrum(correlations);
        for (int j = d - 1, added = 0; j >= 0 && added < MOST_AXES && spectrum.values()[j] < NARROW; j--) {
            if (spectrum.values()[j] < CONSTRAINED) continue;
            double[] axis = spectrum.vectors()[j];
            double[] weights = Vectors.of(d, k -> axis[k] * moments.inverseSd(k));
            add((x, lane) -> along(weights, x, lane), draws);
            added++;
        }
    }

    private static double along(double[] weights, double[][] x, int lane) {
        double sum = 0;
        for (int k = 0; k < weights.length; k++) sum += weights[k] * x[k][lane];
        return sum;
    }

    private void add(Reading reading, double[][] draws) {
        double[] drawn = Vectors.of(draws[0].length, i -> reading.at(draws, i));
        double sd = Math.sqrt(Statistics.variance(drawn));
        if (sd > 0) features.add(new Feature(reading, drawn, Statistics.mean(drawn), sd));
    }

    /**
     * The bin of a state, or −1 if it was lost. It stands for the deepest feature, its side and its level. A rare regime
     * goes before any other feature, and its bins are divided by how far out the others are.
     */
    int bin(double[][] x, int lane) {
        int deepest = 0;
        double deviation = 0;
        int regime = -1;
        double code = 0;
        for (int j = 0; j < features.size(); j++) {
            double own = features.get(j).deviation(x, lane);
            if (!Double.isFinite(own)) return -1;
            if (features.get(j).isRareRegime(own) && (regime < 0 || Math.abs(own) > Math.abs(code))) {
                regime = j;
                code = own;
            } else if (Math.abs(own) > Math.abs(deviation)) {
                deepest = j;
                deviation = own;
            }
        }
        if (regime < 0) return bin(deepest, deviation, 0);
        return bin(regime, code, 1 + Math.min(LEVELS, Math.getExponent(Math.max(1, Math.abs(deviation)))));
    }

    /** Levels are one standard deviation wide up to 8, and then each reaches twice as far as the last. */
    private static int bin(int feature, double deviation, int division) {
        double size = Math.abs(deviation);
        int level = size < 8 ? (int) size : Math.min(LEVELS - 1, 5 + Math.getExponent(size));
        return 2 * ((division * LEVELS + level) * MOST_KINDS + feature % MOST_KINDS) + (deviation > 0 ? 1 : 0);
    }

    /** The largest depth of a state's features. */
    double depth(double[][] x, int lane) {
        double depth = 0;
        for (Feature feature : features) depth = Math.max(depth, feature.depth(feature.deviation(x, lane)));
        return depth;
    }

    /** A stay ends once every feature that made its start rare has been back in the bulk, and at half its depth. */
    ImportancePoints.Exit exit(double[] start) {
        double[][] first = Lanes.single(start);
        double depth = depth(first, 0);
        double near = Math.min(BULK, depth / 2);
        List<Feature> out = new ArrayList<>();
        for (Feature feature : features) {
            if (feature.depth(feature.deviation(first, 0)) >= Math.min(DEEP, depth)) out.add(feature);
        }
        return (x, lane) -> {
            out.removeIf(feature -> !(feature.depth(feature.deviation(x, lane)) > near));
            return out.isEmpty();
        };
    }
}
