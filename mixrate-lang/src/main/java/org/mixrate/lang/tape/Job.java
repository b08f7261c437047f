package org.mixrate.lang.tape;

import org.mixrate.chain.InputException;

/** One question about a program, such as its gradient. */
public interface Job {
    /** Its plan on a tape with few passes of the loops that lanes leave at different times, or with more at a depth. */
    Plan plan(int depth);

    InputException refusal(int place, String cause);
}
