package org.mixrate.result;

import java.util.List;

/** What every answer carries besides its figures. */
public interface Result {
    Evidence evidence();

    /** Sentences that qualify the answer, such as why a figure is missing. */
    List<String> notes();

    /** Sentences on why the answer should not be trusted as it is. They matter more than any note. */
    default List<String> warnings() {
        return List.of();
    }

    /** Whether the work was stopped early, so that the figures are only what was known by then. */
    default boolean partial() {
        return false;
    }
}
