package org.mixrate.reason;

/**
 * Why a function of a chain in R^d gets no mean or no standard deviation, as a clause that can follow "because". The
 * order is 1 for the first and 2 for the second.
 */
public enum MomentReason implements Reason.Code {
    MOMENT_DIVERGES_IN_TAIL("the tail of {name} falls off only like a power, with the index {index:2}"
            + " as far as it was followed, so that it has no {order|mean|standard deviation}"),
    MOMENT_DOUBTED_IN_TAIL("the tail of {name} is heavy, and could not be followed to a steady power,"
            + " so that it may have no {order|mean|standard deviation}"),
    MOMENT_DIVERGES_AT_POLE(
            "{name} has a pole where the density is not zero, so that it has no {order|mean|standard deviation}"),
    MOMENT_DOUBTED_BY_DRAWS("the tail of {name} falls off like a power, with an index that may be as low as {index:2},"
            + " so that it may have no {order|mean|standard deviation}"),
    MOMENT_FROM_UNSEEN_VALUES(
            "much of the {order|mean|standard deviation} of {name} comes from values too rare for the run to have seen"),
    MOMENT_MISSING_IN_ARRAY(
            "other elements of the same array have no {order|mean|standard deviation}, and {name} was not examined"),
    /** This one is a note. */
    MOMENT_SEARCH_RATIONED(
            "To save time, {count:count} of the {total:count} outputs, such as {name}, had only part of the search"
                    + " for poles, heavy tails and rare branches. One that was missed could leave them without a mean or an sd.");

    private final String wording;

    MomentReason(String wording) {
        this.wording = wording;
    }

    @Override
    public String wording() {
        return wording;
    }
}
