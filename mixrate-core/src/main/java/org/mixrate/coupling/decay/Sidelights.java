package org.mixrate.coupling.decay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.chain.Sampler;
import org.mixrate.chain.Tolerance;
import org.mixrate.coupling.pairs.Gauge;
import org.mixrate.coupling.pairs.Grid;
import org.mixrate.coupling.pairs.Pairs;
import org.mixrate.coupling.pairs.Tally;
import org.mixrate.coupling.pilot.Moments;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.pilot.VariedHmc;
import org.mixrate.coupling.walk.Crew;
import org.mixrate.coupling.walk.Effort;
import org.mixrate.coupling.walk.Kernel;
import org.mixrate.coupling.walk.SampledKernel;
import org.mixrate.coupling.walk.Trace;
import org.mixrate.numerics.Lanes;
import org.mixrate.numerics.Matrices;
import org.mixrate.numerics.Statistics;
import org.mixrate.result.Estimate;
import org.mixrate.result.SpaceRate;

/** What is shown beside a rate: whether HMC resonates, how fast coupled chains close in, and whether a tail is stiff. */
final class Sidelights {
    /** Resonance is an acceptance above this… */
    private static final double ACCEPTING = 0.9;

    /** …with a rate above this… */
    private static final double SLOW = 0.8;

    /** …whose gap to 1 a shorter path at least doubles. */
    private static final double GAIN = 2;

    private static final int PAIRS = 256;
    private static final int PROBES = 64;
    private static final double FAR = 30;

    boolean resonant;
    OptionalDouble coupledRate = OptionalDouble.empty();
    final List<SpaceRate.Point> coupled = new ArrayList<>();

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

    /** From pairs of independent draws, over the later half of the steps for which enough pairs are apart. */
    void couple(double rate) {
        Kernel kernel = chain.kernel();
        effort.progress().report("coupling stationary chains");
        Trace draws = chain.reference().draws();
        Pairs.Source leaders = Pairs.Source.of(draws.pick(PAIRS + 1));
        // The next draw is always another chain's.
        Pairs.Source followers = (first, streams) -> leaders.states(first + 1, streams);
        long horizon = Math.min((long) (4 + 6 / -Math.log(rate)), 2 + effort.budget() / (16L * PAIRS * kernel.work()));
        Gauge gauge = new Gauge(chain.reference().moments(), Tolerance.sd(1e-6));
        Tally tally = new Tally(gauge);
        if (new Pairs(kernel, new Pairs.Plan(leaders, followers, 0, horizon), effort)
                .fill(tally, PAIRS)
                .isPresent()) return;
        int last = tally.lastBackedBy(10);
        while (last > 1 && tally.mean(last) < 30 * gauge.negligible) last--;
        for (int index = 0; index <= last; index++) {
            Estimate share = new Estimate(
                    tally.mean(index) / tally.mean(0),
                    Statistics.TWO_SIDED * tally.standardError(index) / tally.mean(0));
            coupled.add(new SpaceRate.Point(Grid.stepOf(index), share));
        }
        if (last == 0) return;
        double steps = (double) (Grid.stepOf(last) - Grid.stepOf(last / 2));
        coupledRate = OptionalDouble.of(Math.pow(tally.mean(last) / tally.mean(last / 2), 1 / steps));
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
