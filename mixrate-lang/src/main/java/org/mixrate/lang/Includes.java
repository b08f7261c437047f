package org.mixrate.lang;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.mixrate.chain.InputException;
import org.mixrate.lang.syntax.Source;
import org.mixrate.math.Numbers;

/**
 * Puts the text of each file that a program includes in the place of its {@code #include}. A file must lie in the
 * program's folder or in one that the user has named, once every link and {@code ..} in its path has been followed.
 */
final class Includes {

    /** A comment or a string, which is passed over; or else a directive, with the name in quotes, in angles or bare. */
    private static final Pattern DIRECTIVE = Pattern.compile("//[^\\r\\n]*+|/\\*(?s:.*?)(?:\\*/|\\z)|\"[^\"\\r\\n]*+\""
            + "|#include[ \\t]*+(?:[\"'<]([^\"'>\\r\\n]++)[\"'>]|((?:(?!//)\\S)++))");

    /** Of all the files, each as often as it is included. A program may have no more. */
    private static final int MOST_CHARACTERS = 200_000;

    private static final int MOST_FILES = 500;

    private final List<Path> folders = new ArrayList<>();
    private final List<Path> realFolders = new ArrayList<>();
    private final Deque<Path> open = new ArrayDeque<>();
    private final StringBuilder text = new StringBuilder();
    private final List<Source.Origin> origins = new ArrayList<>();
    private int codePoints;
    private long read;

    Includes(Path program, List<Path> named) {
        folders.add(Objects.requireNonNullElse(program.getParent(), Path.of("")));
        for (Path folder : named) {
            if (!Files.isDirectory(folder)) throw new InputException(folder + " is no folder to include files from");
            folders.add(folder);
        }
        for (Path folder : folders) realFolders.add(real(folder));
    }

    Source expand(Source program) {
        append(program, folders.get(0));
        return origins.size() == 1 ? program : new Source(text.toString(), program.file(), List.copyOf(origins));
    }

    /** Each part starts on a line of its own, so that a comment ends with its file. */
    private void append(Source source, Path home) {
        int done = 0;
        read += source.text().length();
        for (Matcher found = DIRECTIVE.matcher(source.text()); found.find(); ) {
            String name = found.group(1) != null ? found.group(1) : found.group(2);
            if (name == null) continue;
            copy(source, done, found.start());
            done = found.end();
            int at = source.text().codePointCount(0, found.start());
            Path file = find(name, home, source, at);
            Path real = real(file);
            if (open.contains(real))
                throw source.error(at, name + " includes itself", "Remove one #include of the cycle.");
            if (origins.size() > 2 * MOST_FILES || read > MOST_CHARACTERS) {
                throw source.error(
                        at,
                        "the included files are too long, or too many",
                        "The limits are " + Numbers.count(MOST_CHARACTERS) + " characters and " + MOST_FILES
                                + " files.");
            }
            open.push(real);
            append(
                    new Source(StanFiles.fragment(real).text(), file.toString()),
                    Objects.requireNonNull(real.getParent()));
            open.pop();
        }
        copy(source, done, source.text().length());
    }

    private void copy(Source source, int from, int to) {
        origins.add(new Source.Origin(
                codePoints, source.file(), source.line(source.text().codePointCount(0, from))));
        text.append(source.text(), from, to).append('\n');
        codePoints += source.text().codePointCount(from, to) + 1;
    }

    /** As in stanc, a name that starts with a slash is still taken from each folder. A file outside them is as none. */
    private Path find(String name, Path home, Source source, int at) {
        for (Path folder : Stream.concat(folders.stream(), Stream.of(home)).toList()) {
            try {
                Path file = folder.resolve(name.replaceFirst("^/+", ""));
                if (Files.isRegularFile(file) && realFolders.stream().anyMatch(real(file)::startsWith)) return file;
            } catch (InvalidPathException malformed) {
                break;
            }
        }
        throw source.error(
                at,
                "there is no file " + name + " inside the program's folder"
                        + (folders.size() > 1 ? " or the folders that were named" : ""),
                "Name its folder with --include. Neither .. nor a link may lead out of those folders.");
    }

    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException failure) {
            throw InputException.unreadable(path, failure);
        }
    }
}
