package org.mixrate.cli.args;

import static org.mixrate.lang.syntax.Spelling.slips;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Guesses which command or flag was meant. */
public final class Suggestions {
    private Suggestions() {}

    /** The name that is an edit or two from the word, or that the word is a part of; dashes and case aside. */
    public static Optional<String> nearest(String word, List<String> names) {
        String typed = bare(word);
        Optional<String> nearest = Optional.empty();
        int fewest = Integer.MAX_VALUE;
        for (String name : names) {
            String meant = bare(name);
            int slips = slips(typed, meant);
            boolean near = slips <= Math.min(2, meant.length() / 2) || (typed.length() > 2 && meant.contains(typed));
            if (near && slips < fewest) {
                nearest = Optional.of(name);
                fewest = slips;
            }
        }
        return nearest;
    }

    private static String bare(String word) {
        return word.replace("-", "").toLowerCase(Locale.ROOT);
    }
}
