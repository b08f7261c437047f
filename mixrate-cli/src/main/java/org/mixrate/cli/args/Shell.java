package org.mixrate.cli.args;

import java.util.List;
import java.util.regex.Pattern;

/** Arguments as they are typed into a POSIX shell. */
public final class Shell {
    private Shell() {}

    /** The arguments of a line, in which a whole argument may stand in single quotes. */
    public static List<String> words(String line) {
        return Pattern.compile("'([^']*)'|\\S+")
                .matcher(line)
                .results()
                .map(word -> word.group(word.group(1) == null ? 0 : 1))
                .toList();
    }

    /** The argument, in quotes if the shell would otherwise change it. */
    public static String quote(String argument) {
        boolean plain = !argument.isEmpty();
        for (int i = 0; plain && i < argument.length(); i++) {
            char c = argument.charAt(i);
            plain = Character.isLetterOrDigit(c) || "-_.,:/=+".indexOf(c) >= 0;
        }
        return plain ? argument : "'" + argument.replace("'", "'\\''") + "'";
    }
}
