package org.mixrate.io;

import java.util.List;
import java.util.stream.IntStream;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.GraphBuilder;
import org.mixrate.chain.finite.Names;

/** Refuses files that parse as an edge list, and most likely mean another graph than that. */
final class Misreadings {
    /** With fewer rows, these shapes come about by chance. */
    private static final int LEAST_ROWS = 5;

    private Misreadings() {}

    /** An adjacency matrix, or a list that opens with its counts of nodes and edges. */
    static void refuseOtherShapes(Line first, EdgeLayout layout, long rows, int nodes) {
        List<String> fields = layout.separator().split(first.text());
        if (rows < LEAST_ROWS) return;
        if (rows == layout.width() && fields.stream().allMatch(Numerals::isNumber)) {
            throw new InputException(
                    "it looks like an adjacency matrix, not a list of edges; if it is a list, say --no-header");
        }
        boolean countsEdges = rows > nodes + LEAST_ROWS && fields.get(1).equals(Long.toString(rows - 1));
        // The counts themselves were read as up to two nodes.
        if (countsEdges
                && IntStream.rangeClosed(nodes - 2, nodes)
                        .anyMatch(count -> fields.get(0).equals(Integer.toString(count)))) {
            throw first.refusal(
                    first.quoted() + " may be an edge, or the counts of nodes and edges; say --no-header or --header");
        }
    }

    static void refuseDoubtfulNames(GraphBuilder graph, List<Line> comments, Separator separator) {
        int words = 0;
        String missing = "";
        for (String node : graph.nodes()) {
            if (Numerals.isWhole(node)) continue;
            if (node.endsWith(".0")
                    && Numerals.isWhole(node.replace(".0", ""))
                    && graph.hasNode(node.substring(0, node.length() - 2))) {
                throw new InputException("the nodes " + Names.list(List.of(node.substring(0, node.length() - 2), node))
                        + " may be one or two; write each node in one way");
            }
            words++;
            if (node.length() <= 4 && Numerals.isMissing(node)) missing = node;
        }
        if (!missing.isEmpty() && words == 1) {
            throw new InputException("a node is missing: among numbers, " + Names.quote(missing)
                    + " stands where one should be; remove its rows");
        }
        if (!missing.isEmpty())
            graph.note(Names.quote(missing) + " was read as the name of a node, not as a missing value.");
        for (Line comment : comments) {
            String opening = separator.split(comment.text()).get(0);
            if (opening.length() > 1 && graph.hasNode(opening)) {
                throw comment.refusal("it may be a comment, or an edge of the node " + Names.quote(opening)
                        + "; put that name in quotes");
            }
        }
    }
}
