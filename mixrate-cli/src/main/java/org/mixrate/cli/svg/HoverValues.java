package org.mixrate.cli.svg;

import java.util.List;

/** The values of one series that a pointer can pick. */
public record HoverValues(String label, String colour, Pick pick, List<Spot> spots) {
    /** How the pointer chooses among the spots. */
    public enum Pick {
        /** By x above all, as along a curve. */
        ACROSS,
        /** By y, as among bars. */
        DOWN,
        /** By distance, as among dots, cells or edges. Of edges that all lie under it, the first is on top. */
        NEAREST
    }

    /**
     * One value, at a point or along a segment.
     *
     * @param x its share of the frame's width, from the left
     * @param y its share of the frame's height, from the bottom
     * @param place such as "x = 1.5"; spots of one frame with the same place are shown together
     */
    public record Spot(double x, double y, double toX, double toY, String place, String value) {
        Spot(double x, double y, String place, String value) {
            this(x, y, x, y, place, value);
        }

        public boolean isSegment() {
            return toX != x || toY != y;
        }
    }
}
