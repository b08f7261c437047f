package org.mixrate.io;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What stands between the fields of a line. Quotes and brackets keep a field whole, and " # " starts a comment. */
enum Separator {
    TAB('\t'),
    SEMICOLON(';'),
    COMMA(','),
    BAR('|'),
    /** Any run of spaces and tabs. */
    BLANKS(' ');

    private final char mark;

    Separator(char mark) {
        this.mark = mark;
    }

    /**
     * The separator of some lines from the top of a file.
     *
     * @param fields the least that a line has if it holds a number
     */
    static Separator of(List<Line> sample, int fields) {
        List<Line> lower = sample.subList(sample.size() / 2, sample.size());
        for (Separator separator : List.of(TAB, SEMICOLON, COMMA, BAR)) {
            if (2 * separator.splits(sample) < sample.size() && separator.splits(lower) < lower.size()) continue;
            boolean blanks =
                    separator == TAB ? mixesBlanks(sample) : separator == COMMA && areDecimalCommas(lower, fields);
            return blanks ? BLANKS : separator;
        }
        return BLANKS;
    }

    private int splits(List<Line> lines) {
        int count = 0;
        for (Line line : lines) {
            if (line.text().indexOf(mark) >= 0 && split(line.text()).size() > 1) count++;
        }
        return count;
    }

    /** Whether blanks give rows of one width where tabs alone do not, as in a file that was lined up by hand. */
    private static boolean mixesBlanks(List<Line> sample) {
        return TAB.widthsIn(sample) > BLANKS.widthsIn(sample)
                || sample.stream()
                        .allMatch(line -> line.text().strip().contains("\t\t")
                                && BLANKS.split(line.text()).size() == 2);
    }

    private long widthsIn(List<Line> lines) {
        return lines.stream().map(line -> filled(split(line.text()))).distinct().count();
    }

    private static boolean areDecimalCommas(List<Line> lines, int fields) {
        for (Line line : lines) {
            List<String> words = BLANKS.split(line.text());
            if (words.size() < fields) return false;
            for (String word : words) {
                if (word.indexOf(',') >= 0 && !Numerals.isNumber(word)) return false;
            }
        }
        return true;
    }

    /** How many fields there are up to the last that is not empty. */
    static int filled(List<String> fields) {
        int count = fields.size();
        while (count > 0 && fields.get(count - 1).isEmpty()) count--;
        return count;
    }

    /** The usual number of fields in the lines; of two as usual, that of the later line. */
    int width(List<Line> lines) {
        Map<Integer, Integer> counts = new HashMap<>();
        int usual = 0;
        for (Line line : lines) {
            int width = filled(split(line.text()));
            if (counts.merge(width, 1, Integer::sum) >= counts.getOrDefault(usual, 0)) usual = width;
        }
        return usual;
    }

    /** Whether a field opens a quote that its line does not close. */
    static boolean isUnclosed(String field) {
        return field.startsWith("\"") && field.indexOf('"', 1) < 0;
    }

    static boolean isBlank(char c) {
        return c == ' ' || c == '\t' || c == '\u00a0' || c == '\u3000' || c == '\ufeff' || c == '\u001a';
    }

    private boolean separates(char c) {
        return this == BLANKS ? isBlank(c) : c == mark;
    }

    /** The fields, without their quotes and the blanks around them. */
    List<String> split(String text) {
        List<String> fields = new ArrayList<>(4);
        int at = 0;
        while (true) {
            while (at < text.length() && isBlank(text.charAt(at)) && (this == BLANKS || !separates(text.charAt(at))))
                at++;
            boolean ended = at == text.length() || (fields.size() >= 2 && text.charAt(at) == '#' && this == BLANKS);
            if (ended || startsComment(text, at)) {
                if (this != BLANKS) fields.add("");
                return fields;
            }
            int end = quoted(text, at, fields);
            if (end < 0) end = bare(text, at, fields);
            if (end == text.length() || !separates(text.charAt(end))) return fields;
            at = end + 1;
        }
    }

    private static boolean startsComment(String text, int at) {
        return text.charAt(at) == '#'
                && at > 0
                && isBlank(text.charAt(at - 1))
                && (at + 1 == text.length() || text.charAt(at + 1) == ' ');
    }

    /** Adds the field and gives its end, or gives −1 if it is not in quotes. */
    private int quoted(String text, int start, List<String> fields) {
        char quote = text.charAt(start);
        if (quote != '"' && quote != '\'') return -1;
        StringBuilder field = new StringBuilder();
        for (int at = start + 1; at < text.length(); at++) {
            char c = text.charAt(at);
            boolean escape = (c == quote || c == '\\') && at + 1 < text.length() && text.charAt(at + 1) == quote;
            // A backslash may also be the last letter of a field.
            if (escape && (c == quote || (at + 2 < text.length() && !separates(text.charAt(at + 2))))) {
                field.append(quote);
                at++;
            } else if (c == quote) {
                int end = at + 1;
                while (end < text.length() && isBlank(text.charAt(end)) && !separates(text.charAt(end))) end++;
                if (end < text.length() && !separates(text.charAt(end)) && !startsComment(text, end)) return -1;
                fields.add(field.toString().strip());
                return end;
            } else {
                field.append(c);
            }
        }
        return -1;
    }

    private int bare(String text, int start, List<String> fields) {
        int end = start;
        for (; end < text.length() && !separates(text.charAt(end)) && !startsComment(text, end); end++) {
            char c = text.charAt(end);
            if ((c == '(' || c == '{') && (end == start || text.charAt(end - 1) == ' '))
                end = Math.max(end, text.indexOf(c == '(' ? ')' : '}', end));
        }
        int last = end;
        while (last > start && isBlank(text.charAt(last - 1))) last--;
        fields.add(text.substring(start, last));
        return end;
    }
}
