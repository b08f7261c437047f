package org.mixrate.reason;

/** The reasons, remedies and notes of {@code check}. */
public enum CheckReason implements Reason.Code {
    RUN_SOUND("no chain failed, hardly any path diverged, and the draws are enough and free of start-up bias that "
            + "matters"),
    RUN_NEARLY_SOUND(
            "hardly any chain failed or path diverged, and the draws are enough and free of start-up bias that "
                    + "matters"),
    RUN_MISSES_MODE(
            "chains do not move freely between the modes, and one at {place} holds roughly {percent:2}% of the mass, by Laplace's method"),
    CHAINS_IN_SEPARATE_MODES(
            "chains settle in separate modes of about equal density: {parameter} stays near {one:3} in one, and near {other:3} in another"),
    CHAINS_FAIL("{failed} of {chains} chains failed: {how}"),
    PATHS_DIVERGE("{percent:2}% of the draws diverge, so part of the posterior may be visited too seldom"),
    STARTUP_BIAS("the mean of {parameter} is off by at least {bias:2} standard deviations"),
    TOO_FEW_DRAWS("the draws are worth only {ess:count} independent ones for {parameter}, and {needed} are needed"),
    BIAS_UNRESOLVED("the chains that could be afforded leave room for a bias of {bias:2} standard deviations in "
            + "{parameter}"),
    DIVERGENCES_UNRESOLVED(
            "{percent:2}% of the draws diverge, and the chains that could be afforded leave room for more than the limit of {limit:2}%"
                    + "; raise adapt_delta to be safe, or the budget to know"),
    SIMULATION_TOO_SHORT(
            "the chains had not mixed in the {draws:count} draws that were simulated, and the longer run may"),
    RUNS_OVER_BUDGET("most chains had not finished within {budget}; the median one was at iteration {iteration:count}, "
            + "with {leapfrogs:count} leapfrogs for each"),
    PILOT_TOO_DEAR("an independent reference would cost too much beside them"),
    PROGRAM_WITHOUT_SOUND_RUN("no sound run of {program} was found; with these settings, {cause}"),
    PROGRAM_CHEAPER("the other takes about {factor:2} times the arithmetic for an effective draw"),
    PROGRAMS_CLOSE("their work for an effective draw differs by a factor of only {factor:3}"),
    /** How chains fail, as phrases. */
    FAILED_NO_START("{chains} found no start in 100 attempts"),
    FAILED_WITH_ERROR("{chains} would stop Stan with an error, as the step or the metric left the range of numbers"),
    FAILED_IN_WRONG_PLACE("{chains} stayed far from the bulk of the posterior, as in a wrong mode"),
    FAILED_TO_COVER("{chains} covered only a part of the posterior"),
    FAILED_BY_STEP("{chains} ended with a collapsed step"),
    FAILED_BY_DEPTH("{chains} ran into the depth limit in most draws"),
    FAILED_BY_TIME("{chains} took over {factor} times the median chain's work"),
    /** What to change in the model. */
    REMEDY_NON_CENTRED(
            "{parameter} is small where it fails: try the non-centred form, in which each effect is {parameter} "
                    + "times a standard normal. If it is non-centred already, give {parameter} a prior that keeps it from "
                    + "0."),
    REMEDY_CENTRED_OR_PRIOR(
            "{parameter} is large where it fails: give it a prior with a lighter tail, or, if it scales standard "
                    + "normal effects that the data pin down, try the centred form."),
    REMEDY_REPARAMETERISE("{parameter} is {side|large|small} where it fails: the curvature changes sharply there, so "
            + "reparameterise that part of the model or give it a firmer prior."),
    REMEDY_SMOOTH("The divergences are spread over the whole posterior. Look for a jump in the density, or for a "
            + "parameter whose declared bounds are wider than its support."),
    REMEDY_IDENTIFY(
            "NUTS seldom or never moves between separate modes, whatever its settings. If they are copies, as under label "
                    + "switching, order the labels or fix a sign; if not, use a prior that rules out all but one, or a "
                    + "tempering method."),
    REMEDY_STARTS("The chains that fail end near {place}. Give initial values near the bulk, or bounds or priors that "
            + "rule that place out."),
    REMEDY_RESCALE(
            "{parameter} moves slowly. Centre and scale the predictors, or " + "remove what the data do not identify."),
    REMEDY_PROPER_PRIOR("Give every parameter a proper prior. If each has one, rescale the data to be near 1."),
    /** Notes. */
    METRIC_NOT_ADAPTED(
            "With fewer than {shortest} warm-up iterations CmdStan 2.39 never adapts the metric, whatever its "
                    + "message says."),
    DRAWS_SCALED("Each chain made {simulated:count} of its {asked:count} draws, and the figures are scaled to the "
            + "whole."),
    STOPPED_EARLY(
            "The {chains} chains were stopped at about iteration {iteration:count}, since the rest is dear and cannot mend that. A larger budget runs them to the end, and gives their figures."),
    FEW_RUNS("Within the budget only {chains} chains were tried, and a rare failure may be missed. A larger "
            + "budget tries more."),
    REFERENCE_FROM_RUNS("The chains are judged against one another, because {cause}."),
    BIAS_ON_FREE_SCALE("The bias of {parameter} is measured only on the unconstrained scale, because {cause}."),
    SOME_DIVERGENCES(
            "A run will report about {divergences:2} divergences on average, which is too few for this verdict to count."),
    ADVICE_OVER_BUDGET("The search for a better run ended at its budget. A larger budget tries more settings.");

    private final String wording;

    CheckReason(String wording) {
        this.wording = wording;
    }

    @Override
    public String wording() {
        return wording;
    }
}
