package org.mixrate.io;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.mixrate.reason.FileReason;
import org.mixrate.reason.Reason;

/**
 * The comments that open an edge list of the KONECT collection. Its columns are two nodes, a weight and a time.
 *
 * @param format sym, asym or bip
 * @param weights KONECT's word for the kind of weights; may be empty
 * @param edges how many the second line announces; 0 if there is no such line
 * @param nodes the same for nodes
 */
record Konect(String format, String weights, long edges, long nodes) {
    private static final Pattern HEADER = Pattern.compile("(?m)^[ \\t]*%[ \\t]*(sym|asym|bip)(?:[ \\t,;]+"
            + "(unweighted|positive|dynamic|(?:multi)?(?:posweighted|weighted|signed)))?[ \\t,;]*$"
            + "(?:\\s+%[ \\t]*(\\d{1,15})[ \\t,;]+(\\d{1,15})[ \\t,;]+(\\d{1,15}))?");

    static Optional<Konect> of(String opening) {
        Matcher header = HEADER.matcher(opening);
        if (!header.find()) return Optional.empty();
        String format = header.group(1);
        String weights = header.group(2) == null ? "" : header.group(2);
        if (header.group(3) == null) return Optional.of(new Konect(format, weights, 0, 0));
        long nodes = Long.parseLong(header.group(4)) + (format.equals("bip") ? Long.parseLong(header.group(5)) : 0);
        return Optional.of(new Konect(format, weights, Long.parseLong(header.group(3)), nodes));
    }

    Direction direction() {
        return format.equals("asym") ? Direction.DIRECTED : Direction.UNDIRECTED;
    }

    /** Each side of a bipartite graph is numbered from 1, so a number alone would name two nodes. */
    String name(String node, boolean left) {
        return format.equals("bip") && Numerals.isWhole(node) ? (left ? "L" : "R") + node : node;
    }

    /** Whether a repeated row is one more edge between its nodes. */
    boolean isMultigraph() {
        return weights.equals("positive") || weights.startsWith("multi");
    }

    List<Reason> notes(long rowsRead, int nodesRead) {
        List<Reason> notes = new ArrayList<>();
        if (format.equals("bip")) {
            notes.add(FileReason.FILE_BIPARTITE.of());
        }
        if (weights.equals("dynamic")) notes.add(FileReason.FILE_DYNAMIC.of());
        if (rowsRead < edges) {
            notes.add(FileReason.FILE_FEWER_EDGES.of(edges, rowsRead));
        }
        if (nodesRead < nodes) {
            notes.add(FileReason.FILE_FEWER_NODES.of(nodes, nodesRead));
        }
        return notes;
    }
}
