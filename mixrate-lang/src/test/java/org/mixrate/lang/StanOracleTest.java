package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.mixrate.chain.Model;

/** Programs whose datum {@code which} picks a case, against CmdStan and against differences. */
class StanOracleTest {
    private static final int POINTS = 3;
    /** Stan's slopes of log Φ, of incomplete gammas and betas in a shape, and of the Wiener density have five to seven digits. */
    private static final Set<Integer> APPROXIMATED_BY_STAN = Set.of(1, 2, 11, 12, 13, 14, 15, 28, 33, 47);

    @TestFactory
    List<DynamicTest> cases() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (String name :
                List.of("types", "statements", "functions", "distributions", "corners", "special", "solvers")) {
            String program = resource(name + ".stan");
            List<double[]> rows = resource(name + ".csv")
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> Arrays.stream(line.split(",", -1))
                            .mapToDouble(Double::parseDouble)
                            .toArray())
                    .toList();
            for (int first = 0; first < rows.size(); first += POINTS) {
                List<double[]> expected = rows.subList(first, first + POINTS);
                int which = (int) expected.get(0)[0];
                boolean laws = name.equals("distributions");
                // Stan drops the constants of a ~ statement.
                boolean normalised = program.lines()
                        .noneMatch(line -> laws && line.contains("== " + which + ")") && line.contains("~"));
                boolean wiener = name.equals("special") && which == 9;
                double tolerance = (laws && APPROXIMATED_BY_STAN.contains(which)) || wiener ? 3e-5 : 1e-9;
                // A solver's steps depend on what it is asked.
                double rounding = name.equals("solvers") ? 1e-10 : 1e-13;

                tests.add(DynamicTest.dynamicTest(name + " " + which, () -> {
                    Model model = Stan.model(program, "{\"which\": " + which + "}");
                    agreesWithCmdStan(model, expected, normalised, tolerance);
                    agreesWithDifferences(model, rounding);
                    lanesAreIndependent(model);
                }));
            }
        }
        assertThat(tests).hasSize(156);
        return tests;
    }

    private static void agreesWithCmdStan(Model model, List<double[]> expected, boolean normalised, double tolerance) {
        Batch batch = Batch.of(model, points(model, POINTS));
        double constant = normalised ? 0 : batch.logDensity()[0] - expected.get(0)[2];
        for (int lane = 0; lane < POINTS; lane++) {
            double[] row = expected.get(lane);
            assertThat(row).hasSize(3 + model.dimension());
            assertClose(batch.logDensity()[lane] - constant, row[2], 1e-10);
            for (int k = 0; k < model.dimension(); k++) assertClose(batch.gradient()[k][lane], row[3 + k], tolerance);
        }
    }

    /** Along one direction, by a stencil of five points. Through a procedure the Hessian is itself a difference. */
    private static void agreesWithDifferences(Model model, double rounding) {
        int d = model.dimension();
        double h = 1e-5;
        double[] steps = {-2 * h, -h, h, 2 * h};
        double[][] x = points(model, 1);
        double[][] direction = new double[d][1];
        double[][] moved = new double[d][steps.length];
        for (int k = 0; k < d; k++) {
            direction[k][0] = Math.cos(3 * k + 1);
            for (int j = 0; j < steps.length; j++) moved[k][j] = x[k][0] + steps[j] * direction[k][0];
        }
        double[] value = new double[1];
        double[][] gradient = new double[d][1];
        double[][] product = new double[d][1];
        model.evaluator(1).hessianTimes(1, x, direction, value, gradient, product);
        Batch around = Batch.of(model, moved);
        double slope = 0;
        for (int k = 0; k < d; k++) {
            slope += gradient[k][0] * direction[k][0];
            assertClose(product[k][0], difference(around.gradient()[k], h), model.isApproximate() ? 1e-4 : 1e-7);
        }
        assertClose(slope, difference(around.logDensity(), h), 2e-8);
        double[] plain = new double[1];
        model.evaluator(1).evaluate(1, x, plain, null);
        assertClose(plain[0], value[0], rounding);
    }

    /** To the last bit, whatever the width and the neighbours, among which are a NaN and an infinity. */
    private static void lanesAreIndependent(Model model) {
        double[][] x = points(model, 21);
        for (double[] row : x) {
            row[4] = Double.NaN;
            row[5] = Double.POSITIVE_INFINITY;
        }
        Batch wide = Batch.of(model, x);
        Batch narrow = Batch.of(model.evaluator(2), x);
        for (int lane : new int[] {0, 1, 2, 3, 6, 20}) {
            assertThat(narrow.logDensity()[lane] + 0.0).isEqualTo(wide.logDensity()[lane] + 0.0);
            assertThat(Batch.lane(narrow.gradient(), lane))
                    .containsExactly(Batch.lane(wide.gradient(), lane), within(0.0));
        }
    }

    private static double[][] points(Model model, int count) {
        double[][] x = new double[model.dimension()][count];
        for (int k = 0; k < x.length; k++) {
            for (int lane = 0; lane < count; lane++) x[k][lane] = 0.9 * Math.sin(1.7 * (k + 1) + 2.9 * (lane + 1));
        }
        return x;
    }

    private static double difference(double[] values, double h) {
        return (8 * (values[2] - values[1]) - (values[3] - values[0])) / (12 * h);
    }

    private static void assertClose(double actual, double expected, double tolerance) {
        assertThat(actual).isCloseTo(expected, within(tolerance * (1 + Math.abs(expected))));
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = StanOracleTest.class.getResourceAsStream("stan/" + name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
