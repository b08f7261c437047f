package org.mixrate.reason;

/** The causes and notes of the answers about a finite chain. */
public enum FiniteReason implements Reason.Code {
    REDUCIBLE_CHAIN("it is reducible, and never leaves any of its {count} closed classes: {classes}{remedy}"),
    PERIODIC_CHAIN("it is periodic, with period {period}: it can return to a state only after a multiple of {period} "
            + "steps"),
    TRANSIENT_STATES(
            "The chain is reducible: it leaves the {count|state|states} {transients} for good, and ends in its "
                    + "one closed class, {{closed}}{remedy}."),
    STATIONARY_LAW_UNSOLVED("the iteration for its stationary law did not converge"),
    STATIONARY_LAW_OMITTED("No stationary law is given, because {cause}."),
    PAIR_WITHOUT_PATH("Two states with no path between them have no curvature."),
    ILL_CONDITIONED_TRANSPORT(
            "The distances span so many orders of magnitude that a change in the 16th digit of a probability "
                    + "could move a κ by {error:1}. Each was read as the simplest fraction or decimal that rounds to it."),
    POSITIVE_COARSE_CURVATURE("its curvature is positive"),
    CONTRACTS_WITH_EDGE_LENGTHS("one step contracts once its edges are given other lengths"),
    CONTRACTS_IN_OTHER_METRIC("one step contracts in another metric on its states"),
    SECOND_EIGENVALUE_BOUNDED("its second eigenvalue is no larger than that"),
    NO_CONTRACTING_METRIC("it converges, but its curvature is not positive and no metric was found in which one step "
            + "contracts{limit}{edges}"),
    EIGENVALUE_NEAR_ONE("it converges, but its second eigenvalue is too near 1 for the digits of a double"),
    EIGENVALUE_CONTRADICTS_RATE("the contraction found and the second eigenvalue contradict each other"),
    EIGENVALUE_IMPRECISE("The second eigenvalue was not pinned down, so the lower bound may be well below it."),
    EIGENVALUE_NOT_COMPUTED(
            "There is no lower bound: the eigenvalues of a chain that is not reversible are computed for at most "
                    + "{states} states, and need not converge."),
    ASYMPTOTIC_RATE_ONLY(
            "In the long run the distance falls at the rate of the lower bound. That is no bound for any given "
                    + "step; the burn-in gives the true distance."),
    METRIC_SEARCH_CUT_SHORT(
            "In the long run the distance falls at the rate of the lower bound. The search for an upper bound reached "
                    + "its limit on work before it got there."),
    METRIC_NOT_SHARP("In the long run the distance falls at the rate of the lower bound. No metric was found in which "
            + "every single step contracts that much."),
    HUGE_STATE_CONSTANTS(
            "C(x) is so large for some states that the bound says little until late; the burn-in gives the true "
                    + "distance."),
    FINITE_CHAIN_MIXED("from then on the distance is within the tolerance"),
    MIXING_TIME_TOO_COSTLY("it was not shown to stay within the tolerance before the limit on work"),
    WORST_START_TOO_COSTLY(
            "trying each of its {states:count} {states|state|states} as the start is past the limit on work. This"
                    + " one needs {steps:count} {steps|step|steps}, and others may need more; name a start"),
    DISPERSION_TOO_COSTLY(
            "its standard deviation takes the distances between all states, which is past the limit on work; give"
                    + " the tolerance as a distance"),
    STATIONARY_POINT_MASS(
            "its stationary law is one state, with no standard deviation; give the tolerance as a distance"),
    TOLERANCE_NEAR_ROUNDING("the tolerance is too near the rounding error of the distances, {error:1}"),
    POISSON_SYSTEM_SOLVED("the Poisson equation gives the autocorrelation time"),
    POISSON_SYSTEM_UNSOLVED("the iteration for its Poisson equation did not converge"),
    CONSTANT_ON_CLOSED_CLASS("the observable is constant"),
    FINITE_RUN_OVERFLOWS("it is beyond the range of a double"),
    QUANTILE_IS_LARGEST_VALUE("that quantile is the observable's largest value, so every draw is at or below it"),
    NONREVERSIBLE_END_EFFECTS(
            "The chain is not reversible, and the ends of so short a run weigh on its mean. The run length allows"
                    + " for that, and so exceeds what τ alone gives."),
    /** This and the rest are phrases within other reasons. One that may be absent is passed as a list. */
    SET_OF_STATES("{{states}}"),
    KEEP_LARGEST_CLASS("; --component largest keeps only the largest class, of {states:count} {states|state|states}"),
    WITHIN_SEARCH_LIMIT(" within the limit on work"),
    ONLY_EDGE_LENGTHS_VARIED("; above {states} states only the lengths of edges are varied");

    private final String wording;

    FiniteReason(String wording) {
        this.wording = wording;
    }

    @Override
    public String wording() {
        return wording;
    }
}
