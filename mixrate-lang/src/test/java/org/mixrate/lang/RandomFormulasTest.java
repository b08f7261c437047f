package org.mixrate.lang;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.mixrate.chain.InputException;
import org.mixrate.chain.Landmarks;
import org.mixrate.chain.Support;
import org.mixrate.chain.Target;

/** Properties of random formulas. In a template, each # stands for a new formula. */
class RandomFormulasTest {
    /** These are smooth on the whole line and of moderate slope, so that differences can check them. */
    private static final List<String> SMOOTH = List.of(
            "# + #",
            "# - #",
            "# * #",
            "-#",
            "#^2 / 3",
            "# / (2 + #^2)",
            "exp(sin(#))",
            "log(1 + #^2)",
            "(2 + cos(#))^sin(#)",
            "sqrt(2 + #^2)",
            "tanh(#)",
            "atan(#)",
            "asinh(#)",
            "erf(#)",
            "inv_logit(#)",
            "log_sum_exp(#, #)",
            "log(Phi(#))",
            "lgamma(2 + sin(#))",
            "log(exp(#) + (2 + sin(#)) * exp(#))",
            "logistic_lpdf(# | #, 2)");

    /** Sums and products of exponentials, with factors of either sign. */
    private static final List<String> EXPONENTIAL = List.of(
            "# + #",
            "# - #",
            "# * #",
            "# / #",
            "-#",
            "#^2",
            "#^3",
            "abs(#)",
            "sqrt(abs(#))",
            "cbrt(#)",
            "fmax(#, #)",
            "fmin(#, #)",
            "x > 0.3 ? # : #",
            "# + (x > 0) * #",
            "exp(x) * #",
            "exp(-x^2) + #",
            "cosh(x) - #",
            "sinh(x) * #",
            "expm1(x) / #",
            "Phi(x) + #",
            "erfc(x) * #",
            "(1 - inv_logit(x)) * #",
            "(1 - erf(x)) + #",
            "3^x + #");

    private static final List<String> KINKED =
            List.of("# + #", "# * #", "# - x^2", "sin(#)", "abs(#)", "fmax(#, #)", "# < # ? # : #", "exp(#) - 2");

    @Property(seed = "1", tries = 500)
    void derivativesMatchDifferences(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        String formula = formula(SMOOTH, random, 3);
        Target.Evaluator evaluator = Formula.logDensity(formula).evaluator();
        double x = random.nextDouble(-2, 2);
        double h = 1e-6;
        Jet left = Jet.of(evaluator, x - h);
        Jet at = Jet.of(evaluator, x);
        Jet right = Jet.of(evaluator, x + h);
        // Rounding contributes about ε / h = 2e-10 of each term's size, and truncation h².
        double error = 1e-7 * (1 + Math.abs(at.value()) + Math.abs(at.gradient()) + Math.abs(at.hessian()));
        assertThat(at.gradient()).as(formula).isCloseTo((right.value() - left.value()) / (2 * h), within(error));
        assertThat(at.hessian()).as(formula).isCloseTo((right.gradient() - left.gradient()) / (2 * h), within(error));
    }

    @Property(seed = "2", tries = 1000)
    void theStableLogIsTheLogOfItsArgument(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        String formula = formula(EXPONENTIAL, random, 3) + " * (x + 3)";
        double x = random.nextDouble(-2, 2);
        Jet plain = Jet.of(formula, x);
        Jet log = Jet.of("log(" + formula + ")", x);
        if (plain.value() > 0 && Double.isFinite(plain.value())) {
            double slope = plain.gradient() / plain.value();
            double curve = plain.hessian() / plain.value();
            double error = 1e-9 * (1 + slope * slope + Math.abs(curve));
            assertThat(log.value()).as(formula).isCloseTo(Math.log(plain.value()), within(error));
            assertThat(log.gradient()).as(formula).isCloseTo(slope, within(error));
            assertThat(log.hessian()).as(formula).isCloseTo(curve - slope * slope, within(error));
        } else if (plain.value() < 0) {
            assertThat(log.value()).as(formula).isNaN();
        }
    }

    @Property(seed = "3", tries = 40)
    void aLaneDoesNotDependOnItsBatchOrThread(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Target target = Formula.logDensity(formula(SMOOTH, random, 3));
        double[] x =
                random.doubles(1100, -1, 1).map(u -> Math.sinh(710 * u * u * u)).toArray();
        List<Jet> alone = IntStream.range(0, x.length)
                .parallel()
                .mapToObj(i -> Jet.of(target.evaluator(), x[i]))
                .toList();
        double[][] out = new double[3][x.length];
        target.evaluator().evaluate(x.length, x, out[0], out[1], out[2]);
        assertThat(IntStream.range(0, x.length)
                        .mapToObj(i -> new Jet(out[0][i] + 0.0, out[1][i] + 0.0, out[2][i] + 0.0))
                        .toList())
                .isEqualTo(alone);
    }

