package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.mixrate.chain.Target;

/** Values and derivatives against mpmath. Each is asked for alone, as that runs a program of its own. */
class ReferenceValuesTest {
    /** exp(u) and a power of size eᵘ inherit |u| ulp from their argument, and |u| reaches 709. */
    private static final double RELATIVE = 4 * 709 * Math.ulp(1.0);

    @Test
    void distributionsAsTargets() throws IOException {
        assertMatches("distributions.csv", Formula::target);
    }

    @Test
    void distributionsInFormulas() throws IOException {
        assertMatches("distributions.csv", text -> Formula.logDensity(text.replace("(", "_lpdf(x | ")));
    }

    @Test
    void formulasFarOut() throws IOException {
        assertMatches("tails.csv", Formula::logDensity);
    }

    @Test
    void functions() throws IOException {
        assertMatches("functions.csv", Formula::logDensity);
    }

    private static void assertMatches(String file, Function<String, Target> reader) throws IOException {
        List<String> rows = rows(file);
        List<String> wrong = new ArrayList<>();
        for (String row : rows) {
            String[] cells = row.split("; ", -1);
            Target.Evaluator evaluator = reader.apply(cells[0]).evaluator();
            double[] x = {Double.parseDouble(cells[1])};
            for (int order = 0; order < 3; order++) {
                double[][] out = new double[3][];
                out[order] = new double[1];
                evaluator.evaluate(1, x, out[0], out[1], out[2]);
                if (!close(out[order][0], Double.parseDouble(cells[2 + order]), order)) {
                    wrong.add("\n" + row + ": order " + order + " is " + out[order][0]);
                }
            }
        }
        assertThat(rows).isNotEmpty();
        assertThat(String.join("", wrong)).isEmpty();
    }

    /** A log density counts up to a constant, so its error is absolute below 1. Derivatives keep their digits. */
    private static boolean close(double actual, double expected, int order) {
        if (Double.isInfinite(expected)) return actual == expected;
        double scale = order == 0 ? Math.max(1, Math.abs(expected)) : Math.abs(expected);
        return Math.abs(actual - expected) <= RELATIVE * scale + Double.MIN_NORMAL;
    }

    static List<String> rows(String file) throws IOException {
        try (InputStream in = ReferenceValuesTest.class.getResourceAsStream(file)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .toList();
        }
    }
}
