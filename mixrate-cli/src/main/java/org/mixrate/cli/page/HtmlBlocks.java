package org.mixrate.cli.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;

/** A story's blocks as the template reads them. */
final class HtmlBlocks {
    private static final int MOST_ROWS = 40;

    /** A table with words and more columns than this cannot keep them on a phone. */
    private static final int PHONE_COLUMNS = 3;

    /** A cell of at most so many letters stays on one line where there is room. */
    private static final int BRIEF = 20;

    /** The operators in our own formulas. A user's are left alone, so that they can be copied. */
    private static final Pattern OPERATOR = Pattern.compile(" (−) |(?<=[ωκρN]|at x|near x) ([=<>]) ");

    private HtmlBlocks() {}

    /** With no line break inside a short formula. */
    static String unbroken(String text) {
        return OPERATOR.matcher(text).replaceAll("\u00a0$1$2\u00a0");
    }

    static List<Map<String, Object>> of(List<Block> blocks) {
        List<Map<String, Object>> model = new ArrayList<>();
        for (Block block : blocks) {
            model.add(
                    block instanceof Block.Paragraph paragraph
                            ? Map.of("paragraph", unbroken(paragraph.text()), "table", false)
                            : Map.of("paragraph", false, "table", of((Table<?>) block)));
        }
        return model;
    }

    private static Map<String, Object> of(Table<?> table) {
        int shown = Math.min(MOST_ROWS, table.height());
        List<List<Map<String, Object>>> rows = new ArrayList<>();
        for (int i = 0; i < shown; i++) rows.add(new ArrayList<>());
        List<Map<String, Object>> headings = new ArrayList<>();

        boolean wordy = false;
        for (int column = 0; column < table.width(); column++) {
            boolean numeric = false;

            List<String> texts = new ArrayList<>();
            for (int i = 0; i < shown; i++) {
                int row = shown == table.height() ? i : (int) ((long) i * (table.height() - 1) / (shown - 1));
                Value.Scalar cell = table.cell(row, column);
                numeric |= !cell.isText();
                texts.add(unbroken(cell.text()));
            }
            headings.add(Map.of("heading", table.heading(column), "kind", numeric ? "number" : "words"));
            for (int i = 0; i < shown; i++) {
                String kind = numeric ? "number" : texts.get(i).length() <= BRIEF ? "brief" : "words";
                rows.get(i).add(Map.of("heading", table.heading(column), "kind", kind, "text", texts.get(i)));
            }

            wordy |= !numeric;
        }
        String omission = shown == table.height()
                ? ""
                : shown + " of the " + table.height() + " rows, evenly spread. The command prints them all.";
        return Map.of(
                "headings",
                headings,
                "rows",
                rows,
                "stacked",
                wordy && table.width() > PHONE_COLUMNS,
                "omission",
                omission);
    }
}
