package org.mixrate.coupling;

import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.chain.Sampler;
import org.mixrate.coupling.draws.Sampling;
import org.mixrate.coupling.draws.ThinningInterval;
import org.mixrate.coupling.pilot.Pilot;
import org.mixrate.coupling.pilot.RescaledHmc;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.pilot.VariedHmc;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.PooledModel;
import org.mixrate.coupling.walk.SampledKernel;
import org.mixrate.coupling.walk.Whitening;
import org.mixrate.result.Sample;

/** Draws from a model for which no sampler was named, by the form of HMC that its pilot run suggests. */
final class DefaultSampling {
    /** A chain whose autocorrelation time is below the first is quick, and one above the second may be held up by a funnel. */
    private static final double QUICK = 3;

    private static final double SLOW = 10;

    /** The trial of the non-centred form is short, so its time is taken to be this many times as long. All three are chosen by judgement. */
    private static final double MARGIN = 3;

    private DefaultSampling() {}

    /** Under the {@code chosen} whitening, or else the one that the pilot ran under. */
    static Sample of(PooledModel density, Pilot pilot, Optional<Whitening> chosen, int draws, Budget budget) {
        Whitening whitening = chosen.orElse(pilot.whitening());
        VariedHmc hmc = chosen.isEmpty() ? pilot.settings() : pilot.settingsUnder(whitening, budget);
        double time = pilot.stride() * pilot.reference().draws().slowestTime();
        if (pilot.hasDiverged()) hmc = hmc.finer();
        else if (time < QUICK) hmc = hmc.antithetic();
        double work = time * hmc.leapfrogs();
        Optional<RescaledHmc> funnel = Optional.empty();
        if (chosen.isEmpty() && time > SLOW && ThinningInterval.canHelp(pilot.reference()))
            funnel = RescaledHmc.fit(
                    density,
                    pilot.reference().draws(),
                    budget.on(Budget.Part.PILOT).branch(-5));
        Optional<RescaledHmc> rescaled = funnel.filter(other -> MARGIN * other.slowestTime * other.gradients() < work);
        Sampler sampler = rescaled.isPresent() ? rescaled.get() : hmc;
        double own = rescaled.map(other -> MARGIN * other.slowestTime).orElse(time);
        int thin = ThinningInterval.of(pilot, density, own, sampler.gradients(), draws, budget);
        Whitening outer = rescaled.isPresent() ? Whitening.identity(density.dimension()) : whitening;
        Sampling.Method method = new Sampling.Method(
                sampler + (thin > 1 ? " (thinned by " + thin + ")" : ""),
                OptionalDouble.of(hmc.step()),
                Optional.of(whitening.mass()),
                // At the mouth of a neck a few divergences can stand for twenty times their share of the mass.
                funnel.isPresent() ? 0 : Sample.MOST_DIVERGENT);
        SpaceChain chain = new SpaceChain(SampledKernel.of(density, outer, sampler), pilot.reference());
        return Sampling.of(chain, method, draws, thin, budget);
    }
}
