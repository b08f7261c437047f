package org.mixrate.proof.statement;

import org.mixrate.chain.InputException;
import org.mixrate.reason.Reason;

/** The refusal of a certificate. It does not show that the claim is false, only that it is not proved. */
public final class ProofException extends InputException {
    private static final long serialVersionUID = 1L;

    private final transient Reason reason;

    public ProofException(Reason reason) {
        super("the certificate proves nothing, because " + reason);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
