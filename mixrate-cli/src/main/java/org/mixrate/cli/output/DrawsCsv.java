package org.mixrate.cli.output;

import java.io.IOException;
import java.io.Writer;
import org.mixrate.chain.Mass;
import org.mixrate.cli.svg.Legible;
import org.mixrate.result.Sample;
import tools.jackson.core.io.NumberOutput;

/** Draws in CmdStan's layout: comments on the run, a header, comments on the step and the mass, and one row for each draw. */
final class DrawsCsv {
    private DrawsCsv() {}

    static void write(Sample sample, String command, String version, Writer out) throws IOException {
        Sample.Draws draws = sample.draws();
        out.write("# Written by " + version + ": " + command + "\n");
        out.write("# The rows hold " + draws.chains() + " chains, one after another, drawn by " + sample.sampler()
                + ".\n");
        if (sample.partial()) out.write("# Partial: the run was interrupted.\n");
        for (String warning : sample.warnings()) out.write("# Warning: " + warning + "\n");
        for (String note : sample.notes())
            out.write("# Note: " + Legible.text(note).replace('\n', ' ') + "\n");
        out.write("# method = sample (Default)\n#   sample\n#     num_samples = " + draws.count()
                + "\n#     num_warmup = 0\n#     save_warmup = false (Default)\n#     thin = 1 (Default)\n");
        out.write("lp__,accept_stat__");
        for (Sample.Summary output : sample.summary())
            out.write("," + output.name().replace("]", "").replaceAll("[\\[,] *", "."));
        out.write("\n# Adaptation terminated\n");
        if (sample.step().isPresent())
            out.write("# Step size = " + number(sample.step().getAsDouble()) + "\n");
        if (sample.mass().isPresent()) writeMass(sample.mass().get(), out);
        for (int draw = 0; draw < draws.count(); draw++) {
            out.append(number(draws.logDensity(draw))).append(',').append(number(draws.acceptance(draw)));
            for (int k = 0; k < sample.summary().size(); k++) out.append(',').append(number(draws.value(draw, k)));
            out.append('\n');
        }
    }

    private static void writeMass(Mass.Given mass, Writer out) throws IOException {
        out.write(
                mass.isDense()
                        ? "# Elements of inverse mass matrix:\n"
                        : "# Diagonal elements of inverse mass matrix:\n");
        for (int i = 0; i < (mass.isDense() ? mass.dimension() : 1); i++) {
            for (int j = 0; j < mass.dimension(); j++)
                out.append(j == 0 ? "# " : ", ").append(number(mass.inverse(mass.isDense() ? i : j, j)));
            out.append('\n');
        }
    }

    /** The shortest text that reads back as the same number; what is not finite, as CmdStan spells it. */
    private static String number(double value) {
        if (Double.isFinite(value)) return NumberOutput.toString(value, true);
        return Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
    }
}
