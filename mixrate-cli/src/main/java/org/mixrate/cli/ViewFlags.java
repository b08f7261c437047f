package org.mixrate.cli;

import java.util.ArrayList;
import java.util.List;
import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;
import org.mixrate.cli.output.OutputFlags;
import org.mixrate.cli.view.CsvView;
import org.mixrate.cli.view.JsonView;
import org.mixrate.cli.view.TextView;
import org.mixrate.cli.view.View;

/** The flags that choose what is printed and written, which every command takes. */
final class ViewFlags {
    private static final Flag JSON = Flag.toggle("--json", "Print one JSON object, with unrounded figures.");
    private static final Flag CSV = Flag.toggle("--csv", "Print the main table as CSV, with unrounded figures.");
    private static final Flag HELP = Flag.toggle("--help", "Print this help.");
    private static final Flag VERSION = Flag.toggle("--version", "Print the version.");

    static final List<Flag> PICTURES = List.of(OutputFlags.REPORT, OutputFlags.PLOT, OutputFlags.DRAW_TIME);

    /** Those that choose what is printed. */
    static final List<Flag> PRINTING = List.of(JSON, CSV, HELP, VERSION);

    private ViewFlags() {}

    static List<Flag> after(List<Flag> own) {
        List<Flag> flags = new ArrayList<>(own);
        flags.addAll(List.of(JSON, CSV));
        flags.addAll(PICTURES);
        flags.addAll(List.of(HELP, VERSION));
        return flags;
    }

    static View chosen(Arguments arguments) {
        arguments.refuseTogether(JSON, CSV);
        if (arguments.has(JSON)) return new JsonView();
        return arguments.has(CSV) ? new CsvView() : new TextView();
    }
}
