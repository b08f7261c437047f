package org.mixrate.finite;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.hipparchus.linear.EigenDecompositionNonSymmetric;
import org.hipparchus.linear.MatrixUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.FiniteConvergence;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Graph;
import org.mixrate.chain.finite.Names;
import org.mixrate.chain.finite.TransitionMatrix;
import org.mixrate.chain.finite.Weights;
import org.mixrate.finite.evolution.Dispersion;
import org.mixrate.finite.evolution.PowerBound;
import org.mixrate.finite.structure.ClassDecomposition;
import org.mixrate.finite.structure.SpectralBound;
import org.mixrate.finite.transport.Transport;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Matrices;
import org.mixrate.math.Vectors;
import org.mixrate.reason.FiniteReason;
import org.mixrate.result.Evidence;
import org.mixrate.result.Verdict;
import org.mixrate.result.finite.FiniteRate;

class FiniteRateTest {
    private static FiniteRate rate(FiniteChain chain) {
        return FiniteConvergence.of(chain).rate();
    }

    private static void assertSharp(FiniteRate rate, double truth, double shareOfGap) {
        assertThat(rate.verdict()).isEqualTo(Verdict.GEOMETRIC);
        assertThat(rate.rate().orElseThrow()).isBetween(truth - 1e-14, truth + shareOfGap * (1 - truth));
        assertThat(rate.rateLower().orElseThrow()).isBetween(truth - 1e-11, truth + 1e-15);
    }

