package org.mixrate.coupling.moments;

import java.util.Arrays;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Vectors;

/**
 * The tail index of a function along a path on which it grows: the α for which the mass where it exceeds y falls like
 * y^−α. That is the slope of the log density of log y, taken at the far end of the path. A function's size is
 * its distance from its median. The limits on sizes and growth are margins chosen by judgement.
 */
final class TailIndex {

    /** Where its log is so far below that of the whole, a mass is zero in double precision. */
    static final double UNDERFLOW = 745;

    /** A function that ends below so many of its scales is bounded, for all that the path shows. */
    private static final double UNBOUNDED = 1e4;

    /** The path ends once a function exceeds so many of its scales, since far beyond that densities lose their digits. */
    private static final double ENOUGH = 1e26;

    /** A function that grows more slowly than this power of the distance is levelling off. */
    private static final double LEAST_GROWTH = 0.05;

    /** An index is falling if its log drops by this from one point to the next. */
    private static final double LEAST_FALL = 0.02;

    /** A fall or a growth is steady if it keeps this share of its pace from one interval to the next. */
    private static final double STEADY = 0.9;

    /** Two readings of an index that differ by less than this name the same missing moment, as a rule. */
    private static final double SAME_POWER = 0.25;

    private final double scale;
    private final double logTotal;
    private final DoubleList logDistances = new DoubleList();
    private final DoubleList logMasses = new DoubleList();
    private final DoubleList logSizes = new DoubleList();

    /** {@code logTotal} is about the log of the whole mass. */
    TailIndex(double scale, double logTotal) {
        this.scale = scale;
        this.logTotal = logTotal;
    }

    /** The indices of so many functions of which no tail is known. */
    static double[] none(int functions) {
        return Vectors.filled(functions, Double.POSITIVE_INFINITY);
    }

    /** Lowers each index to the one that was found, if that is less. */
    static void lower(double[] indices, double[] found) {
        Arrays.setAll(indices, j -> Math.min(indices[j], found[j]));
    }

    /** On the way to a pole, from the gaps to it, the log of the mass for each unit of log gap, and the sizes. */
    static double ofPole(double[] gaps, double[] logMasses, double[] sizes) {
        // A function that grows toward a pole is unbounded, however small it still is.
        TailIndex tail = new TailIndex(sizes[0] / UNBOUNDED, logMasses[0]);
        for (int i = 0; i < gaps.length; i++) tail.add(1 / gaps[i], logMasses[i], sizes[i]);
        return tail.index();
    }

    /** Adds the next point, with the log of the mass for each unit of log distance. Returns whether more are of use. */
    boolean add(double distance, double logMass, double size) {
        if (!Double.isFinite(logMass) || !Double.isFinite(size)) return false;
        logDistances.add(Math.log(distance));
        logMasses.add(logMass - logTotal);
        logSizes.add(Math.log(size / scale));
        return size < ENOUGH * scale;
    }

    static boolean isUnbounded(double size, double scale) {
        return size > UNBOUNDED * scale;
    }

    /** Whether the function grew at much the same power of the distance over the last two intervals. */
    boolean growsSteadily() {
        int last = logSizes.size() - 1;
        return last >= 2 && growth(last) > STEADY * growth(last - 1) && growth(last - 1) > STEADY * growth(last);
    }

    /** Whether the mass fell by much the same power of the function over the last two intervals. */
    boolean fallsSteadily() {
        int last = logSizes.size() - 1;
        return last >= 2 && Math.abs(power(last) - power(last - 1)) < SAME_POWER;
    }

    private double power(int point) {
        return (logMasses.get(point - 1) - logMasses.get(point)) / (logSizes.get(point) - logSizes.get(point - 1));
    }

    /** From the last three points; infinite if the function does not grow without bound there. */
    double index() {
        return index(logSizes.size() - 1);
    }

    /**
     * Whether the index falls toward 0 at a steady pace, as that of exp(a) does when a has a power tail. An index that
     * tends to a positive limit falls ever more slowly.
     */
    boolean keepsFalling() {
        int last = logSizes.size() - 1;
        double inner = Math.log(index(last - 2) / index(last - 1));
        double outer = Math.log(index(last - 1) / index(last));
        return inner > LEAST_FALL && outer > STEADY * inner;
    }

    /**
     * An upper limit of the index where the function has long overflowed, and the log density falls by {@code slope} for
     * each unit of distance. It is infinite unless the function was last seen to grow at least exponentially.
     */
    double indexAt(double slope) {
        int last = logSizes.size() - 1;
        if (last < 2 || !isUnbounded(Math.exp(logSizes.get(last)), 1)) return Double.POSITIVE_INFINITY;
        double inner = exponent(last - 1);
        return inner > 0 && exponent(last) > STEADY * inner ? slope / exponent(last) : Double.POSITIVE_INFINITY;
    }

    /** d log y / d distance, over the interval that ends at this point. */
    private double exponent(int point) {
        return (logSizes.get(point) - logSizes.get(point - 1))
                / (Math.exp(logDistances.get(point)) - Math.exp(logDistances.get(point - 1)));
    }

    private double index(int last) {
        if (last < 2 || !isUnbounded(Math.exp(logSizes.get(last)), 1)) return Double.POSITIVE_INFINITY;
        double inner = growth(last - 1);
        double outer = growth(last);
        if (!(inner > LEAST_GROWTH && outer > LEAST_GROWTH && Double.isFinite(inner))) return Double.POSITIVE_INFINITY;
        // The mass for each unit of log y is that for each unit of log distance, over the growth.
        double span = logDistances.get(last) - logDistances.get(last - 1);
        double between = (logDistances.get(last) - logDistances.get(last - 2)) / 2;
        double fall = logMasses.get(last - 1) - logMasses.get(last) + Math.log(outer / inner) * span / between;
        double index = fall / (outer * span);
        // A mass that underflows is no tail. Nor is a small one that still rises, where a path nears a ridge from afar.
        boolean negligible = logMasses.get(last) + 2 * logSizes.get(last) < -UNDERFLOW
                || (index < -MissingMoment.MARGIN && logMasses.get(last) < 0);
        return negligible ? Double.POSITIVE_INFINITY : index;
    }

    /** d log y / d log distance, over the interval that ends at this point. */
    private double growth(int point) {
        return (logSizes.get(point) - logSizes.get(point - 1))
                / (logDistances.get(point) - logDistances.get(point - 1));
    }
}
