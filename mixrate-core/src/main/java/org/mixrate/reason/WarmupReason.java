package org.mixrate.reason;

/** What the repeats of Stan's warm-up mean for an answer about NUTS. */
public enum WarmupReason implements Reason.Code {
    // Causes.
    WARMUPS_FAIL("Stan's warm-up is not reliable here: {failures}; mixrate check says what to change"),
    WARMUPS_OVER_BUDGET("most of Stan's warm-ups did not end within {budget}; raise it, or see mixrate check"),
    TOO_FEW_WARMUPS("{budget} pays for only {chains} of Stan's warm-ups, and a 95% limit needs {needed}"),

    // Notes.
    ONE_TYPICAL_WARMUP(
            "The figures are for the step and the metric of one typical warm-up. Others ended with steps from"
                    + " {least:2} to {most:2}, and no interval allows for that."),
    ONLY_SOUND_WARMUPS("This describes only a chain whose warm-up succeeded, and {cause}."),
    WARMUP_UNFINISHED("The step and the metric are not those of a sound run, because {cause}."),
    NO_WARMUP_FAILED("None of {chains} warm-ups failed. Up to {percent:2}% of chains still may (95% limit), and the"
            + " burn-in does not cover those."),
    DIVERGENCES_AFTER_WARMUP("After the warm-up {percent:2}% of the paths diverged, so a run may miss part of the"
            + " target; mixrate check says where."),
    DEPTH_LIMIT_AFTER_WARMUP("After the warm-up most paths were cut at the depth {depth}, before they turned."),
    COMPARED_AFTER_WARMUP("{sampler} has the step {step:3} and its own {metric} metric, from Stan's warm-up. Its"
            + " burn-in counts the draws after that warm-up, and not the warm-up's work.");

    private final String wording;

    WarmupReason(String wording) {
        this.wording = wording;
    }

    @Override
    public String wording() {
        return wording;
    }
}
