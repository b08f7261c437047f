package org.mixrate.lang.tape;

import java.util.List;
import org.mixrate.chain.InputException;

/** One result that is asked of a program, such as its gradient. */
public interface Job {
    /** Its plan on a tape with few passes of the loops that lanes leave at different times, or with more at a depth. */
    Plan plan(int depth);

    /** Jobs whose results add up to this one's. */
    List<Job> parts();

    InputException refusal(int place, String cause);
}
