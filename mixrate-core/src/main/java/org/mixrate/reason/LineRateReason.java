package org.mixrate.reason;

/** Why a chain on the line has a geometric rate or has none, and why a value of W is missing. */
public enum LineRateReason implements Reason.Code {
    // There is a rate.
    UNWEIGHTED_CONTRACTION("W(x) itself stays at or below that rate over the whole support"),
    WEIGHTED_CONTRACTION("a weight g keeps W_g(x) at or below that rate over the whole support"),
    CONTRACTION_OVER_MANY_STEPS(
            "many steps together contract at that rate over the whole support, though one alone may not"),
    RATE_IS_TO_BIASED_LAW(
            "Without a Metropolis test the chain converges to a law of its own, which is not the" + " target."),
    WEIGHT_HAS_ATOMS("The step jumps {place}, so W is infinite there. The weight has an atom at each such point, and"
            + " the bound holds from every start but these."),
    RATE_BOUNDS_APART(
            "The true rate lies between the lower bound and the rate. They differ where a step has more detail"
                    + " than a mesh can hold, or where either search stops short."),

    // There is none.
    REJECTION_TENDS_TO_ONE("the rejection probability tends to 1 {place}, so the chain sticks there for longer than"
            + " any rate allows"),
    SUBEXPONENTIAL_TARGET("the target is heavier than exponential {place}, so the inward drift dies away there while"
            + " the steps stay short"),
    INWARD_DRIFT_VANISHES("the inward drift dies away {place} while the steps stay short"),

    // The question is undecided.
    TOO_MANY_BREAKS("the chain has more jumps or kinks than can be listed and tested"),
    DENSITY_NOT_PERIODIC("the density jumps, has a kink that the sampler feels, or vanishes where the circle closes,"
            + " at ±π; write a periodic formula, or turn that place away from ±π"),
    UPDATE_NOT_PERIODIC("the step jumps where the circle closes, at ±π; write a periodic formula, or turn that place"
            + " away from ±π"),
    GAP_BELOW_ROUNDING("the chain is so slow that no rate can be told from 1: each step removes less than {gap} of"
            + " the distance, as when a mode is out of reach"),
    WEIGHTED_W_UNBOUNDED("no weight was found that keeps W_g bounded {place}"),
    SUPREMUM_OF_W_UNSETTLED("the computation of W did not settle {place}"),
    NO_CONTRACTING_WEIGHT("no weight was found under which every step contracts, though nothing rules a rate out"),
    TAIL_CHANGES_FORM("the chain changes its form beyond x = {x:3}, where rounding hides what a step does"),
    RATE_BELOW_LOWER_BOUND("two independent computations disagree: the rate found is below its lower bound, {rate:9}"
            + " against {lower:9}"),
    HIDDEN_DISCONTINUITY(
            "the steps from neighbouring points {place} differ by more than W accounts for, as they do" + " at a jump"),
    REPLICATES_DISAGREE_ON_RATE("the randomised rules do not agree on whether there is one"),

    // Profiles and curvatures.
    W_NOT_CONVERGED("W did not converge at {state}: rounding swamps the step there, or it has more detail than can be"
            + " resolved."),
    W_NOT_CONVERGED_AT_SEVERAL("W did not converge at {state} and {others} more: rounding swamps the step there, or"
            + " it has more detail than can be resolved."),
    W_INFINITE_AT_JUMP(
            "The step jumps at {state}. W is infinite there, so its values elsewhere are no bound on the" + " rate."),
    W_HAS_NO_LIMIT("W has no single limit at {state}, where the target is not smooth."),
    PAIR_CURVATURE_NOT_CONVERGED("The curvature between {x} and {y} did not converge: the points are too close or too"
            + " far out for double precision, or the step from one of them is not defined.");

    private final String wording;

    LineRateReason(String wording) {
        this.wording = wording;
    }

    @Override
    public String wording() {
        return wording;
    }
}
