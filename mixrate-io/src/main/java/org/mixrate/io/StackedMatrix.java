package org.mixrate.io;

import java.util.HashSet;
import java.util.Set;
import org.mixrate.chain.InputException;

/**
 * Recognises an adjacency matrix that was stacked into a list: a row for every pair, with 0 where there is no edge. With
 * its weights ignored it would be read as a complete graph.
 */
final class StackedMatrix {
    private final Set<String> sources = new HashSet<>();
    private final Set<String> targets = new HashSet<>();
    private long rows;
    private boolean zero;

    void add(String from, String to, String weight) {
        sources.add(from);
        targets.add(to);
        rows++;
        zero = zero || weight.equalsIgnoreCase("false") || Numerals.valueOf(weight) == 0;
    }

    /** Every pair of a source and a target, or of two nodes in one order. */
    void refuse(long nodes) {
        boolean complete = rows >= (long) sources.size() * targets.size() || rows >= nodes * (nodes - 1) / 2;
        if (zero && complete && sources.size() > 1 && targets.size() > 1) {
            throw new InputException("it lists every pair of nodes, and a weight of 0 may mean that there is no edge;"
                    + " remove those rows, or if they are edges, the column of weights");
        }
    }
}
