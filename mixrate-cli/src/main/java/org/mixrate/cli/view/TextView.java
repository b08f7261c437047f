package org.mixrate.cli.view;

import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** Wrapped paragraphs and aligned tables, for a person at a terminal. */
public final class TextView implements View {
    private static final int LINE_WIDTH = 100;
    private static final String GUTTER = "  ";

    @Override
    public void write(Report report, Writer out) throws IOException {
        Story story = report.story();
        writeWrapped(story.answer(), out);
        write(story.summary(), out);
        write(story.details(), out);
    }

    private static void write(List<Block> blocks, Writer out) throws IOException {
        for (Block block : blocks) {
            out.write('\n');
            if (block instanceof Block.Paragraph paragraph) writeWrapped(paragraph.text(), out);
            else writeAligned((Table<?>) block, out);
        }
    }

    private static void writeWrapped(String text, Writer out) throws IOException {
        int start = 0;
        while (text.length() - start > LINE_WIDTH) {
            int end = text.lastIndexOf(' ', start + LINE_WIDTH);
            if (end <= start) end = text.indexOf(' ', start + LINE_WIDTH);
            if (end < 0) break;
            out.append(text, start, end).append('\n');
            start = end + 1;
        }
        out.append(text, start, text.length()).append('\n');
    }

    /** Cells are worded twice, to measure and to print, because a million rows of them would not fit in memory. */
    private static void writeAligned(Table<?> table, Writer out) throws IOException {
        int[] widths = new int[table.width()];
        boolean[] numeric = new boolean[table.width()];
        for (int column = 0; column < widths.length; column++) {
            widths[column] = table.heading(column).length();
            for (int row = 0; row < table.height(); row++) {
                Value.Scalar cell = table.cell(row, column);
                widths[column] = Math.max(widths[column], cell.text().length());
                numeric[column] |= !cell.isText();
            }
        }
        for (int row = -1; row < table.height(); row++) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String text = row < 0
                        ? table.heading(column)
                        : table.cell(row, column).text();
                String padding = " ".repeat(widths[column] - text.length());
                line.append(GUTTER).append(numeric[column] ? padding + text : text + padding);
            }
            out.append(line.toString().stripTrailing()).append('\n');
        }
    }
}
