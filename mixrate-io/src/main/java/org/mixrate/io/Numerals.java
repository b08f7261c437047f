package org.mixrate.io;

import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.finite.Names;

/** Reads the numbers of one file: with a decimal point or comma, as fractions, or as percentages. */
final class Numerals {
    private static final Set<String> MISSING = Set.of("", "na", "n/a", "nan", "null", "none", "<na>", "?", "-", ".");

    private static final Pattern SPREADSHEET_ERROR = Pattern.compile("#(N/A|DIV/0!|REF!|VALUE!|NAME\\?|NUM!|NULL!)");
    /** With blanks between thousands, or with one mark between them and the other for decimals. */
    private static final Pattern GROUPED = Pattern.compile(
            "\\d{1,3}(?:([ '\u00a0\u202f])\\d{3}(?:\\1\\d{3})*(?:[.,]\\d+)?|([.,])\\d{3}(?:\\2\\d{3})*(?!\\2)[.,]\\d+)");

    /** In characters. A longer field is no number. */
    private static final int LONGEST = 1000;

    private boolean sawPoint;
    private boolean sawComma;
    /** The first number like 1,250, whose comma may mark decimals or thousands. */
    private @Nullable String doubtful;

    private long doubtfulLine;
    private int mostDecimals;
    private int mostDigits;

    static boolean isMissing(String field) {
        return MISSING.contains(field.toLowerCase(Locale.ROOT));
    }

    static boolean opensWithError(String text) {
        return text.startsWith("#") && SPREADSHEET_ERROR.matcher(text).lookingAt();
    }

    /** NaN if it is no number. */
    static double valueOf(String field) {
        return new Numerals().parse(field, 0);
    }

    static boolean isNumber(String field) {
        return !Double.isNaN(valueOf(field));
    }

    static boolean isWhole(String field) {
        int first = field.startsWith("-") ? 1 : 0;
        for (int i = first; i < field.length(); i++) {
            if (field.charAt(i) < '0' || field.charAt(i) > '9') return false;
        }
        return field.length() > first;
    }

    /** {@code what} names the field in a refusal. */
    double read(String field, long line, Supplier<String> what) {
        double value = parse(field, line);
        if (Double.isNaN(value) && field.length() <= LONGEST) value = parse(ungrouped(field), line);
        if (Double.isNaN(value)) {
            throw Line.refusal(
                    line,
                    what.get()
                            + (isMissing(field)
                                    ? " is missing"
                                    : " is " + Names.quote(field) + ", which is not a number"));
        }
        if (sawPoint && sawComma) {
            throw Line.refusal(
                    line,
                    what.get() + " is " + Names.quote(field)
                            + ", and the file has both decimal points and decimal commas; use one kind");
        }
        return value;
    }

    private static String ungrouped(String field) {
        Matcher grouped = GROUPED.matcher(field);
        return grouped.matches() ? field.replace(grouped.group(grouped.group(1) == null ? 2 : 1), "") : field;
    }

    private double parse(String field, long line) {
        if (field.length() > LONGEST) return Double.NaN;
        if (field.endsWith("%"))
            return decimal(field.substring(0, field.length() - 1).strip(), line, 2) / 100;
        int slash = field.indexOf('/');
        if (slash < 0) return decimal(field, line, 0);
        return decimal(field.substring(0, slash).strip(), line, 0)
                / decimal(field.substring(slash + 1).strip(), line, 0);
    }

    /** NaN if it is none. {@code shift} is how many places it will be moved to the right. */
    private double decimal(String field, long line, int shift) {
        int mark = -1;
        int end = 0;
        int digits = 0;
        for (; end < field.length() && field.charAt(end) != 'e' && field.charAt(end) != 'E'; end++) {
            char c = field.charAt(end);
            if (c == '.' || c == ',') mark = end;
            else if (c >= '0' && c <= '9') digits += digits > 0 || c > '0' ? 1 : 0;
            else if (end > 0 || "+-−".indexOf(c) < 0) return Double.NaN;
        }
        if (end == 0 || (!Character.isDigit(field.charAt(field.length() - 1)) && !field.endsWith(".")))
            return Double.NaN;
        double value;
        try {
            value = Double.parseDouble(field.replace(',', '.').replace('−', '-'));
        } catch (NumberFormatException notANumber) {
            return Double.NaN;
        }
        if (mark >= 0 || shift > 0) {
            mostDecimals =
                    Math.max(mostDecimals, end < field.length() ? digits : shift + (mark < 0 ? 0 : end - mark - 1));
            mostDigits = Math.max(mostDigits, digits);
        }
        if (mark >= 0 && field.charAt(mark) == '.') {
            sawPoint = true;
        } else if (mark >= 0 && (field.length() - mark != 4 || mark > 3 || value < 1)) {
            sawComma = true;
        } else if (mark >= 0 && doubtful == null) {
            doubtful = field;
            doubtfulLine = line;
        }
        return value;
    }

    /** Refuses a file in which nothing shows whether a comma marks decimals or thousands. */
    void requireUnambiguous() {
        if (doubtful == null || sawComma) return;
        throw Line.refusal(
                doubtfulLine,
                "the comma in " + Names.quote(doubtful) + " may mark decimals or thousands; write it as "
                        + doubtful.replace(',', '.') + " or " + doubtful.replace(",", ""));
    }

    /** The most by which a probability may have been rounded. A single decimal is taken to be exact. */
    double rounding() {
        return mostDecimals < 2 ? 0 : 0.5 * Math.pow(10, -Math.max(2, Math.min(mostDecimals, mostDigits)));
    }
}
