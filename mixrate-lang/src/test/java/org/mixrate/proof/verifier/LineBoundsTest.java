package org.mixrate.proof.verifier;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.mixrate.Convergence;
import org.mixrate.chain.Chain;
import org.mixrate.lang.Formula;
import org.mixrate.proof.statement.ChainText;
import org.mixrate.result.Certificate;
import org.mixrate.result.Weight;

/** Holds the enclosures to the quadrature, which shares no code with them, and to closed forms. */
class LineBoundsTest {
    /** The quadrature's error, and that of following its weight by straight pieces. */
    private static final double ERROR = 3e-4;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("mixrate.seeds", 6));
    }

    private static String fill(String template, Random random) {
        String text = template;
        while (text.contains("#"))
            text = text.replaceFirst("#", String.format(Locale.ROOT, "%.3f", 0.5 + random.nextDouble()));
        return text;
    }

    private static ChainText chain(int seed, Random random) {
        String smooth = fill("-x^2 / 2 + # * sin(# * x) / 4 - log1p_exp(# * x)", random);
        return switch (seed % 6) {
            case 0 -> ChainText.logDensity(smooth, fill("rwm(#)", random));
            case 1 ->
                ChainText.logDensity(
                        fill("-# * sqrt(1 + x^2) + x / 5 - abs(x - #) / 3", random), fill("rwm(2 * #)", random));
            case 2 -> ChainText.logDensity(smooth, fill("mala(0.7 * #)", random));
            case 3 -> ChainText.logDensity(smooth, fill("hmc(0.3 * #, 3)", random));
            case 4 -> ChainText.target(fill("logistic(#, #)", random), fill("ula(#)", random));
            default -> ChainText.update(fill("x = normal_rng(# * x / 2 + sin(x) / 5, # + cos(x) / 4);", random));
        };
    }

    private static LineBounds bounds(ChainText text, ExponentialWeight weight, double window, int cutoff) {
        return new LineBounds(new StepTerms(text, BigDecimal.ZERO, BigDecimal.ONE), weight, window, cutoff);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aCellsBoundIsAboveTheQuadratureAndTendsToIt(int seed) {
        Random random = new Random(seed);
        ChainText text = chain(seed, random);
        Chain chain = switch (text.kind()) {
            case UPDATE -> Chain.of(Formula.update(text.formula()));
            case TARGET -> Formula.sampler(text.sampler()).on(Formula.target(text.formula()));
            case LOG_DENSITY -> Formula.sampler(text.sampler()).on(Formula.logDensity(text.formula()));
        };
        Certificate numerical =
                Convergence.of(chain).withThreads(1).rate().certificate().orElseThrow();
        Weight found = numerical.weight();
        double[] knots = IntStream.rangeClosed(-480, 480)
                .mapToDouble(i -> 20 * Math.sinh(i / 160.0) / Math.sinh(3))
                .toArray();
        double[] logs = Arrays.stream(knots).map(found::logAt).toArray();
        LineBounds bounds = bounds(text, new ExponentialWeight(knots, logs, 0, 0), 32, 16);
        for (int trial = 0; trial < 6; trial++) {
            double x = 8 * random.nextDouble() - 4;
            double quadrature = found.contraction(x)[0];
            for (int level = 0; level < 6; level++) {
                double width = Math.pow(0.3, level);
                double lo = x - width * random.nextDouble();
                assertThat(bounds.cell(lo, lo + width, level))
                        .as("%s at %s", text, x)
                        .isGreaterThan(quadrature - ERROR);
            }
            assertThat(bounds.cell(x, x, 8)).as("%s at %s", text, x).isBetween(quadrature - ERROR, quadrature + 0.03);
        }
    }

    /** The bound at one far point, on a fine grid, is near the truth there, and comes from other formulas than a ray's. */
    @ParameterizedTest
    @MethodSource("seeds")
    void aRaysBoundIsAboveThatOfItsPoints(int seed) {
        Random random = new Random(seed);
        ChainText text = chain(seed, random);
        ExponentialWeight weight = new ExponentialWeight(
                new double[] {-1, 2}, new double[] {0, 1}, random.nextDouble() / 2, random.nextDouble() / 2);
        LineBounds narrow = bounds(text, weight, 256, 12);
        LineBounds wide = bounds(text, weight, 1e4, 20);
        for (int side = -1; side <= 1; side += 2) {
            double ray = narrow.ray(side, 3);
            for (double x : new double[] {256, 300, 1000})
                assertThat(ray).as("%s at %s", text, side * x).isGreaterThan(wide.cell(side * x, side * x, 8) - 0.005);
        }
    }

    /** Far out on a normal, an outward move is refused and an inward one taken: W_g tends to 1/2 + E[exp(λσξ); ξ < 0]. */
    @Test
    void theRayOfARandomWalkHasItsClosedForm() {
        ExponentialWeight weight = new ExponentialWeight(new double[] {0}, new double[] {0}, 0.8, 0.8);
        double limit =
                0.5 + Math.exp(0.4 * 0.4 / 2) * NormalDistribution.of(0, 1).cumulativeProbability(-0.4);
        LineBounds bounds = bounds(ChainText.target("normal(0, 1)", "rwm(0.5)"), weight, 1e5, 10);
        assertThat(bounds.ray(1, 7)).isBetween(limit, limit + 0.002);
        assertThat(bounds.ray(-1, 7)).isBetween(limit, limit + 0.002);
    }

    /** With g = exp(2|x|), W_g(0) = E exp(2|ξ|) / 2 = exp(2) Φ(2), of which 2.3% comes from beyond the cutoff 4. */
    @Test
    void theFarNoiseIsCounted() {
        ExponentialWeight weight = new ExponentialWeight(new double[] {0}, new double[] {0}, 2, 2);
        LineBounds bounds = bounds(ChainText.update("x = normal_rng(x / 2, 1);"), weight, 8, 4);
        double truth = Math.exp(2) * NormalDistribution.of(0, 1).cumulativeProbability(2);
        assertThat(bounds.cell(0, 0, 9)).isBetween(truth, 1.1 * truth);
    }
}
