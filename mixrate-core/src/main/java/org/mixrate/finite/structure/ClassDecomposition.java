package org.mixrate.finite.structure;

import java.util.Arrays;
import java.util.List;
import org.mixrate.chain.finite.Entries;
import org.mixrate.chain.finite.SparseRows;
import org.mixrate.chain.finite.StrongComponents;
import org.mixrate.chain.finite.Transitions;

/** The communicating classes of a chain, in the order of their first states. */
public final class ClassDecomposition {
    private final Transitions transitions;
    private final SparseRows moves;
    private final StrongComponents components;
    private final List<int[]> closed;

    public ClassDecomposition(Transitions transitions) {
        this.transitions = transitions;
        moves = transitions.moves();
        components = new StrongComponents(moves);
        closed = components.all().stream().filter(components::isClosed).toList();
    }

    /** The states of each class. */
    public List<int[]> all() {
        return components.all();
    }

    /** Those that no move leaves. There is at least one. */
    public List<int[]> closed() {
        return closed;
    }

    /** The states that the chain leaves for good. */
    public int[] transients() {
        return all().stream()
                .filter(states -> !components.isClosed(states))
                .flatMapToInt(Arrays::stream)
                .sorted()
                .toArray();
    }

    /** The chain's matrix within one class, with the states numbered from 0. */
    public ClassMatrix matrix(int[] states) {
        Entries inside = new Entries(true);
        double[] stay = new double[states.length];
        for (int x : states) {
            stay[components.place(x)] = transitions.stay(x);
            for (int k = moves.start(x); k < moves.end(x); k++) {
                int y = moves.column(k);
                if (components.areTogether(x, y))
                    inside.add(components.place(x), components.place(y), transitions.probability(x, k));
            }
        }
        return new ClassMatrix(inside.summed(states.length), stay, components.isClosed(states));
    }
}
