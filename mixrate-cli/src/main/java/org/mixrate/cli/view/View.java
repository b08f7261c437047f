package org.mixrate.cli.view;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import org.mixrate.result.Result;

/** A way of printing a report. */
public interface View {
    /** Writes the report, and leaves {@code out} open. */
    void write(Report report, Writer out) throws IOException;

    /** The lines for standard error that say what this view has no place for: by default, the result's notes. */
    default List<String> asides(Result result) {
        List<String> lines = new ArrayList<>();
        for (String note : result.notes()) lines.add("Note: " + note);
        return lines;
    }
}
