package org.mixrate.cli.svg;

import java.util.List;

/** Draws one panel. */
interface Painter {
    void enter(Legend legend);

    /** The room that its axis needs to the left of the frame, in a column of this width. */
    double margin(double width);

    /** Draws in a group whose origin is the panel's top left corner. */
    Painted paint(Element group, Slot slot);

    List<HoverValues> traces();

    /**
     * The room for a panel.
     *
     * @param id unique in the document
     * @param margin the same for all panels, so that their frames line up
     */
    record Slot(String id, double width, double margin, Legend legend) {}

    /** Where the data were drawn, and the height of the whole panel. */
    record Painted(Box frame, double height) {}
}
