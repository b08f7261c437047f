package org.mixrate.cli.view;

import java.io.IOException;
import java.io.StringWriter;

/** A report as a view prints it. */
public final class Printed {
    private Printed() {}

    /** With its wrapping and alignment undone. */
    public static String text(Report report) throws IOException {
        return printed(new TextView(), report).replaceAll("\\s+", " ");
    }

    public static String printed(View view, Report report) throws IOException {
        StringWriter out = new StringWriter();
        view.write(report, out);
        return out.toString();
    }
}
