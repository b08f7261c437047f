package org.mixrate.finite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;
import org.hipparchus.complex.Complex;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mixrate.FiniteConvergence;
import org.mixrate.chain.Start;
import org.mixrate.chain.Tolerance;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Graph;
import org.mixrate.chain.finite.GraphBuilder;
import org.mixrate.chain.finite.TransitionMatrix;
import org.mixrate.chain.finite.Weights;
import org.mixrate.finite.transport.Transport;
import org.mixrate.reason.FiniteReason;
import org.mixrate.result.Bound;
import org.mixrate.result.Burnin;
import org.mixrate.result.Evidence;
import org.mixrate.result.RunLength;

/** Burn-in and run length. */
class FiniteRunsTest {
    private static FiniteConvergence twoStates(double leave, double comeBack) {
        return FiniteConvergence.of(TransitionMatrix.of(new double[][] {{1 - leave, leave}, {comeBack, 1 - comeBack}}));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.1, 1e-4, 1e-8})
    void twoStatesHaveClosedForms(double leave) {
        FiniteConvergence chain = twoStates(leave, 2 * leave);
        Burnin burnin = chain.burnin(Start.DEFAULT, Tolerance.of(0.01));
        assertThat(burnin.start()).isEqualTo(Start.state("2"));
        assertThat(burnin.steps()).hasValue((long) Math.ceil(Math.log(0.015) / Math.log1p(-3 * leave)));
        assertThat(chain.burnin(Start.DEFAULT, Tolerance.sd(1)).tolerance().orElseThrow())
                .isCloseTo(Math.sqrt(2) / 3, within(1e-15));
        RunLength length = chain.runLength(new double[] {0, 1}, 0.01);
        assertThat(length.autocorrelationTime().orElseThrow().value())
                .isCloseTo(2 / (3 * leave) - 1, withinPercentage(1e-11));
    }

    @Test
    void aDistanceEqualToTheToleranceIsWithinIt() {
        assertThat(twoStates(0.25, 0.25)
                        .burnin(Start.state("1"), Tolerance.of(0.125))
                        .steps())
                .hasValue(2);
    }

    /** The distance from each start after each step, by dense products and the general solver. */
    private static double[][] distances(FiniteChain chain, int steps) {
        double[][] rows = Shapes.rows(chain);
        double[][] metric = Shapes.distances(chain);
        double[] limit = rows[0];
        for (int step = 0; step < 20 * steps; step++) limit = Shapes.step(limit, rows);
        double[][] distances = new double[chain.size()][steps];
        for (int x = 0; x < chain.size(); x++) {
            double[] law = new double[chain.size()];
            law[x] = 1;
            for (int step = 0; step < steps; step++, law = Shapes.step(law, rows))
                distances[x][step] = Transport.solve(law, limit, metric).cost();
        }
        return distances;
    }

    private static long settled(double[] distances, double tolerance) {
        return IntStream.range(0, distances.length)
                        .filter(step -> distances[step] > tolerance)
                        .max()
                        .orElse(-1)
                + 1L;
    }

    @Test
    void theWorstStartAndItsCurveAgreeWithBruteForce() {
        Random random = new Random(6);
        for (int trial = 0; trial < 12; trial++) {
            FiniteChain chain = trial % 2 == 0
                    ? TransitionMatrix.of(Shapes.randomMatrix(9, random))
                    : Shapes.graph(9, (x, y) -> y == x + 1 || random.nextInt(8) == 0)
                            .lazyWalk(0.2);
            double[][] distances = distances(chain, 400);
            FiniteConvergence convergence = FiniteConvergence.of(chain);
            Burnin burnin = convergence.burnin(Start.DEFAULT, Tolerance.of(0.003));
            assertThat(burnin.steps())
                    .hasValue(Arrays.stream(distances)
                            .mapToLong(curve -> settled(curve, 0.003))
                            .max()
                            .orElseThrow());
            double[] curve = distances[chain.state(((Start.State) burnin.start()).name())];
            Bound bound = convergence.bound(burnin).orElseThrow();
            for (Burnin.Point point : burnin.curve()) {
                assertThat(point.distance())
                        .isCloseTo(curve[(int) point.step()], within(1e-11))
                        .isLessThan(bound.at(point.step()) + 1e-12);
            }
        }
    }

    /** It starts next to where it ends, and gets there by a long way round. */
    @Test
    void aDistanceThatRisesAgainIsWaitedOut() {
        double[][] rows = new double[20][20];
        for (int x = 0; x < 19; x++) rows[x][x + 1] = 1;
        rows[19][19] = 0.999;
        rows[19][0] = 0.001;
        FiniteChain chain = TransitionMatrix.of(rows);
        double[] truth = distances(chain, 100)[0];
        assertThat(truth[0]).isLessThan(1.5);
        assertThat(FiniteConvergence.of(chain)
                        .burnin(Start.state("1"), Tolerance.of(1.5))
                        .steps())
                .hasValue(settled(truth, 1.5))
                .hasValue(18);
    }

    /** Too large for powers of the matrix, so it is followed by polynomials. The law stays ordered, so W1 is the mean's error. */
    @Test
    void aLongPathFollowsItsSlowestMode() {
        int hops = 1100;
        Burnin burnin =
                FiniteConvergence.of(Shapes.path(hops + 1).lazyWalk(0.5)).burnin(Start.state("0"), Tolerance.of(100));
        LongToDoubleFunction truth = step -> IntStream.range(0, hops / 2)
                .mapToDouble(k -> Math.PI * (2 * k + 1) / (2 * hops))
                .map(angle -> Math.pow(Math.cos(angle), 2.0 * step) / (hops * Math.pow(Math.sin(angle), 2)))
                .sum();
        for (Burnin.Point point : burnin.curve())
            assertThat(point.distance()).isCloseTo(truth.applyAsDouble(point.step()), within(1e-7));
        long steps = burnin.steps().orElseThrow();
        assertThat(truth.applyAsDouble(steps)).isLessThan(100);
        assertThat(truth.applyAsDouble(steps - 1)).isGreaterThan(100);
    }

    @Test
    void whatCannotBeAnsweredSaysWhy() {
        assertThat(twoStates(1, 1)
                        .burnin(Start.DEFAULT, Tolerance.DEFAULT)
                        .cause()
                        .is(FiniteReason.PERIODIC_CHAIN))
                .isTrue();
        assertThat(twoStates(0.5, 0)
                        .burnin(Start.DEFAULT, Tolerance.DEFAULT)
                        .cause()
                        .is(FiniteReason.STATIONARY_POINT_MASS))
                .isTrue();
        assertThat(twoStates(0, 0).runLength(new double[] {0, 1}, 0.1).cause().is(FiniteReason.REDUCIBLE_CHAIN))
                .isTrue();
        Burnin fine = twoStates(0.1, 0.2).burnin(Start.DEFAULT, Tolerance.of(1e-20));
        assertThat(fine.steps()).isEmpty();
        assertThat(fine.cause().is(FiniteReason.TOLERANCE_NEAR_ROUNDING)).isTrue();
    }

    /** A cycle has τ = 0, and yet the mean of a short run is far off. */
    @Test
    void theRunLengthGivesTheStandardErrorAskedFor() {
        Random random = new Random(7);
        double[][] cycle = new double[40][40];
        for (int x = 0; x < 40; x++) cycle[x][(x + 1) % 40] = 1;
        for (double[][] rows : List.of(cycle, Shapes.randomMatrix(12, random), Shapes.birthAndDeath(12, 0.3, 0.4))) {
            FiniteConvergence chain = FiniteConvergence.of(TransitionMatrix.of(rows));
            double[] values = IntStream.range(0, rows.length).asDoubleStream().toArray();
            RunLength length = chain.runLength(values, 0.3);
            double[] f = Arrays.stream(values)
                    .map(value -> value - length.mean().orElseThrow())
                    .toArray();
            List<Double> law = chain.inspect().stationary();
            double[] weighted = IntStream.range(0, f.length)
                    .mapToDouble(x -> law.get(x) * f[x])
                    .toArray();
            int steps = (int) length.steps().orElseThrow();
            double variance = 0;
            for (int lag = 0; lag < steps; lag++, weighted = Shapes.step(weighted, rows)) {
                for (int x = 0; x < f.length; x++) variance += (lag == 0 ? 1 : 2) * (steps - lag) * weighted[x] * f[x];
            }
            assertThat(Math.sqrt(variance) / steps).isBetween(rows == cycle ? 0 : 0.27, 0.3);
        }
    }

    /** A sum of cyclic shifts has the uniform law, and the cosine lies in the span of two eigenvectors. */
    @Test
    void aLargeChainThatIsNotReversibleIsSolvedByIteration() {
        int size = 2503;
        int[] shifts = {1, 7, 300};
        GraphBuilder graph = Graph.directed(Weights.IGNORE);
        for (int x = 0; x < size; x++) graph.node("" + x);
        Complex eigenvalue = Complex.ZERO;
        for (int shift : shifts) {
            for (int x = 0; x < size; x++) graph.edge("" + x, "" + (x + shift) % size);
            eigenvalue = eigenvalue.add(
                    new Complex(0, 2 * Math.PI * shift / size).exp().divide(3));
        }
        double[] cosine = IntStream.range(0, size)
                .mapToDouble(x -> Math.cos(2 * Math.PI * x / size))
                .toArray();
        RunLength length = FiniteConvergence.of(graph.build().lazyWalk(0)).runLength(cosine, 0.01);
        assertThat(length.evidence()).isEqualTo(Evidence.NUMERICAL);
        assertThat(length.autocorrelationTime().orElseThrow().value())
                .isCloseTo(
                        eigenvalue
                                .add(1)
                                .divide(Complex.ONE.subtract(eigenvalue))
                                .getReal(),
                        within(1e-7));
    }
}
