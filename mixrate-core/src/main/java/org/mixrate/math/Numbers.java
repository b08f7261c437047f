package org.mixrate.math;

import java.math.BigDecimal;
import java.math.MathContext;

/** Numbers as they stand in a message: the same in every locale, and as a user would type them. */
public final class Numbers {
    private Numbers() {}

    /** All the digits that identify the value. */
    public static String text(double value) {
        return text(value, 17);
    }

    /** A whole number with commas, such as 43,968. */
    public static String count(long value) {
        StringBuilder text = new StringBuilder(Long.toString(value));
        for (int at = text.length() - 3; at > (value < 0 ? 1 : 0); at -= 3) text.insert(at, ',');
        return text.toString();
    }

    /** At most {@code digits} significant digits. */
    public static String text(double value, int digits) {
        if (Double.isNaN(value)) return "NaN";
        if (Double.isInfinite(value)) return value > 0 ? "inf" : "-inf";
        BigDecimal rounded =
                BigDecimal.valueOf(value).round(new MathContext(digits)).stripTrailingZeros();
        int exponent = rounded.precision() - rounded.scale() - 1;
        if (exponent >= -4 && exponent < 9) return rounded.toPlainString();
        return rounded.movePointLeft(exponent).stripTrailingZeros().toPlainString() + "e" + exponent;
    }
}
