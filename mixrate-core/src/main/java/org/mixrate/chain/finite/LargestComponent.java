package org.mixrate.chain.finite;

import java.util.Arrays;
import java.util.List;
import org.mixrate.chain.InputException;
import org.mixrate.reason.FiniteInputReason;
import org.mixrate.reason.Reason;

/** The strongly connected component with the most states. Of equals it is the first closed one, or else the first. */
final class LargestComponent {
    private final StrongComponents components;
    private final List<int[]> equals;
    final int[] states;
    private final Reason.Code counted;

    LargestComponent(SparseRows moves, boolean directed) {
        components = new StrongComponents(moves);
        counted = directed ? FiniteInputReason.COUNT_OF_STRONG_COMPONENTS : FiniteInputReason.COUNT_OF_COMPONENTS;
        int most = components.all().stream().mapToInt(one -> one.length).max().orElseThrow();
        if (most < 2) {
            String kind = directed ? "strongly connected component" : "component";
            throw new InputException("no two states can be reached from each other, so the largest " + kind
                    + " has one state, and a chain needs at least two");
        }
        equals = components.all().stream().filter(one -> one.length == most).toList();
        states = equals.stream().filter(components::isClosed).findFirst().orElse(equals.get(0));
    }

    boolean isAll() {
        return components.all().size() == 1;
    }

    boolean has(int x) {
        return components.areTogether(x, states[0]);
    }

    /** Adds an entry under the component's own numbers, if both of its states are in it. */
    void keep(int x, int y, double value, Entries kept) {
        if (has(x) && has(y)) kept.add(components.place(x), components.place(y), value);
    }

    /** The rows and columns of its states. */
    SparseRows within(SparseRows matrix) {
        Entries kept = new Entries(!matrix.isPattern());
        for (int x : states) {
            for (int k = matrix.start(x); k < matrix.end(x); k++) keep(x, matrix.column(k), matrix.value(k), kept);
        }
        SparseRows inside = kept.summed(states.length);
        return matrix.isPattern() ? inside.pattern() : inside;
    }

    List<String> names(List<String> all) {
        return Arrays.stream(states).mapToObj(all::get).toList();
    }

    /** Such as "the largest of 3 components". */
    Reason description() {
        return FiniteInputReason.LARGEST_OF_COMPONENTS.of(
                counted.of(components.all().size()));
    }

    /** Says what was kept, under a code that speaks of nodes or of states. */
    List<Reason> notes(List<String> all, Reason.Code code) {
        Reason kept = code.of(description(), states.length, all.size());
        if (equals.size() == 1) return List.of(kept);
        String first = Names.quote(all.get(states[0]));
        return List.of(kept, FiniteInputReason.TIED_COMPONENTS.of(counted.of(equals.size()), first));
    }
}
