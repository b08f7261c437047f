package org.mixrate.reason;

/** Notes that arise where an answer is put together from several analyses. */
public enum AnalysisReason implements Reason.Code {
    NO_UNIQUE_LAW_TO_SAMPLE("There are no draws, because they would have no one stationary law to follow."),
    DRAWS_NUMBER_THE_STATES("In a draw, x is the state's place in the chain, from 1: {states}."),
    SAMPLER_WITHOUT_TAU("{sampler} has no τ, because {cause}."),
    TAU_OMITS_A_PARAMETER("The τ of {sampler} leaves out {parameter}, because {cause}."),
    TAU_OMITS_PARAMETERS("The τ of {sampler} leaves out {parameter} and {others} more, because {cause}."),
    TUNED_BY_BURNIN(
            "No setting of {family} that was tried has a geometric rate on this target, so they are judged by their burn-in; --objective rate says why."),
    RANDOM_WALK_WITHOUT_RATE_OR_BURNIN("No setting of {family} has a geometric rate either."),
    GRADIENT_SAMPLER_WITHOUT_RATE_OR_BURNIN(
            "No setting of {family} has a geometric rate either. Try rwm, which needs no gradient; or, near a bound or a pole, sample log x."),
    MODEL_MASS_NOT_FOUND("Its mass was not found: {refusal}"),
    CSV_ESCAPES_A_NAME(
            "In CSV a name such as {name} gets an apostrophe first, so that no spreadsheet runs it as a formula.");

    private final String wording;

    AnalysisReason(String wording) {
        this.wording = wording;
    }

    @Override
    public String wording() {
        return wording;
    }
}
