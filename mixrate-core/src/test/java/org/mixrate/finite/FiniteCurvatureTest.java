package org.mixrate.finite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.mixrate.FiniteConvergence;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Graph;
import org.mixrate.chain.finite.GraphBuilder;
import org.mixrate.chain.finite.TransitionMatrix;
import org.mixrate.chain.finite.Weights;
import org.mixrate.finite.transport.Transport;
import org.mixrate.reason.FiniteReason;
import org.mixrate.reason.Reason;
import org.mixrate.result.finite.FiniteCurvature;

class FiniteCurvatureTest {
    private static double[] kappas(FiniteCurvature curvature) {
        return curvature.pairs().stream()
                .mapToDouble(pair -> pair.kappa().orElseThrow())
                .toArray();
    }

    private static double[] kappas(Graph graph, double idleness) {
        return kappas(FiniteConvergence.of(graph.lazyWalk(idleness)).curvature());
    }

    /** Lin, Lu and Yau (2011): at idleness ½, κ is half of n / (n − 1), 2 / d and 0. */
    @Test
    void completeGraphsCubesAndRingsHaveTheirClosedForms() {
        assertThat(kappas(Shapes.graph(70, (x, y) -> true), 0.5)).containsOnly(new double[] {35 / 69.0}, within(1e-15));
        assertThat(kappas(Shapes.graph(32, (x, y) -> Integer.bitCount(x ^ y) == 1), 0.5))
                .containsOnly(new double[] {0.2}, within(1e-15));
        assertThat(kappas(Shapes.ring(6), 0.5)).containsOnly(0);
        assertThat(kappas(Shapes.ring(5), 0.5)).containsOnly(0.25);
        assertThat(kappas(Shapes.ring(5), 1)).containsOnly(0);
    }

    /** On a tree, κ = 1 / dₓ + 1 / d_y − 1 at idleness ½. The sets of the two hubs do not all fit in memory at once. */
    @Test
    void hubsAreNotTruncated() {
        GraphBuilder tree = Graph.undirected(Weights.IGNORE).edge("a", "b");
        for (int leaf = 0; leaf < 20_000; leaf++) tree.edge("a", "a" + leaf).edge("b", "b" + leaf);
        double[] kappas = kappas(tree.build(), 0.5);
        assertThat(kappas[0]).isCloseTo(2.0 / 20_001 - 1, within(1e-15));
        assertThat(Arrays.stream(kappas).skip(1).distinct().toArray())
                .containsOnly(new double[] {1.0 / 20_001}, within(1e-15));
    }

    /** The index of a hub works in another way on a graph that is too large for the cache. */
    @Test
    void nodesWithoutEdgesChangeNoCurvature() {
        GraphBuilder graph = Graph.undirected(Weights.IGNORE);
        Random random = new Random(1);
        for (int edge = 0; edge < 1500; edge++)
            graph.edge("" + random.nextInt(1 + random.nextInt(400)), "" + random.nextInt(400));
        for (int leaf = 0; leaf < 200; leaf++) graph.edge("0", "" + 2 * leaf);
        double[] small = kappas(graph.build(), 0.5);
        for (int node = 0; node < 70_000; node++) graph.node("alone" + node);
        assertThat(kappas(graph.build(), 0.5)).containsExactly(small, within(1e-13));
    }

