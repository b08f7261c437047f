package org.mixrate.reason;

/** Notes on how a graph or a transition matrix was made into a chain. */
public enum FiniteInputReason implements Reason.Code {
    REPEATED_EDGES_ADDED("The weights of repeated edges add up; {repeats:count} {repeats|repeat|repeats} merged."),
    REPEATED_EDGES_DROPPED("Repeated edges count once; {repeats:count} {repeats|repeat|repeats} dropped."),
    SELF_LOOPS_DROPPED("Self-loops do not count; {loops:count} {loops|loop|loops} dropped."),
    ABSORBING_NODES("No arrow leaves the {count|node|nodes} {nodes}, so the walk stays there."),
    ROWS_RESCALED("{rows:count} {rows|row|rows} missed 1 by rounding, at most {miss:2}, and {rows|was|were} rescaled."),
    NEGATIVE_ENTRIES("Rounding left {count:count} {count|value|values} below 0, down to {least:2}, which counted as "
            + "0.{positive}"),
    LARGEST_SUBGRAPH_ONLY("Only {component} counts: {kept:count} of the {nodes:count} nodes."),
    LARGEST_CLASS_ONLY("Only {component} counts: {kept:count} of the {states:count} states."),
    TIED_COMPONENTS(
            "There is a tie: {components} have that size, and their answers may differ. This one holds {state}."),
    ARROWS_LEAVE_COMPONENT(
            "The walk on the whole graph leaves this component for good, by {arrows:count} {arrows|arrow|arrows}."
                    + " This walk takes only the arrows within it, so the answer is about another chain."),
    MOVES_LEAVE_COMPONENT(
            "The whole chain leaves this component for good, from the {count|state|states} {states}, with a "
                    + "probability of up to {probability:3} a step. Those moves were dropped and their rows rescaled, so "
                    + "the answer is about another chain."),
    /** This and the rest are phrases within other reasons. One that may be absent is passed as a list. */
    LARGEST_OF_COMPONENTS("the largest of {components}"),
    COUNT_OF_COMPONENTS("{count:count} components"),
    COUNT_OF_STRONG_COMPONENTS("{count:count} strongly connected components"),
    TINY_POSITIVE_ENTRIES(
            " It may also have made {count:count} positive {count|value|values} of at most {bound}. Those count "
                    + "as possible moves; set them to 0 if they are none."),
    WHOLE_LIST("{items}"),
    SHORTENED_LIST("{items} and {more} more");

    private final String wording;

    FiniteInputReason(String wording) {
        this.wording = wording;
    }

    @Override
    public String wording() {
        return wording;
    }
}
