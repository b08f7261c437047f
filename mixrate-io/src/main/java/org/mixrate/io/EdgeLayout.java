package org.mixrate.io;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Where the edges of a list begin, and which columns hold what. It is judged from the first lines.
 *
 * @param titles the lines above the header, or above the first edge
 * @param weight −1 if there is no such column
 * @param others the columns that need an explanation, the weight's too
 * @param type the column that may call an edge directed or undirected, or −1
 * @param directed the column that says so as true or false, or −1
 */
record EdgeLayout(
        Separator separator,
        List<Line> titles,
        Optional<Line> header,
        int width,
        int source,
        int target,
        int weight,
        List<Integer> others,
        int type,
        int directed) {
    private static final int MOST_TITLES = 20;

    /** {@code guessing} allows lines that look like edges to be taken for a title or a header. */
    static EdgeLayout of(List<Line> sample, GraphFile file, boolean guessing, boolean konect) {
        Separator separator = Separator.of(sample, 3);
        // KONECT's rows mix tabs and spaces.
        if (konect && separator == Separator.TAB) separator = Separator.BLANKS;
        if (file.usesWeights() && separator.width(sample) == 2 && Separator.BLANKS.width(sample) == 3)
            separator = Separator.BLANKS;
        int width = Math.max(2, separator.width(sample));
        List<List<String>> rows = new ArrayList<>();
        for (Line line : sample) rows.add(separator.split(line.text()));

        int titles = 0;
        while (guessing && titles < Math.min(MOST_TITLES, rows.size() - 1) && isTitle(rows, titles, width)) titles++;
        int header = -1;
        if (file.header.orElse(guessing)) header = usualHeader(rows, titles);
        if (header < 0 && file.header.orElse(false)) header = titles;
        if (header < 0 && guessing && file.header.isEmpty()) header = unusualHeader(rows, titles);
        if (header < 0) {
            // Columns that a spreadsheet left empty come before the edges.
            int first = 0;
            while (first + 2 < width && isEmpty(rows.subList(titles, rows.size()), first)) first++;
            return new EdgeLayout(
                    separator,
                    sample.subList(0, titles),
                    Optional.empty(),
                    width,
                    first,
                    first + 1,
                    width > first + 2 ? first + 2 : -1,
                    IntStream.range(first + 2, width).boxed().toList(),
                    -1,
                    -1);
        }
        List<String> names = new ArrayList<>(rows.get(header).subList(0, Separator.filled(rows.get(header))));
        List<List<String>> edges = rows.subList(header + 1, rows.size());
        if (width == names.size() + 1 && areNumbered(edges)) {
            // R and pandas give row numbers no heading. Under two names they could also be the nodes of a weighted
            // path.
            boolean quoted = sample.get(header + 1).text().startsWith("\"");
            if (quoted || names.size() > 2 || !areWhole(edges)) names.add(0, "");
        }
        while (names.size() < width) names.add("?");
        return headed(separator, sample.subList(0, header), sample.get(header), names);
    }

    private static EdgeLayout headed(Separator separator, List<Line> titles, Line header, List<String> names) {
        int first = 0;
        while (first + 2 < names.size() && names.get(first).isEmpty()) first++;
        int[] ends = ColumnNames.ends(names, true).orElse(new int[] {first, first + 1});
        List<Integer> others = new ArrayList<>();
        int weight = -1;
        for (int column = first; column < names.size(); column++) {
            if (column == ends[0] || column == ends[1] || ColumnNames.isInert(names.get(column))) continue;
            others.add(column);
            int rank = ColumnNames.weightRank(names.get(column));
            if (rank >= 0 && (weight < 0 || rank < ColumnNames.weightRank(names.get(weight)))) weight = column;
        }
        if (weight < 0 && others.size() == 1) weight = others.get(0);
        return new EdgeLayout(
                separator,
                titles,
                Optional.of(header),
                names.size(),
                ends[0],
                ends[1],
                weight,
                others,
                ColumnNames.find(names, "type"),
                ColumnNames.find(names, "directed"));
    }

    static boolean areNumbered(List<List<String>> rows) {
        return !rows.isEmpty()
                && Grid.isCount(rows.stream().map(row -> row.get(0)).toList());
    }

    private static boolean isEmpty(List<List<String>> rows, int column) {
        return rows.stream()
                .allMatch(row -> column < row.size() && row.get(column).isEmpty());
    }

    /** A row of another width than the edges', unless it looks like an edge that lacks a field or has one too many. */
    private static boolean isTitle(List<List<String>> rows, int index, int width) {
        List<String> row = rows.get(index);
        int filled = Separator.filled(row);
        long words = row.stream().filter(field -> !field.isEmpty()).count();
        if (row.stream().allMatch(field -> field.isEmpty() || Numerals.isNumber(field))) return false;
        if (words == 1) return true;
        if (filled == width || ColumnNames.ends(row, true).isPresent()) return false;
        return (areWhole(rows.subList(rows.size() - 1, rows.size())) && !Numerals.isWhole(row.get(0)))
                || (filled > 2 && !Numerals.isNumber(row.get(2)));
    }

    private static int usualHeader(List<List<String>> rows, int titles) {
        for (int index = 0; index < Math.min(MOST_TITLES, rows.size()); index++) {
            boolean onlyWordsAbove = index <= titles || areWhole(rows.subList(index + 1, rows.size()));
            boolean last = index == rows.size() - 1;
            if (last && index > titles) break;
            // Rows that could be edges are given up as titles only above the plainest of headers.
            if (ColumnNames.ends(rows.get(index), !last).isPresent()
                    && (onlyWordsAbove || ColumnNames.isPlainHeader(rows.get(index)))) return index;
        }
        return -1;
    }

    /** The last of the rows of words above nodes that are all numbers, or a row with a word above the weights. */
    private static int unusualHeader(List<List<String>> rows, int titles) {
        List<String> first = rows.get(titles);
        if (rows.size() - titles < 2) return -1;
        // pandas heads its index with nothing.
        if (first.size() > 2
                && first.get(0).isEmpty()
                && !rows.get(titles + 1).get(0).isEmpty()) return titles;
        int words = titles;
        while (words < rows.size() && rows.get(words).stream().limit(2).noneMatch(Numerals::isWhole)) words++;
        if (words > titles
                && words - titles <= 3
                && rows.size() - words > words - titles
                && areWhole(rows.subList(words, rows.size()))) return words - 1;
        if (first.size() < 3 || Numerals.isNumber(first.get(2))) return -1;
        String above = first.get(2);
        boolean word = above.matches("\\p{L}.*") && !Numerals.isMissing(above);
        boolean numbers =
                rows.stream().skip(titles + 1L).allMatch(row -> row.size() > 2 && Numerals.isNumber(row.get(2)));
        return ColumnNames.weightRank(above) >= 0 || (word && numbers) ? titles : -1;
    }

    private static boolean areWhole(List<List<String>> rows) {
        return rows.stream()
                .allMatch(row -> row.size() >= 2 && Numerals.isWhole(row.get(0)) && Numerals.isWhole(row.get(1)));
    }

    /** The fields of the edges among the first lines. */
    List<List<String>> rows(List<Line> sample) {
        return sample.stream()
                .skip(skipped())
                .map(line -> separator.split(line.text()))
                .toList();
    }

    /** How many lines come before the first edge. */
    int skipped() {
        return titles.size() + (header.isPresent() ? 1 : 0);
    }
}
