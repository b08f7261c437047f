package org.mixrate.cli.output;

import org.mixrate.cli.args.Arguments;
import org.mixrate.cli.args.Flag;

/** The flags that ask for files. They stand apart from {@link Outputs}, which a run without them need not load. */
public final class OutputFlags {
    public static final Flag REPORT =
            Flag.single("--report", "FILE.html", "report.html", "Also write a page with the answer and its pictures.");
    public static final Flag PLOT =
            Flag.single("--plot", "FILE.svg", "figure.svg", "Also write the main picture, fit for a paper.");
    public static final Flag DRAW_TIME = Flag.single(
            "--draw-time",
            "SECONDS",
            "20",
            "The work that pictures may take, in seconds of a typical processor. It is counted, not timed. By default 0.3 for a page and 30 for an SVG file.");

    /** Only for a command that lists it. */
    public static final Flag FOLDER = Flag.single(
            "--output", "DIR", "thesis", "Write every figure as SVG and CSV, and the page index.html, in this folder.");

    /** For the command that makes draws, in place of {@link #FOLDER}. */
    public static final Flag DRAWS = Flag.single(
            "--output",
            "FILE.csv",
            "draws.csv",
            "Write each chain's draws in CmdStan's CSV layout, as FILE_1.csv, FILE_2.csv and so on.");

    /** Only for {@code rate}. */
    public static final Flag PROVE = Flag.single(
            "--prove",
            "FILE.json",
            "c.json",
            "Prove the rate, and write a certificate that mixrate verify checks. Without a proof no file is written.");

    private OutputFlags() {}

    public static boolean anyIn(Arguments arguments) {
        return arguments.has(REPORT) || arguments.has(PLOT) || arguments.has(DRAW_TIME) || arguments.has(FOLDER);
    }
}
