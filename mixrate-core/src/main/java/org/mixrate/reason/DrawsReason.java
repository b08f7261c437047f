package org.mixrate.reason;

/** Warnings and notes about draws. */
public enum DrawsReason implements Reason.Code {
    NO_DRAWS("There are no draws, because {cause}."),
    WARMUP_INTERRUPTED("There are no draws, because {interruption} during the warm-up."),
    DRAWS_USELESS("The draws are of no use, because {cause}."),
    DRAWS_MAY_NOT_FOLLOW_TARGET("The draws may not follow the target, because {cause}."),
    CHAINS_SHARED_AMONG_MODES(
            "The chains were shared among the modes by their rough masses, so a light mode may have none, and the"
                    + " summary then leaves it out."),
    UNADJUSTED_DRAWS_BIASED("The sampler has no Metropolis test, so its draws follow a law that is not the target."),
    HARDLY_ANY_ACCEPTED("Hardly any move was accepted; a smaller step would be."),
    FEW_DIVERGENCES("{divergences:count} of {paths:count} paths diverged, so part of the target may be visited too "
            + "seldom."),
    MANY_DIVERGENCES("{divergences:count} of {paths:count} paths diverged, so part of the target may be visited too "
            + "seldom. If the model has a funnel, write it in the non-centred form."),
    DRAWS_NOT_FINITE("Some draws of {name} are not finite."),
    TOO_FEW_DISTINCT_DRAWS("There are too few distinct draws to check them."),
    R_HAT_HIGH("The chains do not agree: R-hat is above {limit} for {above} of {values} values, and {largest:4} for "
            + "{name}."),
    R_HAT_SLIGHTLY_HIGH(
            "The chains do not agree: R-hat is above {limit} for {above} of {values} values, and {largest:4} for "
                    + "{name}. More draws may mend that."),
    EFFECTIVE_SIZE_LOW(
            "For {name} the draws are worth only {size:count} independent ones; {needed} are needed to trust the "
                    + "summary and its checks."),
    KNOWN_LAW_MISSED(
            "The draws stray from the law that is known for them: their share below some x is off by {gap:2}."),
    MOMENTS_UNCHECKED("Whether the means exist was not checked, because {cause}."),
    MOMENTS_WITHHELD("Trust only the quantiles of {names}, because {cause}."),
    LAW_UNLIKE_PILOTS(
            "The chains have not given each part of the target its due: {own:2}% of their draws of {name} lie below {value:3},"
                    + " against {due:2}% of the pilot run's. Take more draws."),
    ERRORS_TOO_SMALL(
            "The chains are too short to show how slowly they mix: the error of the mean of {name} is about {factor:2} times"
                    + " what they suggest, to judge by {chains:count} more like them. Take more draws, or ask for rate."),
    RANGE_NOT_COVERED(
            "The chains have missed part of the target: {percent:2}% of the pilot run's draws of {name} lie beyond all of theirs. Take more draws."),
    CONSTANT_CAN_CHANGE(
            "Every draw gave the same value to {names}, but a rare one would not, so the standard deviation is left out."),
    MOMENTS_OF_ARRAY_WITHHELD("Trust only the quantiles of {names}."),
    GENERATED_SKIPPED("The generated quantities are left out, because {cause}."),
    GENERATED_TOO_MANY("The draws leave out {variables} of the generated quantities, which would not fit in memory."),
    GENERATED_NOT_FINITE("Some draws of the generated quantity {name} are not finite."),
    GENERATED_FAILED("The generated quantities are NaN at some draws, because {cause}."),
    NAMES_IN_FULL("{others} and {last}"),
    NAMES_IN_PART("{first} and {rest} more"),
    ANGLE_HAS_NO_MEAN(
            "An angle has no ordinary mean, and its quantiles count from −π; cos_x and sin_x are its cosine and "
                    + "sine.");

    private final String wording;

    DrawsReason(String wording) {
        this.wording = wording;
    }

    @Override
    public String wording() {
        return wording;
    }
}
