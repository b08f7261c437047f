package org.mixrate.cli.server;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.mixrate.cli.args.Flag;

/** Flags as the keyword arguments of Python and R: {@code --adapt-delta} is {@code adapt_delta}. */
final class Keywords {
    /** A flag, and the word after it. One that follows a quote or a slash is part of the user's own text. */
    private static final Pattern MENTION = Pattern.compile("(?<![^\\s(])(--[a-z][-a-z]*)(?: ('[^']*'|[\\w.,:-]*\\w))?");

    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?(e\\d+)?");

    private Keywords() {}

    static String of(String flag) {
        return flag.substring(2).replace('-', '_');
    }

    static String flag(String keyword) {
        return "--" + keyword.replace('_', '-');
    }

    /** The message with keywords for its flags, as in {@code weights="length"} for {@code --weights length}. */
    static String reworded(String message, List<Flag> flags) {
        return MENTION.matcher(message.replaceFirst("; see mixrate \\w+ --help$", ""))
                .replaceAll(found -> Matcher.quoteReplacement(keyword(found.group(1), found.group(2), flags)));
    }

    private static String keyword(String name, @Nullable String next, List<Flag> flags) {
        if (next == null) return of(name);
        if (next.startsWith("'")) return of(name) + "=\"" + next.substring(1, next.length() - 1) + '"';
        boolean value = flags.stream()
                .anyMatch(flag -> flag.name().equals(name)
                        && (flag.sample().equals(next) || flag.offers().contains(next)));
        if (!value) return of(name) + " " + next;
        return of(name) + "=" + (NUMBER.matcher(next).matches() ? next : '"' + next + '"');
    }
}
