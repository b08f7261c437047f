package org.mixrate.lang.syntax;

import org.mixrate.chain.InputException;

/**
 * The text being read. Positions in it count code points from 0.
 *
 * @param file what messages call it; empty for text that came from no file
 */
public record Source(String text, String file) {
    /** How much of a long line is shown on either side of the caret. */
    private static final int CONTEXT = 50;

    public Source(String text) {
        this(text, "");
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

    /** The line of a position, counted from 1. */
    public int line(int at) {
        return 1 + (int) text.codePoints().limit(at).filter(c -> c == '\n').count();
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
        return (file.isEmpty() ? "" : file + ": ") + cause + " (line " + line(at) + ", column " + (at - start + 1)
                + ")\n" + shown + "\n" + " ".repeat(indent.length() + at - from) + "^\n" + advice;
    }
}
