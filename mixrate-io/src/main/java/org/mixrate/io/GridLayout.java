package org.mixrate.io;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.Names;
import org.mixrate.reason.FileReason;
import org.mixrate.reason.Reason;

/**
 * Where the numbers of a square table stand among its titles and labels.
 *
 * @param above the lines before the first row of numbers; the last may be a header
 * @param first the first column of numbers; any labels are in the one before
 */
record GridLayout(Separator separator, List<Line> above, List<Line> body, int first, boolean labelled) {
    static GridLayout of(List<Line> lines, Separator separator) {
        int top = 0;
        while (top < lines.size() - 1
                && !holdsNumbers(separator.split(lines.get(top).text()))) top++;
        List<Line> rest = lines.subList(top, lines.size());
        int width = separator.width(rest.subList(0, Math.min(rest.size(), 9)));
        List<String> firstRow = separator.split(rest.get(0).text());
        List<String> lastRow = separator.split(rest.get(rest.size() - 1).text());
        int margin = 0;
        while (margin < Math.min(lastRow.size(), firstRow.size()) - 1
                && lastRow.get(margin).isEmpty()
                && firstRow.get(margin).isEmpty()) margin++;

        // A header of numbers shows by its corner, which is empty, absent or a word, or by being a row too many.
        boolean wordLabels = margin < lastRow.size() && isLabel(lastRow.get(margin));
        int columns = width - margin;
        boolean corner = Separator.filled(firstRow) == width - 1 || !Numerals.isNumber(firstRow.get(margin));
        List<String> heads = firstRow.subList(
                Math.max(0, Separator.filled(firstRow) - (rest.size() - 1)), Separator.filled(firstRow));
        boolean tooMany = rest.size() == columns + 1 && !wordLabels;
        boolean numberHeader = rest.size() > 2
                && areNames(heads)
                && (tooMany
                        || (rest.size() == columns
                                && corner
                                && (!wordLabels
                                        || !areProbabilities(heads)
                                        || heads.get(0).equals("0"))));
        numberHeader |=
                corner && rest.size() > 2 && heads.equals(column(separator, rest.subList(1, rest.size()), margin));
        if (numberHeader) top++;
        List<Line> body = lines.subList(top, lines.size());
        boolean labelled = wordLabels
                || (body.size() == columns - 1
                        && (numberHeader || top > 0 || areNames(column(separator, body, margin))));
        return new GridLayout(separator, lines.subList(0, top), body, margin + (labelled ? 1 : 0), labelled);
    }

    private static List<String> column(Separator separator, List<Line> lines, int column) {
        return lines.stream()
                .map(line -> separator.split(line.text()).stream()
                        .skip(column)
                        .findFirst()
                        .orElse(""))
                .toList();
    }

    private static boolean isLabel(String field) {
        return !Numerals.isNumber(field)
                && !Numerals.isMissing(field)
                && field.chars().anyMatch(c -> "0123456789.,".indexOf(c) < 0);
    }

    /** Whether most of a row past its first field is numbers or gaps for them, which a title or a header is not. */
    private static boolean holdsNumbers(List<String> row) {
        List<String> cells = row.stream()
                .dropWhile(String::isEmpty)
                .skip(1)
                .filter(cell -> !cell.isEmpty())
                .toList();
        long numbers = cells.stream().filter(Numerals::isNumber).count();
        boolean opensWithNumber =
                row.stream().dropWhile(String::isEmpty).limit(1).anyMatch(Numerals::isNumber);
        return opensWithNumber ? 2 * numbers >= cells.size() - 1 : numbers > 1 && 2 * numbers > cells.size();
    }

    /** Whether they are whole numbers that rise, as those that name states do. */
    private static boolean areNames(List<String> fields) {
        return fields.stream().allMatch(Numerals::isWhole)
                && IntStream.range(1, fields.size())
                        .allMatch(i -> Numerals.valueOf(fields.get(i - 1)) < Numerals.valueOf(fields.get(i)));
    }

    private static boolean areProbabilities(List<String> wholes) {
        return wholes.stream().allMatch(whole -> whole.equals("0") || whole.equals("1"));
    }

    Grid read() {
        int size = separator.width(body.subList(0, Math.min(body.size(), 9))) - first;
        if (size < 1) throw body.get(0).refusal(body.get(0).quoted() + " is no row of numbers");
        Numerals numerals = new Numerals();
        double[][] values = new double[body.size()][];
        List<String> rowLabels = new ArrayList<>();
        // A square table says how long its rows should be. In a sound one the usual row shows that.
        boolean square = size == body.size()
                || body.stream()
                        .anyMatch(line -> Separator.filled(separator.split(line.text())) - first == body.size());
        int wanted = square ? body.size() : size;
        for (int row = 0; row < values.length; row++) {
            Line line = body.get(row);
            List<String> fields = line.fields(separator);
            if (fields.size() - first < wanted || Separator.filled(fields) - first > wanted) {
                throw line.refusal("row " + (row + 1) + " is ragged: it has "
                        + Names.count(Math.max(0, Separator.filled(fields) - first), "value") + " and other rows have "
                        + wanted);
            }
            if (labelled) rowLabels.add(line.name(fields.get(first - 1)));
            values[row] = new double[wanted];
            for (int column = 0; column < wanted; column++)
                values[row][column] = cell(numerals, fields, line, row, column);
        }
        if (wanted != values.length) {
            throw new InputException("it has " + Names.count(values.length, "row") + " and "
                    + Names.count(wanted, "column") + " of numbers, and must be square");
        }
        numerals.requireUnambiguous();
        List<String> columnLabels = columnLabels(wanted);
        List<Reason> notes = new ArrayList<>();
        for (Line title : above.subList(0, above.size() - (columnLabels.isEmpty() ? 0 : 1)))
            notes.add(title.skippedAsTitle());
        if (!labelled && !columnLabels.isEmpty())
            notes.add(FileReason.MATRIX_HEADER.of(above.get(above.size() - 1).number()));
        return Grid.labelled(values, rowLabels, columnLabels, numerals.rounding(), notes);
    }

    private double cell(Numerals numerals, List<String> fields, Line line, int row, int column) {
        return numerals.read(
                fields.get(first + column), line.number(), () -> "row " + (row + 1) + ", column " + (column + 1));
    }

    /** Those of the line above the numbers, if it has one for each column. */
    private List<String> columnLabels(int size) {
        if (above.isEmpty()) return List.of();
        Line header = above.get(above.size() - 1);
        List<String> fields = header.fields(separator);
        int filled = Separator.filled(fields);
        if (filled != size && filled != first + size) return List.of();
        List<String> labels =
                fields.subList(filled - size, filled).stream().map(header::name).toList();
        return labels.contains("") ? List.of() : labels;
    }
}
