package org.mixrate.chain.finite;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.mixrate.chain.InputException;
import org.mixrate.math.Numbers;
import org.mixrate.reason.FiniteInputReason;
import org.mixrate.reason.Reason;

/** The names of states, and how they stand in a message. */
public final class Names {
    private static final int MOST_LISTED = 6;
    private static final int LONGEST_SHOWN = 40;

    private Names() {}

    /** The names 1 to n. */
    public static List<String> numbered(int size) {
        return IntStream.rangeClosed(1, size).mapToObj(Integer::toString).toList();
    }

    /** Gives back a name that can be printed, and refuses any other. */
    static String require(String name) {
        if (name.isEmpty()) throw new InputException("a name is missing");
        for (int i = 0; i < name.length(); i++) {
            if (Character.isISOControl(name.charAt(i))) {
                throw new InputException("the name " + quote(name) + " holds a control character");
            }
        }
        return name;
    }

    static List<String> requireDistinct(List<String> names) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(require(name))) throw new InputException("two states have the name " + quote(name));
        }
        return List.copyOf(names);
    }

    /** Any text of a user's, short and safe to print. */
    public static String quote(String text) {
        StringBuilder shown = new StringBuilder("'");
        text.codePoints().limit(LONGEST_SHOWN).forEach(c -> shown.appendCodePoint(Character.isISOControl(c) ? '?' : c));
        return shown + (text.codePointCount(0, text.length()) > LONGEST_SHOWN ? "…'" : "'");
    }

    /** Such as "1,200 edges". */
    public static String count(long count, String noun) {
        return Numbers.count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** Such as "'a', 'b' and 12 more". */
    public static String list(List<String> names) {
        return listed(names).toString();
    }

    /** The same list as a figure of a reason. */
    public static Reason listed(List<String> names) {
        return firstOf(names, MOST_LISTED, Names::quote);
    }

    /** Shows at most so many items, and counts the others. */
    public static <T> Reason firstOf(List<T> items, int most, Function<T, Object> show) {
        List<Object> shown = items.stream().limit(most).map(show).toList();
        return items.size() > most
                ? FiniteInputReason.SHORTENED_LIST.of(shown, items.size() - most)
                : FiniteInputReason.WHOLE_LIST.of(shown);
    }
}
