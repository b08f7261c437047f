package org.mixrate.io;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.mixrate.chain.InputException;

/** The lines of a text that hold anything. A comment starts with #, % or //. */
final class Lines implements AutoCloseable {
    /** In characters. */
    static final int LONGEST = 1_000_000;

    private final BufferedReader reader;
    private final Consumer<Line> comments;
    private long number;

    Lines(InputFile source, int longest, Consumer<Line> comments) throws IOException {
        this.reader = new BufferedReader(new LineLimit(source.text(), longest), InputFile.BUFFER);
        this.comments = comments;
    }

    /** The first so many. */
    static List<Line> first(InputFile source, int most, int longest) throws IOException {
        List<Line> lines = new ArrayList<>();
        try (Lines all = new Lines(source, longest, comment -> {})) {
            for (Line line = all.next(); line != null; line = lines.size() < most ? all.next() : null) lines.add(line);
        }
        if (lines.isEmpty())
            throw new InputException("it is empty, apart from any comments, which start with '#', '%' or '//'");
        return lines;
    }

    /** Null at the end. */
    @Nullable
    Line next() throws IOException {
        for (String text = reader.readLine(); text != null; text = reader.readLine()) {
            number++;
            if (text.indexOf(0) >= 0)
                throw Line.refusal(
                        number, "it holds a zero byte, so this is not UTF-8 text; save it as CSV in that encoding");
            int first = 0;
            // A spreadsheet writes an empty row as separators alone, and people rule lines.
            while (first < text.length()
                    && (Separator.isBlank(text.charAt(first)) || ",;|-=:`".indexOf(text.charAt(first)) >= 0)) first++;
            if (first == text.length()) continue;
            char opening = text.charAt(first);
            boolean comment = (opening == '#' || opening == '%' || text.startsWith("//", first))
                    && text.substring(0, first).isBlank()
                    && !Numerals.opensWithError(text.strip());
            if (comment) comments.accept(new Line(number, text));
            else if (opening != '"' || !text.replace("\"\"", "").matches("[,;\\s]*")) return new Line(number, text);
        }
        return null;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
