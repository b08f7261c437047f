package org.mixrate.proof.verifier;

import org.mixrate.proof.statement.ProofException;
import org.mixrate.reason.ProofReason;

/** The refusals that all parts of the verifier share. */
final class Refusals {
    private Refusals() {}

    static void limit(double amount, long most, String what) {
        if (amount > most) throw new ProofException(ProofReason.PAST_VERIFIER_LIMIT.of(most, what));
    }

    static void wellFormed(boolean sound, String fault) {
        if (!sound) throw damaged(fault);
    }

    static ProofException damaged(String fault) {
        return new ProofException(ProofReason.CERTIFICATE_DAMAGED.of(fault));
    }

    static ProofException notCovered(String what) {
        return new ProofException(ProofReason.NOT_COVERED_BY_VERIFIER.of(what));
    }
}
