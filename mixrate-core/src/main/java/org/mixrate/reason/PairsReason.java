package org.mixrate.reason;

/** Reasons and notes of the answers in R^d that come from coupled chains: the burn-in, W(x) and the curvature. */
public enum PairsReason implements Reason.Code {
    ALL_PAIRS_MET("all {pairs:count} pairs came together, and from then on the 95% upper limit of their bound is within"
            + " the tolerance"),
    TOO_FEW_PAIRS("all {pairs:count} pairs came together, but so few cannot vouch for a distance below {floor:2}; this "
            + "tolerance needs about {needed:1} pairs"),
    SIMULATED_BIAS_EXCEEDS_TOLERANCE(
            "the sampler has no Metropolis test, and its bias of {lower:2} to {upper:2} exceeds the tolerance; a "
                    + "smaller step has less"),
    SIMULATED_BIAS_MAY_EXCEED_TOLERANCE(
            "the sampler has no Metropolis test, and its bias of {lower:2} to {upper:2} may exceed the tolerance;"
                    + " a smaller step has less"),
    SIMULATED_BIAS_UNSETTLED("the sampler's bias had not settled within {budget}"),
    START_TOO_HEAVY("{start} gives {quantity} so heavy a tail that its mean may be infinite, or rest on"
            + " starts too rare to simulate; start from a point, or from a lighter law"),
    TOLERANCE_LACKS_UNIT("{cause}; give the tolerance as a plain distance"),
    PAIR_DID_NOT_MEET(
            "a pair did not come together within {steps:count} steps, all that {budget} allows; one of its chains"
                    + " was at {place}"),
    PAIRS_DID_NOT_MEET(
            "coupled chains did not come together within {steps:count} steps, and {budget} allows too few more; their "
                    + "mean distance was still {distance:2}"),
    PAIRS_MISSED_MASS(
            "pairs with the lag {lag} came together, yet chains from the start were then still {distance:2} from "
                    + "chains at the pilot's draws: part of the mass is reached too seldom for that lag"),
    PAIR_DISTANCE_UNMEASURABLE("rare outcomes drive a pair so far apart that the mean distance could not be measured"),
    FEW_PAIRS_STAY_APART(
            "a few pairs stay far apart, and their mean distance was still {distance:2} at the end of {budget}"),
    CHAIN_STUCK("a chain was stuck at {place}, where it refused {moves:count} moves in a row; a smaller step or a "
            + "start nearer the bulk may free it"),
    CHAIN_STUCK_ON_SLOPE(
            "a chain was stuck at {place}, where it refused {moves:count} moves in a row; its proposals overshoot"
                    + " where the density is steep, so try the sampler barker, a start nearer the bulk, or a far smaller "
                    + "step"),
    PAIRS_DO_NOT_APPROACH(
            "coupled chains do not come together: their mean distance had stalled at {distance:2} after {steps:count} steps, "
                    + "long after each had forgotten its start"),
    MARGINAL_WITHIN_TOLERANCE(
            "from then on the 95% upper limit of its distance, from {pairs:count} pairs of chains, is within the tolerance"),
    MARGINAL_TOO_FEW_PAIRS(
            "{pairs:count} pairs of chains cannot vouch for so small a distance, which needs up to {needed:1}; "
                    + "raise the tolerance or the budget"),
    MARGINAL_NOT_REACHED(
            "chains from the start had not been seen to settle after {steps:count} steps, all that {budget} allows; "
                    + "raise the budget, or start nearer the bulk"),
    QUANTITY_NEVER_VARIED(
            "{quantity} had one value in all {draws:count} stationary draws, so its standard deviation is not known"),
    QUANTITY_UNDER_BIAS(
            "the sampler has no Metropolis test, and its bias is bounded only for the whole state; ask about that"),
    TOO_FEW_ARRIVE("only {arrived} of {chains:count} chains arrived"),
    NO_MARGINAL_BURNIN("Nor is there a burn-in for each coordinate alone, because {cause}."),
    MARGINALS_ONLY(
            "The burn-in of each coordinate alone says nothing of how they depend on each other, and it can miss a "
                    + "start that is much rarer than one in the number of its chains."),
    UPDATE_MAY_BE_SLOW("If the chains are still on their way in, raise the budget or start nearer the bulk."),
    START_NEARER("If the chains are still on their way in, raise the budget, centre and scale the model's predictors, "
            + "or start nearer the bulk."),
    START_NEARER_MEAN(
            "If the chains are still on their way in, raise the budget, centre and scale the model's predictors, "
                    + "or start nearer the bulk, whose mean is {point}."),
    START_NEARER_UNCONSTRAINED_MEAN(
            "If the chains are still on their way in, raise the budget, centre and scale the model's predictors, "
                    + "or start nearer the bulk, whose mean is {point} on the unconstrained scale."),
    PAIRS_UNCHECKED("The figures rest on the pairs that had ended, and were not checked against the pilot run."),
    LAG_BELOW_BURNIN(
            "The lag is shorter than the burn-in, which loosens the bound; a longer one may give fewer steps."),
    MORE_PAIRS_WOULD_HELP("The interval is wide; more pairs would lower the upper limit."),
    CONTRACTION_BRACKET_OPEN(
            "At {open} of {points} points there is no upper end: the step jumps or overflows as the noise "
                    + "changes, as at a wall, a kink, a discrete draw or coarse rounding, and derivatives along the path would miss that."),
    CONTRACTION_WITHOUT_DERIVATIVE(
            "This sampler's step has no derivative, so W(x) has no upper end and no direction. The lower end comes from two"
                    + " nearby starts, and holds for the largest W within {reach} of the point, in the coordinates that the mass whitens."),
    NEIGHBOURING_STATES(
            "Each pair is a draw and a neighbour of it, in which one int takes a next value. The distance adds up the "
                    + "differences of the ints, so for spins it is Hamming's."),
    NEIGHBOURS_WITH_REALS(
            "In every other pair one int of a draw takes a next value, and in the rest its reals are those of another "
                    + "draw. These pairs do not bound the rate, which depends on close pairs of reals as well."),
    PAIR_STEP_OVERFLOWS("At {missing} of {pairs} pairs there is no figure: a step overflows or leaves the support.");

    private final String wording;

    PairsReason(String wording) {
        this.wording = wording;
    }

    @Override
    public String wording() {
        return wording;
    }
}
