package org.mixrate.reason;

/** Why the rate of a chain in R^d is what it is, or is not given. Each is a clause that can follow "because". */
public enum SpaceRateReason implements Reason.Code {
    // What sets the upper end.
    BOUNDED_BY_COUPLING("coupled chains close in at least this fast, and no tail was found to be slower"),
    BOUNDED_BY_REJECTION("the chain is slowest at {place}, where it refuses most moves"),
    BOUNDED_BY_HOLDING("the chain is slowest at {place}, where it seldom moves"),
    BOUNDED_BY_DRIFT("the chain is slowest on its way back from {place}"),

    // Why the chain is not geometric.
    NO_DRIFT_IN_HEAVY_TAIL("{tail}, and out there the sampler has no drift toward the centre"),
    SUBEXPONENTIAL_RIDGE("toward {place} the density falls off more slowly than an exponential"),
    ACCEPTANCE_VANISHES_FAR_OUT("far out, as at {place}, the chance that a move is accepted tends to 0"),
    DIVERGES_FROM_TAIL("from {place} the chain is thrown ever farther out"),

    // Why there is no upper end.
    PROGRAM_FAILS_AT_PROBE("the program fails at a point that was probed, and that its declared bounds allow: {error}"),
    BARELY_SUBEXPONENTIAL(
            "toward {place} the density still falls off a little more slowly than an exponential, so the drift may die away"),
    BARELY_SUPERLINEAR_GRADIENT(
            "toward {place} the gradient still grows faster than linearly, so farther out the moves may overshoot"),
    STATE_HOLDS_UPDATE("at {place} the chain hardly ever moves"),
    STATE_REJECTS_NEARLY_ALL("at {place} the chain refuses nearly every move"),
    REJECTION_SEARCH_UNSETTLED("the search for the state that refuses most was still gaining at {place}"),
    ACCEPTANCE_KEEPS_FALLING(
            "the chance that a move is accepted keeps falling far out, to {chance:2} or less at {place}"),
    JUMP_WITHOUT_MEAN("a rare draw makes {coordinate} jump with so heavy a tail that it may have no mean"),
    BRANCH_TOO_RARE("line {line} of the update has a case that the simulation meets too seldom to show what it does"),
    SEVERAL_RARE_BRANCHES("line {line} of the update has a rare case, and the simulation does not meet it"
            + " together with those of other draws"),
    QUANTITY_HAS_NO_BULK_RATE("The quantity has no bulk rate, because {cause}."),
    TOO_MANY_BRANCHES(
            "the update has too many cases, or hides them in a function, so the simulation may not meet them all"),
    DRIFT_WEAKENS_OUTWARD("the drift back from {place} is weaker than from nearer in, and may die away"),
    NO_DRIFT_SEEN("chains that start at {place} were not seen to drift back"),
    NO_DRIFT_WITHIN_BUDGET("chains that start at {place} were not seen to drift back within {budget}"),
    COUPLING_LEFT_STATE_SPACE("coupled chains left the state space after a rare draw"),
    COUPLING_EXCEEDS_BUDGET("coupled chains could not be followed for long enough within {budget}"),
    COUPLING_RATE_UNSETTLED(
            "coupled chains were not seen to close in at a steady rate, and nothing else bounds it from above"),
    COMMON_DRAWS_DO_NOT_CONTRACT(
            "chains that take the same draws close in far more slowly than the chain is seen to forget,"
                    + " and perhaps at no geometric rate, so nothing bounds it from above"),
    COUPLING_CONTRADICTS_CORRELATIONS("coupled chains seemed to close in faster than the slowest function decays");

    private final String wording;

    SpaceRateReason(String wording) {
        this.wording = wording;
    }

    @Override
    public String wording() {
        return wording;
    }
}
