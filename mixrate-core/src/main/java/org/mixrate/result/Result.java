package org.mixrate.result;

import java.util.List;
import org.mixrate.reason.Reason;

/** What every answer carries besides its figures. */
public interface Result {

    Evidence evidence();

    /** What qualifies the answer, such as why a figure is missing. */
    List<Reason> caveats();

    /** The caveats as sentences. */
    default List<String> notes() {
        return Reason.texts(caveats());
    }

    /** Why the answer should not be trusted as it is. These matter more than any caveat. */
    default List<Reason> doubts() {
        return List.of();
    }

    /** The doubts as sentences. */
    default List<String> warnings() {
        return Reason.texts(doubts());
    }

    /** Whether the work was stopped early, so that the figures are only what was known by then. */
    default boolean partial() {
        return false;
    }
}
