package org.mixrate.coupling.walk;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;
import org.mixrate.numerics.Lanes;

/**
 * The length of a difference of two states: the Euclidean length of its real coordinates, plus the sizes of its whole
 * ones. Spins are thus apart by Hamming's distance, which is a path metric, so neighbouring states decide the curvature.
 */
public final class StateNorm {
    private final int[] real;
    private final int[] whole;

    public StateNorm(int dimension, IntPredicate isInteger) {
        real = IntStream.range(0, dimension).filter(isInteger.negate()).toArray();
        whole = IntStream.range(0, dimension).filter(isInteger).toArray();
    }

    public static StateNorm of(SpaceKernel kernel) {
        return new StateNorm(kernel.dimension(), kernel::isInteger);
    }

    /** Fills the length in each lane. */
    public void lengths(int lanes, double[][] gaps, double[] lengths) {
        Arrays.fill(lengths, 0, lanes, 0);
        for (int k : real) Lanes.plusProduct(lanes, lengths, gaps[k], gaps[k], lengths);
        Lanes.root(lanes, lengths);
        for (int k : whole) addSize(lanes, gaps[k], lengths);
    }

    private static void addSize(int lanes, double[] gap, double[] lengths) {
        for (int i = 0; i < lanes; i++) lengths[i] += Math.abs(gap[i]);
    }

    public double length(double[] gap) {
        return Matrices.norm(Vectors.pick(gap, real))
                + Arrays.stream(whole).mapToDouble(k -> Math.abs(gap[k])).sum();
    }

    /** The coefficients of the linear function of slope 1 that rises most along this difference. */
    public double[] steepest(double[] gap) {
        double length = Matrices.norm(Vectors.pick(gap, real));
        double[] slope = Vectors.map(gap, part -> length > 0 ? part / length : 0);
        for (int k : whole) slope[k] = Math.signum(gap[k]);
        return slope;
    }
}
