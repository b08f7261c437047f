package org.mixrate.lang.syntax;

import java.util.List;
import org.mixrate.chain.InputException;

/**
 * The text being read. Positions in it count code points from 0.
 *
 * @param file what messages call it; empty for text that came from no file
 * @param origins of the parts of the text, in order; there are several if it includes other files
 */
public record Source(String text, String file, List<Origin> origins) {

    /** From the position {@code at} on, the text is that of this file from this line on. */
    public record Origin(int at, String file, int line) {}

    /** How much of a long line is shown on either side of the caret. */
    private static final int CONTEXT = 50;

    public Source(String text) {
        this(text, "");
    }

    public Source(String text, String file) {
        this(text, file, List.of(new Origin(0, file, 1)));
    }

    /** A refusal that gives the cause and its place, shows the line with a caret, and ends with advice. */
    public InputException error(int at, String cause, String advice) {
        return new InputException(describe(at, cause, advice));
    }

    /** The text of a statement, on one line and cut short if it is long. */
    public String excerpt(Statement.Span span) {
        int start = text.offsetByCodePoints(0, span.at());
        int length = Math.min(span.end() - span.at(), 4 * CONTEXT);
        String excerpt =
                text.substring(start, text.offsetByCodePoints(start, length)).replaceAll("\\s+", " ");
        return span.at() + length < span.end() ? excerpt + "..." : excerpt;
    }

    /** The rest of the statement that a position is in, or of its line. */
    public Statement.Span spanFrom(int at) {
        int[] rest =
                text.codePoints().skip(at).takeWhile(c -> c != ';' && c != '\n').toArray();
        return new Statement.Span(at, at + rest.length);
    }

    /** The whole statement that a position is in, as far as it stands on that line. */
    public Statement.Span statementAt(int at) {
        int[] before = text.codePoints().limit(at).toArray();
        int start = at;
        while (start > 0 && before[start - 1] != ';' && before[start - 1] != '\n' && !opensBlock(before, start - 1))
            start--;
        while (start < at && Character.isWhitespace(before[start])) start++;
        return spanFrom(start);
    }

    private static boolean opensBlock(int[] characters, int at) {
        return characters[at] == '{' && at + 1 < characters.length && Character.isWhitespace(characters[at + 1]);
    }

    /** The line of a position in its own file, counted from 1. */
    public int line(int at) {
        Origin origin = origin(at);
        return origin.line
                + (int) text.codePoints()
                        .limit(at)
                        .skip(origin.at)
                        .filter(c -> c == '\n')
                        .count();
    }

    /** Such as "line 3 of model.stan". */
    public String place(int at) {
        return "line " + line(at) + " of " + origin(at).file;
    }

    private Origin origin(int at) {
        int k = origins.size() - 1;
        while (k > 0 && origins.get(k).at > at) k--;
        return origins.get(k);
    }

    /** The words of such a refusal. */
    public String describe(int at, String cause, String advice) {
        int[] characters = text.codePoints().toArray();
        int start = at;
        while (start > 0 && characters[start - 1] != '\n') start--;
        int end = at;
        while (end < characters.length && characters[end] != '\n') end++;

        int from = Math.max(start, at - CONTEXT);
        int to = Math.min(end, at + CONTEXT);
        String indent = from > start ? "  ..." : "  ";
        StringBuilder shown = new StringBuilder(indent);
        for (int i = from; i < to; i++) {
            shown.appendCodePoint(Character.isISOControl(characters[i]) ? ' ' : characters[i]);
        }
        if (to < end) shown.append("...");
        return (file.isEmpty() ? "" : origin(at).file + ": ") + cause + " (line " + line(at) + ", column "
                + (at - start + 1) + ")\n" + shown + "\n" + " ".repeat(indent.length() + at - from) + "^\n" + advice;
    }
}