    /** The added term is nothing, but its denominator overflows, which sends the lane to the wide arithmetic. */
    @Property(seed = "8", tries = 500)
    void wideArithmeticAgreesWithTheLanes(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        String formula = formula(random.nextBoolean() ? SMOOTH : KINKED, random, 3);
        double x = random.nextDouble(-1, 1);
        Jet lanes = Jet.of(formula, x);
        Jet wide = Jet.of(formula + " + 1 / exp(1000 + x)", x);
        double error = 1e-12 * (1 + Math.abs(lanes.value()) + Math.abs(lanes.gradient()) + Math.abs(lanes.hessian()));
        assertThat(wide.value()).as(formula).isCloseTo(lanes.value(), within(error));
        assertThat(wide.gradient()).as(formula).isCloseTo(lanes.gradient(), within(error));
        assertThat(wide.hessian()).as(formula).isCloseTo(lanes.hessian(), within(error));
    }

    @Property(seed = "4", tries = 200)
    void theShownTextReadsBackTheSame(@ForAll long seed) {
        Target target = Formula.logDensity(formula(EXPONENTIAL, new SplittableRandom(seed), 3));
        Target again = Formula.logDensity(target.toString());
        assertThat(Jet.of(again.evaluator(), 0.7)).isEqualTo(Jet.of(target.evaluator(), 0.7));
    }

    /** Across a cell without a break, the trapezoid rule on each derivative gives the change in the one before. */
    @Property(seed = "5", tries = 200)
    void everyKinkAndJumpIsABreak(@ForAll long seed) {
        String formula = formula(KINKED, new SplittableRandom(seed), 3);
        Target target = Formula.logDensity(formula, new Support(-1, 1));
        Landmarks landmarks = target.landmarks().orElseThrow();
        assertThat(landmarks.complete()).as(formula).isTrue();
        double h = 1.0 / 4096;
        double[] x =
                IntStream.range(0, 8191).mapToDouble(i -> -1 + (i + 0.5) * h).toArray();
        double[][] f = new double[3][x.length];
        target.evaluator().evaluate(x.length, x, f[0], f[1], f[2]);
        for (int i = 1; i < x.length; i++) {
            double jump = Math.abs(f[0][i] - f[0][i - 1] - h * (f[1][i] + f[1][i - 1]) / 2);
            double kink = Math.abs(f[1][i] - f[1][i - 1] - h * (f[2][i] + f[2][i - 1]) / 2);
            if (jump + kink > 1e-4 * (1 + Math.abs(f[2][i]))) {
                double middle = x[i] - h / 2;
                assertThat(landmarks.breaks()).as(formula).anyMatch(point -> Math.abs(point - middle) <= h / 2);
            }
        }
    }

    @Property(seed = "6", tries = 2000)
    void anyTextIsReadOrRefusedWithItsPlace(@ForAll long seed) {
        String[] pieces = "x 1 2.5 ( ) ( ) , | + - * / ^ ? : < = ! [ ] exp( normal( normal_lpdf( rwm( step inf . é ' /*"
                .split(" ", -1);
        SplittableRandom random = new SplittableRandom(seed);
        StringBuilder text = new StringBuilder();
        for (int i = random.nextInt(8); i > 0; i--) text.append(pieces[random.nextInt(pieces.length)]);
        try {
            Object read = switch (random.nextInt(4)) {
                case 0 -> Formula.logDensity(text.toString());
                case 1 -> Formula.target(text.toString());
                case 2 -> Formula.sampler(text.toString());
                default -> Formula.support(text.toString());
            };
            assertThat(read.toString()).isNotBlank();
        } catch (InputException refusal) {
            assertThat(refusal).hasMessageContainingAll("column", "^\n");
        }
    }

    private static String formula(List<String> templates, SplittableRandom random, int depth) {
        if (depth == 0)
            return random.nextInt(3) > 0
                    ? "(x - " + random.nextDouble(-1, 1) + ")"
                    : Double.toString(random.nextDouble(0.1, 2));
        StringBuilder text = new StringBuilder("(");
        for (char c : templates.get(random.nextInt(templates.size())).toCharArray()) {
            text.append(c == '#' ? formula(templates, random, random.nextInt(4) > 0 ? depth - 1 : 0) : c);
        }
        return text.append(')').toString();
    }
}
