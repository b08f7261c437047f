package org.mixrate.coupling.pilot;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.Model;
import org.mixrate.chain.Samplers;
import org.mixrate.chain.States;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.SampledKernel;
import org.mixrate.coupling.walk.SpaceKernel;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.math.Numbers;
import org.mixrate.numerics.Streams;
import org.mixrate.sampler.Leapfrog;
import org.mixrate.sampler.Metropolis;
import org.mixrate.sampler.MetropolisSampler;
import org.mixrate.sampler.Proposal;
import org.mixrate.sampler.StepReport;

/**
 * HMC whose path varies from step to step, between half and one and a half times a mean, so that it cannot resonate.
 *
 * @param step of a leapfrog, which each move varies by up to a fifth
 * @param leapfrogs their mean number, which need not be whole
 * @param rough whether half the moves take a step up to 32 times shorter, which lets a chain into a funnel's neck
 */
public record VariedHmc(double step, double leapfrogs, boolean rough) implements MetropolisSampler {
    private static final double GOLDEN = 0.6180339887498949;

    /** The acceptance that adaptation aims at. */
    private static final double AIM = 0.8;

    private static final double FINER = 0.6;

    /** Counts of the paths that went wrong. */
    public static final class Mishaps {
        final AtomicLong divergences = new AtomicLong();

        /** Paths that ended, at an ordinary distance, where the density is zero. */
        final AtomicLong walls = new AtomicLong();
    }

    public SampledKernel kernel(PooledModel density, Whitening whitening, Mishaps mishaps) {
        return kernel(density, whitening, mishaps, null, 0);
    }

    /** On the target of that kernel, and under its mass. */
    public SpaceKernel inPlaceOf(SpaceKernel other) {
        return SampledKernel.of(other.target().orElseThrow(), other.whitening(), this);
    }

    /** With a step for each chain, which it adapts at this rate as it goes. */
    SampledKernel kernel(
            PooledModel density, Whitening whitening, Mishaps mishaps, double @Nullable [] steps, double rate) {
        int d = density.dimension();
        return SampledKernel.of(
                density,
                whitening,
                this,
                (model, first, lanes) -> new Metropolis(
                        proposal(new Leapfrog(model, d, lanes), lanes, mishaps, steps, first, rate),
                        true,
                        true,
                        d,
                        lanes));
    }

    @Override
    public int gradients() {
        return (int) Math.ceil(leapfrogs);
    }

    @Override
    public Proposal proposal(Model.Evaluator model, int dimension, int lanes) {
        return proposal(new Leapfrog(model, dimension, lanes), lanes, new Mishaps(), null, 0, 0);
    }

    /** All lanes take the same number of leapfrogs, which follows the golden-ratio sequence from the start of a run. */
    private Proposal proposal(
            Leapfrog integrator, int lanes, Mishaps mishaps, double @Nullable [] steps, int first, double rate) {
        return new Proposal() {
            private final double[] taken = new double[lanes];
            private long moves;

            @Override
            public void draw(int count, States from, Streams streams, double[][] noise) {
                streams.normals(count, noise);
                for (int i = 0; i < count; i++)
                    taken[i] = (steps == null ? step : steps[first + i]) * jitter(streams, i);
            }

            @Override
            public void propose(int count, States from, double[][] noise, States to, double[] logRatio) {
                int leaps = (int) Math.max(1, Math.round((0.5 + (++moves * GOLDEN) % 1) * leapfrogs));
                integrator.follow(count, taken, leaps, from, noise, to, logRatio);
                for (int i = 0; i < count; i++) {
                    Leapfrog.Outcome outcome = integrator.outcome(i);
                    boolean wall = outcome == Leapfrog.Outcome.WALL;
                    if (outcome != Leapfrog.Outcome.ORDINARY)
                        (wall ? mishaps.walls : mishaps.divergences).incrementAndGet();
                    // Finer steps along the same path would meet the same wall.
                    if (steps == null || (wall && leaps > 1)) continue;
                    steps[first + i] *= Math.exp(rate * (Metropolis.chance(logRatio[i]) - AIM));
                }
            }

            @Override
            public void report(int count, States from, double[][] noise, StepReport report) {
                integrator.report(count, from, noise, report);
            }
        };
    }

    private double jitter(Streams streams, int lane) {
        double u = streams.uniform(lane);
        if (!rough) return 0.8 + 0.4 * u;
        return u < 0.5 ? 0.8 + 0.8 * u : Math.pow(32, 1 - 2 * u);
    }

    @Override
    public String toString() {
        long fewest = Math.max(1, Math.round(0.5 * leapfrogs));
        return "hmc with " + fewest + " to " + Math.max(1, Math.round(1.5 * leapfrogs)) + " leapfrogs of about "
                + Numbers.text(step, 3) + (rough ? " or less" : "");
    }

    /**
     * A path a quarter longer, in steps that are seldom refused. It ends past a quarter turn, so successive draws of a normal law have
     * the correlation −1/3. That doubles their worth for a mean, and leaves it as it was for a variance.
     */
    public VariedHmc antithetic() {
        return new VariedHmc(0.7 * step, Math.min(Samplers.MOST_LEAPFROGS, 1.25 * leapfrogs / 0.7), rough);
    }

    /** The same path in shorter steps, which diverge less often. */
    public VariedHmc finer() {
        return new VariedHmc(FINER * step, Math.min(Samplers.MOST_LEAPFROGS, leapfrogs / FINER), rough);
    }
}
