package org.mixrate.io;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.GraphBuilder;

/**
 * Recognises an adjacency matrix that was stacked into a list: a row for every pair, with 0 where there is no edge. With
 * its weights ignored it would be read as a complete graph.
 */
final class StackedMatrix {
    private final Set<String> sources = new HashSet<>();
    private final Set<String> targets = new HashSet<>();
    private long rows;

    /** The columns in which some row has 0 or nothing, and those in which some row has another value. */
    private final BitSet absent = new BitSet();

    private final BitSet present = new BitSet();

    /** False once all the pairs would be more edges than a graph may have, as they soon are in a large sparse one. */
    boolean isPossible() {
        return (long) sources.size() * targets.size() <= 2L * GraphBuilder.MOST_EDGES;
    }

    /** {@code others} holds the row's other fields. */
    void add(String from, String to, List<String> others) {
        sources.add(from);
        targets.add(to);
        rows++;
        for (int column = 0; column < others.size(); column++) {
            String field = others.get(column);
            boolean none = field.isEmpty()
                    || field.equalsIgnoreCase("false")
                    || Numerals.isMissing(field)
                    || Numerals.valueOf(field) == 0;
            (none ? absent : present).set(column);
        }
    }

    /** Every pair of a source and a target, or of two nodes in one order. */
    void refuse(long nodes) {
        boolean complete = rows >= (long) sources.size() * targets.size() || rows >= nodes * (nodes - 1) / 2;
        if (absent.intersects(present) && complete && sources.size() > 1 && targets.size() > 1) {
            throw new InputException(
                    "it lists every pair of nodes, and a weight of 0 or none may mean that there is no edge;"
                            + " remove those rows, or if they are edges, the column of weights");
        }
    }
}
