package org.mixrate.io;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.mixrate.chain.InputException;
import org.mixrate.chain.finite.Names;
import org.mixrate.reason.FileReason;
import org.mixrate.reason.Reason;

/**
 * A square table of numbers, as R, NumPy, pandas and spreadsheets write or print it.
 *
 * @param labels of its rows and columns, which are in the same order; none if it has none
 * @param rounding the most by which a probability in it may have been rounded
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to box.
record Grid(double[][] values, List<String> labels, double rounding, List<Reason> notes) {
    private static final int MOST_STATES = 4000;
    /** NumPy and JSON can put all rows on one line. */
    private static final int LONGEST_LINE = 100_000_000;

    private static final int MOST_TITLES = 20;
    private static final int SAMPLE = 40;
    private static final Pattern R_INDEX = Pattern.compile("\\[(\\d+,|,\\d+)]");
    private static final Pattern NEXT_ROW = Pattern.compile("]\\s*+,?\\s*+\\[");
    private static final Pattern BRACKETS = Pattern.compile("^\\s*(np\\.)?(array|matrix)\\(|[\\[\\]]|\\)\\s*$");
    /** R's names for columns that have none. */
    private static final Pattern GENERATED = Pattern.compile("[VX]\\d+");

    static Grid read(InputFile source) throws IOException {
        List<Line> lines = new ArrayList<>();
        for (Line line : Lines.first(source, MOST_STATES + MOST_TITLES + 2, LONGEST_LINE))
            lines.addAll(unbracketed(line));
        if (lines.isEmpty()) throw new InputException("it holds no numbers");
        for (Line row : lines) {
            if (row.text().length() > Lines.LONGEST)
                throw row.refusal("a row is too long; the limit is " + Names.count(Lines.LONGEST, "character"));
        }
        Separator separator = Separator.of(lines.subList(0, Math.min(SAMPLE, lines.size())), 2);
        if (lines.size() > MOST_STATES + MOST_TITLES + 1
                || separator.width(lines.subList(lines.size() - 1, lines.size())) > MOST_STATES + 1) {
            throw new InputException("a table may have at most " + Names.count(MOST_STATES, "state")
                    + "; save a larger matrix in the Matrix Market format");
        }
        return GridLayout.of(lines, separator).read();
    }

    /** The rows of a line that R or NumPy printed. */
    private static List<Line> unbracketed(Line line) {
        String text = line.text().strip();
        if (!text.startsWith("[") && !text.startsWith("]") && !text.contains("([")) return List.of(line);
        List<Line> rows = new ArrayList<>();
        for (String row : NEXT_ROW.split(R_INDEX.matcher(text).replaceAll(""), -1)) {
            String bare = BRACKETS.matcher(row).replaceAll(" ");
            if (!Separator.BLANKS.split(bare.replace(',', ' ')).isEmpty()) rows.add(new Line(line.number(), bare));
        }
        return rows;
    }

    /** The table with the labels of its rows and its columns, either of which may be empty. */
    static Grid labelled(
            double[][] values, List<String> rows, List<String> columns, double rounding, List<Reason> notes) {
        if (rows.isEmpty()) {
            boolean generated =
                    columns.stream().allMatch(name -> GENERATED.matcher(name).matches());
            return new Grid(values, generated ? List.of() : columns, rounding, notes);
        }
        if (columns.isEmpty() || rows.equals(columns)) return new Grid(values, rows, rounding, notes);
        if (Set.copyOf(rows).equals(Set.copyOf(columns))) {
            int[] order = rows.stream().mapToInt(columns::indexOf).toArray();
            List<Reason> remarks = new ArrayList<>(notes);
            remarks.add(FileReason.COLUMNS_REORDERED.of());
            return new Grid(
                    Arrays.stream(values).map(row -> pick(row, order)).toArray(double[][]::new),
                    rows,
                    rounding,
                    remarks);
        }
        // R and pandas number the rows of a table that has only column names, and R rewrites awkward column names.
        boolean numbered = isCount(rows);
        for (int i = 0; i < rows.size() && !numbered; i++) {
            if (rows.contains(columns.get(i)) && !rows.get(i).equals(columns.get(i))) {
                throw new InputException("the rows and the columns have different labels: row " + (i + 1) + " is "
                        + Names.quote(rows.get(i)) + " and column " + (i + 1) + " is " + Names.quote(columns.get(i)));
            }
        }
        return numbered && !GENERATED.matcher(columns.get(0)).matches()
                ? new Grid(values, columns, rounding, notes)
                : new Grid(values, rows, rounding, notes);
    }

    /** Whether the labels count up from 0 or 1. */
    static boolean isCount(List<String> labels) {
        int first = labels.get(0).equals("0") ? 0 : 1;
        return IntStream.range(0, labels.size()).allMatch(i -> labels.get(i).equals(Integer.toString(first + i)));
    }

    /** The values with rows and columns in the order of these states. A table that names none of them keeps its order. */
    double[][] orderedBy(List<String> states) {
        return ordered(values, labels, states);
    }

    static double[][] ordered(double[][] values, List<String> labels, List<String> states) {
        if (labels.size() != states.size() || labels.equals(states)) return values;
        if (!Set.copyOf(labels).equals(Set.copyOf(states))) {
            if (isCount(labels) || isCount(states)) return values;
            String stranger = states.stream()
                    .filter(state -> !labels.contains(state))
                    .findFirst()
                    .orElseThrow();
            throw new InputException("its labels are not the chain's states: it has no " + Names.quote(stranger));
        }
        int[] order = states.stream().mapToInt(labels::indexOf).toArray();
        return Arrays.stream(order).mapToObj(row -> pick(values[row], order)).toArray(double[][]::new);
    }

    private static double[] pick(double[] row, int[] order) {
        return Arrays.stream(order).mapToDouble(column -> row[column]).toArray();
    }
}
