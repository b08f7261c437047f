package org.mixrate.finite.evolution;

import java.util.Comparator;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.mixrate.chain.finite.Transitions;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;

/**
 * A bound, factor · ρⁿ, on the total variation after n steps from any start. It needs no reversibility.
 *
 * <p>Let Nₙ be the Euclidean norm of Pⁿ on the rows that sum to 0. If the rows of V are standard normal among those,
 * ‖V Pⁿ‖ ≥ Nₙ χ, where χ² has a degree of freedom for each row. So following V for m steps bounds every Nₙ up to there,
 * and with ρᵐ = Nₘ every later one. Only multiples of a stride are computed, since no step raises total variation.
 *
 * @param steps m
 */
public record PowerBound(double rate, double factor, long steps) {
    private static final int ROWS = 16;
    private static final int MOST_STRIDES = 2000;
    private static final long LONGEST_STRIDE = 1L << 44;

    /** P(χ² &lt; t) ≤ (t / 2)⁸ / 8!, so the risk that χ is below this at any n that may be tried is under 1e-12. */
    private static final double LEAST_CHI = 0.22;

    /** V is followed until ρ is within this share of the gap above its decay. It and the next two are by judgement. */
    private static final double SHARE = 0.005;

    /** The stride is doubled while the log of the norm falls by less than this in each. */
    private static final double LEAST_FALL = 0.5;

    /** Fewer strides than this give no useful rate. */
    private static final int FEWEST_STRIDES = 16;

    /** Empty if no power was seen to contract within the given work, in about nanoseconds. */
    public static Optional<PowerBound> of(Transitions transitions, double mostWork) {
        int size = transitions.moves().size();
        Stepper stepper = new Stepper(transitions, Vectors.filled(size, 1.0 / size), false, ROWS * FEWEST_STRIDES);
        double work = mostWork;
        for (long stride = 1; stride <= LONGEST_STRIDE; stride *= 2) {
            double each = ROWS * stepper.workOfEach(stride);
            if (FEWEST_STRIDES * each > work) break;
            Norms norms = new Norms(stepper, size, stride);
            do {
                norms.advance();
                work -= each;
            } while (norms.fall() >= LEAST_FALL && !norms.isSharp() && work > 0 && norms.strides() < MOST_STRIDES);
            if (norms.fall() >= LEAST_FALL || work < 2 * FEWEST_STRIDES * each) return norms.best();
        }
        return Optional.empty();
    }

    /** The logs of ‖V Pⁿ‖ as computed, and of the bounds on Nₙ, at the multiples of one stride. */
    private static final class Norms {
        private final Stepper stepper;
        private final int size;
        private final long stride;

        /** The relative error of a stride: rounding in each step and each sum, taken from the 1-norm to the 2-norm. */
        private final double rounding;

        private final DoubleList seen = new DoubleList();
        private final DoubleList bounds = new DoubleList().add(0);
        private double[][] rows = new double[ROWS][];

        Norms(Stepper stepper, int size, long stride) {
            this.stepper = stepper;
            this.size = size;
            this.stride = stride;
            rounding = 4 * Math.ulp(1.0) * (double) (stride + size) * Math.sqrt(size);
            Random random = new Random(size);
            for (int i = 0; i < ROWS; i++) rows[i] = Vectors.of(size, x -> random.nextGaussian());
            rows = Matrices.centred(rows);
            seen.add(normalise());
        }

        int strides() {
            return seen.size() - 1;
        }

        /** Scales the rows to a norm of at most 1, and gives the log of the scale. */
        private double normalise() {
            double norm = Math.max(rounding, Matrices.norm(Vectors.of(ROWS, i -> Matrices.norm(rows[i]))));
            for (double[] row : rows) Vectors.scale(row, 1 / norm);
            return Math.log(norm);
        }

        /** The rounding of each earlier stride is carried on by the later ones, whose norms are already bounded. */
        void advance() {
            rows = stepper.advanceAll(rows, stride);
            double now = seen.get(strides()) + normalise();
            int earlier = seen.size();
            double carried = 0;
            for (int i = 0; i < earlier; i++) carried += Math.exp(seen.get(i) + bounds.get(earlier - 1 - i) - now);
            seen.add(now);
            bounds.add(now + Math.log((1 + rounding * carried) / LEAST_CHI));
        }

        /** The mean fall in a stride, over the later half. */
        double fall() {
            int half = strides() / 2;
            return (seen.get(half) - seen.get(strides())) / (strides() - half);
        }

        boolean isSharp() {
            double decay = Math.exp(-fall() / (double) stride);
            return rate(strides()) - decay < SHARE * (1 - decay);
        }

        private double rate(int strides) {
            return Math.exp(bounds.get(strides) / strides / (double) stride);
        }

        /** The total variation of δₓ − π after n steps is at most Nₙ √(size / 2). */
        Optional<PowerBound> best() {
            return IntStream.rangeClosed(1, strides())
                    .filter(strides -> rate(strides) < 1)
                    .boxed()
                    .min(Comparator.comparingDouble(this::rate))
                    .map(strides -> {
                        double logRate = bounds.get(strides) / strides;
                        double[] factors = Vectors.of(strides, j -> Math.exp(bounds.get(j) - (j + 1) * logRate));
                        return new PowerBound(
                                rate(strides), Math.sqrt(size / 2.0) * Vectors.largest(factors), strides * stride);
                    });
        }
    }
}
