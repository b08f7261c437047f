package org.mixrate.coupling.pairs;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.mixrate.chain.Pairing;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.coupling.decay.Observables;
import org.mixrate.reason.CommonReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.SpaceBurnin;

/**
 * What is asked about a burn-in in R^d.
 *
 * @param of the functions whose own laws must be within the tolerance; empty for the law of the whole state
 */
public record BurninQuestion(Start start, Tolerance tolerance, Pairing pairing, Optional<Observables> of) {

    /** An answer without figures. It is partial if its cause is an interruption. */
    public SpaceBurnin unanswered(Reason cause, List<Reason> notes) {
        OptionalLong none = OptionalLong.empty();
        return new SpaceBurnin(
                none,
                none,
                none,
                none,
                Optional.empty(),
                cause,
                start,
                tolerance,
                List.of(),
                Optional.empty(),
                0,
                0,
                0,
                cause.is(CommonReason.INTERRUPTED),
                notes);
    }
}
