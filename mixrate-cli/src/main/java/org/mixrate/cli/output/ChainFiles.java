package org.mixrate.cli.output;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.mixrate.cli.svg.Legible;
import org.mixrate.cli.view.Provenance;
import org.mixrate.math.Numbers;
import org.mixrate.result.Sample;

/** The files name_1.csv, name_2.csv, … of a run. The user never typed those names, so they replace only our own. */
final class ChainFiles {
    private static final int OPENING_BYTES = 64;

    private final String name;
    private final int asked;
    private final List<OutputFile> files = new ArrayList<>();

    /** Refuses a name under which so many draws cannot be written safely. */
    ChainFiles(String name, int asked) {
        this.name = name;
        this.asked = asked;
        int chains = Sample.chainsFor(Sample.evenCount(asked));
        for (int chain = 1; chain <= chains; chain++) {
            String own = numbered(chain);
            OutputFile file = OutputFile.claim(own);
            if (holds(file)) throw OutputFile.refusal(own, "is a link to another chain's file; choose another name");
            if (Files.exists(OutputFile.parse(own)) && !isOurs(own)) {
                throw OutputFile.refusal(
                        own, "exists, and is not a chain that mixrate wrote; move it, or choose another name");
            }
            files.add(file);
        }
        for (int chain = chains + 1; chain <= Sample.chainsFor(Integer.MAX_VALUE); chain++) {
            if (isOurs(numbered(chain))) {
                throw OutputFile.refusal(
                        numbered(chain),
                        "is from a run with more than these " + chains
                                + " chains, and would pass for one of them; remove that run's files, or choose another name");
            }
        }
    }

    /** As in CmdStan, the number goes before the ending, which is .csv if there is none. */
    private String numbered(int chain) {
        String file = String.valueOf(OutputFile.parse(name).getFileName());
        int dot = file.lastIndexOf('.');
        String ending = dot > 0 ? file.substring(dot) : "";
        return name.substring(0, name.length() - ending.length()) + "_" + chain + (dot > 0 ? ending : ".csv");
    }

    private static boolean isOurs(String name) {
        Path path = OutputFile.parse(name);
        if (!Files.isRegularFile(path)) return false;
        try (InputStream in = Files.newInputStream(path)) {
            String opening = new String(in.readNBytes(OPENING_BYTES), StandardCharsets.UTF_8);
            return StanCsv.OPENING.matcher(opening).lookingAt();
        } catch (IOException unreadable) {
            return false;
        }
    }

    boolean holds(OutputFile file) {
        return files.stream().anyMatch(file::isSameAs);
    }

    /** Returns notes on where the draws are. */
    List<String> write(Sample sample, String command, Provenance provenance) throws IOException {
        String span = Legible.text(numbered(1) + (files.size() > 1 ? " to " + numbered(files.size()) : ""));
        boolean replaces = files.stream().anyMatch(OutputFile::isPresent);
        if (sample.draws().count() == 0) {
            return List.of("There are no draws, so " + span + " were not written."
                    + (replaces ? " Those that exist are from an earlier run." : ""));
        }
        StanCsv csv = new StanCsv(sample, command, provenance);
        OutputFile.writeAll(files, chain -> out -> csv.write(chain, out));
        List<String> notes = new ArrayList<>();
        notes.add("The draws are in " + span + (replaces ? ", in place of an earlier run's." : "."));
        if (sample.draws().count() > asked) {
            notes.add("Stan's tools need chains of equal length, so there are "
                    + Numbers.count(sample.draws().count()) + " draws and not " + Numbers.count(asked) + ".");
        }
        if (Files.exists(OutputFile.parse(name)))
            notes.add(Legible.text(name) + " itself is not from this run, and was left as it is.");
        return notes;
    }
}
