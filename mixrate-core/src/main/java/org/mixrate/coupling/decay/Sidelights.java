package org.mixrate.coupling.decay;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.mixrate.chain.Sampler;
import org.mixrate.coupling.pilot.Moments;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.pilot.VariedHmc;
import org.mixrate.coupling.walk.Crew;
import org.mixrate.coupling.walk.Effort;
import org.mixrate.coupling.walk.Kernel;
import org.mixrate.coupling.walk.SampledKernel;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Matrices;

/** What is shown beside a rate: whether HMC resonates, how fast coupled chains close in, and whether a tail is stiff. */
final class Sidelights {
    /** Resonance is an acceptance above this… */
    private static final double ACCEPTING = 0.9;

    /** …with a rate above this… */
    private static final double SLOW = 0.8;

    /** …whose gap to 1 a shorter path at least doubles. */
    private static final double GAIN = 2;

    private static final int PROBES = 64;
    private static final double FAR = 30;

    boolean resonant;
    CoupledDecay coupled = CoupledDecay.NONE;

    private final SpaceChain chain;
    private final Effort effort;

    Sidelights(SpaceChain chain, Effort effort) {
        this.chain = chain;
        this.effort = effort.branch(2);
    }

    /** A path that is merely short is slow too, but then a shorter one is slower still. */
    void seekResonance(SlowFunction slowest, double acceptance, double rate) {
        double path = chain.sampler().map(Sampler::pathLength).orElse(0.0);
        if (path == 0 || acceptance <= ACCEPTING || rate <= SLOW || !(chain.kernel() instanceof SampledKernel kernel))
            return;
        VariedHmc shorter = new VariedHmc(0.8 * path / kernel.gradients(), 0.7 * kernel.gradients(), false);
        Correlogram other = new Correlogram(slowest, 1);
        Decay.follow(
                chain.crew(64, effort),
                shorter.kernel(kernel.density(), kernel.whitening(), new VariedHmc.Mishaps()),
                List.of(other),
                32,
                1);
        resonant = 1 - other.lowerLimit() > GAIN * (1 - rate);
    }

    void couple(double rate) {
        coupled = CoupledDecay.of(chain, rate, effort);
    }

    /** A note, if chains that start far out along some axis never move, or escape. */
    Optional<String> probeTails() {
        Kernel kernel = chain.kernel();
        if (chain.sampler().filter(Sampler::followsGradient).isEmpty()) return Optional.empty();
        Moments moments = chain.reference().moments();
        int d = kernel.dimension();
        double[][] x = new double[d][Math.min(2 * d, PROBES)];
        for (int k = 0; k < d; k++) Arrays.fill(x[k], moments.mean[k]);
        // From the last coordinates back, since scales tend to be declared last.
        for (int i = 0; i < x[0].length; i++)
            x[d - 1 - i / 2][i] += (i % 2 == 0 ? FAR : -FAR) * moments.sd[d - 1 - i / 2];
        boolean[] usable = kernel.admits(x);
        Crew crew = new Crew(Matrices.blend(1, x, 0, x), effort);
        double[] idle = crew.idleAfter(kernel, PROBES);
        for (int i = 0; i < idle.length; i++) {
            boolean lost = !Matrices.isFinite(Lanes.column(crew.x, i));
            if (!usable[i] || (idle[i] < PROBES && !lost)) continue;

            return Optional.of("The rate holds for the bulk only: far out, as at "
                    + chain.describe(Lanes.column(x, i)) + ", the chain "
                    + (lost ? "escapes" : "refuses every move") + ", so no one rate serves every start.");
        }
        return Optional.empty();
    }
}
