package org.mixrate.cli.output;

import static org.mixrate.cli.output.StanColumns.number;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.mixrate.chain.Mass;
import org.mixrate.cli.output.StanColumns.Column;
import org.mixrate.cli.svg.Legible;
import org.mixrate.cli.view.Provenance;
import org.mixrate.result.Sample;
import org.mixrate.sampler.Leapfrog;

/** Writes a chain in CmdStan's layout: comments on the run, a header, HMC's step and mass, and a row for each draw. */
final class StanCsv {
    /** How each file starts. */
    static final Pattern OPENING = Pattern.compile("# Chain \\d+ of \\d+, drawn by mixrate ");

    private final Sample sample;
    private final Sample.Draws draws;
    private final String command;
    private final Provenance provenance;
    private final List<Column> columns;

    StanCsv(Sample sample, String command, Provenance provenance) {
        this.sample = sample;
        this.command = command;
        this.provenance = provenance;
        draws = sample.draws();
        columns = StanColumns.of(sample);
    }

    /** Chains count from 0. */
    void write(int chain, Writer out) throws IOException {
        writeOrigin(chain, out);
        writeSettings(chain, out);
        out.write(columns.stream().map(Column::name).collect(Collectors.joining(",", "", "\n")));
        if (draws.isHamiltonian()) writeAdaptation(out);
        for (int draw = draws.first(chain); draw < draws.first(chain + 1); draw++) {
            for (int k = 0; k < columns.size(); k++)
                out.append(columns.get(k).cell().apply(draw)).append(k + 1 < columns.size() ? ',' : '\n');
        }
        // CmdStanPy needs two comments after the rows, and would read any words but a timing as more of the mass.
        out.write("# \n# \n");
    }

    private void writeOrigin(int chain, Writer out) throws IOException {
        comment(
                "Chain " + (chain + 1) + " of " + draws.chains() + ", drawn by " + provenance.program()
                        + " and not by Stan.",
                out);
        comment("Sampler: " + sample.sampler(), out);
        comment("Command: " + command, out);
        if (sample.partial()) comment("Partial: the run was interrupted.", out);
        for (String warning : sample.warnings()) comment("Warning: " + warning, out);
        for (String note : sample.notes()) comment("Note: " + note, out);
        comment("The chains ran together and were not timed. num_warmup does not count a pilot run.", out);
        if (!draws.hasDensity()) comment("The chain has no density, so lp__ is nan.", out);
        if (!draws.isHamiltonian() || maxDepth() > 0) return;
        comment("This is not NUTS: no tree is built, so treedepth__ is 0. Readers demand a max_depth above that.", out);
        comment("A path is divergent if it ends with its energy more than " + Leapfrog.DIVERGENT + " too high.", out);
    }

    /** Of Hamiltonian draws; 0 unless they are of NUTS. */
    private int maxDepth() {
        return draws.trajectory(0).orElseThrow().maxDepth();
    }

    /** The mark after a line break keeps a line of a user's text from being read as a setting. */
    private static void comment(String text, Writer out) throws IOException {
        out.write("# " + Legible.text(text).replaceAll("\\R", "\n# > ") + "\n");
    }

    private void writeSettings(int chain, Writer out) throws IOException {
        out.write("# model = mixrate\n# method = sample\n#   sample\n");
        out.write("#     num_samples = " + (long) draws.thin() * (draws.first(chain + 1) - draws.first(chain)) + "\n");
        out.write("#     num_warmup = " + draws.warmup() + "\n#     save_warmup = false\n#     thin = " + draws.thin()
                + "\n");
        if (draws.isHamiltonian()) {
            String metric = sample.mass()
                    .map(mass -> mass.isDense() ? "dense_e" : "diag_e")
                    .orElse("unit_e");
            out.write("#     algorithm = hmc\n#       hmc\n#         engine = " + (maxDepth() > 0 ? "nuts" : "static")
                    + "\n");
            out.write("#         max_depth = " + Math.max(1, maxDepth()) + "\n");
            out.write("#         metric = " + metric + "\n");
        } else {
            comment("    algorithm = " + sample.sampler(), out);
            out.write("#       engine = mixrate\n");
        }
        out.write("#     num_chains = " + draws.chains() + "\n# id = " + (chain + 1) + "\n");
        out.write("# random\n#   seed = " + provenance.seed() + "\n");
    }

    private void writeAdaptation(Writer out) throws IOException {
        double step = sample.step().orElse(draws.trajectory(0).orElseThrow().step());
        out.write("# Adaptation terminated\n# Step size = " + number(step) + "\n");
        if (sample.mass().isEmpty()) {
            out.write("# No free parameters for unit metric\n");
            return;
        }
        Mass.Given mass = sample.mass().get();
        out.write((mass.isDense() ? "# Elements" : "# Diagonal elements") + " of inverse mass matrix:\n");
        for (int i = 0; i < (mass.isDense() ? mass.dimension() : 1); i++) {
            for (int j = 0; j < mass.dimension(); j++)
                out.append(j == 0 ? "# " : ", ").append(number(mass.inverse(mass.isDense() ? i : j, j)));
            out.append('\n');
        }
    }
}
