package org.mixrate.coupling.decay;

import java.util.List;
import org.mixrate.chain.Observable;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.pilot.VariedHmc;
import org.mixrate.coupling.walk.Budget;
import org.mixrate.coupling.walk.Ensemble;
import org.mixrate.coupling.walk.SpaceKernel;

/**
 * Tests whether HMC's path is near a whole number of half turns in some direction. An accepted move then leaves a
 * function of that direction nearly as it was. A path that is merely short does so too, but a shorter one is then slower still.
 */
final class PathResonance {
    /** An accepted move of a resonant path keeps more than this of some direction, and of the slowest function… */
    private static final double KEPT = 0.8;

    /** …and a shorter path loses at least so many times as much of that function. */
    private static final double GAIN = 2;

    private PathResonance() {}

    static boolean afflicts(
            SpaceChain chain, PrincipalAxes axes, Correlogram slowest, double acceptance, Budget budget) {
        Correlogram.Reading reading = slowest.read();
        boolean decays = slowest.hasDecayed() && reading.rate() < 1;
        double rate = Math.max(decays ? reading.rate() - reading.error() : 0, leastKept(slowest));
        double path = chain.traits().pathLength();
        double lost = (1 - rate) / acceptance;
        boolean kept = lost < 1 - KEPT && axes.persistence() > KEPT;
        if (path == 0 || !kept) return false;
        SpaceKernel kernel = chain.kernel();
        VariedHmc shorter = new VariedHmc(0.8 * path / kernel.work(), 0.7 * kernel.work(), false);
        Correlogram other = new Correlogram(slowest.function, 1);
        Ensemble ensemble = chain.ensemble(64, budget);
        DecayAnalysis.follow(
                ensemble, shorter.inPlaceOf(kernel), Observables.of(kernel, Observable.STATE), List.of(other), 32, 1);
        return (1 - leastKept(other)) / ensemble.acceptance() > GAIN * lost;
    }

    /** The largest k-th root of the lower limit of a correlation at the lag k. */
    private static double leastKept(Correlogram correlogram) {
        return correlogram
                .significant()
                .mapToDouble(at ->
                        Math.pow(Math.min(1, at.share().value() - at.share().error()), 1.0 / at.step()))
                .reduce(0, Math::max);
    }
}
