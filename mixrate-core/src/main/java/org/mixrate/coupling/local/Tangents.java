package org.mixrate.coupling.local;

import java.util.Arrays;
import java.util.Optional;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Sweep;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.math.Matrices;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Streams;

/**
 * One step from a point x for a batch of noise draws, and its derivatives in x at fixed noise. A move Δ = T − x is
 * taken with the chance a; where a is 0, so are Δ and the derivative of T. Serves one thread.
 */
abstract class Tangents implements AutoCloseable {
    final double[] x;
    final int lanes;

    /** a. */
    final double[] chance;

    /** Δ. */
    final double[][] move;

    /** The derivative of T along the last direction. */
    final double[][] stretch;

    /** The derivative of a along it, with that of the noise's law. */
    final double[] slope;

    final Streams streams;

    Tangents(double[] x, int lanes) {
        this.x = x;
        this.lanes = lanes;
        chance = new double[lanes];
        move = new double[x.length][lanes];
        stretch = new double[x.length][lanes];
        slope = new double[lanes];
        streams = new Streams(lanes);
    }

    static Tangents of(SpaceKernel kernel, double[] x, int lanes) {
        return kernel.sweep().isPresent()
                ? new Swept(kernel.sweep().get(), x, lanes)
                : new SampledTangents(kernel, x, lanes);
    }

    /** Draws new noise, and fills a and Δ. */
    abstract void draw();

    /** Fills the derivatives along a unit vector. */
    abstract void along(double[] direction);

    /** Whether a or T jumps as the noise changes, which adds a term that these derivatives miss. It spoils the draw. */
    abstract boolean jumps();

    @Override
    public void close() {}

    static void fill(double[][] rows, double[] column) {
        for (int k = 0; k < rows.length; k++) Arrays.fill(rows[k], column[k]);
    }

    /** Of a written update, which takes every move. */
    private static final class Swept extends Tangents {
        private final Sweep sweep;
        private final Sweep.Evaluator evaluator;
        private final double[][] from;
        private final double[][] heading;
        private final double[][] noise;

        Swept(Sweep sweep, double[] x, int lanes) {
            super(x, lanes);
            this.sweep = sweep;
            evaluator = sweep.evaluator(lanes);
            from = new double[x.length][lanes];
            heading = new double[x.length][lanes];
            noise = new double[sweep.draws()][lanes];
            fill(from, x);
            Arrays.fill(chance, 1);
        }

        @Override
        void draw() {
            streams.normals(lanes, noise);
        }

        /** With a constant chance, Δ counts for nothing, so its registers take T. */
        @Override
        void along(double[] direction) {
            fill(heading, direction);
            evaluator.stepAlong(lanes, from, noise, heading, move, stretch);
            if (Matrices.isFinite(move)) return;
            for (int i = 0; i < lanes; i++) {
                Optional<String> fault = Matrices.isFinite(Lanes.column(move, i))
                        ? Optional.empty()
                        : evaluator.fault(x, Lanes.column(noise, i));
                if (fault.isPresent()) throw new InputException(fault.get());
            }
        }

        @Override
        boolean jumps() {
            return !sweep.isContinuous();
        }
    }
}