    @ParameterizedTest
    @CsvSource({"8, 12", "30, 40", "30, 300", "400, 1500", "150, 2500"})
    void theHopSolverAgreesWithTheGeneralOne(int nodes, int edges) {
        Random random = new Random(nodes + edges);
        for (Weights weights : List.of(Weights.IGNORE, Weights.AFFINITY)) {
            for (double idleness : new double[] {0, 0.05, 0.5, 0.93}) {
                for (boolean directed : new boolean[] {false, true}) {
                    FiniteConvergence walk = FiniteConvergence.of(Shapes.random(nodes, edges, weights, directed, random)
                            .lazyWalk(idleness));
                    List<List<String>> named = walk.curvature().pairs().stream()
                            .map(pair -> List.of(pair.x(), pair.y()))
                            .toList();
                    assertThat(kappas(walk.curvature())).containsExactly(kappas(walk.curvature(named)), within(1e-13));
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Weights.class)
    void everyEdgeAgreesWithTheDefinition(Weights weights) {
        Random random = new Random(3);
        for (int trial = 0; trial < 20; trial++) {
            FiniteChain chain =
                    Shapes.random(15, 25, weights, trial % 2 == 0, random).lazyWalk(random.nextDouble());
            double[][] rows = Shapes.rows(chain);
            double[][] distances = Shapes.distances(chain);
            for (FiniteCurvature.Pair pair :
                    FiniteConvergence.of(chain).curvature().pairs()) {
                int x = chain.state(pair.x());
                int y = chain.state(pair.y());
                double plain = 1 - Transport.solve(rows[x], rows[y], distances).cost() / distances[x][y];
                assertThat(pair.kappa().orElseThrow()).isCloseTo(plain, within(1e-12));
            }
        }
    }

    @Test
    void threadsChangeNothing() {
        for (Weights weights : Weights.values()) {
            FiniteConvergence walk = FiniteConvergence.of(
                    Shapes.random(500, 4000, weights, false, new Random(4)).lazyWalk(0.3));
            assertThat(kappas(walk.withThreads(3).curvature()))
                    .containsExactly(kappas(walk.withThreads(1).curvature()));
        }
    }

    @Test
    void nodesHaveTheMeanAndTheLeastOfTheirEdges() {
        Graph graph = Graph.undirected(Weights.IGNORE)
                .edge("a", "b")
                .edge("b", "c")
                .edge("c", "d")
                .node("alone")
                .build();
        FiniteConvergence walk = FiniteConvergence.of(graph.lazyWalk(0.5));
        assertThat(walk.curvature().nodes().get(1))
                .isEqualTo(new FiniteCurvature.Node("b", 2, OptionalDouble.of(0.25), OptionalDouble.of(0), 0.5));
        assertThat(walk.curvature().nodes().get(4).meanKappa()).isEmpty();
        assertThat(walk.curvature(List.of(List.of("a", "alone"))).pairs().get(0).kappa())
                .isEmpty();
    }

    /** States 1 and 2 lie near 0, and the others near a far point. */
    private static FiniteCurvature acrossAGulf(double[] first, double[] second) {
        double[] places = {0, 5, 1e15, 1e15 + 1, 1e15 + 2};
        double[][] distances = new double[5][5];
        for (int x = 0; x < 5; x++) {
            for (int y = 0; y < 5; y++) distances[x][y] = Math.abs(places[x] - places[y]);
        }
        FiniteChain chain = TransitionMatrix.of(new double[][] {first, second, first, first, first})
                .withMetric(distances);
        return FiniteConvergence.of(chain).curvature(List.of(List.of("1", "2")));
    }

    @Test
    void roundingDoesNotCrossAHugeDistance() {
        FiniteCurvature balanced = acrossAGulf(new double[] {0.7, 0, 0.1, 0.2, 0}, new double[] {0, 0.7, 0, 0, 0.3});
        assertThat(kappas(balanced)[0]).isCloseTo(1 - (0.7 * 5 + 0.1 * 2 + 0.2) / 5, within(1e-15));
        assertThat(balanced.caveats()).extracting(Reason::code).containsExactly(FiniteReason.ILL_CONDITIONED_TRANSPORT);
    }

    @Test
    void fractionsBalanceAcrossAHugeDistance() {
        double[] ninths = {2 / 9.0, 0, 5 / 9.0, 2 / 9.0, 0};
        double[] others = {0, 2 / 9.0, 1 / 7.0, 0, 40 / 63.0};
        assertThat(kappas(acrossAGulf(ninths, others))[0])
                .isCloseTo(1 - (10 / 9.0 + 2 * 26 / 63.0 + 2 / 9.0) / 5, within(1e-15));
    }

    @Test
    void aTinyMassCountsWhereItTravelsFar() {
        FiniteCurvature leaking = acrossAGulf(new double[] {1, 0, 1e-18, 0, 0}, new double[] {1, 0, 0, 0, 3e-18});
        assertThat(kappas(leaking)[0]).isCloseTo(1 - 2e-3 / 5, within(1e-15));
        assertThat(leaking.notes()).isEmpty();
    }
}
