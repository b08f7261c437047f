package org.mixrate.cli.view;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.mixrate.result.Result;
import tools.jackson.core.io.NumberOutput;

/** The main table, headed by its JSON keys. Figures have the digits they have in JSON, and null is an empty cell. */
public final class CsvView implements View {
    private static final Pattern SIGNED_NUMBER = Pattern.compile("-\\d+(\\.\\d+)?");

    @Override
    public void write(Report report, Writer out) throws IOException {
        write(report.table(), false, out);
    }

    @Override
    public List<String> asides(Result result) {
        List<String> lines = new ArrayList<>();
        for (String warning : result.warnings()) lines.add("Warning: " + warning);
        lines.addAll(View.super.asides(result));
        return lines;
    }

    /** A table in which no words can be taken for a formula: those that begin like one get an apostrophe first. */
    public static String forSpreadsheets(Table<?> table) throws IOException {
        StringWriter out = new StringWriter();
        write(table, true, out);
        return out.toString();
    }

    private static void write(Table<?> table, boolean guarded, Writer out) throws IOException {
        CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
        String[] cells = new String[table.width()];
        try {
            for (int column = 0; column < cells.length; column++) cells[column] = table.key(column);
            csv.writeRecord(cells);
            for (int row = 0; row < table.height(); row++) {
                for (int column = 0; column < cells.length; column++)
                    cells[column] = text(table.cell(row, column), guarded);
                csv.writeRecord(cells);
            }
        } catch (UncheckedIOException failure) {
            throw Objects.requireNonNull(failure.getCause());
        }
        csv.flush();
    }

    private static String text(Value.Scalar cell, boolean guarded) {
        if (cell instanceof Value.Name name && isGuarded(name.text())) return "'" + name.text();
        if (guarded && cell instanceof Value.Words && beginsLikeFormula(cell.text())) return "'" + cell.text();
        if (cell instanceof Value.Truth truth) return Boolean.toString(truth.value());
        if (!(cell instanceof Value.Figure figure)) return cell.text();
        return Double.isFinite(figure.value()) ? NumberOutput.toString(figure.value(), true) : "";
    }

    /** Whether a user's name gets an apostrophe first, which keeps a spreadsheet from running it. −1 needs none. */
    public static boolean isGuarded(String name) {
        return beginsLikeFormula(name) && !SIGNED_NUMBER.matcher(name).matches();
    }

    private static boolean beginsLikeFormula(String text) {
        return !text.isBlank() && "=+-@".indexOf(text.strip().charAt(0)) >= 0;
    }
}
