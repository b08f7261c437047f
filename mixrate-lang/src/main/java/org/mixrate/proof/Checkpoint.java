package org.mixrate.proof;

import org.mixrate.numerics.Progress;
import org.mixrate.proof.statement.ProofException;
import org.mixrate.reason.ProofReason;

/** Ends a search or a check once its listener is stopped, since a part of a proof shows nothing. */
final class Checkpoint {
    private Checkpoint() {}

    static void pass(Progress progress) {
        if (progress.isStopped()) throw new ProofException(ProofReason.PROOF_INTERRUPTED.of());
    }
}
