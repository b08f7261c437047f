package org.mixrate.reason;

/** Why the run length for a quantile is missing, or is for another goal than the one asked for. */
public enum QuantileReason implements Reason.Code {
    QUANTILE_WITHOUT_DENSITY(
            "{name} has an atom, a gap, or a jump or very deep valley in its density at that quantile, where the error"
                    + " does not fall like 1 / √n; ask for an effective sample size, or for the probability of lying"
                    + " below some value"),
    QUANTILE_ERROR_WITHOUT_SD(
            "{cause}; give the error in the quantity's own units, or ask for an effective sample size"),
    QUANTILE_SIZE_RAISED("An effective size of {asked} leaves too few draws beyond that quantile to estimate it. The"
            + " run is for one of {draws:count}, which puts {beyond} there.");

    private final String wording;

    QuantileReason(String wording) {
        this.wording = wording;
    }

    @Override
    public String wording() {
        return wording;
    }
}
