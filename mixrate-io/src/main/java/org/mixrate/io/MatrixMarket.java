package org.mixrate.io;

import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.Entries;
import org.mixrate.chain.finite.Graph;
import org.mixrate.chain.finite.GraphBuilder;
import org.mixrate.chain.finite.Names;
import org.mixrate.chain.finite.SparseRows;
import org.mixrate.math.DoubleList;
import org.mixrate.math.Numbers;
import org.mixrate.reason.FileReason;

/**
 * A square real matrix in the Matrix Market format, sparse or dense.
 *
 * @param entries those that are not 0, as listed; of a symmetric matrix, one triangle
 * @param lines the line of each entry
 */
record MatrixMarket(int size, Entries entries, DoubleList lines, boolean symmetric, boolean pattern, double rounding) {
    private static final String BANNER = "%%matrixmarket";
    private static final int MOST_STATES = 20_000_000;
    /** A few bytes can declare millions of nodes, and each takes memory. */
    private static final int MOST_NODES_WITHOUT_EDGE = 1_000_000;

    static boolean opens(String opening) {
        return opening.toLowerCase(Locale.ROOT).replaceFirst("^%+", "%%").startsWith(BANNER);
    }

    static MatrixMarket read(InputFile source) throws IOException {
        List<String> kind = Separator.BLANKS.split(
                source.opening().lines().findFirst().orElse("").toLowerCase(Locale.ROOT));
        boolean symmetric = kind.contains("symmetric");
        boolean sparse = kind.contains("coordinate");
        boolean pattern = kind.contains("pattern");
        if (kind.contains("complex")
                || !(symmetric || kind.contains("general"))
                || !(sparse || kind.contains("array"))) {
            throw Line.refusal(
                    1,
                    "a Matrix Market file must be coordinate or array; real, integer or pattern; and general or symmetric");
        }
        try (Lines lines = new Lines(source, Lines.LONGEST, comment -> {})) {
            Line head = lines.next();
            if (head == null) throw new InputException("its line of sizes is missing");
            List<String> sizes = fields(head, sparse ? 3 : 2);
            int size = (int) whole(head, sizes.get(0), MOST_STATES);
            if (whole(head, sizes.get(1), MOST_STATES) != size)
                throw head.refusal("the matrix is " + size + " × " + sizes.get(1) + ", and must be square");
            long expected = sparse
                    ? whole(head, sizes.get(2), GraphBuilder.MOST_EDGES)
                    : symmetric ? size * (size + 1L) / 2 : (long) size * size;

            if (expected > GraphBuilder.MOST_EDGES) {
                throw head.refusal("the matrix has too many entries; the limit is "
                        + Numbers.count(GraphBuilder.MOST_EDGES) + ". Save it as coordinates");
            }
            Entries entries = new Entries(true);
            DoubleList numbers = new DoubleList();
            Numerals numerals = new Numerals();
            long count = 0;
            int row = 0;
            int column = 0;
            for (Line line = lines.next(); line != null; line = lines.next()) {
                if (++count > expected)
                    throw line.refusal("there are more entries than the " + expected + " that line " + head.number()
                            + " announces");
                List<String> fields = fields(line, (sparse ? 2 : 0) + (pattern ? 0 : 1));
                if (sparse) {
                    row = (int) whole(line, fields.get(0), size) - 1;
                    column = (int) whole(line, fields.get(1), size) - 1;
                }
                double value =
                        pattern ? 1 : numerals.read(fields.get(fields.size() - 1), line.number(), () -> "the entry");
                if (value != 0) {
                    entries.add(row, column, value);
                    numbers.add((double) line.number());
                }
                // A dense matrix runs down its columns.
                if (++row < size) continue;
                column++;
                row = symmetric ? column : 0;
            }
            if (count < expected)
                throw new InputException("it has " + count + " of the " + expected + " entries that line "
                        + head.number() + " announces; the file may be cut short");
            numerals.requireUnambiguous();
            return new MatrixMarket(size, entries, numbers, symmetric, pattern, numerals.rounding());
        }
    }

    private static List<String> fields(Line line, int count) {
        List<String> fields = Separator.BLANKS.split(line.text());
        if (fields.size() != count)
            throw line.refusal(
                    "the row is ragged: it has " + Names.count(fields.size(), "field") + ", and needs " + count);
        return fields;
    }

    private static long whole(Line line, String field, long most) {
        long value = Numerals.isWhole(field) && field.length() < 18 ? Long.parseLong(field) : 0;
        if (value < 1 || value > most)
            throw line.refusal(Names.quote(field) + " must be a whole number from 1 to " + Numbers.count(most));
        return value;
    }

    /** How many rows and columns are empty at the least, since an entry fills two at the most. */
    private long surelyEmpty() {
        return size - 2L * entries.size();
    }

    /** Refuses, before any state is named, a matrix that must have an empty row. */
    void requireEntryInEachRow() {
        if (surelyEmpty() <= 0) return;
        throw new InputException("it has " + Names.count(size, "row") + " but only "
                + Names.count(entries.size(), "nonzero value") + ", so some row sums to 0, not 1");
    }

    /** With both triangles. Entries at one place add up. */
    SparseRows asRows() {
        SparseRows sums = entries.summed(size);
        if (!symmetric) return sums;
        Entries once = new Entries(true);
        for (int k = 0; k < entries.size(); k++) {
            int x = entries.row(k);
            int y = entries.column(k);
            if (sums.find(y, x) >= 0 && sums.at(y, x) != sums.at(x, y)) {
                throw Line.refusal(
                        (long) lines.get(k),
                        "the file is called symmetric, but has " + Numbers.text(sums.at(x, y)) + " here and "
                                + Numbers.text(sums.at(y, x)) + " across the diagonal; call it general");
            }
            once.add(x, y, sums.at(x, y));
        }
        return once.mirrored(size);
    }

    /** Entry (i, j) is an edge from node i to node j. */
    Graph asGraph(GraphFile file) {
        if (surelyEmpty() > MOST_NODES_WITHOUT_EDGE) {
            throw new InputException("it declares " + Names.count(size, "node") + " for only "
                    + Names.count(entries.size(), "edge") + "; the limit is " + Numbers.count(MOST_NODES_WITHOUT_EDGE)
                    + " more than twice the edges");
        }
        DeclaredGraph graph = new DeclaredGraph(file);
        List<String> nodes = Names.numbered(size);
        for (String node : nodes) graph.node(node, "", 1);
        // Entries that stand for no weight have nothing to add up, so they repeat an edge as the rows of a list do.
        boolean adding = !pattern && file.weights.isPresent();
        SparseRows sums = entries.summed(size);
        BitSet added = new BitSet();
        for (int k = 0; k < entries.size(); k++) {
            int place = sums.find(entries.row(k), entries.column(k));
            if (adding && (added.get(place) || sums.value(place) == 0)) continue;
            added.set(place);
            double weight = adding ? sums.value(place) : entries.value(k);
            long line = (long) lines.get(k);
            graph.edge(nodes.get(entries.row(k)), nodes.get(entries.column(k)), weight, Direction.UNSTATED, line);
        }
        if (adding && sums.entries() < entries.size()) graph.note(FileReason.ENTRIES_ADDED.of());
        return graph.build(symmetric ? Direction.UNDIRECTED : Direction.DIRECTED);
    }
}
