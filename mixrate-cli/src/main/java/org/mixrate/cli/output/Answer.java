package org.mixrate.cli.output;

import java.io.IOException;
import java.util.List;
import org.mixrate.cli.view.Provenance;
import org.mixrate.cli.view.Report;

/**
 * What a command has found, once its files are written.
 *
 * @param words the command line
 * @param notes on those files
 */
public record Answer(List<String> words, Report report, Provenance provenance, List<String> notes) {
    public String page() throws IOException {
        return Outputs.page(report, words, provenance);
    }
}
