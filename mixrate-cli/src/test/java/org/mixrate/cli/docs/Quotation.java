package org.mixrate.cli.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;

/** What a page quotes of a program's output. */
public final class Quotation {
    private static final Pattern NUMBER = Pattern.compile("\\d+(,\\d{3})*(\\.\\d+)?(e-?\\d+)?");

    /** A search may end a little elsewhere on another platform. */
    private static final double SLACK = 0.01;

    private Quotation() {}

    /** The words must be the same, and the numbers nearly. */
    public static void assertOpens(String quoted, String printed) {
        assertThat(quoted).isNotBlank();
        assertThat(words(printed)).as(printed).startsWith(words(quoted));
        List<BigDecimal> expected = numbers(quoted);
        List<BigDecimal> found = numbers(printed);
        for (int i = 0; i < expected.size(); i++) {
            BigDecimal number = expected.get(i);
            double lastPlace = number.precision() > 1 && number.scale() > 0
                    ? 1.5 * number.ulp().doubleValue()
                    : 0;
            assertThat(found.get(i).doubleValue())
                    .as(printed)
                    .isCloseTo(number.doubleValue(), within(Math.max(lastPlace, SLACK * number.doubleValue())));
        }
    }

    private static String words(String text) {
        return NUMBER.matcher(text).replaceAll("#").replaceAll("\\s+", " ").strip();
    }

    private static List<BigDecimal> numbers(String text) {
        return NUMBER.matcher(text)
                .results()
                .map(number -> new BigDecimal(number.group().replace(",", "")))
                .toList();
    }
}