    /** Ollivier (2009), example 8. */
    @Test
    void theCubesCurvatureIsItsRate() {
        FiniteRate rate =
                rate(Shapes.graph(16, (x, y) -> Integer.bitCount(x ^ y) == 1).lazyWalk(0.5));
        assertSharp(rate, 0.75, 0);
        assertThat(rate.evidence()).isEqualTo(Evidence.EXACT);
        assertThat(rate.certificate().orElseThrow().constants()).allMatch(constant -> Math.abs(constant - 2) < 1e-14);
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 300, 2500})
    void edgeLengthsAreSharpOnAPath(int nodes) {
        assertSharp(rate(Shapes.path(nodes).lazyWalk(0.5)), (1 + Math.cos(Math.PI / (nodes - 1))) / 2, 1e-4);
    }

    /** Such a matrix is far from normal, and a general eigenvalue routine gives 0.96. */
    @Test
    void driftDoesNotSpoilEitherBound() {
        FiniteRate rate = rate(TransitionMatrix.of(Shapes.birthAndDeath(200, 0.2, 0.5)));
        assertSharp(rate, 0.3 + 2 * Math.sqrt(0.1) * Math.cos(Math.PI / 200), 1e-4);
        assertThat(rate.caveats()).contains(FiniteReason.HUGE_STATE_CONSTANTS.of());
    }

    @Test
    void aRingNeedsAllPairs() {
        FiniteRate rate = rate(Shapes.ring(24).lazyWalk(0.5));
        assertSharp(rate, (1 + Math.cos(2 * Math.PI / 24)) / 2, 1e-3);
        assertThat(rate.certificate().orElseThrow().metric()).isEqualTo(FiniteRate.MetricKind.ALL_PAIRS);
    }

    @Test
    void theNegativeEndOfTheSpectrumCanDecide() {
        assertSharp(rate(Shapes.ring(15).lazyWalk(0)), Math.cos(Math.PI / 15), 1e-3);
    }

    @Test
    void aLargeRingHasItsEigenvalue() {
        FiniteRate rate = rate(Shapes.ring(400).lazyWalk(0.5));
        assertSharp(rate, (1 + Math.cos(2 * Math.PI / 400)) / 2, 0.01);
        assertThat(rate.certificate().orElseThrow().metric()).isEqualTo(FiniteRate.MetricKind.SPECTRAL);
        assertSharp(rate(Shapes.ring(401).lazyWalk(0)), Math.cos(Math.PI / 401), 0.01);
    }

    /** The distance from an end of a binary tree is at least the error in the mean distance from that end. */
    @Test
    void theBoundOnALargeTreeLiesAboveTheDistance() {
        FiniteChain chain = Shapes.graph(511, (x, y) -> (y - 1) / 2 == x).lazyWalk(0.5);
        FiniteRate rate = rate(chain);
        assertSharp(rate, rate.rateLower().orElseThrow(), 0.01);
        double[][] rows = Shapes.rows(chain);
        double[] distances = Dispersion.distancesFrom(chain.metric(), 510);
        double[] stationary =
                DoubleList.unboxed(FiniteConvergence.of(chain).inspect().stationary());
        double[] law = new double[511];
        law[510] = 1;
        for (int step = 0; step < 300; step++, law = Shapes.step(law, rows)) {
            assertThat(Matrices.dot(stationary, distances) - Matrices.dot(law, distances))
                    .isBetween(0.0, rate.boundFrom(510).orElseThrow().at(step));
        }
    }

    /** It turns one way more often than the other, and so is not reversible. Its eigenvectors are the harmonics. */
    @Test
    void aLargeRingWithDriftHasItsEigenvalue() {
        double turn = 2 * Math.PI / 601;
        double truth = Math.hypot(0.5 + 0.5 * Math.cos(turn), 0.1 * Math.sin(turn));
        double[][] rows = ringWithDrift(601, 0.3, 0.2);
        assertThat(rate(TransitionMatrix.of(rows)).rate().orElseThrow()).isBetween(truth, truth + 0.01 * (1 - truth));
    }

    /** The best metric that is found leaves most of the gap. Under hops the distance is at least the total variation. */
    @Test
    void aSmallDirectedGraphHasItsEigenvalue() {
        Random random = new Random(2);
        double[][] rows = ringWithDrift(60, 0.4, 0);
        for (int x = 0; x < rows.length; x++) {
            rows[x][x] = 0;
            for (int arrow = 0; arrow < 3; arrow++) rows[x][random.nextInt(rows.length)] += 0.2;
        }
        FiniteConvergence chain = FiniteConvergence.of(TransitionMatrix.of(rows));
        FiniteRate rate = chain.rate();
        assertThat(rate.certificate().orElseThrow().metric()).isEqualTo(FiniteRate.MetricKind.SPECTRAL);
        assertSharp(rate, rate.rateLower().orElseThrow(), 0.01);
        double[] stationary = DoubleList.unboxed(chain.inspect().stationary());
        double[] law = Vectors.of(rows.length, x -> x == 0 ? 1 : 0);
        for (int step = 0; step < 40; step++, law = Shapes.step(law, rows)) {
            double[] apart = Vectors.map(Vectors.plus(law, -1, stationary), Math::abs);
            assertThat(Arrays.stream(apart).sum() / 2)
                    .isLessThan(rate.boundFrom(0).orElseThrow().at(step));
        }
    }

    private static double[][] ringWithDrift(int size, double forth, double back) {
        double[][] rows = new double[size][size];
        for (int x = 0; x < size; x++) {
            rows[x][x] = 1 - forth - back;
            rows[x][(x + 1) % size] = forth;
            rows[x][(x + size - 1) % size] = back;
        }
        return rows;
    }

    @Test
    void powersAreSharpOnASlowRing() {
        double turn = 2 * Math.PI / 60;
        double truth = Math.hypot(0.3 + 0.7 * Math.cos(turn), 0.5 * Math.sin(turn));
        PowerBound bound = PowerBound.of(
                        TransitionMatrix.of(ringWithDrift(60, 0.6, 0.1)).transitions(), 1e9)
                .orElseThrow();
        assertThat(bound.rate()).isBetween(truth, truth + 0.01 * (1 - truth));
    }

    /** The first states are transient, and the rest form a directed graph that is far from normal. */
    @Test
    void powersBoundTheTotalVariationOnDirectedGraphs() {
        Random random = new Random(11);
        for (int trial = 0; trial < 10; trial++) {
            int size = 20 + random.nextInt(20);
            double[][] rows = new double[size][size];
            for (int x = 0; x < size; x++) {
                double onward = 0.5 + 0.49 * random.nextDouble();
                rows[x][x + 1 < size ? x + 1 : 5] += onward;
                rows[x][x < 5 ? x : 5 + random.nextInt(size - 5)] += 1 - onward;
            }
            FiniteChain chain = TransitionMatrix.of(rows);
            PowerBound bound = PowerBound.of(chain.transitions(), 1e9).orElseThrow();
            double truth = rate(chain).rateLower().orElseThrow();
            assertThat(bound.rate()).isBetween(truth, truth + 0.01 * (1 - truth));
            double[] stationary =
                    DoubleList.unboxed(FiniteConvergence.of(chain).inspect().stationary());
            double[] law = new double[size];
            law[0] = 1;
            for (int step = 0; step < 300; step++, law = Shapes.step(law, rows)) {
                double variation = Arrays.stream(Vectors.plus(law, -1, stationary))
                                .map(Math::abs)
                                .sum()
                        / 2;
                assertThat(variation).isLessThan(bound.factor() * Math.pow(bound.rate(), step) + 1e-13);
            }
        }
    }

    @Test
    void anEstimateThatIsTooLowStillGivesAnUpperBound() {
        ClassDecomposition classes =
                new ClassDecomposition(Shapes.ring(50).lazyWalk(0.5).transitions());
        assertThat(SpectralBound.of(classes.matrix(classes.closed().get(0)), 0.9)
                        .rate())
                .isGreaterThan((1 + Math.cos(2 * Math.PI / 50)) / 2);
    }

    /** All its other eigenvalues are 0, in one Jordan block, which rounding alone spreads to about 0.4. */
    @Test
    void aDefectiveEigenvalueGivesNoFalseLowerBound() {
        double[][] streak = new double[40][40];
        for (int x = 0; x < 40; x++) {
            streak[x][0] = 0.05;
            streak[x][Math.min(x + 1, 39)] = 0.95;
        }
        assertThat(rate(TransitionMatrix.of(streak)).rateLower()).hasValue(0);
    }

    @Test
    void theCertificateHoldsForEveryPairAndTheEigenvalueIsRight() {
        Random random = new Random(5);
        for (int trial = 0; trial < 40; trial++) {
            FiniteChain chain = TransitionMatrix.of(Shapes.randomMatrix(3 + random.nextInt(10), random));
            FiniteRate rate = rate(chain);
            double[][] rows = Shapes.rows(chain);
            double[][] own = Shapes.distances(chain);
            double[][] metric = new double[chain.size()][];
            FiniteRate.Contraction certificate = rate.certificate().orElseThrow();
            Arrays.setAll(metric, certificate.distances());
            // A rate from many steps does not rest on the metric, which must still contract for a proof.
            double contraction = certificate.metric() == FiniteRate.MetricKind.SPECTRAL
                    ? 1
                    : rate.rate().orElseThrow() + 1e-9;
            for (int x = 0; x < rows.length; x++) {
                for (int y = 0; y < x; y++) {
                    assertThat(metric[x][y]).isGreaterThan(own[x][y] * (1 - 1e-12));
                    assertThat(Transport.solve(rows[x], rows[y], metric).cost() / metric[x][y])
                            .isLessThan(contraction);
                }
            }
            double[] moduli = Arrays.stream(
                            new EigenDecompositionNonSymmetric(MatrixUtils.createRealMatrix(rows), Math.ulp(1.0))
                                    .getEigenvalues())
                    .mapToDouble(value -> value.norm())
                    .sorted()
                    .toArray();
            assertThat(rate.rateLower().orElseThrow())
                    .isBetween(moduli[moduli.length - 2] - 1e-6, moduli[moduli.length - 2] + 1e-13);
            double truth = moduli[moduli.length - 2];
            assertThat(rate.rate().orElseThrow()).isBetween(truth - 1e-13, truth + 0.03 * (1 - truth));
        }
    }

    @Test
    void periodsAndClassesAreNamed() {
        FiniteRate periodic = rate(TransitionMatrix.of(new double[][] {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}));
        assertThat(periodic.verdict()).isEqualTo(Verdict.NOT_GEOMETRIC);
        assertThat(periodic.cause()).isEqualTo(FiniteReason.PERIODIC_CHAIN.of(3));
        FiniteRate split = rate(Graph.undirected(Weights.IGNORE)
                .edge("a", "b")
                .edge("c", "d")
                .build()
                .lazyWalk(0.5));
        assertThat(split.curvature().infimum()).hasValue(1);
        assertThat(split.rate()).isEmpty();
        assertThat(split.cause().is(FiniteReason.REDUCIBLE_CHAIN)).isTrue();
        assertThat(split.reason()).contains("{'a', 'b'}, {'c', 'd'}");
    }

    @Test
    void transientStatesSetTheRateOfAnAbsorbedChain() {
        FiniteRate rate = rate(TransitionMatrix.of(new double[][] {{0.1, 0.9, 0}, {0.4, 0.1, 0.5}, {0, 0, 1}}));
        assertSharp(rate, 0.7, 1e-3);
        assertThat(rate.caveats())
                .anyMatch(note -> note.is(FiniteReason.TRANSIENT_STATES)
                        && Names.listed(List.of("1", "2")).equals(note.figures().get("transients")));
    }

    @Test
    void aGapBelowRoundingIsUndecided() {
        assertThat(rate(TransitionMatrix.of(new double[][] {{1, 1e-18}, {1e-18, 1}}))
                        .verdict())
                .isEqualTo(Verdict.UNDECIDED);
    }
}
