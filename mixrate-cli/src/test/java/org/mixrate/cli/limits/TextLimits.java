package org.mixrate.cli.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.mixrate.cli.limits.LimitsTest.refused;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.mixrate.chain.Model;
import org.mixrate.lang.Formula;
import org.mixrate.lang.Stan;

/** The limits on formulas, programs and data from both sides, and short texts that could cost without end. */
final class TextLimits {
    private static final String X = "parameters { real x; }";

    private TextLimits() {}

    static void check(Path folder) throws IOException {
        texts();
        updates();
        programs();
        data(folder);
    }

    private static void texts() {
        assertThat(value("x+".repeat(99_999) + " x")).isEqualTo(100_000);
        refused(() -> Formula.logDensity("x+".repeat(100_000) + "x"), "200,000 characters");
        assertThat(value(nested("(1 && x == x + 0 * ", "x", ")", 100))).isEqualTo(1);
        refused(() -> Formula.logDensity(nested("(", "x", ")", 101)), "100 levels");
        assertThat(value("-".repeat(100) + "x")).isEqualTo(1);
        refused(() -> Formula.logDensity("-".repeat(101) + "x"), "100 levels");
        assertThat(slope("target += [x]" + "'".repeat(100) + ";")).isEqualTo(1);
        refused(() -> slope("target += " + nested("(", "[x]", "'".repeat(90) + ")", 90) + ";"), "100 levels");
        assertThat(slope("real " + "a".repeat(200) + "; target += x;")).isEqualTo(1);
        refused(
                () -> slope("real " + "a".repeat(90_000) + "; target += " + "b".repeat(90_000) + ";"),
                "200 characters");
        refused(() -> Formula.logDensity("/* ".repeat(60_000)), "never closed");
    }

    private static void updates() {
        assertThat(step("for (i in 1:10000) x += 1;")).isEqualTo(10_001);
        refused(() -> step("for (i in 1:10001) x += 1;"), "10,000 passes");
        assertThat(step("for (i in 1:64) x = normal_rng(x, 1);")).isEqualTo(1);
        refused(() -> step("for (i in 1:65) x = normal_rng(x, 1);"), "The limit is 64");
        refused(() -> step("for (i in 1:10000) x = " + "x + ".repeat(30) + "x;"), "200,000 operations");
        refused(() -> step("for (i in 1:10000) x = " + "0 + ".repeat(40_000) + "x;"), "2,000,000 steps");
        refused(() -> step("for (i in 1:10000) {" + ";".repeat(150_000) + "}"), "2,000,000 steps");
        assertThat(step(nested("if (x > 0) ", "x = 2;", " else x = 3;", 98))).isEqualTo(2);
        assertThat(step("real y = x; for (i in 1:60) y *= y; x = log(y * exp(x) + exp(2 - x));"))
                .isCloseTo(1 + Math.log(2), within(1e-12));
        String draws = X + "update { for (i in 1:%s) x = normal_rng(x, 1); }";
        refused(() -> Stan.sweep(draws.formatted(10_001)).onLine(), "10,000 draws");
    }

    private static void programs() {
        String down = "functions { real f(real y, int n) { if (n == 1) return y; return %s; } }" + X
                + "model { target += f(x, %s); }";
        String deepest = nested("(0 + 1 * ", "f(y, n - 1)", ")", 95);
        assertThat(slope(Stan.model(down.formatted(deepest, 1000)))).isEqualTo(1);
        refused(() -> Stan.model(down.formatted("f(y, n - 1)", 1001)), "1,000 levels");
        assertThat(slope("target += x * (1 ? 3 : " + nested("abs(", "1", ")", 90) + ") / 2;"))
                .isEqualTo(1.5);
        assertThat(slope("vector[2] v = [x, x]'; target += " + "sum(v)+".repeat(5000) + "0;"))
                .isEqualTo(10_000);
        assertThat(slope("array[" + "1,".repeat(15) + "1] real a; target += x;"))
                .isEqualTo(1);
        refused(() -> slope("array[" + "1,".repeat(16) + "1] real a;"), "too many dimensions");
        refused(() -> slope("target += rep_matrix(0, 100000, 100000);"), "50,000,000 numbers");
        refused(() -> slope("matrix[2000000000, 0] A;"), "50,000,000 numbers");
        refused(() -> slope("vector[50000000] v;"), "MB that Java was given");
        refused(() -> slope("vector[1000000] v; while (1) target += sort_asc(v)[1];"), "200,000,000 steps");
        refused(() -> Stan.model("parameters { vector[1000001] x; }"), "too many parameters");
        refused(() -> Stan.model(X + "transformed parameters { vector[5000000] v; }"), "5,000,000");
    }

    private static void data(Path folder) throws IOException {
        String program = "data { real y; }" + X;
        assertThat(Stan.model(program, "{\"y\": 1, \"z\": " + nested("[", "", "]", 499) + "}")
                        .dimension())
                .isEqualTo(1);
        refused(() -> Stan.model(program, "{\"y\": " + nested("[", "", "]", 17) + "}"), "more than 16 dimensions");
        refused(() -> Stan.model(program, "{\"z\": " + "[".repeat(1_000_000)), "maximum allowed (500)");
        refused(() -> Stan.model(program, "{\"y\": " + "1".repeat(1_000_000) + "}"), "maximum allowed (1000)");
        Path text = Files.writeString(folder.resolve("m.stan"), program);
        refused(() -> Stan.model(text, ofSize(folder, (1 << 28) + 1)), "256 MB");
        refused(() -> Stan.model(text, ofSize(folder, 1 << 28)), "MB that Java was given");
        refused(() -> Stan.model(ofSize(folder, 1 << 28)), "1 MB");
    }

    private static Path ofSize(Path folder, long bytes) throws IOException {
        Path path = folder.resolve("large");
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            file.setLength(bytes);
        }
        return path;
    }

    private static String nested(String open, String inner, String close, int levels) {
        return open.repeat(levels) + inner + close.repeat(levels);
    }

    /** At x = 1, with both derivatives worked out too. */
    private static double value(String formula) {
        double[] value = new double[1];
        Formula.logDensity(formula).evaluator().evaluate(1, new double[] {1}, value, new double[1], new double[1]);
        return value[0];
    }

    private static double slope(String block) {
        return slope(Stan.model(X + "model {" + block + "}"));
    }

    private static double slope(Model model) {
        double[][] gradient = new double[1][1];
        model.evaluator(1).evaluate(1, new double[][] {{2}}, new double[1], gradient);
        return gradient[0][0];
    }

    /** From x = 1, with every draw at its median. */
    private static double step(String statements) {
        double[] next = new double[1];
        Formula.update(statements).evaluator().simulate(1, new double[] {1}, new double[64][1], next);
        return next[0];
    }
}
