package org.mixrate.cli.output;

import java.nio.charset.StandardCharsets;
import java.util.List;
import org.mixrate.cli.args.Shell;
import org.mixrate.cli.svg.Legible;

/** A command as it can be copied from a document into a shell. */
final class CommandLine {
    private CommandLine() {}

    static String of(List<String> words) {
        StringBuilder line = new StringBuilder("mixrate");
        for (String word : words)
            line.append(' ').append(Legible.text(word).equals(word) ? Shell.quote(word) : spelt(word));
        return line.toString();
    }

    /** A document cannot hold every character, so these go as the bytes of a {@code $'…'} string. */
    private static String spelt(String word) {
        StringBuilder quoted = new StringBuilder("$'");
        for (int codePoint : word.codePoints().toArray()) {
            if (codePoint == '\'' || codePoint == '\\') quoted.append('\\');
            if (Legible.is(codePoint)) {
                quoted.appendCodePoint(codePoint);
                continue;
            }
            for (byte part : Character.toString(codePoint).getBytes(StandardCharsets.UTF_8)) {
                quoted.append(String.format("\\%03o", part & 0xff));
            }
        }
        return quoted.append('\'').toString();
    }
}
