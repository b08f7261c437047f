package org.mixrate.proof.verifier;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class RangeTest {
    private static final double[] AWKWARD = {0, 1, 0.1, 3, 4.9e-324, 1e-200, 1e-160, 1e160, 0x1p53, Double.MAX_VALUE};

    static boolean holds(Range range, BigDecimal value) {
        return (range.lo() == -Range.INFINITY || new BigDecimal(range.lo()).compareTo(value) <= 0)
                && (range.hi() == Range.INFINITY || new BigDecimal(range.hi()).compareTo(value) >= 0);
    }

    private static Range apply(String name, Range x) {
        return switch (name) {
            case "exp" -> x.exp();
            case "log" -> x.log();
            case "sin" -> x.sin();
            case "cos" -> x.cos();
            case "atan" -> x.atan();
            case "logistic" -> x.logistic();
            case "softplus" -> x.softplus();
            case "density" -> NormalIntegral.density(x);
            case "logCdf" -> NormalIntegral.logCdf(x);
            case "hazard" -> NormalIntegral.hazard(x);
            case "reciprocal" -> x.reciprocal();
            default -> x.pow(Double.parseDouble(name.substring("pow ".length())));
        };
    }

    @ParameterizedTest
    @CsvFileSource(resources = "primitives.csv")
    void aFunctionHoldsMpmathsValueAtAPointAndOnEveryRangeAroundIt(String name, String point, BigDecimal truth) {
        double x = Double.parseDouble(point);
        Range narrow = apply(name, Range.of(x));
        assertThat(holds(narrow, truth)).as("%s", narrow).isTrue();
        if (Math.abs(truth.doubleValue()) < 1e300)
            assertThat(narrow.hi() - narrow.lo()).isLessThan(1e-11 * (1 + Math.abs(truth.doubleValue())));
        for (double below : List.of(0.0, 1e-3, 0.7, 5.0, Range.INFINITY)) {
            for (double above : List.of(0.0, 1e-3, 0.7, 5.0, Range.INFINITY)) {
                Range wide = new Range(x - below, x + above);
                assertThat(holds(apply(name, wide), truth)).as("%s", wide).isTrue();
            }
        }
    }

    private static double number(Random random) {
        double size = random.nextInt(3) == 0
                ? AWKWARD[random.nextInt(AWKWARD.length)]
                : Math.scalb(random.nextDouble(), random.nextInt(120) - 60);
        return random.nextBoolean() ? size : -size;
    }

    private static Range around(double x, Random random) {
        return switch (random.nextInt(5)) {
            case 0 -> Range.of(x).hull(Range.of(number(random)));
            case 1 -> new Range(x, Range.INFINITY);
            case 2 -> new Range(-Range.INFINITY, x);
            default -> Range.of(x);
        };
    }

    @Test
    void arithmeticHoldsTheExactResult() {
        Random random = new Random(1);
        for (int trial = 0; trial < 10_000; trial++) {
            double x = number(random);
            double y = number(random);
            Range a = around(x, random);
            Range b = around(y, random);
            BigDecimal p = new BigDecimal(x);
            BigDecimal q = new BigDecimal(y);
            boolean all = holds(a.plus(b), p.add(q))
                    && holds(a.minus(b), p.subtract(q))
                    && holds(a.times(b), p.multiply(q))
                    && holds(a.abs(), p.abs())
                    && holds(a.positivePart(), p.max(BigDecimal.ZERO))
                    && (x == 0 || holds(a.sign(), BigDecimal.valueOf(p.signum())));
            assertThat(all).as("%s in %s, %s in %s", x, a, y, b).isTrue();
        }
    }

    @Test
    void aDecimalLiesStrictlyInsideUnlessItIsADouble() {
        for (String text :
                List.of("0.1", "-0.3", "1e-400", "-1e400", "0.50000000000000000000001", "9007199254740993")) {
            Range range = Range.of(new BigDecimal(text));
            assertThat(holds(range, new BigDecimal(text)) && !range.isPoint())
                    .as(text)
                    .isTrue();
        }
        assertThat(Range.of(new BigDecimal("0.375"))).isEqualTo(Range.of(0.375));
        assertThat(holds(Range.PI, new BigDecimal("3.14159265358979323846264338327950288")))
                .isTrue();
    }

    /** Φ(1) − Φ(−1) and Φ(4) − Φ(−4), from mpmath. With the cutoff 4 the grid is even, so ±1 are among its points. */
    @Test
    void theMassesOfTheNoiseHoldTheNormalIntegral() {
        for (int level = 0; level < 6; level++) {
            NoiseGrid grid = new NoiseGrid(4, level);
            Range inner = Range.ZERO;
            Range all = Range.ZERO;
            for (int j = 0; j < grid.cells.length; j++) {
                all = all.plus(grid.mass[j]);
                if (grid.cells[j].magnitude() <= 1) inner = inner.plus(grid.mass[j]);
            }
            assertThat(holds(inner, new BigDecimal("0.68268949213708589717"))).isTrue();
            assertThat(holds(all, new BigDecimal("0.99993665751633376016"))).isTrue();
            assertThat(all.hi() - all.lo()).isLessThan(0.02 / Math.pow(8, level));
        }
    }

    @Test
    void aTableGivesTheHullOfEveryRun() {
        Random random = new Random(2);
        Range[] ranges = random.doubles(37).mapToObj(Range::of).toArray(Range[]::new);
        HullTable table = new HullTable(ranges);
        for (int first = 0; first < ranges.length; first++) {
            Range hull = ranges[first];
            for (int last = first; last < ranges.length; last++) {
                hull = hull.hull(ranges[last]);
                assertThat(table.of(first, last)).isEqualTo(hull);
            }
        }
    }
}
