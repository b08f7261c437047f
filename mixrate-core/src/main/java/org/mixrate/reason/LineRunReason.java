package org.mixrate.reason;

/** Why a chain on the line needs the burn-in and the run length that are given, or why none is given. */
public enum LineRunReason implements Reason.Code {
    // Burn-in.
    LAW_WITHIN_TOLERANCE(
            "the law after each step was computed, and its distance stays within the tolerance from then" + " on"),
    LIMIT_LAW_BEYOND_TOLERANCE("without a Metropolis test the chain settles at a distance of {bias:4} from the"
            + " target, so the tolerance is never met; a shorter step lessens that bias"),
    LAW_STILL_DISTANT("after {steps:2} steps the distance is still {distance:3}"),
    TOLERANCE_WITHIN_MESH_ERROR(
            "the tolerance is within the numerical error, {error:1}, of the distance at which the" + " chain settles"),
    LAW_NOT_CONVERGED("the computation of the law did not converge beyond step {step}"),
    TRANSIENT_STEPS_UNRESOLVED("the steps on the way from the start could not be computed"),
    LAW_ESCAPES_MESH("the chain strays too far out, as under multiplicative noise, for its law to be followed"),
    TOLERANCE_FROM_QUARTILES("The target has no standard deviation that can be computed, so the tolerance counts in"
            + " that of a normal with the same quartiles."),

    // Run lengths.
    POISSON_EQUATION_SOLVED("the chain's Poisson equation gives that autocorrelation time on two meshes"),
    POISSON_EQUATION_UNSOLVED("the Poisson equation could not be solved on any fine mesh"),
    VARIANCE_INTEGRAL_UNSETTLED(
            "the variance of {observable} does not settle: it is infinite, or lies too far out to" + " compute"),
    POISSON_SOLUTION_UNSETTLED("the autocorrelation time does not settle: it is infinite, as when the chain sticks or"
            + " its tails are heavy, or too long to compute"),
    CONSTANT_ON_SUPPORT("{observable} is constant wherever the chain has mass, so its mean needs no run"),
    MEAN_IS_OF_BIASED_LAW(
            "The mean is that of the chain's own stationary law, so a longer run does not remove the" + " bias."),
    RUN_LENGTH_WITHOUT_RATE("The chain has no geometric rate, because {cause}. These figures leave out the states"
            + " that are too rare to compute, and a run that starts or lands there can be far worse."),
    OBSERVABLE_NOT_PERIODIC("The circle is cut at ±π, where {observable} jumps, and these figures depend on that cut."
            + " A periodic function has none: try --of 'cos(x)'."),
    QUANTILE_IS_MAXIMUM("that quantile is the largest value of {observable}, so every draw is at or below it"),
    QUANTILE_NEAR_ATOM("that quantile of {observable} is at or beside an atom; ask for the probability of lying below"
            + " some value"),
    QUANTILE_NOT_LOCATED("{observable} varies too quickly for that quantile to be found"),
    QUANTILE_RUN_OVERFLOWS("it is beyond the range of a double");

    private final String wording;

    LineRunReason(String wording) {
        this.wording = wording;
    }

    @Override
    public String wording() {
        return wording;
    }
}
