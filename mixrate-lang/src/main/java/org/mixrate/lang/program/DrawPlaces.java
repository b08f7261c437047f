package org.mixrate.lang.program;

import java.util.ArrayList;
import java.util.List;

/** The places of the draws in the first recording of some generated quantities, in the order of their scores. */
public final class DrawPlaces {

    final List<Long> places = new ArrayList<>();

    /** Whether the first recording has begun to add them. */
    boolean isTaken;

    /** One more than the draws, since the first score keys the draws that only deeper recordings have. */
    public int scores() {
        return 1 + places.size();
    }
}
