package org.mixrate.io;

import java.util.ArrayList;
import java.util.List;

/** Splits one line. Quotes and brackets keep a field whole, and " # " starts a comment. */
final class LineFields {
    private final Separator separator;
    private final String text;
    private final List<String> fields = new ArrayList<>(4);
    /** The closing brackets that the rest of the line is known to lack. */
    private String absent = "";

    private LineFields(Separator separator, String text) {
        this.separator = separator;
        this.text = text;
    }

    /** Without their quotes and the blanks around them. */
    static List<String> of(String text, Separator separator) {
        return new LineFields(separator, text).split();
    }

    private List<String> split() {
        boolean blanks = separator == Separator.BLANKS;
        int at = 0;
        while (true) {
            while (at < text.length() && isBlank(at) && (blanks || !separates(at))) at++;
            boolean ended = at == text.length() || (fields.size() >= 2 && text.charAt(at) == '#' && blanks);
            if (ended || startsComment(at)) {
                if (!blanks) fields.add("");
                return fields;
            }
            int end = quoted(at);
            if (end < 0) end = bare(at);
            if (end == text.length() || !separates(end)) return fields;
            at = end + 1;
        }
    }

    private boolean isBlank(int at) {
        return Separator.isBlank(text.charAt(at));
    }

    private boolean separates(int at) {
        return separator.separates(text.charAt(at));
    }

    private boolean startsComment(int at) {
        return text.charAt(at) == '#'
                && at > 0
                && isBlank(at - 1)
                && (at + 1 == text.length() || text.charAt(at + 1) == ' ');
    }

    /** Adds the field and gives its end, or gives −1 if it is not in quotes. */
    private int quoted(int start) {
        char quote = text.charAt(start);
        if (quote != '"' && quote != '\'') return -1;
        StringBuilder field = new StringBuilder();
        for (int at = start + 1; at < text.length(); at++) {
            char c = text.charAt(at);
            boolean escape = (c == quote || c == '\\') && at + 1 < text.length() && text.charAt(at + 1) == quote;
            // A backslash may also be the last letter of a field.
            if (escape && (c == quote || (at + 2 < text.length() && !separates(at + 2)))) {
                field.append(quote);
                at++;
            } else if (c == quote) {
                int end = at + 1;
                while (end < text.length() && isBlank(end) && !separates(end)) end++;
                if (end < text.length() && !separates(end) && !startsComment(end)) return -1;
                fields.add(field.toString().strip());
                return end;
            } else {
                field.append(c);
            }
        }
        return -1;
    }

    private int bare(int start) {
        int end = start;
        for (; end < text.length() && !separates(end) && !startsComment(end); end++) {
            char c = text.charAt(end);
            if ((c == '(' || c == '{') && (end == start || text.charAt(end - 1) == ' '))
                end = closing(c == '(' ? ')' : '}', end);
        }
        int last = end;
        while (last > start && isBlank(last - 1)) last--;
        fields.add(text.substring(start, last));
        return end;
    }

    /** Where a bracket closes, or else where it opened. */
    private int closing(char bracket, int opened) {
        if (absent.indexOf(bracket) >= 0) return opened;
        int closed = text.indexOf(bracket, opened);
        if (closed < 0) absent += bracket;
        return Math.max(opened, closed);
    }
}
