package org.mixrate.io;

import java.util.List;
import java.util.Optional;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.Entries;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Metric;
import org.mixrate.chain.finite.Names;
import org.mixrate.chain.finite.SparseRows;
import org.mixrate.chain.finite.TransitionMatrix;

/**
 * A matrix that is in memory, with what {@link MatrixFile} and {@link GraphFile} make of one in a file.
 *
 * @param names of the rows, and of the columns in the same order
 * @param labelled whether those names are the user's, and not just the numbers of the rows
 */
public record SquareMatrix(SparseRows rows, List<String> names, boolean labelled) {
    /** Row x is the law of the next state. */
    public FiniteChain asChain() {
        return TransitionMatrix.of(rows, names, x -> TransitionMatrix.ROUNDING, List.of());
    }

    /** The chain under these distances, which are matched to its states by name, or else by order. */
    public FiniteChain asMetricOf(FiniteChain chain) {
        Metric.requireTabulable(rows.size());
        return chain.withMetric(Grid.ordered(MatrixFile.table(rows), labelled ? names : List.of(), chain.states()));
    }

    /** Entry (i, j) is the weight of an edge from node i to node j. The edges of a symmetric matrix are undirected. */
    public GraphFile asAdjacency() {
        Misreadings.refuseEdgesAsMatrix(this);
        Entries all = new Entries(true);
        Entries upper = new Entries(true);
        boolean symmetric = true;
        for (int x = 0; x < rows.size(); x++) {
            for (int k = rows.start(x); k < rows.end(x); k++) {
                int y = rows.column(k);
                double weight = rows.value(k);
                if (Double.isNaN(weight)) {
                    throw new InputException("the entry from " + Names.quote(names.get(x)) + " to "
                            + Names.quote(names.get(y)) + " is missing; put 0 where there is no edge");
                }
                if (weight == 0) continue;
                symmetric &= rows.at(y, x) == weight;
                all.add(x, y, weight);
                if (x <= y) upper.add(x, y, weight);
            }
        }
        return GraphFile.ofEdges(names, symmetric ? upper : all, Optional.of(!symmetric), false);
    }
}
