package org.mixrate.reason;

/** What quadrature on the line finds out about a chain, its target and its stationary law. */
public enum LineChainReason implements Reason.Code {
    // Places, which other reasons name.
    IN_LEFT_TAIL("in the left tail"),
    IN_RIGHT_TAIL("in the right tail"),
    NEAR_STATE("near {state}"),

    // Limits of the method.
    BLACK_BOX_TARGET("The target is a black box: its derivatives rest on finite differences, and {probing}"),
    BLACK_BOX_MODEL("The model could not be written out as one formula, so it is a black box: {probing}"),
    MASS_FOUND_BY_PROBING("its mass was sought by probing, at points 0.5% apart from 1e-12 to 1e12 and a factor 2"
            + " apart beyond. A narrower mode, or a tail past the point where the function underflows, can be missed."),
    BLACK_BOX_TRANSITION("The transition is a Java function: its derivatives are finite differences, and it is taken"
            + " to be smooth in x and in its draws. A narrow feature can be missed."),
    CHAOTIC_TRAJECTORIES("The trajectories are chaotic: one step folds thousands of times, and cannot be integrated."
            + " A shorter step or path may be; the burn-in can also be simulated, by asking for coupled pairs."),
    BREAKS_NOT_ALL_LISTED("The log density has more jumps or kinks than are listed."),
    ATOM_AT_DISCONTINUITY("the chain lands exactly on x = {x:12}, where its step jumps; only a jump that it cannot"
            + " land on can be accounted for"),
    QUASI_MONTE_CARLO("The update has more than two continuous draws, so the figures are estimates from {rules}"
            + " randomised quasi-Monte Carlo rules, with 95% intervals."),
    ONE_QUASI_MONTE_CARLO_RULE("The update has more than two continuous draws, so these are rough estimates from one"
            + " quasi-Monte Carlo rule."),

    // The stationary law.
    TARGET_HAS_NO_MEAN("the target has no mean, so the W1 distance to it from any point is infinite"),
    NEXT_STATE_HAS_NO_MEAN("the next state has no mean, so the W1 distance to it from any point is infinite"),
    UPDATE_OVERSHOOTS("the chain escapes: {place} each step overshoots the centre and lands at least as far out as it"
            + " began"),
    SAMPLER_OVERSHOOTS("{overshoot}; a shorter step, or a Metropolis test, may help"),
    NO_INWARD_DRIFT("the chain wanders off: it has no inward drift {place}"),
    STATIONARY_TAILS_TOO_HEAVY("the next state has no mean, and a stationary law with such tails is not computed"),
    STATIONARY_LAW_NOT_FOUND("the chain's stationary law could not be found"),
    STATIONARY_LAW_HAS_LONG_STEPS("the chain's stationary law could not be found, because {cause}"),
    RARE_LONG_STEPS("rare values of {draw} move the state by over {spreads} times its usual spread"),
    NO_LAW_TO_INSPECT("No stationary law was found."),
    NO_LAW_TO_INSPECT_BECAUSE("No stationary law was found, because {cause}."),
    ATOMS_SMOOTHED("The chain lands on single points. The computed law spreads each over a short interval, so its"
            + " modes and quantiles are approximate."),
    MEAN_OMITS_FAR_TAILS("The tails beyond the computed law can move its mean by about {shift:1}.");

    private final String wording;

    LineChainReason(String wording) {
        this.wording = wording;
    }

    @Override
    public String wording() {
        return wording;
    }
}
