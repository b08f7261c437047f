package org.mixrate.reason;

/** Why a rate has no proof, or a certificate is refused. */
public enum ProofReason implements Reason.Code {
    NO_PROOF("There is no proof, and so no certificate, because {cause}."),
    NO_RATE_TO_PROVE("no rate was found numerically"),
    PROOF_INTERRUPTED("the work on it was interrupted"),
    NOT_COVERED_BY_VERIFIER("the verifier does not cover {what}"),
    DOMAIN_NOT_SHOWN("it could not be shown that {condition} on the whole line"),
    GRADIENT_MAY_JUMP("a kink in the formula can make the step jump"),
    TAIL_NOT_ENCLOSED("one step could not be shown to contract all the way out in the tails"),
    ENCLOSURE_TOO_WIDE("within the limit on work, the bound on one step's contraction came down only to {bound:6}"),
    PAST_VERIFIER_LIMIT("the verifier takes at most {limit:count} {what}"),
    CERTIFICATE_DAMAGED("it is damaged: {fault}"),
    CERTIFICATE_VERSION("it is in version {version} of the format, and this mixrate reads version {known}"),
    CERTIFICATE_ALTERED("it was altered after it was written: its contents do not match its checksum"),
    RATE_NOT_ESTABLISHED("it claims the rate {rate}, but {where} the verifier's bound is {bound}"),
    CONSTANT_NOT_ESTABLISHED("it claims the constant {name} = {claimed}, but the verifier's bound is {bound}");

    private final String wording;

    ProofReason(String wording) {
        this.wording = wording;
    }

    @Override
    public String wording() {
        return wording;
    }
}
