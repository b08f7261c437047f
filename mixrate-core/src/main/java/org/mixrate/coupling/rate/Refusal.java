package org.mixrate.coupling.rate;

import java.util.Optional;
import org.mixrate.reason.Reason;
import org.mixrate.result.Verdict;

/** Why no rate is given. A check returns one if the chain fails it. */
record Refusal(Verdict verdict, Reason cause) {
    static Optional<Refusal> undecided(Reason cause) {
        return Optional.of(new Refusal(Verdict.UNDECIDED, cause));
    }

    static Optional<Refusal> notGeometric(Reason cause) {
        return Optional.of(new Refusal(Verdict.NOT_GEOMETRIC, cause));
    }
}
