package org.mixrate.io;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What stands between the fields of a line, and how to tell it from some lines. */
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

    boolean separates(char c) {
        return this == BLANKS ? isBlank(c) : c == mark;
    }

    List<String> split(String text) {
        return LineFields.of(text, this);
    }
}
