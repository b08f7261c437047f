package org.mixrate.coupling.decay;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Effort;
import org.mixrate.result.Interval;
import org.mixrate.result.SpaceRate;
import org.mixrate.result.Verdict;

/** What a measured decay says of the rate: its estimate and interval, or why there is none. */
public record DecayVerdict(SpaceChain chain, Effort effort, OptionalDouble acceptance, List<String> notes) {
    /** An answer without figures. */
    public static SpaceRate none(Verdict verdict, String reason, boolean partial, List<String> notes) {
        OptionalDouble none = OptionalDouble.empty();
        return new SpaceRate(
                verdict,
                reason,
                none,
                none,
                Optional.empty(),
                Optional.empty(),
                none,
                none,
                false,
                List.of(),
                List.of(),
                partial,
                notes);
    }

    SpaceRate on(Correlogram slowest, Care care, boolean interrupted) {
        Correlogram.Reading reading = slowest.read();
        double lower = chain.isReversible() ? slowest.lowerLimit() : 0;
        Optional<String> obstacle = obstacle(slowest, reading);
        Optional<Interval> interval = Optional.empty();
        if (slowest.hasDecayed() && reading.rate() < 1) lower = Math.max(lower, reading.rate() - reading.error());
        lower = Math.min(lower, Double.isNaN(reading.rate()) ? 1 : reading.rate());
        double upper = reading.rate() + reading.error();
        upper = Math.min(Math.max(upper + reading.slowing(), slowest.function.fittedRate), (1 + upper) / 2);
        if (obstacle.isEmpty()) {
            interval = Optional.of(new Interval(lower, upper));
            if (reading.slowing() > Math.max(reading.error(), 0.1 * (1 - reading.rate()))) {
                notes.add(
                        "The decay was still slowing at the longest lag that could be read, as it does where chains stick in a tail; the true rate may be slower.");
            }
        }
        // In a chain that forgets nearly all at every step, the fit finds noise, and what it found decays too fast.
        boolean blind = reading.rate() < slowest.function.fittedRate / 2;
        Sidelights sidelights = new Sidelights(chain, effort);
        boolean partial = interrupted;
        try {
            if (!partial) sidelights.seekResonance(slowest.function, acceptance.orElse(0), lower);
            if (!partial && care == Care.FULL && obstacle.isEmpty()) {
                sidelights.couple(reading.rate());
                sidelights.probeTails().ifPresent(notes::add);
            }
        } catch (Effort.Stopped stopped) {
            partial = true;
        }
        double rate = blind
                ? Math.max(reading.rate(), Math.min(upper, sidelights.coupledRate.orElse(upper)))
                : reading.rate();
        String reason = blind
                ? "no function keeps a clear correlation over one step; the estimate is the decay of coupled chains, within the interval"
                : "the slowest function that was found decays at this rate, on chains that it was not fitted to";
        return new SpaceRate(
                obstacle.isEmpty() ? Verdict.GEOMETRIC : Verdict.UNDECIDED,
                obstacle.orElse(reason),
                obstacle.isEmpty() ? OptionalDouble.of(rate) : OptionalDouble.empty(),
                OptionalDouble.of(lower),
                interval,
                acceptance.orElse(0) > 0 && !blind ? Optional.of(slowest.function.direction) : Optional.empty(),
                sidelights.coupledRate,
                chain.sampler().isPresent() ? acceptance : OptionalDouble.empty(),
                sidelights.resonant,
                slowest.points(),
                sidelights.coupled,
                partial,
                notes);
    }

    private Optional<String> obstacle(Correlogram slowest, Correlogram.Reading reading) {
        if (acceptance.orElse(0) == 0) return Optional.of("no move was accepted; a smaller step may be");
        if (chain.reference().tail().isPresent()) {
            return Optional.of(
                    chain.reference().tail().get() + ", and out there these samplers have no drift toward the centre");
        }
        if (!slowest.hasDecayed()) {
            return Optional.of("the chains did not forget where they began within " + chain.budget(effort));
        }
        if (!(reading.rate() + reading.error() < 1)) {
            return Optional.of("the slowest decay could not be told from none within " + chain.budget(effort)
                    + ", as when a few chains stick");
        }
        return Optional.empty();
    }
}
