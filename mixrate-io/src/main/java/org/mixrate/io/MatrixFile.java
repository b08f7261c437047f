package org.mixrate.io;

import java.nio.file.Path;
import java.util.List;
import org.mixrate.chain.finite.FiniteChain;
import org.mixrate.chain.finite.Metric;
import org.mixrate.chain.finite.Names;
import org.mixrate.chain.finite.SparseRows;
import org.mixrate.chain.finite.TransitionMatrix;
import org.mixrate.reason.Reason;

/** Reads transition matrices and tables of distances, from delimited text or the Matrix Market format. */
public final class MatrixFile {
    /** However few its digits, a row that misses 1 by more than this was not just rounded. */
    private static final double MOST_SLACK = 0.05;

    private MatrixFile() {}

    /** The states are its labels, or else 1 to n. Rows that miss 1 by rounding are rescaled, with a note. */
    public static FiniteChain read(Path matrix) {
        return InputFile.read(matrix, source -> {
            if (MatrixMarket.opens(source.opening())) {
                MatrixMarket market = MatrixMarket.read(source);
                market.requireEntryInEachRow();
                return chain(market.asRows(), List.of(), market.rounding(), List.of());
            }
            Grid grid = Grid.read(source);
            return chain(SparseRows.of(grid.values()), grid.labels(), grid.rounding(), grid.notes());
        });
    }

    private static FiniteChain chain(SparseRows rows, List<String> labels, double rounding, List<Reason> notes) {
        List<String> states = labels.isEmpty() ? Names.numbered(rows.size()) : labels;
        return TransitionMatrix.of(rows, states, x -> Math.min(MOST_SLACK, rounding * rows.length(x)), notes);
    }

    /** The chain under a table of distances, which is matched to its states by label, or else by order. */
    public static FiniteChain withMetric(FiniteChain chain, Path distances) {
        return InputFile.read(distances, source -> {
            if (!MatrixMarket.opens(source.opening()))
                return chain.withMetric(Grid.read(source).orderedBy(chain.states()));
            MatrixMarket market = MatrixMarket.read(source);
            Metric.requireTabulable(market.size());
            return chain.withMetric(table(market.asRows()));
        });
    }

    static double[][] table(SparseRows rows) {
        double[][] table = new double[rows.size()][rows.size()];
        for (int x = 0; x < table.length; x++) {
            for (int k = rows.start(x); k < rows.end(x); k++) table[x][rows.column(k)] = rows.value(k);
        }
        return table;
    }
}
