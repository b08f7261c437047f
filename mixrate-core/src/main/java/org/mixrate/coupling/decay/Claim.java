package org.mixrate.coupling.decay;

import java.util.Optional;
import org.mixrate.coupling.pilot.Tail;
import org.mixrate.result.Estimate;

/**
 * An estimate of the rate, with its interval.
 *
 * @param reason why it is, or is not, the decay of the slowest function; or, if the interval reaches 1, why there is none
 * @param directed whether it is the decay of the slowest function, whose direction then means something
 */
record Claim(double rate, double lower, double upper, String reason, boolean directed) {
    /** In a chain that forgets nearly all at every step, the fit finds noise, and what it found decays too fast. */
    Claim blind(Optional<Estimate> coupled) {
        return new Claim(
                Math.max(rate, Math.min(upper, coupled.map(Estimate::value).orElse(upper))),
                lower,
                upper,
                "no function keeps a clear correlation over one step",
                false);
    }

    /** Whether coupled chains are clearly slower than the interval allows. */
    boolean isOutlasted(CoupledDecay coupled) {
        return coupled.rate()
                .filter(decay -> decay.value() - decay.error() > upper)
                .isPresent();
    }

    /**
     * For a written update. Its coupled chains give the rate if the correlations rest on a heavy tail; or if they are
     * clearly slower, and either their means bear that out or there was no correlation to read.
     */
    Claim checked(CoupledDecay coupled, Optional<Tail> tail) {
        if (coupled.rate().isEmpty() && tail.isEmpty()) return this;
        double decay = coupled.rate().map(Estimate::value).orElse(1.0);
        double error = coupled.rate().map(Estimate::error).orElse(0.0);
        // Without detailed balance, a quotient of correlations can exceed the rate.
        double least = decay < lower ? Math.max(0, decay - error) : lower;
        boolean believed = coupled.borneOut() || !directed;
        if (tail.isEmpty() && !(believed && isOutlasted(coupled))) {
            return new Claim(
                    rate,
                    least,
                    believed && decay > upper ? Math.min(decay + error, (1 + upper) / 2) : upper,
                    reason,
                    directed);
        }
        double most = Math.max(upper, decay + error);
        return new Claim(
                Math.max(rate, decay),
                least,
                most,
                (most < 1 ? "" : "coupled chains were not seen to close in, and ")
                        + tail.map(heavy -> heavy + ", which makes correlations unreliable")
                                .orElse("some function may be slower than any that was found"),
                false);
    }
}
