package org.mixrate.reason;

/** Reasons and notes of the bulk rate and the run lengths in R^d, which come from stationary chains. */
public enum AutocorrelationReason implements Reason.Code {
    NO_MOVE_ACCEPTED("no move was accepted; a smaller step may be"),
    STATE_HARDLY_VARIES("the chains so seldom leave one state that no correlation can be measured"),
    CORRELATION_DID_NOT_DECAY("the chains did not forget where they began within {budget}"),
    DECAY_NOT_SIGNIFICANT("the slowest decay could not be told from none within {budget}, as when a few chains stick"),
    BATCH_MEANS_LIMIT("that is the 95% upper limit from the means of {chains} stationary chains over long blocks"),
    BATCHES_STILL_CORRELATED("{name} was still correlated over {steps:count} steps at the end of {budget}"),
    CONSTANT_IN_DRAWS("{name} had the same value at every draw, as a very rare event has"),
    HEAVY_TAILED_BATCH_MEANS("the means of {name} have so heavy a tail that its variance may be infinite"),
    VARIANCE_UNSETTLED("a few draws make most of the variance of {name}, and it had not settled within {budget}"),
    RARE_LONG_SOJOURNS(
            "chains stay for long where they seldom go, as at {place}, and that may make much of the error in the"
                    + " mean of {name}"),
    SOJOURNS_TRUNCATED(
            "A chain that reaches {place} may stay there for more than {steps:count} steps. Such rare stays count"
                    + " only up to that length, so τ may be larger for a far longer run."),
    UNADJUSTED_MEANS_BIASED(
            "The sampler has no Metropolis test, so its means are biased however long it runs; the burn-in "
                    + "measures that."),
    NO_CLT_IN_POWER_TAIL(
            "{tail}, and chains return from it so slowly that the mean of {name} need not obey the central limit "
                    + "theorem"),
    NO_CLT_WITHOUT_DRIFT(
            "far out, as at {place}, the chain has no drift and its tail is a power with an index near {index:2},"
                    + " so the mean of {name} may not obey the central limit theorem"),
    SAMPLE_QUANTILE_LIMIT(
            "that is the 95% upper limit from the density at the quantile and the autocorrelation time of its "
                    + "indicator"),
    NO_DRAW_BEYOND_QUANTILE("no draw fell beyond that quantile"),
    NO_DRAW_ABOVE_QUANTILE("no draw of {name} was above that quantile"),
    HEAVY_TAILED_VALUES("{name} has so heavy a tail that its variance may be infinite"),
    FEW_DRAWS_NEAR_QUANTILE("too few draws of {name} came near that quantile within {budget}"),
    VALLEY_AT_SAMPLE_QUANTILE(
            "the draws of {name} thin out towards that quantile, as in a valley, and too few came near it to give"
                    + " the density for so small an error");

    private final String wording;

    AutocorrelationReason(String wording) {
        this.wording = wording;
    }

    @Override
    public String wording() {
        return wording;
    }
}
