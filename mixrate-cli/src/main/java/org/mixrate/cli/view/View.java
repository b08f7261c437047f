package org.mixrate.cli.view;

import java.io.IOException;
import java.io.Writer;

/** A way of printing a report. */
public interface View {
    /** Writes the report, and leaves {@code out} open. */
    void write(Report report, Writer out) throws IOException;

    /** Whether the result's notes are part of what is written. */
    default boolean holdsNotes() {
        return false;
    }
}
