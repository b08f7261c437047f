package org.mixrate.lang.syntax;

import org.mixrate.chain.InputException;

/** The text being read. Positions in it count code points from 0. */
public record Source(String text) {
    /** How much of a long line is shown on either side of the caret. */
    private static final int CONTEXT = 50;

    /** A refusal that gives the cause and its place, shows the line with a caret, and ends with the mend. */
    public InputException error(int at, String cause, String mend) {
        return new InputException(describe(at, cause, mend));
    }

    /** The text of a statement, on one line and cut short if it is long. */
    public String excerpt(Statement.Span span) {
        int start = text.offsetByCodePoints(0, span.at());
        int length = Math.min(span.end() - span.at(), 4 * CONTEXT);
        String excerpt =
                text.substring(start, text.offsetByCodePoints(start, length)).replaceAll("\\s+", " ");
        return span.at() + length < span.end() ? excerpt + "..." : excerpt;
    }

    /** The words of such a refusal. */
    public String describe(int at, String cause, String mend) {
        int[] characters = text.codePoints().toArray();
        int line = 1;
        int start = 0;
        for (int i = 0; i < at; i++) {
            if (characters[i] == '\n') {
                line++;
                start = i + 1;
            }
        }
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
        return cause + " (line " + line + ", column " + (at - start + 1) + ")\n" + shown + "\n"
                + " ".repeat(indent.length() + at - from) + "^\n" + mend;
    }
}
