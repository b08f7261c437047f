package org.mixrate.io;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.GraphBuilder;
import org.mixrate.chain.finite.Names;
import org.mixrate.reason.FileReason;

/** Refuses files that parse as an edge list, and most likely mean another graph than that. */
final class Misreadings {
    /** With fewer rows, these shapes come about by chance. */
    private static final int LEAST_ROWS = 5;

    private Misreadings() {}

    /** From its first lines: an adjacency matrix, row numbers without a header, or names that blanks have cut in two. */
    static void refuseOtherShapes(List<Line> sample, boolean whole, EdgeLayout layout) {
        List<List<String>> rows = layout.rows(sample);
        if (rows.size() < 2 || rows.stream().anyMatch(row -> row.size() < layout.width())) return;
        if (isMatrix(rows, whole, layout)) {
            throw new InputException(
                    "it looks like an adjacency matrix, not a list of edges; if it is a list, say --no-header");
        }
        if (layout.header().isPresent() || layout.width() < 3) return;
        Line first = sample.get(layout.skipped());
        if (layout.width() > 3
                && rows.stream().allMatch(row -> row.get(layout.width() - 1).startsWith("{"))) {
            throw first.refusal(
                    first.quoted()
                            + " has more than two words before its data, so a name has a space; write the file with another delimiter");
        }
        if (EdgeLayout.areNumbered(rows) && rows.stream().allMatch(row -> isWord(row.get(1)) && isWord(row.get(2)))) {
            throw first.refusal(
                    "the first column may hold row numbers, or nodes; add a header that names the source and the target");
        }
    }

    /** Only 0 and 1, or a square of numbers, which may follow a column of labels. */
    static void refuseMatrixAsTable(List<List<String>> table) {
        List<String> header = table.get(0);
        int spare = header.size() - (table.size() - 1);
        boolean square = spare >= 0 && (spare <= 1 || table.size() >= EdgeList.SAMPLE);
        List<String> cells = table.stream()
                .skip(1)
                .flatMap(row -> row.stream().skip(square && spare > 0 ? 1 : 0))
                .toList();
        if (cells.stream().allMatch(square ? Numerals::isNumber : List.of("0", "1")::contains)) {
            throw new InputException("it looks like an adjacency matrix, not a list of edges; label its rows as its"
                    + " columns are, or if it is a list, name its columns source and target");
        }
    }

    /**
     * Two edges, or three with their weights, make a square too. It is taken for those if its columns name the ends, or
     * if it has no names but numbers or a weight's, and each row joins two different nodes, of which one recurs or all are
     * numbered no higher than the edges can need.
     */
    static void refuseEdgesAsMatrix(SquareMatrix matrix) {
        int size = matrix.rows().size();
        if (size > 3) return;
        double[][] rows = MatrixFile.table(matrix.rows());
        double[] ends = Arrays.stream(rows)
                .flatMapToDouble(row -> Arrays.stream(row, 0, 2))
                .distinct()
                .toArray();
        boolean edges = ends.length > 2
                && Arrays.stream(ends).allMatch(end -> end == Math.rint(end) && end >= 0)
                && (ends.length < 2 * size || Arrays.stream(ends).allMatch(end -> end <= 2 * size))
                && Arrays.stream(rows).allMatch(row -> row[0] != row[1] && (size == 2 || row[2] > 0));
        boolean named = ColumnNames.ends(matrix.names(), false).isPresent();
        boolean weighted = ColumnNames.weightRank(matrix.names().get(size - 1)) >= 0;
        if (named || (edges && (weighted || Grid.isCount(matrix.names())))) {
            throw new InputException("it may be an adjacency matrix, or a list of " + size + " edges; name the nodes of"
                    + " a matrix, or give edges as a data frame with the columns source and target");
        }
    }

    private static boolean isWord(String field) {
        return !field.isEmpty() && !field.startsWith("{") && !Numerals.isNumber(field);
    }

    /** A square of numbers, or rows that are labelled as the columns are. */
    private static boolean isMatrix(List<List<String>> rows, boolean whole, EdgeLayout layout) {
        if (layout.header().isEmpty()) {
            boolean square = whole ? rows.size() == layout.width() : rows.size() <= layout.width();
            return rows.size() >= LEAST_ROWS && square && rows.get(0).stream().allMatch(Numerals::isNumber);
        }
        List<String> columns = layout.separator().split(layout.header().get().text());
        List<String> labels = rows.stream().map(row -> row.get(0)).toList();
        return labels.size() >= 3 && layout.width() > labels.size() && Collections.indexOfSubList(columns, labels) >= 0;
    }

    /** A list that opens with its counts of nodes and edges. */
    static void refuseCounts(Line first, EdgeLayout layout, long rows, int nodes) {
        List<String> fields = layout.separator().split(first.text());
        if (rows < LEAST_ROWS || fields.size() < 2) return;
        boolean countsEdges = rows > nodes + LEAST_ROWS && fields.get(1).equals(Long.toString(rows - 1));
        // The counts themselves were read as up to two nodes.
        if (countsEdges
                && IntStream.rangeClosed(nodes - 2, nodes)
                        .anyMatch(count -> fields.get(0).equals(Integer.toString(count)))) {
            throw first.refusal(
                    first.quoted() + " may be an edge, or the counts of nodes and edges; say --no-header or --header");
        }
    }

    /** Missing values, and one node under two names. Where both readings are likely, there is only a note. */
    static void refuseDoubtfulNames(GraphBuilder graph, List<Line> comments, Separator separator) {
        List<String> words =
                graph.nodes().stream().filter(node -> !Numerals.isWhole(node)).toList();
        Map<String, String> byLooks = new HashMap<>();
        List<String> twins = List.of();
        for (String node : words) {
            if (Numerals.opensWithError(node) || (words.size() == 1 && Numerals.isMissing(node))) {
                throw new InputException(
                        "a node is missing: " + Names.quote(node) + " stands where one should be; remove its rows");
            }
            if (Numerals.isMissing(node)) graph.note(FileReason.NAME_LIKE_MISSING_VALUE.of(Names.quote(node)));
            String looks = Normalizer.normalize(node, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
            double value = looks.contains(",") || looks.contains("/") ? Double.NaN : Numerals.valueOf(looks);
            if (value == (long) value && graph.hasNode(Long.toString((long) value))) {
                throw new InputException("the nodes " + Names.list(List.of(Long.toString((long) value), node))
                        + " may be one or two; write each node in one way");
            }
            String twin =
                    byLooks.putIfAbsent(looks.endsWith(".") ? looks.substring(0, looks.length() - 1) : looks, node);
            if (twin != null && twins.isEmpty()) twins = List.of(twin, node);
        }
        if (!twins.isEmpty()) graph.note(FileReason.NAMES_LOOK_ALIKE.of(Names.list(twins)));
        for (Line comment : comments) {
            String opening =
                    separator.split(comment.text().strip()).stream().findFirst().orElse("");
            if (opening.length() > 1 && graph.hasNode(opening)) {
                throw comment.refusal("it may be a comment, or an edge of the node " + Names.quote(opening)
                        + "; put that name in quotes");
            }
        }
    }
}
