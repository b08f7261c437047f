package org.mixrate.cli.page;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Map;
import org.mixrate.cli.svg.Drawing;
import org.mixrate.cli.view.CsvView;
import org.mixrate.cli.view.Picture;

/** A picture laid out for a page: wide and narrow, with its hover values and its data. */
public final class Plate {
    final Map<String, Object> model;

    /** {@code advice} tells how to get the picture in full, and is shown if it was incomplete. */
    public Plate(Picture picture, int number, String advice) throws IOException {
        Drawing drawing = new Drawing(picture.plot());
        byte[] csv = CsvView.forSpreadsheets(picture.data()).getBytes(StandardCharsets.UTF_8);
        model = Map.of(
                "number", number,
                "title", picture.title(),
                "caption", picture.caption(),
                "advice", picture.incomplete() ? advice : "",
                "wide", drawing.inline("wide-" + number, Drawing.WIDE, picture.title()),
                "narrow", drawing.inline("narrow-" + number, Drawing.NARROW, picture.title()),
                "hover", Hover.json(drawing.traces()),
                "csv", Base64.getEncoder().encodeToString(csv));
    }
}
