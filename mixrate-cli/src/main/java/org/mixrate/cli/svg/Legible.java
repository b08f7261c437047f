package org.mixrate.cli.svg;

/** Keeps out of a document the characters that XML forbids, or that would hide or reorder the text around them. */
public final class Legible {
    private Legible() {}

    public static boolean is(int codePoint) {
        if (codePoint >= ' ' && codePoint <= '~') return true;
        return switch (Character.getType(codePoint)) {
            case Character.CONTROL -> codePoint == '\n' || codePoint == '\t';
            case Character.FORMAT, Character.SURROGATE -> false;
            default -> codePoint != 0xFFFE && codePoint != 0xFFFF;
        };
    }

    /** The text with each such character spelt out, as in {@code <U+001B>}. */
    public static String text(String text) {
        int plain = 0;
        while (plain < text.length() && is(text.charAt(plain))) plain++;
        if (plain == text.length()) return text;
        StringBuilder shown = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); ) {
            int codePoint = text.codePointAt(i);
            if (is(codePoint)) shown.appendCodePoint(codePoint);
            else shown.append(String.format("<U+%04X>", codePoint));
            i += Character.charCount(codePoint);
        }
        return shown.toString();
    }
}
