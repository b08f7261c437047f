package org.mixrate.cli.page;

import java.io.StringWriter;
import java.util.List;
import org.mixrate.cli.svg.HoverValues;
import org.mixrate.cli.svg.Legible;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** The values that the page's script shows. They are worded here, so that they are rounded as all others are. */
final class Hover {
    /** Places are whole numbers of these parts of a frame. */
    static final int PARTS = 10_000;

    private Hover() {}

    /**
     * For each panel, its traces as {@code [label, colour, pick, [[x, y, place, value], …]]}. A segment adds its other end.
     * The text is safe in a script element.
     */
    static String json(List<List<HoverValues>> panels) {
        StringWriter out = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), out)) {
            json.writeStartArray();
            for (List<HoverValues> panel : panels) {
                json.writeStartArray();
                for (HoverValues trace : panel) write(trace, json);
                json.writeEndArray();
            }
            json.writeEndArray();
        }
        return out.toString().replace("<", "\\u003c");
    }

    private static void write(HoverValues trace, JsonGenerator json) {
        json.writeStartArray()
                .writeString(Legible.text(trace.label()))
                .writeString(trace.colour())
                .writeString(trace.pick().name());
        json.writeStartArray();
        for (HoverValues.Spot spot : trace.spots()) {
            json.writeStartArray();
            json.writeNumber(Math.round(spot.x() * PARTS)).writeNumber(Math.round(spot.y() * PARTS));
            json.writeString(Legible.text(spot.place())).writeString(spot.value());
            if (spot.isSegment())
                json.writeNumber(Math.round(spot.toX() * PARTS)).writeNumber(Math.round(spot.toY() * PARTS));
            json.writeEndArray();
        }
        json.writeEndArray().writeEndArray();
    }
}
