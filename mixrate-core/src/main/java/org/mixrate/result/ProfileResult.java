package org.mixrate.result;

import java.util.List;

/** Where a chain contracts, by any method: W(x) is the most by which one step stretches a small distance at x. */
public interface ProfileResult extends Result {
    /** For each point in turn, the bounds on W(x) that its error allows. An end that is not known is infinite. */
    List<Interval> brackets();
}
