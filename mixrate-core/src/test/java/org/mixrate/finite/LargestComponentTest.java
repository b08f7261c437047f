package org.mixrate.finite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.mixrate.FiniteConvergence;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Graph;
import org.mixrate.chain.finite.GraphBuilder;
import org.mixrate.chain.finite.Names;
import org.mixrate.chain.finite.TransitionMatrix;
import org.mixrate.chain.finite.Weights;
import org.mixrate.reason.FiniteInputReason;
import org.mixrate.reason.Reason;

class LargestComponentTest {
    private static Graph arrows(String... edges) {
        GraphBuilder graph = Graph.directed(Weights.IGNORE);
        for (String edge : edges) graph.edge(edge.substring(0, 1), edge.substring(1));
        return graph.build();
    }

    @Test
    void aComponentKeepsItsWeightsAndItsOrder() {
        Graph whole = Graph.undirected(Weights.AFFINITY)
                .node("alone")
                .edge("b", "a", 3)
                .edge("x", "y", 9)
                .edge("c", "a", 1)
                .build();
        FiniteChain walk = whole.largestComponent().lazyWalk(0.5);
        assertThat(walk.states()).containsExactly("b", "a", "c");
        assertThat(FiniteConvergence.of(walk).inspect().stationary().get(0)).isCloseTo(0.375, within(1e-15));
        assertThat(walk.caveats()).extracting(Reason::code).containsExactly(FiniteInputReason.LARGEST_SUBGRAPH_ONLY);
        assertThat(walk.caveats().get(0).figures()).containsEntry("kept", 3).containsEntry("nodes", 6);
    }

    @Test
    void aConnectedGraphStaysAsItIs() {
        Graph cycle = arrows("ab", "bc", "ca");
        assertThat(cycle.largestComponent()).isSameAs(cycle);
    }

    @Test
    void aWalkKeepsItsIdlenessWhereArrowsLeave() {
        FiniteChain walk =
                arrows("sa", "ab", "bc", "ca", "at").largestComponent().lazyWalk(0.5);
        assertThat(walk.states()).containsExactly("a", "b", "c");
        assertThat(walk.transitions().stay(0)).isEqualTo(0.5);
        assertThat(walk.transitions().probability(0, 0)).isEqualTo(0.5);
        assertThat(walk.caveats()).contains(FiniteInputReason.ARROWS_LEAVE_COMPONENT.of(1));
    }

    @Test
    void aTieGoesToAClosedComponentAndThenToTheFirst() {
        assertThat(arrows("ab", "ba", "cd", "dc").largestComponent().nodes()).containsExactly("a", "b");
        Graph closed = arrows("ab", "ba", "bc", "cd", "dc").largestComponent();
        assertThat(closed.nodes()).containsExactly("c", "d");
        assertThat(closed.lazyWalk(0.5).caveats()).anyMatch(note -> note.is(FiniteInputReason.TIED_COMPONENTS));
    }

    @Test
    void aGraphWithoutCyclesHasNone() {
        assertThatThrownBy(arrows("ab", "bc")::largestComponent).hasMessageContaining("has one state");
    }

    @Test
    void aLeakingRowIsRescaledAndTheDistancesKept() {
        FiniteChain chain = TransitionMatrix.of(new double[][] {{1, 0, 0}, {0.5, 0.375, 0.125}, {0, 0.5, 0.5}})
                .withMetric(new double[][] {{0, 2, 2}, {2, 0, 3}, {2, 3, 0}})
                .largestComponent();
        assertThat(chain.states()).containsExactly("2", "3");
        assertThat(chain.metric().between(0, 1)).isEqualTo(3);
        assertThat(FiniteConvergence.of(chain).rate().rate().orElseThrow()).isCloseTo(0.25, within(1e-12));
        assertThat(chain.toString()).endsWith("rescaled");
        assertThat(chain.caveats())
                .contains(FiniteInputReason.MOVES_LEAVE_COMPONENT.of(1, Names.listed(List.of("2")), 0.5));
    }

    @Test
    void aClosedClassIsUnchanged() {
        FiniteChain chain = TransitionMatrix.of(new double[][] {{0.9, 0, 0.1}, {0.5, 0, 0.5}, {0.2, 0, 0.8}})
                .largestComponent();
        assertThat(chain.metric().countsHops()).isTrue();
        assertThat(FiniteConvergence.of(chain).rate().rate().orElseThrow()).isCloseTo(0.7, within(1e-12));
        assertThat(chain.caveats()).extracting(Reason::code).containsExactly(FiniteInputReason.LARGEST_CLASS_ONLY);
    }
}
