package org.mixrate.reason;

/** The reasons, remedies and notes that {@code check} has only for a finished run. */
public enum FinishedRunReason implements Reason.Code {
    FINISHED_RUN_SOUND("its chains agree with one another and with an independent reference, hardly any path diverged, "
            + "and the draws are enough"),
    FINISHED_CHAINS_DISAGREE("the chains do not agree: R-hat is {rHat:4} for {parameter}"),
    FINISHED_MEAN_OFF("its mean of {parameter} is {gap:2} standard deviations from the reference's, and their errors "
            + "explain only {allowed:2}"),
    FINISHED_SPREAD_OFF("its spread of {parameter} is {ratio:2} times the reference's, and their errors explain a "
            + "difference of only {allowed:2}%"),
    FINISHED_TAIL_OFF("{percent:2}% of its draws of {parameter} lie {side|above|below} the reference's {level:2}% "
            + "quantile, and their errors explain a difference of only {allowed:2} percentage points"),
    FINISHED_KERNELS_DIVERGE(
            "although only {count:count} of its draws diverged, {percent:2}% do when each chain's step and "
                    + "metric are run from reference draws, so part of the posterior may be visited too seldom"),
    FINISHED_WITHOUT_REFERENCE("it shows no fault itself, but there is no reference to judge it against, as {cause}"),

    /** What to change. */
    REMEDY_RAISE_DELTA("Try adapt_delta {delta}, and if paths still diverge, change the model. {change}"),
    REMEDY_DEPTH("Raise max_treedepth, lengthen the warm-up, or try the dense metric."),
    REMEDY_LONGER_WARMUP("Lengthen the warm-up, or give initial values near the bulk."),

    /** Notes. */
    FINISHED_DIVERGENCES("{count:count} of the draws diverged, which is too few for this verdict to count."),
    FINISHED_R_HAT_RAISED("R-hat is {rHat:4} for {parameter}. That is above the usual {limit}, but too little for "
            + "this verdict to count."),
    FINISHED_UNEQUAL_CHAINS(
            "The chains differ in length, so for R-hat and the effective size they are cut into pieces of "
                    + "{length:count} draws, and any remainder is left out."),
    FINISHED_THINNED(
            "The run was thinned. Every count is of the draws that were kept, and the divergences between them "
                    + "are not recorded."),
    MORE_DRAWS_MEASURED("The run is too short to show its own efficiency, so the draws that it needs were measured by "
            + "running each chain's step and metric from reference draws."),
    MORE_DRAWS_UNMEASURED(
            "The run is too short to show its own efficiency, and its chains could not be run again for long "
                    + "enough to measure that."),
    MORE_DRAWS_WOULD_DIVERGE("More draws are no cure: when each chain's step and metric are run from reference draws, "
            + "{percent:2}% of the draws diverge.");

    private final String wording;

    FinishedRunReason(String wording) {
        this.wording = wording;
    }

    @Override
    public String wording() {
        return wording;
    }
}
