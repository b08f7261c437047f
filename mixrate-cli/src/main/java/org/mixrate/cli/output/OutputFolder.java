package org.mixrate.cli.output;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Pattern;

/** A folder for a page and its figures. It is checked before the work starts, and made only when they are ready. */
record OutputFolder(Path path) {
    static final String PAGE = "index.html";

    private static final Pattern OURS = Pattern.compile("index\\.html|figure-\\d+\\.(svg|csv)");

    static OutputFolder claim(String name) {
        Path path = OutputFile.parse(name);
        try {
            Path nearest = path;
            while (!OutputFile.exists(nearest) && !Files.isSymbolicLink(nearest)) {
                nearest = Objects.requireNonNull(nearest.getParent());
            }
            if (!Files.isDirectory(nearest)) throw OutputFile.refusal(name, "is not a folder; name one, old or new");
            OutputFile.probe(nearest);
            if (Files.isDirectory(path)) {
                try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
                    for (Path entry : entries) {
                        if (OURS.matcher(entry.getFileName().toString()).matches()) OutputFile.claim(entry.toString());
                    }
                }
            }
            return new OutputFolder(path);
        } catch (IOException failure) {
            throw OutputFile.refusal(name, failure);
        }
    }

    /** Whether the file is one that the folder may write itself. */
    boolean holds(OutputFile file) {
        Path named = path.resolve(file.name());
        return OURS.matcher(file.name()).matches()
                && Files.isDirectory(path)
                && OutputFile.claim(named.toString()).isSameAs(file);
    }

    void write(String name, String text) throws IOException {
        if (!Files.isDirectory(path)) Files.createDirectories(path);
        OutputFile.claim(path.resolve(name).toString()).write(text);
    }
}
