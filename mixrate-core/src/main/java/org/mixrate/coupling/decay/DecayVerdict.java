package org.mixrate.coupling.decay;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.mixrate.coupling.pilot.SpaceChain;
import org.mixrate.coupling.walk.Effort;
import org.mixrate.result.Estimate;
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
        Optional<String> obstacle = obstacle(slowest, reading);
        Claim claim = claim(slowest, reading);
        if (obstacle.isEmpty() && reading.slowing() > Math.max(reading.error(), 0.1 * (1 - reading.rate()))) {
            notes.add(
                    "The decay was still slowing at the longest lag that could be read, as it does where chains stick in a tail; the true rate may be slower.");
        }
        Sidelights sidelights = new Sidelights(chain, effort);
        boolean partial = interrupted;
        try {
            if (!partial) sidelights.seekResonance(slowest.function, acceptance.orElse(0), claim.lower());
            if (!partial && care == Care.FULL && obstacle.isEmpty()) {
                sidelights.couple(reading.rate());
                sidelights.probeTails().ifPresent(notes::add);
            }
        } catch (Effort.Stopped stopped) {
            partial = true;
        }
        Optional<Estimate> coupled = sidelights.coupled.rate();
        if (reading.rate() < slowest.function.fittedRate / 2) claim = claim.blind(coupled);
        if (chain.sampler().isEmpty() && obstacle.isEmpty()) {
            claim = claim.checked(sidelights.coupled, chain.reference().tail());
            if (claim.isOutlasted(sidelights.coupled)) {
                notes.add(
                        "Coupled chains close in more slowly than this. Refusals and branches cause that, but so would a slow function that is no combination of the coordinates and their squares.");
            }
            if (!(claim.upper() < 1)) obstacle = Optional.of(claim.reason());
        }
        return new SpaceRate(
                obstacle.isEmpty() ? Verdict.GEOMETRIC : Verdict.UNDECIDED,
                obstacle.orElse(claim.reason()),
                obstacle.isEmpty() ? OptionalDouble.of(claim.rate()) : OptionalDouble.empty(),
                OptionalDouble.of(claim.lower()),
                obstacle.isEmpty() ? Optional.of(new Interval(claim.lower(), claim.upper())) : Optional.empty(),
                acceptance.orElse(0) > 0 && claim.directed()
                        ? Optional.of(slowest.function.direction)
                        : Optional.empty(),
                coupled.stream().mapToDouble(Estimate::value).findAny(),
                chain.sampler().isPresent() ? acceptance : OptionalDouble.empty(),
                sidelights.resonant,
                slowest.points(),
                sidelights.coupled.points(),
                partial,
                notes);
    }

    private Claim claim(Correlogram slowest, Correlogram.Reading reading) {
        double lower = chain.isReversible() ? slowest.lowerLimit() : 0;
        if (slowest.hasDecayed() && reading.rate() < 1) lower = Math.max(lower, reading.rate() - reading.error());
        double upper = reading.rate() + reading.error();
        return new Claim(
                reading.rate(),
                Math.min(lower, Double.isNaN(reading.rate()) ? 1 : reading.rate()),
                Math.min(Math.max(upper + reading.slowing(), slowest.function.fittedRate), (1 + upper) / 2),
                "the slowest function that was found decays at this rate, on chains that it was not fitted to",
                true);
    }

    private Optional<String> obstacle(Correlogram slowest, Correlogram.Reading reading) {
        if (acceptance.orElse(0) == 0) return Optional.of("no move was accepted; a smaller step may be");
        if (chain.reference().tail().isPresent() && chain.sampler().isPresent()) {
            return Optional.of(
                    chain.reference().tail().get() + ", and out there these samplers have no drift toward the centre");
        }
        if (chain.reference().lacksMoment(1).isPresent())
            return chain.reference().lacksMoment(1);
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
