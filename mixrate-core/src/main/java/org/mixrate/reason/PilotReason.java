package org.mixrate.reason;

/** What the pilot run in R^d found: why its draws cannot be trusted, and how heavy the tails are. */
public enum PilotReason implements Reason.Code {
    CHAINS_ESCAPED("chains escaped: their states overflowed or left the support"),
    ESCAPED_AT_FIRST_STEP("{escape}"),
    ESCAPED_FROM_FAR_STARTS("from starts far out, chains escaped: their states overflowed or left the support"),
    FAR_STARTS_STAYED_APART(
            "chains that were started far out did not join the others, as if there were another mode; one stayed "
                    + "at {place}"),
    SPECIAL_START_STAYED_APART(
            "a chain that was started with reals at 0, or at a state that the update singles out, did not join the "
                    + "others, as if there were another mode; it stayed at {place}. A narrow spike does that: widen it, "
                    + "or draw an indicator with its coefficient integrated out"),
    PILOT_CHAINS_DISAGREE("the chains of the pilot run did not agree on {coordinate} after {steps} steps. Raise the "
            + "budget, or ask about one quantity with --of. If the update keeps a function of the state fixed, "
            + "declare only the coordinates that are free"),
    STARTS_NEVER_MOVED("nearly all chains from random starts kept their first value of {coordinate}, as they do if a "
            + "stored log density does not fit the state. Give burnin a valid state near the bulk with --start, or "
            + "compute such a value afresh in each step"),
    UPDATE_HAS_INVARIANT("no step changes some combination of the ints in {variables}, such as their sum, so chains "
            + "from random starts cannot agree. Give burnin one valid state with --start"),
    ONLY_REACHABLE_STATES("No step changes some combination of the ints in {variables}. This answer is about the law "
            + "on the states that can be reached from the start."),
    CHAINS_FREEZE_IN_TAIL("chains that start far out in {coordinates} refuse every move there"),
    FROZEN_STATES_LEFT_OUT(
            "The {freezing}. This answer leaves those states out, since a search found next to no mass in them."),
    FROZEN_STATES_MAY_HOLD_MASS("the update freezes at states that seem to hold mass which its chains seldom or never "
            + "reach, as at {place}; try a smaller step, or a wider independence proposal"),
    BLOCK_PROPOSAL_TOO_LIGHT(
            "the independence proposal has lighter tails than the target, so chains freeze at states whose "
                    + "mass no run can weigh; propose from a Student t law, or add a random-walk step"),
    ONE_QUANTITY_MAY_DO("A quantity with lighter tails may have a burn-in all the same; ask about it with --of."),
    LABELS_DO_NOT_MIX(
            "of label switching: the chains hold {coordinates} in different orders, and seldom or never exchange "
                    + "them. Ask about a quantity that ignores the labels, such as the smallest of these, with --of"),
    MODES_ARE_RELABELLINGS(
            "This is label switching: the modes hold {coordinates} in different orders. Ask about a quantity that "
                    + "ignores the labels with --of, or declare them ordered."),
    MODES_AGREE_ON_QUANTITY(
            "The chains keep to different modes, or mix too slowly, so the whole state has no such figure. They agree on "
                    + "{quantities} to within {ambiguity:2} sd, and this answer holds for that alone."),
    MODES_MAY_DIFFER_BY_THE_ERROR(
            "a run stays in one mode, and the quantity's mean may differ between the modes by {ambiguity:2} sd, "
                    + "which is over half the error that was asked; allow a larger error, or raise the budget"),
    MODES_DIFFER_ON_QUANTITY(
            "chains that keep to different modes did not agree on {quantities} either, after {steps:count} steps. "
                    + "It may depend on the labels, or some chains may be held in a poorer mode"),
    PILOT_HMC_DISAGREES("the chains of the pilot run did not agree on {coordinate} after {steps} steps of HMC"),
    PILOT_HMC_DIVERGED("{disagreement}, whose paths diverged as they do in a funnel"),
    PILOT_DRIFTED("the chains of the pilot run drifted without bound in {coordinate}, which suggests an improper "
            + "posterior or parameters that the data do not identify"),
    MODES_NOT_CROSSED(
            "the chains do not move freely between the density's modes; one at {place} holds roughly {percent:2}% "
                    + "of the mass, by Laplace's method"),
    SCALE_NOT_REACHED(
            "the density has a spike or a slab about its centre that the chains do not enter, and which holds "
                    + "about {percent:2}% of the mass"),
    UNADJUSTED_CHAINS_UNSETTLED(
            "the sampler has no Metropolis test, and its chains had not settled to a law of their own after "
                    + "{steps:count} steps"),
    PROPOSAL_TAILS_TOO_LIGHT(
            "the proposal's tails are lighter than the target's, as at {place}, so the chain sticks out there for"
                    + " longer than a simulation can show"),
    IMPROPER_DIRECTION("the density does not fall off along {coordinate} as far as it was followed,"
            + " which suggests an improper posterior"),
    NO_DRIFT_FROM_NECK("chains that start with an extreme {coordinate} show no drift back,"
            + " which suggests an improper posterior, or a very vague prior"),
    SCALE_MASS_NOT_REACHED("a scale has a second mode or a long plateau near {place}, which the chains do not cover,"
            + " and which holds about {percent:2}% of the mass; a non-centred form or another prior may mend that"),
    SCALE_MODE_NOT_WEIGHED(
            "a scale has a second mode near {place}, which the chains do not cover, and which may hold much of the mass;"
                    + " a non-centred form or another prior may mend that"),
    SUBEXPONENTIAL_COORDINATE("the tail of {coordinate} falls off more slowly than an exponential"),
    POWER_TAIL_OF_DENSITY("the tail of {coordinate} falls off only like a power, with the index {index:2}"),
    POWER_TAIL_OF_PILOT_DRAWS(
            "the tail of {coordinate} falls off only like a power, with an index that may be as low as {index:2}"),
    TAIL_RULES_OUT_MOMENT("{tail}, so that it has no {order|mean|standard deviation}"),
    TAIL_MAY_RULE_OUT_MOMENT("{tail}, so that it may have no {order|mean|standard deviation}"),
    EXCURSION_MAY_BE_MISSED("Since {tail}, a rare long excursion may have been missed."),
    MINOR_LOCAL_MODE(
            "The density also has a local mode with next to no mass, at {place}. A chain that starts near it may "
                    + "stay there."),
    DRAWS_MAY_MISS_TARGET("The draws may not cover the target, because {cause}."),
    POINT_OUTSIDE_MODEL("No chain can be at point {number}, because {fault}.");

    private final String wording;

    PilotReason(String wording) {
        this.wording = wording;
    }

    @Override
    public String wording() {
        return wording;
    }
}
