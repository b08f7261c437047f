package org.mixrate.cli.command;

import java.io.IOException;
import java.io.StringWriter;
import org.mixrate.cli.view.Report;
import org.mixrate.cli.view.TextView;
import org.mixrate.cli.view.View;

/** A report as a view prints it. */
final class Printed {
    private Printed() {}

    /** With its wrapping and alignment undone. */
    static String text(Report report) throws IOException {
        return printed(new TextView(), report).replaceAll("\\s+", " ");
    }

    static String printed(View view, Report report) throws IOException {
        StringWriter out = new StringWriter();
        view.write(report, out);
        return out.toString();
    }
}
