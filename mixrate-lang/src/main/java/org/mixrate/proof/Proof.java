package org.mixrate.proof;

import java.util.Optional;
import org.mixrate.proof.statement.Theorem;
import org.mixrate.reason.Reason;

/** What came of trying to prove a rate. */
public sealed interface Proof {
    /** Empty if there is no proof. */
    default Optional<Theorem> proved() {
        return this instanceof Found found ? Optional.of(found.theorem()) : Optional.empty();
    }

    /**
     * A proof, which the verifier has accepted.
     *
     * @param certificate its JSON, for {@link Prover#verify}
     */
    record Found(Theorem theorem, String certificate) implements Proof {}

    /**
     * No proof. The chain may still converge at its numerical rate.
     *
     * @param cause a clause that can follow "because"
     */
    record Missing(Reason cause) implements Proof {}
}
