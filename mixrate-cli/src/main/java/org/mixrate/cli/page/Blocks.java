package org.mixrate.cli.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.mixrate.cli.view.Block;
import org.mixrate.cli.view.Table;
import org.mixrate.cli.view.Value;

/** A story's blocks as the template reads them. */
final class Blocks {
    private static final int MOST_ROWS = 40;

    /** A table with more letters than this in a row cannot keep its columns on a phone. */
    private static final int PHONE_LETTERS = 48;

    private Blocks() {}

    static List<Map<String, Object>> of(List<Block> blocks) {
        List<Map<String, Object>> model = new ArrayList<>();
        for (Block block : blocks) {
            model.add(
                    block instanceof Block.Paragraph paragraph
                            ? Map.of("paragraph", paragraph.text(), "table", false)
                            : Map.of("paragraph", false, "table", of((Table<?>) block)));
        }
        return model;
    }

    private static Map<String, Object> of(Table<?> table) {
        int shown = Math.min(MOST_ROWS, table.height());
        List<List<Map<String, Object>>> rows = new ArrayList<>();
        for (int i = 0; i < shown; i++) rows.add(new ArrayList<>());
        List<Map<String, Object>> headings = new ArrayList<>();
        int letters = 0;
        boolean wordy = false;
        for (int column = 0; column < table.width(); column++) {
            boolean numeric = false;
            int widest = table.heading(column).length();
            List<String> texts = new ArrayList<>();
            for (int i = 0; i < shown; i++) {
                int row = shown == table.height() ? i : (int) ((long) i * (table.height() - 1) / (shown - 1));
                Value.Scalar cell = table.cell(row, column);
                numeric |= !(cell instanceof Value.Words);
                texts.add(cell.text());
                widest = Math.max(widest, texts.get(i).length());
            }
            headings.add(Map.of("heading", table.heading(column), "numeric", numeric));
            for (int i = 0; i < shown; i++) {
                rows.get(i).add(Map.of("heading", table.heading(column), "numeric", numeric, "text", texts.get(i)));
            }
            letters += widest;
            wordy |= !numeric;
        }
        String omission = shown == table.height()
                ? ""
                : shown + " of the " + table.height() + " rows, evenly spread. The command prints them all.";
        return Map.of(
                "headings", headings, "rows", rows, "stacked", wordy && letters > PHONE_LETTERS, "omission", omission);
    }
}
