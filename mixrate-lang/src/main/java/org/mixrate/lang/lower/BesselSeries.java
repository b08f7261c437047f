package org.mixrate.lang.lower;

import java.util.function.IntFunction;

/** Writes log I₀(x) − x for the {@link Prelude}, as two series, so that its derivatives are theirs. */
final class BesselSeries {
    /** The asymptotic series errs by at least e⁻²ˣ, which is below rounding from here on. */
    private static final int LARGE = 20;

    /** At that point, these many terms of each series leave less than 1e-17. */
    private static final int POWER_TERMS = 36;

    private static final int ASYMPTOTIC_TERMS = 28;

    private BesselSeries() {}

    static String logScaledI0() {
        String power = horner("x^2", POWER_TERMS, k -> "1 / " + 4 * k * k);
        String asymptotic = horner("(1 / x)", ASYMPTOTIC_TERMS, k -> (2 * k - 1) * (2 * k - 1) + " / " + 8 * k);
        return "x < " + LARGE + " ? log1p(" + power + ") - x : log1p(" + asymptotic
                + ") - (log(2 * pi()) + log(x)) / 2";
    }

    /** The terms after a leading 1, each of which is the one before times its ratio and the variable. */
    private static String horner(String variable, int terms, IntFunction<String> ratio) {
        StringBuilder text = new StringBuilder();
        for (int k = 1; k <= terms; k++) {
            if (k > 1) text.append(" * (1 + ");
            text.append(ratio.apply(k)).append(" * ").append(variable);
        }
        return text.append(")".repeat(terms - 1)).toString();
    }
}
