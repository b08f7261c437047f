package org.mixrate.io;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.Names;

/** Under a header that does not name the ends, they are the first two columns. This refuses a list in which that is doubtful. */
final class UnnamedEnds {
    private UnnamedEnds() {}

    /** From the first lines of a file, or of a table in memory. */
    static void refuseUnlikely(List<Line> sample, EdgeLayout layout) {
        if (layout.header().isEmpty() || layout.source() > 0) return;
        List<String> names = layout.separator().split(layout.header().get().text());
        if (names.size() < 2 || ColumnNames.ends(names, true).isPresent()) return;
        for (String name : names.subList(0, 2)) {
            if (isWeight(name)) throw refusal("the column " + Names.quote(name) + " may hold weights, or nodes");
        }
        if (layout.width() < 3 || names.size() < 3 || ColumnNames.weightRank(names.get(2)) >= 0) return;
        if (ColumnNames.isInert(names.get(0)) || endsComeLater(layout.rows(sample)))
            throw refusal("the column " + Names.quote(names.get(0)) + " may hold row numbers or labels, or nodes");
    }

    /** A table in memory must also have nothing else that could be an end: no row labels, and no third column but a weight. */
    static void refuseInTable(List<Line> sample, boolean labelledRows) {
        List<List<String>> table =
                sample.stream().map(line -> Separator.COMMA.split(line.text())).toList();
        List<String> header = table.get(0);
        if (ColumnNames.ends(header, false).isPresent()) return;
        if (table.size() > 3 && header.stream().noneMatch(UnnamedEnds::isWeight))
            Misreadings.refuseMatrixAsTable(table);
        if (labelledRows) throw refusal("the labels of its rows may be an end of the edges");
        boolean unnamed = Grid.isCount(
                header.stream().map(name -> name.replaceFirst("^[VX]", "")).toList());
        boolean plain = header.size() == 2
                || header.subList(0, 2).equals(List.of("u", "v"))
                || (header.size() == 3 && (unnamed || ColumnNames.weightRank(header.get(2)) >= 0));
        if (!plain || header.stream().limit(2).anyMatch(name -> ColumnNames.weightRank(name) >= 0))
            throw refusal("its columns " + Names.list(header) + " do not say which hold nodes");
    }

    /** A single letter could as well label a node. */
    private static boolean isWeight(String name) {
        return name.length() > 1 && ColumnNames.weightRank(name) >= 0;
    }

    /** Whether the second and third columns hold like values, while the first counts up by 1 or shares none with the second. */
    private static boolean endsComeLater(List<List<String>> rows) {
        if (rows.size() < 3 || rows.stream().anyMatch(row -> row.size() < 3)) return false;
        double first = Numerals.valueOf(rows.get(0).get(0));
        Set<String> seconds = values(rows, 1);
        boolean counts = IntStream.range(0, rows.size())
                .allMatch(i -> Numerals.valueOf(rows.get(i).get(0)) == first + i);
        return (counts || values(rows, 0).stream().noneMatch(seconds::contains))
                && areLikeNodes(seconds, values(rows, 2));
    }

    /** Ratings and counts share small numbers with the nodes by chance, but are not even half as large. */
    private static boolean areLikeNodes(Set<String> nodes, Set<String> others) {
        if (others.size() < 2 || others.stream().noneMatch(nodes::contains)) return false;
        if (others.stream().noneMatch(Numerals::isNumber)) return true;
        boolean fractional = others.stream().anyMatch(one -> Numerals.isNumber(one) && !Numerals.isWhole(one));
        return !fractional && !(largest(others) < largest(nodes) / 2);
    }

    private static double largest(Set<String> fields) {
        return fields.stream().mapToDouble(Numerals::valueOf).max().orElseThrow();
    }

    private static Set<String> values(List<List<String>> rows, int column) {
        return rows.stream().map(row -> row.get(column)).collect(Collectors.toSet());
    }

    private static InputException refusal(String doubt) {
        return new InputException(doubt + "; name the columns of the two ends source and target");
    }
}
