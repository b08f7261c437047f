package org.mixrate.reason;

/** Reasons that several methods of analysis share. */
public enum CommonReason implements Reason.Code {
    INTERRUPTED("the run was interrupted"),
    BEYOND_THESIS(
            "The thesis takes the step below the target's standard deviation, so it claims nothing of this random walk."),
    /** A phrase that other reasons end in. */
    BUDGET("the budget of {evaluations:count} {unit}");

    private final String wording;

    CommonReason(String wording) {
        this.wording = wording;
    }

    @Override
    public String wording() {
        return wording;
    }
}
